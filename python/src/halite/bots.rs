//! Python functions as bots, and their orders.

use gridwise_arena::{Entrant, Roster};
use gridwise_halite::{self as halite, Action, Bot, Command, Event, Game, PlayerId, ShipId};
use pyo3::prelude::*;

use super::state::State;
use crate::callback::Callback;
use crate::error::{Error, Result};
use crate::interrupt::Caller;

/// One player's turn: each ship with the number of its move, and whether to spawn.
#[derive(FromPyObject, IntoPyObject)]
pub(super) struct Orders(Vec<(ShipId, usize)>, bool);

impl Orders {
    pub(super) fn of(commands: &[Command]) -> Self {
        let moves = commands.iter().filter_map(|&command| match command {
            Command::Spawn => None,
            Command::Move(ship, direction) => Some((ship, Action::Move(direction).index())),
            Command::Build(ship) => Some((ship, Action::Build.index())),
        });
        Self(moves.collect(), commands.contains(&Command::Spawn))
    }

    /// The commands, unless they would get the player eliminated.
    pub(super) fn commands(&self, state: &halite::State, player: PlayerId) -> Result<Vec<Command>> {
        let command = |&(ship, number): &(ShipId, usize)| match Action::ALL.get(number) {
            Some(action) => Ok(action.command(ship)),
            None => Err(Error::input(format!("there is no move {number}"))),
        };
        state.check_player(player)?;
        let mut lists = vec![Vec::new(); player + 1];
        lists[player] = self.0.iter().map(command).collect::<Result<_>>()?;
        lists[player].extend(self.1.then_some(Command::Spawn));
        // The engine is the one judge of the rules, so the turn is tried on a copy.
        for event in Game::from_state(state.clone()).step(&lists) {
            if let Event::Eliminated(_, offence) = event {
                let turn = state.turn();
                return Err(Error::input(format!(
                    "player {player} broke a rule on turn {turn}: {offence}"
                )));
            }
        }
        Ok(lists.swap_remove(player))
    }
}

/// `gridwise.halite._bots.Cast`: what the bots' names stand for.
#[derive(FromPyObject)]
pub(super) struct Cast {
    /// Each gives the function that plays one seat of one game.
    makers: Vec<(String, Callback)>,
    /// Models that are at another path on this machine.
    moved: Vec<(String, String)>,
}

impl Cast {
    pub(super) fn roster(&self, caller: &Caller) -> Roster {
        let roster = self.moved.iter().cloned().fold(Roster::new(), |roster, (name, path)| {
            roster.with(name, move || Entrant::new(&path))
        });
        self.makers.iter().cloned().fold(roster, |roster, (name, maker)| {
            let caller = caller.clone();
            roster.with(name.clone(), move || {
                let (name, function) = (name.clone(), maker.call(&caller, ()));
                Entrant::InProcess(Box::new(Function { name, function, caller: caller.clone() }))
            })
        })
    }
}

/// If Python raises, the work is cancelled, and so the commands that are missing do not matter.
struct Function {
    name: String,
    function: Option<Callback>,
    caller: Caller,
}

impl Bot for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, state: &halite::State, me: PlayerId, commands: &mut Vec<Command>) {
        let Some(function) = &self.function else { return };
        let orders: Option<Orders> = function.call(&self.caller, (State(state.clone()), me));
        match orders.map(|orders| orders.commands(state, me)) {
            Some(Ok(given)) => *commands = given,
            Some(Err(error)) => _ = self.caller.run(|_| Err::<(), _>(error.into())),
            None => {}
        }
    }
}
