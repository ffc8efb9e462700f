//! The map cut into blocks of 8 by 8 cells, so that a set of a block's cells is one word.
//!
//! Bit `8 * row + column` is a cell. Empty blocks lie all round the map, so every block of the map
//! has four neighbours. A cube's layers lie below one another, and a graph's nodes in rows of 8.

use gridwise_grid::Cell;

use crate::map::{Divisor, Shape};
use crate::{Diagonal, PathMap};

pub(super) const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
pub(super) const EAST_EDGE: u64 = WEST_EDGE << 7;

/// Where a cell's bit is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub(super) block: usize,
    pub(super) bit: u32,
}

impl Slot {
    #[inline(always)]
    pub(super) fn mask(self) -> u64 {
        1 << self.bit
    }

    #[inline(always)]
    pub(super) fn is_in(self, cells: u64) -> bool {
        cells >> self.bit & 1 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    width: Divisor,
    columns: usize,
    /// The blocks in a row. The empty one at its start also ends the row before.
    pub(super) stride: usize,
    pub(super) count: usize,
}

impl Blocks {
    pub(super) fn new(shape: &Shape) -> Self {
        let columns = if shape.is_lattice() { shape.lengths_of_axes()[0] as usize } else { 8 };
        let (stride, rows) = (columns.div_ceil(8) + 1, shape.cell_count().div_ceil(8 * columns));
        Self { width: Divisor::new(columns as u32), columns, stride, count: stride * (rows + 2) }
    }

    /// The column and row of a cell, counted from the empty blocks.
    #[inline(always)]
    pub(super) fn locate(&self, cell: Cell) -> [u32; 2] {
        let (y, x) = self.width.divide(cell.index() as u32);
        [x + 8, y + 8]
    }

    /// The cell that is so located.
    #[inline(always)]
    pub(super) fn cell_at(&self, [x, y]: [u32; 2]) -> Cell {
        Cell::new((y as usize - 8) * self.columns + x as usize - 8)
    }

    /// The slot of a cell that is so located, or of a place up to 8 cells off the map.
    #[inline(always)]
    pub(super) fn slot_at(&self, [x, y]: [u32; 2]) -> Slot {
        Slot { block: (y / 8) as usize * self.stride + (x / 8) as usize, bit: y % 8 * 8 + x % 8 }
    }

    #[inline(always)]
    pub(super) fn slot(&self, cell: Cell) -> Slot {
        self.slot_at(self.locate(cell))
    }

    /// Where the first cell of each block is located.
    pub(super) fn corners(&self) -> Vec<[u32; 2]> {
        let corner = |block| [block % self.stride, block / self.stride].map(|at| 8 * at as u32);
        (0..self.count).map(corner).collect()
    }

    /// The heading of the step between two squares, if they share a side.
    #[inline(always)]
    pub(super) fn heading(&self, from: Cell, to: Cell) -> Option<u8> {
        let columns = self.columns as isize;
        match to.index() as isize - from.index() as isize {
            stride if stride == -columns => Some(0),
            stride if stride == columns => Some(2),
            1 => Some(1),
            -1 => Some(3),
            _ => None,
        }
    }

    /// Writes the open cells of a map.
    pub(super) fn mark_open(&self, map: &PathMap, open: &mut Vec<u64>) {
        open.clear();
        open.resize(self.count, 0);
        for (y, row) in (8..).zip(map.terrain.open().chunks(self.columns)) {
            let first = self.slot_at([8, y]);
            for (block, cells) in open[first.block..].iter_mut().zip(row.chunks(8)) {
                let bits = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell));
                *block |= bits << first.bit;
            }
        }
    }
}

/// Whether the open cells tell all the steps of a map: each leads to one of four neighbours.
pub(super) fn is_plain(map: &PathMap) -> bool {
    map.shape.plain_squares().is_some()
        && map.diagonal() == Diagonal::Never
        && map.portals.is_empty()
        && !map.terrain.has_closed_sides()
}

/// Where a step north, east, south and west takes the cells that stay in their block.
#[inline(always)]
pub(super) fn shifted([north, east, south, west]: [u64; 4]) -> u64 {
    north >> 8 | (east & !EAST_EDGE) << 1 | south << 8 | (west & !WEST_EDGE) >> 1
}

/// The same for those that leave it: each neighbouring block, with the cells that they enter there.
#[inline(always)]
pub(super) fn spilled(
    block: usize,
    stride: usize,
    [north, east, south, west]: [u64; 4],
) -> [(usize, u64); 4] {
    [
        (block - stride, north << 56),
        (block + 1, (east & EAST_EDGE) >> 7),
        (block + stride, south >> 56),
        (block - 1, (west & WEST_EDGE) << 7),
    ]
}
