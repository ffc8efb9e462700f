//! The graph of corners: the subgoal graph of Uras, Koenig and Hernández, for all four diagonal rules.
//!
//! A *corner* is a cell where some canonical path is forced to turn, so a cheapest route is a chain
//! of sweep-then-ray *links* from corner to corner. A link that only runs alongside a nearer corner
//! is left out, since the way through that corner is as short.
//!
//! ```text
//!   . . . / - - - - x     not linked: the way through c is as short
//!   . . / - - c . . .
//!   . s . . . . # . .
//! ```

use gridwise_grid::{Cell, GaveUp, Meter};

use crate::board::{Board, Heading, Lanes, Ruler, Spot};
use crate::moves::{Move, Moves};
use crate::search::NO_HEADING;
use crate::{Error, PathMap};

/// The corners of a board, numbered in reading order.
#[derive(Clone, Debug)]
pub(super) struct Corners {
    pub(super) cells: Vec<Cell>,
    /// For each cell that is a corner, its number.
    numbers: Vec<u32>,
    /// Scans that stop at every corner.
    lanes: Lanes,
    pub(super) ruler: Ruler,
}

pub(super) fn list(map: &PathMap, board: &Board) -> impl Iterator<Item = Cell> {
    map.cells().filter(|&cell| map.terrain.is_open(cell) && is_corner(board, cell))
}

#[inline]
fn is_corner(board: &Board, cell: Cell) -> bool {
    board.pruning.forcing(board.around(cell)) != 0
}

impl Corners {
    pub(super) fn new(map: &PathMap, board: &Board) -> Self {
        let cells: Vec<_> = list(map, board).collect();
        let mut numbers = vec![0; board.size().area()];
        (0..).zip(&cells).for_each(|(number, cell)| numbers[cell.index()] = number);
        let lanes = Lanes::new(board.size().width() as usize, board.size().height() as usize);
        let wanted = |around| if board.pruning.forcing(around) != 0 { u8::MAX } else { 0 };
        let lanes = board.bake_lanes(map.terrain.open(), lanes, wanted);
        Self { cells, numbers, lanes, ruler: board.ruler(map.diagonal_weight()) }
    }

    /// Gives each corner by which a route may leave `cell`, with its distance: the cell itself if it
    /// is one, or else those that it is linked to.
    #[inline]
    pub(super) fn for_each_gate(&self, board: &Board, cell: Cell, mut each: impl FnMut(u32, f64)) {
        if is_corner(board, cell) {
            each(self.numbers[cell.index()], 0.0)
        } else {
            self.for_each_link(board, cell, each)
        }
    }

    #[inline]
    fn for_each_link(&self, board: &Board, from: Cell, mut each: impl FnMut(u32, f64)) {
        let (start, legal, sweeps) = (board.spot(from), board.legal(from), board.pruning.sweeps());
        let mut link = |cell: Cell, length| each(self.numbers[cell.index()], length);
        // For each ray, how far along it the nearest corner so far lies.
        let mut nearest = [usize::MAX; 8];
        for ray in Heading::each(legal & !sweeps) {
            if let Some(steps) = self.ray(self.lanes.bit(ray, start)) {
                nearest[ray.index()] = steps;
                link(board.ahead(from, ray, steps), steps as f64);
            }
        }
        for sweep in Heading::each(legal & sweeps) {
            let mut rays = board
                .pruning
                .rays_of(sweep)
                .map(|ray| (ray, self.lanes.bit(ray, start), nearest[ray.index()]));
            let (mut cell, mut swept, mut legal) = (from, 0.0, legal);
            while sweep.is_in(legal) {
                (cell, swept) = (board.next(cell, sweep), swept + self.ruler.step(sweep));
                if is_corner(board, cell) {
                    link(cell, swept);
                    break;
                }
                legal = board.legal(cell);
                for (ray, bit, nearest) in &mut rays {
                    *bit = bit.wrapping_add_signed(self.lanes.stride(*ray, sweep.offset()));
                    if ray.is_in(legal)
                        && let Some(steps) = self.ray(*bit)
                        && steps < *nearest
                    {
                        *nearest = steps;
                        link(board.ahead(cell, *ray, steps), swept + steps as f64);
                    }
                }
            }
        }
    }

    #[inline]
    fn ray(&self, bit: usize) -> Option<usize> {
        let steps = self.lanes.run(bit);
        self.lanes.is_wanted(bit + steps).then_some(steps)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.numbers[..]) + self.lanes.bytes()
    }
}

/// Whether the canonical path between two cells is free, whatever corners it passes.
pub(super) fn is_clear(board: &Board, from: Spot, to: Spot) -> bool {
    let elbow = board.pruning.elbow(from, to);
    [(from, elbow), (elbow, to)].into_iter().all(|(from, to)| {
        let (first, heading) = (board.cell(from), Heading::along(to - from));
        (0..(to - from).steps() as usize)
            .all(|steps| heading.is_in(board.legal(board.ahead(first, heading, steps))))
    })
}

/// The links between corners. A link may lack its way back, but distances are the same both ways.
#[derive(Clone, Debug)]
pub(super) struct Links {
    /// The links of corner `n` are those from `starts[n]` to `starts[n + 1]`.
    starts: Vec<usize>,
    ends: Vec<u32>,
    lengths: Vec<f64>,
}

impl Links {
    pub(super) fn new(board: &Board, corners: &Corners, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut links = Self { starts: vec![0], ends: Vec::new(), lengths: Vec::new() };
        for &corner in &corners.cells {
            meter.spend(1)?;
            corners.for_each_link(board, corner, |end, length| {
                links.ends.push(end);
                links.lengths.push(length);
            });
            links.starts.push(links.ends.len());
        }
        links.ends.shrink_to_fit();
        links.lengths.shrink_to_fit();
        Ok(links)
    }

    #[inline]
    pub(super) fn of(&self, corner: u32) -> impl ExactSizeIterator<Item = (u32, f64)> {
        let range = self.starts[corner as usize]..self.starts[corner as usize + 1];
        self.ends[range.clone()].iter().copied().zip(self.lengths[range].iter().copied())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.ends[..]) + size_of_val(&self.lengths[..])
    }
}

impl Moves for Links {
    fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn usual_step(&self) -> f64 {
        1.0
    }

    #[inline]
    fn for_each(&self, node: u32, mut each: impl FnMut(Move)) -> Result<(), Error> {
        self.of(node).for_each(|(to, cost)| each(Move { to, heading: NO_HEADING, cost }));
        Ok(())
    }
}
