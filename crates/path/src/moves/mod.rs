//! Which steps exist and what they cost. Every search but the jumping ones is written over this.

mod any;
mod board;

pub(crate) use any::AnyMoves;
pub(crate) use board::BoardMoves;
use gridwise_grid::Cell;

use crate::search::{NO_HEADING, Visit, node};
use crate::{Check, Error};

/// One step, by where it leads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) to: u32,
    /// In the numbering of whichever [`Moves`] made the step.
    pub(crate) heading: u8,
    pub(crate) cost: f64,
}

/// A weighted graph over dense nodes.
pub(crate) trait Moves {
    fn node_count(&self) -> usize;

    /// About what the cheapest steps cost.
    fn usual_step(&self) -> f64;

    fn for_each(&self, node: u32, each: impl FnMut(Move)) -> Result<(), Error>;

    /// As [`for_each`](Self::for_each), but may leave out moves that the parent makes more cheaply.
    #[inline(always)]
    fn for_each_onward(&self, from: Visit, each: impl FnMut(Move)) -> Result<(), Error> {
        self.for_each(from.node, each)
    }
}

/// The moves of a unit over the cells of a map.
pub(crate) trait Walk: Moves {
    fn states(&self) -> States;

    /// The step from `cell` in one heading, as `to` a cell, with no charge for turning.
    fn step(&self, cell: Cell, heading: u8) -> Result<Option<Move>, Error>;

    /// A cost that no route without portals can beat.
    fn bound(&self, from: Cell, to: Cell) -> f64;

    /// Walks a path from its first cell. Where several steps join two cells, the cheapest walk counts.
    fn check(&self, mut cells: impl Iterator<Item = Cell>) -> Result<Check, Error> {
        const UNREACHED: [f64; 9] = [f64::INFINITY; 9];
        let states = self.states();
        let Some(mut cell) = cells.next() else { return Ok(Check::Clear { cost: 0.0 }) };
        let mut costs = UNREACHED;
        costs[states.slot(states.start(cell))] = 0.0;
        for (at, next) in (1..).zip(cells) {
            let mut reached = UNREACHED;
            for (from, cost) in states.of(cell).zip(costs).filter(|(_, cost)| cost.is_finite()) {
                self.for_each(from, |step| {
                    if states.cell(step.to) == next {
                        let best = &mut reached[states.slot(step.to)];
                        *best = best.min(cost + step.cost);
                    }
                })?;
            }
            if reached == UNREACHED {
                return Ok(Check::Blocked { at });
            }
            (cell, costs) = (next, reached);
        }
        Ok(Check::Clear { cost: costs.into_iter().fold(f64::INFINITY, f64::min) })
    }
}

/// How nodes stand for cells. Where turning has a cost, a node is a cell and the heading of arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum States {
    #[default]
    Cells,
    Headings,
}

impl States {
    const HEADINGS: u32 = NO_HEADING as u32 + 1;

    #[inline]
    pub(crate) fn per_cell(self) -> u32 {
        if self == Self::Headings { Self::HEADINGS } else { 1 }
    }

    #[inline]
    pub(crate) fn node(self, cell: Cell, heading: u8) -> u32 {
        if self == Self::Headings {
            node(cell) * Self::HEADINGS + u32::from(heading)
        } else {
            node(cell)
        }
    }

    #[inline]
    pub(crate) fn start(self, cell: Cell) -> u32 {
        self.node(cell, NO_HEADING)
    }

    #[inline]
    pub(crate) fn cell(self, node: u32) -> Cell {
        Cell::new(if self == Self::Headings { node / Self::HEADINGS } else { node } as usize)
    }

    /// A node's position among those of its cell, which is its heading if it has one.
    #[inline]
    pub(crate) fn slot(self, node: u32) -> usize {
        if self == Self::Headings { (node % Self::HEADINGS) as usize } else { 0 }
    }

    pub(crate) fn of(self, cell: Cell) -> std::ops::Range<u32> {
        self.node(cell, 0)..self.node(cell, 0) + self.per_cell()
    }
}
