//! How the nodes of a search stand for cells.
//!
//! Where the cost of a step depends on the steps before it, a cell has a node for each past that
//! matters: the heading of arrival under a turn cost, and whether the diagonals so far are odd in
//! number where their costs alternate.

use std::ops::Range;

use gridwise_grid::Cell;

use crate::search::{NO_HEADING, node};

const HEADINGS: u32 = NO_HEADING as u32 + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct States {
    pub(crate) headings: bool,
    pub(crate) parities: bool,
}

/// What a node stands for. What does not matter reads as [`NO_HEADING`], and as even.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub(crate) cell: Cell,
    pub(crate) heading: u8,
    pub(crate) odd: bool,
}

impl State {
    /// Even, and facing any way.
    pub(crate) fn new(cell: Cell) -> Self {
        Self { cell, heading: NO_HEADING, odd: false }
    }
}

impl States {
    /// A node for each cell.
    pub(crate) const CELLS: Self = Self { headings: false, parities: false };
    pub(crate) const MOST_PER_CELL: usize = 2 * HEADINGS as usize;

    #[inline]
    pub(crate) fn per_cell(self) -> u32 {
        (if self.headings { HEADINGS } else { 1 }) << u32::from(self.parities)
    }

    #[inline]
    pub(crate) fn node(self, State { cell, heading, odd }: State) -> u32 {
        let place = if self.parities { 2 * node(cell) + u32::from(odd) } else { node(cell) };
        if self.headings { place * HEADINGS + u32::from(heading) } else { place }
    }

    #[inline]
    pub(crate) fn state(self, node: u32) -> State {
        let (place, heading) = if self.headings {
            (node / HEADINGS, (node % HEADINGS) as u8)
        } else {
            (node, NO_HEADING)
        };
        let cell = Cell::new((place >> u32::from(self.parities)) as usize);
        State { cell, heading, odd: self.parities && place % 2 == 1 }
    }

    #[inline]
    pub(crate) fn cell(self, node: u32) -> Cell {
        self.state(node).cell
    }

    /// Every node of a cell.
    #[inline]
    pub(crate) fn of(self, cell: Cell) -> Range<u32> {
        let first = node(cell) * self.per_cell();
        first..first + self.per_cell()
    }

    /// The nodes that differ from a state in their heading at most.
    #[inline]
    pub(crate) fn turned(self, state: State) -> Range<u32> {
        let first = self.node(State { heading: 0, ..state });
        first..first + if self.headings { HEADINGS } else { 1 }
    }
}
