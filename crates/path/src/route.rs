use gridwise_grid::{Cell, GaveUp};

use crate::moves::{AnyMoves, Walk};
use crate::{Error, Method, PathMap, Unit};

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

    /// The method that was used, which is never [`Method::Auto`].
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

/// Whether a path that was found earlier can still be walked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// Every step is allowed.
    Clear {
        /// What the path costs now.
        cost: f64,
    },
    /// The path is cut.
    Blocked {
        /// The position in the path of the first cell that cannot be entered.
        at: usize,
    },
}

impl PathMap {
    /// Walks `cells` on the map as it is now. A cheaper path may have opened meanwhile.
    pub fn check(&self, cells: &[Cell], unit: &Unit) -> Result<Check, Error> {
        let exempt = self.exempt_on_path(cells, unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        match cells.first() {
            Some(&first) if !moves.fits(first) => Ok(Check::Blocked { at: 0 }),
            _ => moves.check(cells.iter().copied()),
        }
    }

    /// Validates a held path, and lists the walls that its unit may ignore.
    pub(crate) fn exempt_on_path(&self, cells: &[Cell], unit: &Unit) -> Result<Vec<Cell>, Error> {
        cells.iter().try_for_each(|&cell| self.cell(cell).map(drop))?;
        let mut exempt = Vec::new();
        self.list_exempt(cells.first().into_iter().chain(cells.last()), unit, &mut exempt);
        Ok(exempt)
    }
}
