//! The referee. A turn goes through these files in order:
//!
//! ```text
//! orders.rs    check each player's commands, and eliminate offenders
//! turn.rs      build, move, collide, unload, spawn, mine
//! scoring.rs   statistics, the end of the game, ranks
//! ```
//!
//! Every list is kept and reused, so a turn allocates only when one outgrows its past size.

mod builder;
mod orders;
mod quirks;
#[cfg(feature = "serde")]
mod saved;
mod scoring;
mod turn;

pub use builder::GameBuilder;
use gridwise_grid::{Budget, GaveUp, Grid, Point};
use orders::{Orders, ShipFinder};
pub(crate) use quirks::Quirks;
use scoring::Scorecard;
pub use scoring::Statistics;

use crate::radar::{ENCOUNTER_RADIUS, Radar};
use crate::{Bot, Command, Event, PlayerId, State};

/// A game of Halite III, which can be stepped turn by turn and cloned at any point. With the
/// feature `serde` it can be saved there too.
///
/// ```
/// use gridwise_halite::{Command, Direction, Game};
///
/// let mut game = Game::builder().seed(7).players(1).build()?;
/// game.step(&[[Command::Spawn]]);
/// game.step(&[[Command::Move(0, Direction::North)]]);
///
/// let mut future = game.clone();
/// future.step(&[[]]);
/// assert_eq!(game.state().ship(0).unwrap().cargo, 0);
/// assert!(future.state().ship(0).unwrap().cargo > 0);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "saved::SavedGame", try_from = "saved::SavedGame"))]
pub struct Game {
    state: State,
    over: bool,
    quirks: Quirks,
    scorecards: Vec<Scorecard>,
    next_ship: u32,
    next_dropoff: u32,
    /// The order in which players get the ids of their new ships.
    spawn_order: Vec<PlayerId>,
    /// For each cell, a bit for each player that has a structure close to it.
    near_structure: Grid<u16>,
    radar: Radar,
    finder: ShipFinder,
    orders: Vec<Orders>,
    crashes: Vec<Point>,
    events: Vec<Event>,
    touched: Vec<Point>,
}

impl Game {
    /// Starts to set up a game on a map from the contest's generator.
    pub fn builder() -> GameBuilder {
        GameBuilder::default()
    }

    /// A game that goes on from `state`. Its statistics start there.
    pub fn from_state(state: State) -> Self {
        Self::with_quirks(state, Quirks::default())
    }

    pub(crate) fn with_quirks(state: State, quirks: Quirks) -> Self {
        let players = 0..state.players.len();
        let dropoffs = state.players.iter().flat_map(|player| &player.dropoffs);
        let mut game = Self {
            over: false,
            quirks,
            scorecards: Scorecard::open(&state),
            next_ship: state.ships().map(|ship| ship.id + 1).max().unwrap_or(0),
            next_dropoff: dropoffs.map(|dropoff| dropoff.id + 1).max().unwrap_or(0),
            spawn_order: players.clone().rev().collect(),
            near_structure: Grid::filled(state.size(), 0),
            radar: Radar::new(&state),
            finder: ShipFinder::new(),
            orders: vec![Orders::default(); players.len()],
            crashes: Vec::new(),
            events: Vec::new(),
            touched: Vec::new(),
            state,
        };
        for owner in players {
            for position in game.state.players[owner].structures().collect::<Vec<_>>() {
                game.mark_structure(owner, position);
            }
        }
        game.record(game.state.turn - 1);
        if game.state.turns_left() == 0 {
            game.finish(game.state.turn);
        }
        game
    }

    /// Plays one turn, and returns what happened in it. `commands[p]` are those of player `p`,
    /// which has none if the list is too short. A game that is over does not change.
    pub fn step(&mut self, commands: &[impl AsRef<[Command]>]) -> &[Event] {
        self.events.clear();
        if !self.over {
            let mut lists: [&[Command]; crate::MAX_PLAYERS] = Default::default();
            lists.iter_mut().zip(commands).for_each(|(list, given)| *list = given.as_ref());
            self.play_turn(&lists);
        }
        &self.events
    }

    /// Lets `bots`, one for each player, play to the end. A player without a bot is idle.
    pub fn play(&mut self, bots: &mut [impl Bot]) {
        self.play_within(bots, &Budget::new()).expect("this budget has no limit");
    }

    /// Like [`play`](Self::play), under a budget whose work counts turns. It gives up between two
    /// turns, so the game can go on.
    pub fn play_within(&mut self, bots: &mut [impl Bot], budget: &Budget) -> Result<(), GaveUp> {
        let (mut commands, mut meter) = (Vec::new(), budget.meter());
        while !self.over {
            meter.spend(1).and_then(|()| meter.check())?;
            self.ask(bots, &mut commands);
            self.step(&commands);
        }
        Ok(())
    }

    /// Fills `commands` with those of each bot for the coming turn, ready for [`step`](Self::step).
    pub fn ask(&self, bots: &mut [impl Bot], commands: &mut Vec<Vec<Command>>) {
        commands.resize_with(self.scorecards.len(), Vec::new);
        commands.iter_mut().for_each(Vec::clear);
        for (player, (bot, list)) in bots.iter_mut().zip(commands).enumerate() {
            if !self.is_eliminated(player) {
                bot.play(&self.state, player, list);
            }
        }
    }

    /// Eliminates a player at the start of the next turn, as when its bot has crashed.
    pub fn forfeit(&mut self, player: PlayerId) {
        if let Some(orders) = self.orders.get_mut(player) {
            orders.forfeits = true;
        }
    }

    /// What the players see now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether the game has ended: at the turn limit, for want of players, or of halite.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Whether a player has broken a rule or forfeited. A bankrupt player has not.
    pub fn is_eliminated(&self, player: PlayerId) -> bool {
        self.scorecards.get(player).is_some_and(|card| card.eliminated)
    }

    /// What happened in the last turn, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The cells that the last turn touched, which the protocol and replays list. All cells whose
    /// halite changed are among them.
    pub fn touched_cells(&self) -> &[Point] {
        &self.touched
    }

    /// All the halite that each player has brought home, spent or not.
    pub fn deposited(&self) -> impl ExactSizeIterator<Item = u64> {
        self.scorecards.iter().map(|card| card.deposited)
    }

    /// Hands out the next turn's ship ids to these players first, as another build once did.
    pub(crate) fn spawn_first(&mut self, players: impl DoubleEndedIterator<Item = PlayerId>) {
        for player in players.rev() {
            if let Some(place) = self.spawn_order.iter().position(|&other| other == player) {
                self.spawn_order[..=place].rotate_right(1);
            }
        }
    }

    fn play_turn(&mut self, commands: &[&[Command]]) {
        // The official engine keeps the old list when no player sent a line, and replays show it.
        if self.take_orders(commands) {
            self.touched.clear();
        }
        self.build();
        self.sail();
        self.collide();
        self.unload();
        self.spawn();
        let halted = self.state.constants.strict
            && self.events.iter().any(|event| matches!(event, Event::Warned(..)));
        if !halted {
            self.mine();
        }
        self.close_turn(halted);
    }

    fn mark_structure(&mut self, owner: PlayerId, position: Point) {
        let torus = self.state.torus();
        for offset in torus.diamond(ENCOUNTER_RADIUS) {
            self.near_structure[torus.shift(position, offset)] |= 1 << owner;
        }
    }
}
