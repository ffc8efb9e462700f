//! Learning environments over the engines, single and vector.
//!
//! An [`Env`] is one game, and knows nothing of batches. A [`Batch`] holds any number of copies
//! of one, and adds what all games share: seeds, time limits, resets, threads and saving. A single
//! environment is a batch of one, so the two cannot disagree.
//!
//! ```
//! use gridwise_envs::{Batch, Halite, HaliteOptions, Restart};
//! use gridwise_grid::Budget;
//!
//! let (game, budget) = (Halite::new(HaliteOptions::default())?, Budget::new());
//! let mut batch = Batch::new(game, 2)?;
//! let mut windows = vec![0.0; 2 * 33 * 33 * 3];
//! batch.reset(&[Restart::Seed(1), Restart::Seed(2)], &mut windows, &budget)?;
//! batch.step(&[0, 4], &mut windows, &budget)?;
//! assert!(batch.outcomes().all(|outcome| !outcome.terminated));
//! # Ok::<(), gridwise_envs::Error>(())
//! ```

mod batch;
mod battleship;
mod env;
mod error;
mod halite;
mod lane;
mod maze;
mod report;
mod scheduler;

pub use batch::Batch;
pub use battleship::{Battleship, BattleshipOptions, BattleshipReward};
pub use env::{Env, Layer, Outcome, Spec};
pub use error::{Error, Result};
pub use halite::{Halite, HaliteOptions, HaliteReward};
pub use lane::{Episode, Restart};
pub use maze::{Maze, MazeOptions, MazeReward};
pub use report::{Column, Report, Values};
