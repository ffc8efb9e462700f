//! Best-first search, and the steps from a query to a route.
//!
//! One loop, [`Tracker::run`], serves every method. What differs is the [`Space`] that it runs over:
//! cells, jump points, or the corners of an index. Plain cells are mostly taken in batches.

mod cells;
mod closest;
mod cut;
mod ends;
mod frontier;
mod open;
mod plan;
mod repair;
mod searcher;
mod sliced;
mod sparse;
mod trail;

use frontier::Lattice;
pub(crate) use frontier::{Frontier, NO_HEADING, Order, Visit};
use gridwise_grid::{Budget, Cell, GaveUp, Meter};
pub(crate) use repair::{Repair, Seeded};
pub use searcher::Searcher;
pub use sliced::Search;
pub(crate) use sparse::SparseFrontier;

use crate::Error;
use crate::moves::BakedMoves;

/// The most goals or portals that an estimate looks at one by one.
pub(crate) const MAX_AIMS: usize = 32;

/// The node of a cell, where nodes are cells.
#[inline]
pub(crate) fn node(cell: Cell) -> u32 {
    cell.index() as u32
}

/// The nodes that a search has seen.
pub(crate) trait Queue {
    /// Closes and returns the open node with the least key.
    fn close_next(&mut self) -> Option<Visit>;

    /// Opens the node that was closed last again, with its cost for a key.
    fn put_back(&mut self, visit: Visit);

    /// Closes nodes in the exact order of their keys from now on, and says whether it did not so far.
    fn make_exact(&mut self) -> bool;
}

/// A graph with goals, and an order in which to search it.
pub(crate) trait Space<Q: Queue = Frontier> {
    fn is_goal(&self, node: u32) -> bool;

    /// Offers the frontier every node that follows `from`.
    fn expand(&mut self, from: Visit, frontier: &mut Q) -> Result<(), Error>;
}

/// A space over the cells of a map.
pub(crate) trait Cells: Space + Seeded {
    /// Its moves, if nodes can be expanded in batches.
    fn batch_moves(&self) -> Option<BakedMoves<'_>>;

    /// Its only goal and the estimate of a node, if they are so plain as to be worth a loop of their own.
    fn beeline(&self) -> Option<(u32, impl Fn(u32) -> f64 + Copy)> {
        None::<(_, fn(u32) -> f64)>
    }
}

/// Why the loop stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    Goal(Visit),
    Exhausted,
    GaveUp(GaveUp),
    Paused,
}

/// How far a search has come.
#[derive(Clone, Debug)]
pub(crate) struct Tracker {
    meter: Meter,
    pub(crate) expanded: u64,
    /// The node closed last.
    pub(crate) latest: Option<u32>,
}

impl Tracker {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { meter: budget.meter(), expanded: 0, latest: None }
    }

    /// Whether the search was cancelled or ran out of time while it was not running.
    pub(crate) fn interruption(&mut self) -> Option<GaveUp> {
        self.meter.check().err()
    }

    /// As [`run`](Self::run), but in batches for as long as that is possible. It shows each batch.
    #[inline(never)]
    pub(crate) fn run_cells(
        &mut self,
        space: &mut impl Cells,
        frontier: &mut Frontier,
        mut limit: u64,
        mut show: impl FnMut(&[u32]),
    ) -> Result<Stop, Error> {
        if let Some(moves) = space.batch_moves() {
            let work = (&Lattice::new(&moves), &mut *frontier, &mut limit, &mut show);
            let outcome = match space.beeline() {
                Some((goal, estimate)) => self.run_batches(
                    work,
                    move |node| node == goal,
                    move |visit| Some(visit.cost + estimate(visit.node)),
                ),
                None => self.run_batches(
                    work,
                    |node| space.is_goal(node),
                    #[inline(always)]
                    |visit| space.key(visit),
                ),
            };
            if let Err(reason) = outcome {
                return Ok(Stop::GaveUp(reason));
            }
        }
        self.run(space, frontier, limit, |node| show(&[node]))
    }

    #[inline(never)]
    fn run_batches(
        &mut self,
        (lattice, frontier, limit, show): (&Lattice, &mut Frontier, &mut u64, impl FnMut(&[u32])),
        is_goal: impl Fn(u32) -> bool + Copy,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> Result<(), GaveUp> {
        let mut show = show;
        while *limit > 0
            && let waiting @ 1.. = frontier.fill_batch(is_goal)
        {
            let count = (*limit).min(waiting as u64).min(self.meter.work_left().max(1));
            self.meter.spend(count)?;
            let nodes = frontier.expand_batch(count as usize, lattice, key);
            show(nodes);
            (self.latest, self.expanded) = (nodes.last().copied(), self.expanded + count);
            *limit -= count;
        }
        Ok(())
    }

    /// Expands up to `limit` nodes, and shows each.
    #[inline(never)]
    pub(crate) fn run<Q: Queue>(
        &mut self,
        space: &mut impl Space<Q>,
        frontier: &mut Q,
        limit: u64,
        mut show: impl FnMut(u32),
    ) -> Result<Stop, Error> {
        for _ in 0..limit {
            let Some(mut visit) = frontier.close_next() else { return Ok(Stop::Exhausted) };
            let mut is_goal = space.is_goal(visit.node);
            // In a rough order a goal may come up before a cheaper way to one.
            if is_goal && frontier.make_exact() {
                frontier.put_back(visit);
                visit = frontier.close_next().unwrap_or(visit);
                is_goal = space.is_goal(visit.node);
            }
            if !is_goal && let Err(reason) = self.meter.spend(1) {
                frontier.put_back(visit);
                return Ok(Stop::GaveUp(reason));
            }
            self.latest = Some(visit.node);
            if is_goal {
                return Ok(Stop::Goal(visit));
            }
            self.expanded += 1;
            show(visit.node);
            space.expand(visit, frontier)?;
        }
        Ok(Stop::Paused)
    }
}
