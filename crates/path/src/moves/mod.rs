//! Which steps exist and what they cost. Every search but the jumping ones is written over this.

mod any;
mod baked;
mod palette;
mod rules;
mod states;
mod table;

pub(crate) use any::AnyMoves;
pub(crate) use baked::{BakedMoves, Ground};
use gridwise_grid::Cell;
pub(crate) use palette::Palette;
pub(crate) use rules::Body;
pub(crate) use states::{State, States};
pub(crate) use table::{Exits, Table, Tables, each_dir};

use crate::search::{Frontier, Order, Visit};
use crate::{Check, Error};

/// One step, by where it leads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) to: u32,
    /// Its direction on a lattice, or else [`NO_HEADING`](crate::search::NO_HEADING).
    pub(crate) heading: u8,
    pub(crate) cost: f64,
}

/// A weighted graph over dense nodes.
pub(crate) trait Moves {
    fn node_count(&self) -> usize;

    /// About what the cheapest steps cost. No step across a lattice costs less.
    fn usual_step(&self) -> f64;

    fn for_each(&self, node: u32, each: impl FnMut(Move)) -> Result<(), Error>;

    /// Offers every node that a move from `from` leads to, unless `key` gives it no priority.
    #[inline(always)]
    fn relax(
        &self,
        from: Visit,
        frontier: &mut Frontier,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> Result<(), Error> {
        self.for_each(from.node, |step| frontier.offer_if(from.then(step), key))
    }
}

/// The moves of a unit over the cells of a map.
pub(crate) trait Walk: Moves {
    fn states(&self) -> States;

    fn fits(&self, place: Cell) -> bool;

    /// Readies a frontier for a search over these moves, whose buckets are so many steps wide.
    fn reset(&self, frontier: &mut Frontier, width: f64, order: Order) {
        frontier.reset(self.node_count(), width * self.usual_step(), order);
        if let Some(moves) = self.batch_moves() {
            frontier.expect_strides(moves.usual_strides());
        }
    }

    /// The same moves, if they are only those of a table's strides.
    fn batch_moves(&self) -> Option<BakedMoves<'_>> {
        None
    }

    /// The step from `cell` in one heading, as `to` a cell, with no regard for the steps before it.
    fn step(&self, cell: Cell, heading: u8) -> Result<Option<Move>, Error>;

    /// Each move that leads to a node where the unit fits, after the node that it leaves.
    fn for_each_into(&self, node: u32, each: impl FnMut(u32, Move)) -> Result<(), Error>;

    /// Walks from a state through `cells`. Where several steps join two cells, the cheapest walk counts.
    fn check(&self, start: State, cells: impl Iterator<Item = Cell>) -> Result<Check, Error> {
        const UNREACHED: [f64; States::MOST_PER_CELL] = [f64::INFINITY; States::MOST_PER_CELL];
        let (states, mut costs) = (self.states(), UNREACHED);
        let (mut nodes, count) = (states.of(start.cell), states.per_cell() as usize);
        costs[(states.node(start) - nodes.start) as usize] = 0.0;
        for (at, next) in (1..).zip(cells) {
            let (mut reached, onward) = (UNREACHED, states.of(next));
            for (from, &cost) in nodes.zip(&costs).filter(|(_, cost)| cost.is_finite()) {
                self.for_each(from, |step| {
                    if onward.contains(&step.to) {
                        let best = &mut reached[(step.to - onward.start) as usize];
                        *best = best.min(cost + step.cost);
                    }
                })?;
            }
            if reached[..count] == UNREACHED[..count] {
                return Ok(Check::Blocked { at });
            }
            costs[..count].copy_from_slice(&reached[..count]);
            nodes = onward;
        }
        Ok(Check::Clear { cost: costs.into_iter().fold(f64::INFINITY, f64::min) })
    }
}
