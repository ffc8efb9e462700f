//! Unwrapped squares, baked for speed: a byte of open neighbours per cell, and lanes of bits.

mod compass;
mod jump;
mod lanes;
mod listing;
mod pruning;

use std::sync::OnceLock;

pub(crate) use compass::{Heading, Spot};
use gridwise_grid::{Cell, Size};
pub(crate) use jump::JumpSpace;
use lanes::Band;
pub(crate) use lanes::Lanes;
pub(crate) use listing::Listing;
use pruning::Pruning;

use crate::Diagonal;
use crate::map::Divisor;

const ALL_OPEN: u8 = 0xff;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    size: Size,
    width: Divisor,
    /// What a step adds to a cell's index.
    strides: [isize; 8],
    /// For each cell, walls too, the headings that lead to an open cell.
    around: Vec<u8>,
    pub(crate) pruning: &'static Pruning,
    /// Scans that stop at jump points.
    lanes: OnceLock<Lanes>,
}

impl Board {
    pub(crate) fn new(size: Size, open: &[bool], rule: Diagonal) -> Self {
        let width = size.width() as usize;
        let strides = std::array::from_fn(|index| {
            let Spot { x, y } = Heading::new(index as u8).offset();
            x as isize + y as isize * width as isize
        });
        Self {
            size,
            width: Divisor::new(size.width()),
            strides,
            around: open_neighbors(open, width, strides),
            pruning: Pruning::of(rule),
            lanes: OnceLock::new(),
        }
    }

    pub(crate) fn jump_lanes(&self, open: &[bool]) -> &Lanes {
        self.lanes.get_or_init(|| self.bake_lanes(open, |around| self.pruning.forcing(around)))
    }

    /// Lanes whose scans stop at obstacles, and at cells for whose open neighbours `wanted` names their heading.
    pub(crate) fn bake_lanes(&self, open: &[bool], wanted: impl Fn(u8) -> u8) -> Lanes {
        const BLOCK: usize = 32;
        let mut lanes = Lanes::new(self.size, self.pruning.legal(ALL_OPEN));
        let width = self.size.width() as usize;
        let mut band = Band::new(width);
        for (y, (open, around)) in open.chunks(width).zip(self.around.chunks(width)).enumerate() {
            let (stops, marks) = band.row(y);
            for first in (0..width).step_by(BLOCK) {
                // No scan stops among open cells.
                let is_clear = around[first..].first_chunk() == Some(&[ALL_OPEN; BLOCK])
                    && open[first..].first_chunk() == Some(&[true; BLOCK]);
                let cells = first..if is_clear { first } else { width.min(first + BLOCK) };
                let inputs = open[cells.clone()].iter().zip(&around[cells.clone()]);
                for ((stop, mark), (&open, &around)) in
                    stops[cells.clone()].iter_mut().zip(&mut marks[cells]).zip(inputs)
                {
                    let entrances = self.pruning.legal(around).rotate_left(4) * u8::from(open);
                    (*stop, *mark) = (!entrances | wanted(around), entrances & wanted(around));
                }
            }
            lanes.absorb(&mut band, y, self.size);
        }
        lanes.finish();
        lanes
    }

    /// Follows an edit of `open` at one cell, which concerns that and its eight neighbours alone.
    pub(crate) fn update(&mut self, open: &[bool], cell: Cell) {
        self.mark_again(open, cell);
        for heading in Heading::each(ALL_OPEN) {
            let Some(neighbor) = self.cell_within(self.spot(cell) + heading.offset()) else {
                continue;
            };
            let (around, back) = (&mut self.around[neighbor.index()], heading.turned(4).bit());
            *around = if open[cell.index()] { *around | back } else { *around & !back };
            self.mark_again(open, neighbor);
        }
    }

    fn mark_again(&mut self, open: &[bool], cell: Cell) {
        let (spot, entrances) = (self.spot(cell), self.entrances(cell, open[cell.index()]));
        let wanted = self.pruning.forcing(self.around(cell));
        if let Some(lanes) = self.lanes.get_mut() {
            lanes.mark(spot, entrances, wanted);
        }
    }

    /// The headings of the steps that lead into a cell.
    #[inline]
    fn entrances(&self, cell: Cell, open: bool) -> u8 {
        if open { self.legal(cell).rotate_left(4) } else { 0 }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(crate) fn around(&self, cell: Cell) -> u8 {
        self.around[cell.index()]
    }

    /// The headings in which the diagonal rule lets a unit leave `cell`.
    #[inline]
    pub(crate) fn legal(&self, cell: Cell) -> u8 {
        self.pruning.legal(self.around(cell))
    }

    /// The neighbour of a cell, which must have one that way.
    #[inline]
    pub(crate) fn next(&self, cell: Cell, heading: Heading) -> Cell {
        self.ahead(cell, heading, 1)
    }

    /// What a step adds to a cell's index.
    #[inline]
    fn stride(&self, heading: Heading) -> isize {
        self.strides[heading.index()]
    }

    fn has_diagonals(&self) -> bool {
        self.pruning.legal(ALL_OPEN) == ALL_OPEN
    }

    #[inline]
    pub(crate) fn ahead(&self, cell: Cell, heading: Heading, steps: usize) -> Cell {
        Cell::new(cell.index().wrapping_add_signed(self.stride(heading) * steps as isize))
    }

    #[inline]
    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        let (y, x) = self.width.divide(cell.index() as u32);
        Spot { x: x as i32, y: y as i32 }
    }

    #[inline]
    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        Cell::new((spot.y * self.size.width() as i32 + spot.x) as usize)
    }

    pub(crate) fn cell_within(&self, spot: Spot) -> Option<Cell> {
        self.size.cell((spot.x, spot.y))
    }

    /// The lengths of steps here, for diagonals that cost `diagonal` where the rule allows them.
    pub(crate) fn ruler(&self, diagonal: f64) -> Ruler {
        let (straight, shortcut) =
            if self.has_diagonals() { (diagonal.min(1.0), diagonal.min(2.0)) } else { (1.0, 2.0) };
        Ruler { steps: [1.0, diagonal], longer: straight, shorter: shortcut - straight }
    }
}

/// Lengths on a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruler {
    steps: [f64; 2],
    /// What a cell of the longer span of an offset adds to its length, and of the shorter.
    longer: f64,
    shorter: f64,
}

impl Ruler {
    #[inline]
    pub(crate) fn step(&self, heading: Heading) -> f64 {
        self.steps[usize::from(heading.is_diagonal())]
    }

    /// The length of the shortest way across open ground.
    #[inline]
    pub(crate) fn across(&self, offset: Spot) -> f64 {
        let (x, y) = (offset.x.abs(), offset.y.abs());
        self.longer * f64::from(x.max(y)) + self.shorter * f64::from(x.min(y))
    }
}

/// The byte of open neighbours of every cell, a block of cells and a heading at a time.
fn open_neighbors(open: &[bool], width: usize, strides: [isize; 8]) -> Vec<u8> {
    const BLOCK: usize = 4096;
    const EASTWARD: u8 = 0b0000_1110;
    let mut around = vec![0; open.len()];
    for (first, block) in (0..).step_by(BLOCK).zip(around.chunks_mut(BLOCK)) {
        for (heading, stride) in strides.into_iter().enumerate() {
            let from: isize = first + stride;
            let cells = block.get_mut((-from).max(0) as usize..).unwrap_or_default();
            let others = open.get(from.max(0) as usize..).unwrap_or_default();
            for (around, &open) in cells.iter_mut().zip(others) {
                *around |= u8::from(open) << heading;
            }
        }
    }
    // From the ends of a row, those strides lead round to another.
    for row in around.chunks_mut(width) {
        row[0] &= !EASTWARD.rotate_left(4);
        row[width - 1] &= !EASTWARD;
    }
    around
}
