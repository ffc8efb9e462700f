//! Halite III between programs: the contest's protocol, its time limits, and bots as processes.
//!
//! A bot is not trusted. Whatever it does, it can only lose its own game: the [`Referee`] never
//! blocks on it, keeps a bounded part of what it writes, and stops all that it started.
//!
//! ```
//! use gridwise_arena::{Entrant, Referee};
//! use gridwise_halite::Game;
//!
//! let game = Game::builder().seed(1).turn_limit(10).build()?;
//! let entrants = vec![Entrant::new("idle"), Entrant::new("exit 3")];
//! let outcome = Referee::new().play(game, entrants)?;
//! assert_eq!(outcome.replay.statistics[0].rank, 1);
//! assert!(outcome.reports[1].elimination.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bots;
pub mod dataset;
mod entrant;
mod error;
mod feed;
#[cfg_attr(not(unix), path = "process/unsupported.rs")]
mod process;
pub mod protocol;
mod referee;
mod report;
mod roster;
pub mod tournament;

pub use entrant::Entrant;
pub use error::{Error, Fault};
pub use feed::{Answer, feed};
pub use process::supervise;
pub use referee::{Outcome, Referee};
pub use report::{Elimination, Report};
pub use roster::Roster;
