//! The frontier of a search that visits few cells, far apart.
//!
//! A record per cell would cost such a search a cache miss for every node. Here offers are written
//! one after another, and all that is kept per cell is a bit that says it is closed. A cell may be
//! offered twice: the cheaper offer comes up first, and the other then finds it closed.

use gridwise_grid::Cell;

use super::open::OpenList;
use super::{Queue, Visit, node};

/// What the open list takes for a step. With less, long jumps would fall beyond its ring.
const SHORT_JUMP: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct SparseFrontier {
    offers: Vec<Offer>,
    closed: Vec<u64>,
    /// The position of the offer that was closed last.
    current: u32,
    open: OpenList<1>,
}

#[derive(Clone, Copy, Debug)]
struct Offer {
    cost: f64,
    cell: Cell,
    /// The position of the offer that led here. A start has its own.
    parent: u32,
    onward: u8,
}

impl SparseFrontier {
    /// Forgets the last search, in time proportional to it, and makes room for one over `cells` cells.
    pub(crate) fn reset(&mut self, cells: usize) {
        let words = cells.div_ceil(64);
        if self.closed.len() < words || self.closed.len() < 16 * self.offers.len() {
            self.closed.clear();
            self.closed.resize(words, 0);
        } else {
            self.offers.iter().for_each(|offer| self.closed[offer.cell.index() / 64] = 0);
        }
        self.offers.clear();
        self.open.reset(SHORT_JUMP, false);
    }

    /// Opens a start, from which the headings `onward` lead.
    pub(crate) fn start(&mut self, cell: Cell, onward: u8, key: f64) {
        self.current = self.offers.len() as u32;
        self.offer(cell, 0.0, || (onward, key));
    }

    /// Opens a cell that follows the one closed last. `details` gives its onward headings and its key.
    #[inline(always)]
    pub(crate) fn offer(&mut self, cell: Cell, cost: f64, details: impl FnOnce() -> (u8, f64)) {
        if !self.is_closed(cell) {
            let ((onward, key), position) = (details(), self.offers.len() as u32);
            self.offers.push(Offer { cost, cell, parent: self.current, onward });
            self.open.push(key, position);
        }
    }

    #[inline]
    pub(crate) fn is_closed(&self, cell: Cell) -> bool {
        self.closed[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    /// The cells that were offered, some more than once.
    pub(crate) fn seen(&self) -> impl Iterator<Item = Cell> {
        self.offers.iter().map(|offer| offer.cell)
    }

    /// The cell closed last, its parent, and so on back to a start, each with its own parent.
    pub(crate) fn ancestry(&self) -> impl Iterator<Item = [Cell; 2]> {
        let parent =
            |&at: &u32| Some(self.offers[at as usize].parent).filter(|&parent| parent != at);
        let offers =
            std::iter::successors(Some(self.current), parent).map(|at| self.offers[at as usize]);
        offers.map(|offer| [offer.cell, self.offers[offer.parent as usize].cell])
    }
}

impl Queue for SparseFrontier {
    /// The visit's heading is the set of those that lead onward.
    #[inline(always)]
    fn close_next(&mut self) -> Option<Visit> {
        loop {
            self.current = self.open.pop()?;
            let Offer { cost, cell, parent, onward } = self.offers[self.current as usize];
            if !self.is_closed(cell) {
                self.closed[cell.index() / 64] |= 1 << (cell.index() % 64);
                return Some(Visit { node: node(cell), cost, parent, heading: onward });
            }
        }
    }

    fn put_back(&mut self, Visit { node, cost, .. }: Visit) {
        self.closed[node as usize / 64] &= !(1 << (node % 64));
        self.open.push(cost, self.current);
    }

    fn make_exact(&mut self) -> bool {
        false
    }
}
