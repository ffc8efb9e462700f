//! Halite III between programs: the contest's protocol, its time limits, and bots as processes.
//!
//! A bot is not trusted. Whatever it does, it can only lose its own game: the [`Referee`] never
//! blocks on it, keeps a bounded part of what it writes, and stops all that it started.
//!
//! ```
//! use gridwise_arena::{Entrant, Referee};
//! use gridwise_halite::{Game, bots::Idle};
//!
//! let game = Game::builder().seed(1).turn_limit(10).build()?;
//! let entrants = vec![Entrant::InProcess(Box::new(Idle)), Entrant::Command("exit 3".into())];
//! let outcome = Referee::new().play(game, entrants)?;
//! assert_eq!(outcome.replay.statistics[0].rank, 1);
//! assert!(outcome.reports[1].elimination.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entrant;
mod fault;
mod feed;
#[cfg_attr(not(any(unix, windows)), path = "process/unsupported.rs")]
mod process;
pub mod protocol;
mod referee;
mod report;
pub mod tournament;

pub use entrant::{Entrant, load_model};
pub use fault::Fault;
pub use feed::{Answer, feed};
pub use gridwise_formats::Error;
pub use process::supervise;
pub use referee::{Outcome, Referee};
pub use report::{Elimination, Report};
