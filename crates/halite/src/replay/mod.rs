//! The record of a game, with the content of an official `.hlt` file.
//!
//! A frame mixes two moments: its ships are those *before* its turn, and its cells and banks are
//! those *after*. So take what a player saw from [`Replay::state`] or [`Replay::states`], never
//! from one frame, which would give away the outcome of the move.

mod recorder;
mod states;
mod verify;

use gridwise_grid::{Grid, Point};
pub use recorder::Recorder;
pub use states::States;
pub use verify::{Difference, Verdict};

use crate::{Bot, Command, Constants, Error, Game, PlayerId, Ship, ShipId, Statistics};

/// The version of the official engine whose rules this crate follows.
pub const ENGINE_VERSION: &str = "1.2.2.finals";

/// A recorded game.
///
/// ```
/// use gridwise_halite::{Game, Replay, bots::Random};
///
/// let game = Game::builder().seed(3).turn_limit(20).build()?;
/// let replay = Replay::record(game, &mut [Random, Random])?;
/// assert_eq!(replay.turns(), 20);
/// assert_eq!(replay.state(2)?.player(0).bank(), 4000);
/// assert_eq!(replay.verify()?.difference, None);
/// # Ok::<(), gridwise_halite::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Replay {
    /// The version of the engine that played it; early ones had slightly different rules.
    pub engine_version: String,
    /// The rules' numbers, with this game's turn limit as `max_turns`.
    pub constants: Constants,
    /// The map's seed.
    pub seed: u32,
    /// The number of players that the map was made for.
    pub map_players: usize,
    /// The map that the generator made.
    pub halite: Grid<u32>,
    /// The players, by id.
    pub seats: Vec<Seat>,
    /// The start, then a frame for each turn, then the end.
    pub frames: Vec<Frame>,
    /// Each player's result.
    pub statistics: Vec<Statistics>,
    /// How long the game took to play, where that is known; otherwise 0.
    pub milliseconds: u64,
}

/// A player of a recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seat {
    /// The bot's name.
    pub name: String,
    /// Where its ships appear.
    pub shipyard: Point,
    /// Its starting bank, or 0 if the bot failed to start.
    pub bank: u64,
}

/// One turn of a recorded game. The first frame holds only how the start differs from a fresh map,
/// and the last only the final ships and banks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Frame {
    /// The ships before the turn, by owner and then by id.
    pub ships: Vec<Ship>,
    /// What each player asked for; `None` from the turn of its elimination on.
    pub commands: Vec<Option<Vec<Command>>>,
    /// The dropoffs built, the wrecks and the spawns.
    pub incidents: Vec<Incident>,
    /// The cells that the turn touched, with their halite after it.
    pub cells: Vec<(Point, u32)>,
    /// Each player's bank after the turn.
    pub banks: Vec<u64>,
    /// All that each player has brought home, after the turn.
    pub deposited: Vec<u64>,
}

/// What a replay keeps of an [`Event`](crate::Event).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Incident {
    /// A ship became a dropoff.
    Construct {
        /// The ship.
        ship: ShipId,
        /// Its player.
        owner: PlayerId,
        /// The cell.
        position: Point,
    },
    /// Ships sank together.
    Shipwreck {
        /// The ships.
        ships: Vec<ShipId>,
        /// The cell.
        position: Point,
    },
    /// A ship appeared.
    Spawn {
        /// The ship.
        ship: ShipId,
        /// Its player.
        owner: PlayerId,
        /// The cell.
        position: Point,
        /// Its cargo: 0, except for a ship that is there from the start.
        cargo: u32,
    },
}

impl Replay {
    /// Lets `bots`, one for each player, play `game` to the end, and records it. The game must not
    /// have begun.
    pub fn record(game: Game, bots: &mut [impl Bot]) -> Result<Self, Error> {
        let mut recorder = Recorder::new(game);
        let mut commands = Vec::new();
        while !recorder.game().is_over() {
            recorder.game().ask(bots, &mut commands);
            recorder.step(&commands);
        }
        recorder.finish(bots.iter().map(Bot::name))
    }

    /// The number of turns that were played.
    pub fn turns(&self) -> u32 {
        self.frames.len().saturating_sub(2) as u32
    }

    /// A player's bank at the start, and after each turn.
    pub fn banks(&self, player: PlayerId) -> impl Iterator<Item = u64> {
        let frames = self.frames.iter().take(self.turns() as usize + 1);
        frames.filter_map(move |frame| frame.banks.get(player).copied())
    }

    /// What a player asked for in a turn, or `None` if it was out of the game.
    pub fn commands(&self, turn: u32, player: PlayerId) -> Option<&[Command]> {
        self.frames.get(turn as usize)?.commands.get(player)?.as_deref()
    }
}
