//! Battleship: odds, advice, games and the arena.
//!
//! [`RuleOptions`] make the rules, or a position from a board and a log. Each request takes one of
//! those as its subject, and every answer names its squares by the rules' axes.

mod advice;
mod arena;
mod explanation;
mod games;
mod odds;
mod position;

pub use advice::{AdviceRequest, Adviser};
pub use arena::{ArenaRequest, Entrant, Standings};
pub use explanation::Explanation;
pub use games::{DuelRequest, HideRequest, Match};
pub use odds::{OddsAnswer, OddsRequest};
pub use position::{Input, RuleOptions, shot_lines};
