//! Jump point search (Harabor and Grastien): A* over only the cells where a canonical path may have
//! to turn.
//!
//! A node is expanded by following its canonical paths. Rays are scanned a word at a time, and a
//! sweep scans its two rays from every cell that it passes, without opening those cells.

use gridwise_grid::Cell;

use super::{Board, Heading, Ruler, Spot};
use crate::Error;
use crate::search::{Frontier, MAX_AIMS, Space, Visit, node};

/// The jump points between a search and its goals. Every cell costs 1.
pub(crate) struct JumpSpace<'a> {
    board: &'a Board,
    ruler: Ruler,
    /// Sorted.
    goals: &'a [Cell],
    first_goal: Spot,
    /// In each lane, the bits from the first goal to the last.
    goal_bits: [Span; 4],
    goal_cells: Span,
}

/// A range of numbers that rules out most goals with one comparison.
#[derive(Clone, Copy)]
struct Span {
    last: usize,
    width: usize,
}

impl Span {
    fn of(numbers: impl Iterator<Item = usize> + Clone) -> Self {
        let last = numbers.clone().max().unwrap_or(0);
        Self { last, width: last - numbers.min().unwrap_or(0) }
    }

    /// Whether any of the `count` numbers from `first` is in the span.
    #[inline]
    fn meets(self, first: usize, count: usize) -> bool {
        self.last.wrapping_sub(first) < self.width + count
    }
}

impl<'a> JumpSpace<'a> {
    /// There must be a goal.
    pub(crate) fn new(board: &'a Board, diagonal: f64, goals: &'a [Cell]) -> Self {
        let bits =
            |lane| Span::of(goals.iter().map(move |&goal| board.lanes.bit(lane, board.spot(goal))));
        Self {
            board,
            ruler: board.ruler(diagonal),
            goals,
            first_goal: board.spot(goals[0]),
            goal_bits: Heading::STRAIGHT.map(bits),
            goal_cells: Span::of(goals.iter().map(|goal| goal.index())),
        }
    }

    #[inline(always)]
    fn sweep(&self, from: Visit, start: Spot, heading: Heading, frontier: &mut Frontier) {
        let Board { pruning, lanes, .. } = self.board;
        let rays = pruning.rays_of(heading);
        let natural = heading.bit() | rays[0].bit() | rays[1].bit();
        let strides = rays.map(|ray| lanes.stride(ray, heading.offset()));
        let mut bits = rays.map(|ray| lanes.bit(ray, start));
        let mut cell = Cell::new(from.node as usize);
        for steps in 1.. {
            cell = self.board.next(cell, heading);
            let onward = pruning.onward(heading.index() as u8, self.board.around(cell));
            let here =
                || (start + heading.offset() * steps, self.ruler.step(heading) * f64::from(steps));
            if onward & !natural != 0 || self.is_goal(node(cell)) {
                let (spot, cost) = here();
                return self.open(from, spot, cost, heading, frontier);
            }
            for side in 0..2 {
                bits[side] = bits[side].wrapping_add_signed(strides[side]);
                if rays[side].is_in(onward)
                    && let Some(length) = self.ray(bits[side], rays[side])
                {
                    let (spot, cost) = here();
                    self.open(
                        from,
                        spot + rays[side].offset() * length,
                        cost + f64::from(length),
                        rays[side],
                        frontier,
                    );
                }
            }
            if !heading.is_in(onward) {
                return;
            }
        }
    }

    /// The steps to the goal or jump point that a ray meets, unless it ends at a wall.
    #[inline(always)]
    fn ray(&self, bit: usize, lane: Heading) -> Option<i32> {
        let length = self.board.lanes.run(bit);
        if self.goal_bits[lane.index() / 2].meets(bit + 1, length)
            && let Some(length) = self.goal_on_ray(bit, lane, length)
        {
            return Some(length as i32);
        }
        self.board.lanes.is_wanted(bit + length).then_some(length as i32)
    }

    #[cold]
    fn goal_on_ray(&self, bit: usize, lane: Heading, length: usize) -> Option<usize> {
        let ahead = self
            .goals
            .iter()
            .map(|&goal| self.board.lanes.bit(lane, self.board.spot(goal)).wrapping_sub(bit));
        ahead.filter(|steps| (1..=length).contains(steps)).min()
    }

    #[inline(always)]
    fn open(&self, from: Visit, spot: Spot, cost: f64, heading: Heading, frontier: &mut Frontier) {
        let visit = from.then(node(self.board.cell(spot)), cost, heading.index() as u8);
        frontier.offer(visit, || visit.cost + self.estimate(spot));
    }

    #[inline(always)]
    fn estimate(&self, spot: Spot) -> f64 {
        match self.goals.len() {
            1 => self.ruler.across(self.first_goal - spot),
            ..=MAX_AIMS => self
                .goals
                .iter()
                .map(|&goal| self.ruler.across(self.board.spot(goal) - spot))
                .fold(f64::INFINITY, f64::min),
            _ => 0.0,
        }
    }
}

impl Space for JumpSpace<'_> {
    fn key(&self, visit: Visit) -> f64 {
        visit.cost + self.estimate(self.board.spot(Cell::new(visit.node as usize)))
    }

    #[inline(always)]
    fn is_goal(&self, node: u32) -> bool {
        self.goal_cells.meets(node as usize, 1)
            && self.goals.binary_search(&Cell::new(node as usize)).is_ok()
    }

    #[inline]
    fn expand(&mut self, from: Visit, frontier: &mut Frontier) -> Result<(), Error> {
        let cell = Cell::new(from.node as usize);
        let (spot, pruning) = (self.board.spot(cell), self.board.pruning);
        let onward = pruning.onward(from.heading, self.board.around(cell));
        for ray in Heading::each(onward & !pruning.sweeps()) {
            if let Some(length) = self.ray(self.board.lanes.bit(ray, spot), ray) {
                self.open(from, spot + ray.offset() * length, f64::from(length), ray, frontier);
            }
        }
        for heading in Heading::each(onward & pruning.sweeps()) {
            self.sweep(from, spot, heading, frontier);
        }
        Ok(())
    }
}
