//! The words for a solver's options, and for how it ended.

use gridwise_wfc::{Method, Order, Outcome};
use serde::Serialize;

use super::Job;

/// Each way to choose the next cell, by its name.
pub const ORDERS: [(&str, Order); 4] = [
    ("entropy", Order::Entropy),
    ("fewest", Order::Fewest),
    ("scanline", Order::Scanline),
    ("random", Order::Random),
];

/// Each way to mend a contradiction, by its name.
pub const METHODS: [(&str, Method); 3] =
    [("auto", Method::Auto), ("repair", Method::Repair), ("complete", Method::Complete)];

/// How one output ended, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Every cell is decided.
    Solved,
    /// It reached the `limit` of its entry in a batch.
    Unfinished,
    /// It is proved that no map exists.
    Unsolvable,
    /// The budget ran out.
    GaveUp,
    /// Its entry in a batch cannot be read or written.
    Error,
}

impl Status {
    /// The status of an outcome, and the reason unless it is solved.
    pub fn of(outcome: &Outcome<u32>, job: &Job) -> (Self, Option<String>) {
        match outcome {
            Outcome::Solved(_) => (Self::Solved, None),
            Outcome::Unsolvable(why) => (Self::Unsolvable, Some(job.explain(why))),
            Outcome::GaveUp(why) => (Self::GaveUp, Some(why.to_string())),
        }
    }

    /// As it reads in a sentence.
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Unsolvable => "unsolvable",
            Self::GaveUp => "gave up",
            Self::Error => "error",
        }
    }
}
