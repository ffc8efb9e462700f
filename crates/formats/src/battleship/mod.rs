//! Files for Battleship: boards and shot logs, and the rules that go with them.
//!
//! ```
//! use gridwise_formats::battleship::{Board, RuleOptions};
//!
//! let options = RuleOptions::new().fleet(vec![3, 2]);
//! let position = options.position(Some(&Board::parse("....\n.+-.\n")?), None)?;
//! assert_eq!(position.rules().size().to_string(), "4x2");
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

mod board;
mod fields;
mod log;
mod options;

pub use board::Board;
pub use log::ShotLog;
pub use options::{RuleOptions, parse_fleet};
