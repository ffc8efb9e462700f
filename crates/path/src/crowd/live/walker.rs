//! What a game says of a unit, and what it is told.

use std::fmt;

use gridwise_grid::Cell;

use crate::crowd::steps::LARGEST;
use crate::{Error, PathMap, Unit};

/// A kind of unit in a [`Crowd`](crate::Crowd). By default it is one cell large, takes a step each
/// tick, has priority 0, and steps aside for others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    pub(super) size: u32,
    pub(super) speed: f64,
    pub(super) priority: i32,
    pub(super) hold: bool,
}

impl Default for Walker {
    fn default() -> Self {
        Self::new()
    }
}

impl Walker {
    /// The default unit.
    pub const fn new() -> Self {
        Self { size: 1, speed: 1.0, priority: 0, hold: false }
    }

    /// Covers as many cells as a [`Unit`] of this size, from 1 to 8.
    pub const fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// Takes so many steps a tick: above 0, and at most 1. It holds both ends of a step that it has
    /// not finished, and whoever follows at its heels slows down to match.
    pub const fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Has the right of way over units of a lower priority. Among equals the older order has it.
    pub const fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Stands its ground while it has nowhere to go, so that others must go round.
    pub const fn hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    pub(super) fn validate(self) -> Result<Self, Error> {
        if !(1..=LARGEST).contains(&self.size) {
            let value = self.size.into();
            return Err(Error::OutOfRange { name: "unit size", value, allowed: "from 1 to 8" });
        }
        if !(self.speed > 0.0 && self.speed <= 1.0) {
            let allowed = "above 0 and at most 1 step a tick";
            return Err(Error::OutOfRange { name: "speed", value: self.speed, allowed });
        }
        Ok(self)
    }

    pub(in crate::crowd) fn validate_on(self, map: &PathMap) -> Result<(), Error> {
        Unit::new().size(self.validate()?.size).validate(map)
    }
}

/// A unit of a [`Crowd`](crate::Crowd), as it is after the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Its number.
    pub id: usize,
    /// Where it is, or where its unfinished step leads.
    pub cell: Cell,
    /// Where the step of the last tick began. If it waited, this is `cell`.
    pub from: Cell,
    /// How much of that step it has done, up to 1. Draw it so far between `from` and `cell`.
    pub progress: f64,
    /// Where it was last sent, unless it has been stopped since.
    pub goal: Option<Cell>,
    /// How it is getting on.
    pub state: Activity,
    /// As [`Walker::size`].
    pub size: u32,
    /// As [`Walker::speed`].
    pub speed: f64,
    /// As [`Walker::priority`].
    pub priority: i32,
    /// As [`Walker::hold`].
    pub hold: bool,
}

/// How a unit is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Activity {
    /// It has no goal. It steps aside for others, and returns.
    Idle,
    /// It is on its way.
    Moving,
    /// It is at its goal, or at its place round a goal that it shares.
    Arrived,
    /// Other units have kept it from getting on for a while. It goes on when it can.
    Blocked,
    /// Walls or holding units cut it off from its goal. It stands still until a way opens.
    Unreachable,
}

impl Activity {
    /// All five, in the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::Idle, Self::Moving, Self::Arrived, Self::Blocked, Self::Unreachable];
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["idle", "moving", "arrived", "blocked", "unreachable"][*self as usize])
    }
}
