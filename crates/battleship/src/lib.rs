//! Battleship: the exact odds of a ship on every square, and the best shot, under any house rules.
//!
//! Everything follows from one idea: a [`Position`] is the set of layouts that agree with what the
//! attacker was told, and each of them is equally likely unless a [`Belief`] says otherwise. A
//! [`Solver`] counts those layouts or samples them, and explains a position that has none. A
//! [`Shooter`] sees only the position; a [`Game`] holds the hidden fleet; an [`Arena`] measures
//! shooters against each other; a [`Memory`] learns one opponent.
//!
//! A call that takes a square also takes a [`Point`](gridwise_grid::Point) or a tuple `(x, y)`. With
//! the feature `serde`, rules, positions, games in mid-play and results can be saved. Loading checks
//! them as their constructors do.
//!
//! ```
//! use gridwise_battleship::{Position, Rules};
//!
//! let mut position = Position::new(Rules::default());
//! assert_eq!(position.odds()?.layouts(), Some(15_046_987_768));
//!
//! position.record("A1 hit".parse()?)?;
//! position.record("A2 miss".parse()?)?;
//! assert_eq!(position.odds()?.best(), ["B1".parse()?]);
//! # Ok::<(), gridwise_battleship::Error>(())
//! ```

mod area;
mod arena;
mod axes;
mod belief;
mod density;
mod duel;
mod error;
mod exact;
mod game;
mod hide;
mod mend;
mod named;
mod odds;
mod partial;
mod plane;
mod position;
mod rules;
mod sample;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod shooter;
mod shot;
mod solver;
mod square;
mod tally;

pub use arena::{Arena, Scores};
pub use axes::{Axes, Label};
pub use belief::{Belief, Memory, Prior};
pub use duel::{Duel, Round, Side, Turn};
pub use error::Error;
pub use exact::MEMORY_LIMIT;
pub use game::{Game, Spread};
pub use mend::{Change, Diagnosis};
pub use odds::Odds;
pub use position::Position;
pub use rules::{Preset, Rules, RulesBuilder, Sinkings, Touching};
pub use shooter::{Shooter, Strategy};
pub use shot::{Answer, Mark, Shot};
pub use solver::{Method, Sampling, Solver};
pub use square::{Direction, MAX_SIDE, Ship, Square};

/// How [`Strategy::Champion`] scores squares, to fit weights of your own and play by them.
///
/// The examples `fit_champion` and `write_book` make the built-in weights and books with it.
pub mod champion {
    pub use crate::shooter::champion::{
        Assessment, Candidate, Champion, FEATURES, KINDS, OUTLOOK, SITUATIONS, Weights, search,
        situation_name,
    };
}
