//! Learning environments over the engines, single and vector.
//!
//! [`Halite`], [`Battleship`] and [`Maze`] are one game each, and know nothing of batches. A
//! [`Batch`] holds any number of copies of one, and adds what all games share: seeds, time limits,
//! resets, threads and snapshots. A single environment is a batch of one, so the two cannot disagree.
//! [`Games`] is Halite for self-play, whose arrays change shape from step to step.
//!
//! ```
//! use gridwise_envs::{Actions, Batch, Buffer, Halite, HaliteOptions, Restart};
//! use gridwise_grid::Budget;
//!
//! let (game, budget) = (Halite::new(HaliteOptions::default())?, Budget::new());
//! let mut batch = Batch::new(game, 2)?;
//! let mut windows = vec![0.0; 2 * 33 * 33 * 3];
//! batch.reset(&[Restart::Seed(1), Restart::Seed(2)], Buffer::Floats(&mut windows), &budget)?;
//! batch.step(Actions::Choices(&[0, 4]), Buffer::Floats(&mut windows), &budget)?;
//! assert!(batch.outcomes().all(|outcome| !outcome.terminated));
//! # Ok::<(), gridwise_envs::Error>(())
//! ```

mod batch;
mod battleship;
mod env;
mod error;
mod format;
mod halite;
mod lane;
mod maze;
mod report;
mod scheduler;
mod snapshot;

pub use batch::{Batch, Template};
pub use battleship::{Battleship, BattleshipOptions, BattleshipReward};
pub use env::{Actions, Outcome, Spec};
pub use error::{Error, Result};
pub use format::{Buffer, Format, Layer};
pub use halite::{
    Control, Deed, Finished, Games, GamesOptions, Group, Halite, HaliteOptions, HaliteReward,
    Opponent, Outcomes, Player, Pool, Samples, Scorer, SeatOutcome, SeatView, Setup, ShipOutcome,
    Turn, View,
};
pub use lane::Restart;
pub use maze::{Maze, MazeOptions, MazeReward};
pub use report::{Column, Report, Values};
pub use snapshot::Snapshot;
