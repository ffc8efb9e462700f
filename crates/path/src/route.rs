use std::fmt;

use gridwise_grid::{Cell, GaveUp};

use crate::Method;

/// The answer to a [`Query`](crate::Query).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) status: Status,
    pub(crate) cost: Option<f64>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) waypoints: Vec<Cell>,
    pub(crate) method: Method,
    pub(crate) expanded: u64,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// The route ends at a goal.
    Found,
    /// No goal can be reached, and the route ends as close to one as it can.
    Partial,
    /// No goal can be reached.
    #[default]
    Unreachable,
    /// The budget ran out. There may still be a route.
    GaveUp(GaveUp),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::GaveUp(_) => "gave-up",
        })
    }
}

impl Route {
    /// How the search ended.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// What the route costs, or `None` if there is none.
    pub const fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// Every cell, both ends included. Among equally cheap routes, it keeps close to straight lines.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The ends, and the cells where the route turns, takes a portal or crosses a wrapped edge.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// The method that was used: for [`Method::Auto`], the one that it chose.
    pub const fn method(&self) -> Method {
        self.method
    }

    /// The nodes expanded. It is 0 when the regions or the index's labels gave the answer.
    pub const fn expanded(&self) -> u64 {
        self.expanded
    }

    pub(crate) fn reset(&mut self, method: Method) {
        (self.status, self.cost, self.method, self.expanded) =
            (Status::Unreachable, None, method, 0);
        self.cells.clear();
        self.waypoints.clear();
    }
}
