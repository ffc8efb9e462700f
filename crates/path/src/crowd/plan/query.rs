//! What a planner is asked, and what it answers.

use std::fmt;

use gridwise_grid::{Budget, Cell, GaveUp};

use crate::Place;

/// Units that are each to go from a start to a goal of their own. See [`PathMap::plan`](crate::PathMap::plan).
#[derive(Clone, Debug)]
pub struct PlanQuery {
    pub(super) ends: Vec<[Place; 2]>,
    pub(super) sizes: Vec<u32>,
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) budget: Budget,
    pub(super) improve_until: u64,
}

impl PlanQuery {
    /// The work after which a plan is by default no longer improved: about a second's.
    pub const USUAL_WORK: u64 = 1_000_000;

    /// A start and a goal for each unit. Units are numbered in this order, from 0.
    pub fn new(ends: impl IntoIterator<Item = (impl Into<Place>, impl Into<Place>)>) -> Self {
        Self {
            ends: ends.into_iter().map(|(start, goal)| [start.into(), goal.into()]).collect(),
            sizes: Vec::new(),
            seed: 0,
            threads: 1,
            budget: Budget::new(),
            improve_until: Self::USUAL_WORK,
        }
    }

    /// Gives each unit a [size](crate::Walker::size). By default all are one cell large.
    pub fn sizes(self, sizes: impl Into<Vec<u32>>) -> Self {
        Self { sizes: sizes.into(), ..self }
    }

    /// Breaks ties another way, and so gives another plan.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Improves the plan on so many threads, or with 0 on one for each core. The default is 1. The
    /// same work gives the same plan on any number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Limits the whole search. A unit of work takes about a microsecond. With no limit on work, the
    /// search for a first plan ends only when it has an answer, or has filled two gigabytes.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Improves the plan until so much work is done in all, or the budget is spent. With 0 the first
    /// plan is the answer, and with `u64::MAX` the budget alone decides.
    pub fn improve_until(self, work: u64) -> Self {
        Self { improve_until: work, ..self }
    }
}

/// Paths on which no units collide, or the reason why there are none.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Plan {
    /// Whether there is a plan.
    pub status: PlanStatus,
    /// For each unit, its cell at each tick until it last arrives. Empty without a plan.
    pub paths: Vec<Vec<Cell>>,
    /// The sum of the units' fewest steps, which no plan can beat. If the search gave up before it had
    /// measured them all, it is the sum of those that it had.
    pub lower_bound: u64,
    /// The time to the first plan, or to the end if there is none.
    pub first_seconds: f64,
    /// The work that was done.
    pub work: u64,
}

impl Plan {
    /// The sum of the ticks at which the units last arrive.
    pub fn cost(&self) -> Option<u64> {
        (self.status == PlanStatus::Solved).then(|| super::cost(&self.paths))
    }

    /// The tick at which the last unit arrives.
    pub fn ticks(&self) -> Option<usize> {
        self.paths.iter().map(|path| path.len().saturating_sub(1)).max()
    }
}

/// How the search for a plan ended. It prints as `solved`, `unsolvable` or `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PlanStatus {
    /// There is a plan.
    Solved,
    /// Every position that the units can get into was tried.
    Unsolvable,
    /// It stopped before it had a plan. One may still exist.
    GaveUp(GaveUp),
}

impl fmt::Display for PlanStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::GaveUp(_) => "gave-up",
        })
    }
}
