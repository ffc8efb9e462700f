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
use crate::search::{Frontier, NO_HEADING, Visit};
use crate::{Error, PathMap};

/// The corners of a board, numbered in reading order.
#[derive(Clone, Debug)]
pub(super) struct Corners {
    pub(super) cells: Vec<Cell>,
    /// For each 32 cells, the corners before them and a bit for each that is one.
    blocks: Vec<(u32, u32)>,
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
        let mut blocks = vec![(0, 0); board.size().area().div_ceil(32)];
        for (number, cell) in cells.iter().enumerate().rev() {
            let block = &mut blocks[cell.index() / 32];
            *block = (number as u32, block.1 | 1 << (cell.index() % 32));
        }
        let wanted = |around| if board.pruning.forcing(around) != 0 { u8::MAX } else { 0 };
        let lanes = board.bake_lanes(map.terrain.open(), wanted);
        Self { cells, blocks, lanes, ruler: board.ruler(map.diagonal_weight()) }
    }

    #[inline]
    pub(super) fn number(&self, corner: Cell) -> u32 {
        let (before, bits) = self.blocks[corner.index() / 32];
        before + (bits & !(u32::MAX << (corner.index() % 32))).count_ones()
    }

    /// Gives each corner by which a route may leave `cell`, with its distance: the cell itself if it
    /// is one, or else those that it is linked to.
    #[inline]
    pub(super) fn for_each_gate(&self, board: &Board, cell: Cell, mut each: impl FnMut(Cell, f64)) {
        if is_corner(board, cell) { each(cell, 0.0) } else { self.for_each_link(board, cell, each) }
    }

    #[inline]
    fn for_each_link(&self, board: &Board, from: Cell, mut link: impl FnMut(Cell, f64)) {
        let (lanes, start) = (&self.lanes, board.spot(from));
        let (legal, sweeps) = (board.legal(from), board.pruning.sweeps());
        // For each ray, how far along it the nearest corner so far lies.
        let mut nearest = [usize::MAX; 8];
        for ray in Heading::each(legal & !sweeps) {
            if let Some(steps) = lanes.scan(lanes.bit(ray, start)).hit() {
                nearest[ray.index()] = steps;
                link(board.ahead(from, ray, steps), steps as f64);
            }
        }
        for sweep in Heading::each(legal & sweeps) {
            let scan = lanes.scan(lanes.bit(sweep, start));
            let reach =
                |steps| (board.ahead(from, sweep, steps), self.ruler.step(sweep) * steps as f64);
            scan.hit().map(reach).into_iter().for_each(|(corner, length)| link(corner, length));
            for ray in board.pruning.rays_of(sweep) {
                let (first, stride) = (lanes.bit(ray, start), lanes.stride(ray, sweep.offset()));
                let mut nearest = nearest[ray.index()];
                for swept in 1..scan.steps() + usize::from(!scan.is_wanted) {
                    let bit = first.wrapping_add_signed(stride * swept as isize);
                    if let Some(steps) = lanes.hit_within(bit, nearest - 1) {
                        let (elbow, length) = reach(swept);
                        nearest = steps;
                        link(board.ahead(elbow, ray, steps), length + steps as f64);
                    }
                }
            }
        }
    }

    /// Whether the canonical path between two cells is free, whatever corners it passes.
    pub(super) fn is_clear(&self, board: &Board, from: Spot, to: Spot) -> bool {
        let elbow = board.pruning.elbow(from, to);
        [(from, elbow), (elbow, to)].into_iter().filter(|(from, to)| from != to).all(
            |(from, to)| {
                let lane = Heading::along(to - from);
                let (mut bit, last) = (self.lanes.bit(lane, from), self.lanes.bit(lane, to));
                loop {
                    let scan = self.lanes.scan(bit);
                    bit += scan.steps();
                    if bit >= last || !scan.is_wanted {
                        return bit >= last;
                    }
                }
            },
        )
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.blocks[..]) + self.lanes.bytes()
    }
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
                links.ends.push(corners.number(end));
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

    /// Whether a link improves on a record is a coin toss, so a batch is compared without branches first.
    #[inline(always)]
    fn relax(
        &self,
        from: Visit,
        frontier: &mut Frontier,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> Result<(), Error> {
        let range = self.starts[from.node as usize]..self.starts[from.node as usize + 1];
        for (ends, lengths) in
            self.ends[range.clone()].chunks(32).zip(self.lengths[range].chunks(32))
        {
            let mut better = 0u32;
            for (at, (&to, length)) in ends.iter().zip(lengths).enumerate() {
                better |= u32::from(frontier.may_improve(to, from.cost + length)) << at;
            }
            while better != 0 {
                let at = better.trailing_zeros() as usize;
                better &= better - 1;
                let step = Move { to: ends[at], heading: NO_HEADING, cost: lengths[at] };
                frontier.offer_if(from.then(step), key);
            }
        }
        Ok(())
    }
}
