//! Battleship: odds, advice, games, hiding and the arena.
//!
//! [`RuleOptions`] make the rules, or a position from a board and a log. Each request takes one of
//! those as its subject, and every answer names its squares by the rules' axes.

mod advice;
mod arena;
mod belief;
mod explanation;
mod games;
mod hiding;
mod odds;
mod position;

pub use advice::{AdviceRequest, Adviser};
pub use arena::{ArenaRequest, Entrant, Standings};
pub use belief::{BeliefOptions, Opponent};
pub use explanation::Explanation;
pub use games::{DuelRequest, FleetRequest, Match};
pub use hiding::{HideRequest, Hiding, Rating};
pub use odds::{OddsAnswer, OddsRequest};
pub use position::{Input, RuleOptions, shot_lines};
