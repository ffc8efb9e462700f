//! Files for Battleship: boards, shot logs and lists of fleets.
//!
//! ```
//! use gridwise_formats::battleship::Board;
//!
//! let board = Board::parse("  A B C\n1 . . .\n2 . X O\n")?;
//! assert_eq!(Board::rows(&board.marks), ["...", ".+-"]);
//! assert_eq!(board.axes, Some("A,1".parse()?));
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

mod board;
mod fields;
mod fleet;
mod fleets;
mod log;
mod rules_line;

pub use board::Board;
pub use fleet::Fleet;
pub use fleets::Fleets;
pub use log::ShotLog;
