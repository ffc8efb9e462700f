//! A game and its seats.
//!
//! A player is *out* once it is bankrupt, or, if it is an agent that cannot buy ships, once its last
//! has sunk. As in the contest, the game ends when fewer than two players are in.

use std::cmp::Reverse;
use std::sync::Arc;

use gridwise_halite::{Bot, Command, Game, PlayerId, State};
use serde::{Deserialize, Serialize};

use super::player::{Player, Turn};
use crate::Result;
use crate::snapshot::foreign;

#[derive(Clone)]
pub(crate) struct Table {
    game: Game,
    seats: Vec<Seat>,
}

struct Seat {
    player: Arc<Player>,
    role: Role,
    /// For the coming turn, or else for the last.
    commands: Vec<Command>,
    /// The turn on which it went out.
    exit: Option<u32>,
}

enum Role {
    Agent,
    /// A bot that is not limited keeps its shipyard clear for the ship that it orders, and would
    /// never unload again if that did not come.
    Bot {
        bot: Box<dyn Bot>,
        is_limited: bool,
    },
    Shared {
        has_answered: bool,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedTable {
    game: Game,
    exits: Vec<Option<u32>>,
    #[serde(skip)]
    pub(crate) players: Vec<Arc<Player>>,
}

impl Table {
    pub(super) fn new(game: Game, players: impl IntoIterator<Item = Arc<Player>>) -> Self {
        Self { game, seats: players.into_iter().map(|player| Seat::new(player, None)).collect() }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn state(&self) -> &State {
        self.game.state()
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.seats.iter().map(|seat| &seat.player)
    }

    pub(super) fn has_shared_opponent(&self) -> bool {
        self.seats.iter().any(|seat| matches!(seat.role, Role::Shared { .. }))
    }

    /// The seats of the agents that are still in.
    pub(super) fn agents(&self) -> impl Iterator<Item = PlayerId> {
        let plays = |seat: &Seat| matches!(seat.role, Role::Agent) && seat.exit.is_none();
        (0..self.seats.len()).filter(move |&id| plays(&self.seats[id]))
    }

    /// The place for an agent's commands in the coming turn. One that is given none does nothing.
    pub(super) fn turn(&mut self, seat: PlayerId) -> Turn<'_> {
        let commands = &mut self.seats[seat].commands;
        commands.clear();
        Turn { state: self.game.state(), seat, commands }
    }

    /// A seat's commands, once they are given.
    pub(super) fn commands(&self, seat: PlayerId) -> &[Command] {
        &self.seats[seat].commands
    }

    /// Asks the opponents that have yet to answer. Bots are held to `ships`.
    pub(super) fn ask_opponents(&mut self, ships: Option<usize>) -> Result<()> {
        let state = self.game.state();
        for (id, Seat { player, role, commands, exit }) in self.seats.iter_mut().enumerate() {
            match role {
                Role::Agent if exit.is_some() => commands.clear(),
                Role::Agent => {}
                Role::Bot { bot, is_limited } => {
                    commands.clear();
                    bot.play(state, id, commands);
                    let is_full = |most| state.player(id).ships().len() >= most;
                    if *is_limited && ships.is_some_and(is_full) {
                        commands.retain(|&command| command != Command::Spawn);
                    }
                }
                Role::Shared { has_answered } => {
                    if !std::mem::take(has_answered) {
                        commands.clear();
                        player.play(&mut [Turn { state, seat: id, commands }])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Plays everyone's commands. Agents without a ship are out unless `agents_buy`.
    pub(super) fn play_turn(&mut self, agents_buy: bool) {
        self.game.step(&self.seats);
        self.note_exits(agents_buy);
    }

    pub(super) fn note_exits(&mut self, agents_buy: bool) {
        let state = self.game.state();
        for (player, seat) in state.players().iter().zip(&mut self.seats) {
            let may_buy = agents_buy || !matches!(seat.role, Role::Agent);
            let can_buy = may_buy && player.bank() >= state.constants().ship_cost.into();
            if player.ships().is_empty() && !can_buy {
                seat.exit.get_or_insert(state.turn());
            }
        }
    }

    pub(super) fn is_over(&self) -> bool {
        let players_in = self.seats.iter().filter(|seat| seat.exit.is_none()).count();
        self.game.is_over() || players_in < self.seats.len().min(2)
    }

    /// Whether the game is over for the player in this seat.
    pub(super) fn is_done(&self, seat: PlayerId) -> bool {
        self.seats[seat].exit.is_some() || self.is_over()
    }

    /// Each seat's place so far, from 1. Whoever stays in longer is ahead, and the contest's ranking
    /// settles the rest.
    pub(super) fn ranks(&self) -> Vec<usize> {
        let merits: Vec<_> = (self.seats.iter().zip(self.game.statistics()))
            .map(|(seat, statistics)| (seat.exit.unwrap_or(u32::MAX), Reverse(statistics.rank)))
            .collect();
        merits.iter().map(|own| 1 + merits.iter().filter(|&other| other > own).count()).collect()
    }

    pub(super) fn save(&self) -> SavedTable {
        let exits = self.seats.iter().map(|seat| seat.exit).collect();
        SavedTable { game: self.game.clone(), exits, players: self.players().cloned().collect() }
    }

    pub(super) fn load(saved: &SavedTable) -> Result<Self> {
        let count = saved.game.state().players().len();
        if saved.exits.len() != count || saved.players.len() != count {
            return Err(foreign());
        }
        let seats = saved.players.iter().zip(&saved.exits);
        let seats = seats.map(|(player, &exit)| Seat::new(player.clone(), exit)).collect();
        Ok(Self { game: saved.game.clone(), seats })
    }
}

impl SavedTable {
    pub(crate) fn seat(&mut self, players: impl Iterator<Item = Arc<Player>>) {
        self.players = players.take(self.exits.len()).collect();
    }
}

impl Seat {
    fn new(player: Arc<Player>, exit: Option<u32>) -> Self {
        let role = match player.bot() {
            Some(bot) => Role::Bot { is_limited: bot.name() != "captain", bot },
            None if player.is_agent() => Role::Agent,
            None => Role::Shared { has_answered: false },
        };
        Self { player, role, commands: Vec::new(), exit }
    }
}

/// Built-in bots decide from the state alone, so a fresh one is as good as a copy.
impl Clone for Seat {
    fn clone(&self) -> Self {
        Self::new(self.player.clone(), self.exit)
    }
}

impl AsRef<[Command]> for Seat {
    fn as_ref(&self) -> &[Command] {
        &self.commands
    }
}

/// Which of the shared opponents are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    Local,
    Any,
}

impl Seating {
    /// Asks each that has yet to answer once, about all of its seats at these tables.
    pub(crate) fn ask<'a>(self, tables: impl Iterator<Item = &'a mut Table>) -> Result<()> {
        let mut batches: Vec<(&Arc<Player>, Vec<Turn>)> = Vec::new();
        for Table { game, seats } in tables {
            let state = game.state();
            for (seat, Seat { player, role, commands, .. }) in seats.iter_mut().enumerate() {
                let Role::Shared { has_answered } = role else { continue };
                if *has_answered || self == Self::Local && !player.is_local() {
                    continue;
                }
                *has_answered = true;
                commands.clear();
                let turn = Turn { state, seat, commands };
                match batches.iter_mut().find(|(known, _)| Arc::ptr_eq(known, player)) {
                    Some((_, turns)) => turns.push(turn),
                    None => batches.push((player, vec![turn])),
                }
            }
        }
        batches.into_iter().try_for_each(|(player, mut turns)| {
            turns.sort_by_key(|turn| size_order(turn.state));
            player.play(&mut turns)
        })
    }
}

/// A key that brings the games of one size together.
pub(super) fn size_order(state: &State) -> (u32, u32) {
    (state.size().width(), state.size().height())
}
