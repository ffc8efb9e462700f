//! Jump point search (Harabor and Grastien): A* over only the cells where a canonical path may have
//! to turn.
//!
//! A node is expanded by following its canonical paths. A sweep scans its two rays from every cell
//! that it passes, without opening those cells. It is cut short, and its last cell opened, where it
//! draws level with a goal, so those rays never have to look for one. A sweep that leads away from
//! the goals is cut short too, because the search may well end before the rest is needed.

use gridwise_grid::Cell;

use super::{Board, Heading, Lanes, Ruler, Spot};
use crate::search::{MAX_AIMS, Space, SparseFrontier, Visit};
use crate::{Error, PathMap};

/// The most steps of a sweep that has no goal ahead.
const PATIENCE: usize = 24;

/// The jump points between a search and its goals. Every cell costs 1.
pub(crate) struct JumpSpace<'a> {
    board: &'a Board,
    lanes: &'a Lanes,
    ruler: Ruler,
    /// Sorted.
    goals: &'a [Cell],
    only_goal: Option<Spot>,
}

impl<'a> JumpSpace<'a> {
    pub(crate) fn new(map: &PathMap, board: &'a Board, goals: &'a [Cell]) -> Self {
        let only_goal = (goals.len() == 1).then(|| board.spot(goals[0]));
        let (lanes, ruler) =
            (board.jump_lanes(map.terrain.open()), board.ruler(map.diagonal_weight()));
        Self { board, lanes, ruler, goals, only_goal }
    }

    pub(crate) fn start(&self, cell: Cell, frontier: &mut SparseFrontier) {
        frontier.start(cell, self.board.legal(cell), self.estimate(self.board.spot(cell)));
    }

    #[inline(always)]
    fn ray(&self, from: Visit, start: Spot, heading: Heading, frontier: &mut SparseFrontier) {
        let bit = self.lanes.bit(heading, start);
        let to_goal = self.least(start, usize::min, |goal| {
            let Spot { x, y } = heading.offset();
            let (along, aside) = (goal.x * x + goal.y * y, goal.x * y - goal.y * x);
            if (along > 0) & (aside == 0) { along as usize } else { usize::MAX }
        });
        if !self.lanes.is_promising(bit) & (to_goal == usize::MAX) {
            return;
        }
        let scan = self.lanes.scan(bit);
        if scan.is_wanted | (to_goal <= scan.steps()) {
            let steps = to_goal.min(scan.steps()) as i32;
            self.open(from, start + heading.offset() * steps, f64::from(steps), heading, frontier);
        }
    }

    #[inline(always)]
    fn sweep(&self, from: Visit, start: Spot, heading: Heading, frontier: &mut SparseFrontier) {
        let (pruning, lanes) = (self.board.pruning, self.lanes);
        let scan = lanes.scan(lanes.bit(heading, start));
        let to_goal = self.least(start, usize::min, |goal| {
            let Spot { x, y } = heading.offset();
            let level = if x == 0 { goal.y * y } else { (goal.x * x).min(goal.y * y) };
            if level > 0 { level as usize } else { usize::MAX }
        });
        let cut = if to_goal == usize::MAX { PATIENCE } else { to_goal };
        let (steps, ends_open) =
            (scan.steps().min(cut) as i32, scan.is_wanted | (cut <= scan.steps()));

        let reach = |steps: i32| {
            (start + heading.offset() * steps, self.ruler.step(heading) * f64::from(steps))
        };
        for ray in pruning.rays_of(heading) {
            let (mut bit, stride) = (lanes.bit(ray, start), lanes.stride(ray, heading.offset()));
            for step in 1..steps + i32::from(!ends_open) {
                bit = bit.wrapping_add_signed(stride);
                if lanes.is_promising(bit) {
                    let ((spot, cost), length) = (reach(step), lanes.distance(bit) as i32);
                    let (spot, cost) = (spot + ray.offset() * length, cost + f64::from(length));
                    self.open(from, spot, cost, ray, frontier);
                }
            }
        }
        if ends_open {
            let (spot, cost) = reach(steps);
            self.open(from, spot, cost, heading, frontier);
        }
    }

    #[inline(always)]
    fn open(
        &self,
        from: Visit,
        spot: Spot,
        cost: f64,
        heading: Heading,
        frontier: &mut SparseFrontier,
    ) {
        let (cell, cost) = (self.board.cell(spot), from.cost + cost);
        frontier.offer(cell, cost, || {
            let onward = self.board.pruning.onward(heading.index() as u8, self.board.around(cell));
            (onward, cost + self.estimate(spot))
        });
    }

    #[inline(always)]
    fn estimate(&self, spot: Spot) -> f64 {
        if self.goals.len() > MAX_AIMS {
            0.0
        } else {
            self.least(spot, f64::min, |goal| self.ruler.across(goal))
        }
    }

    /// The least `measure` of the offset from `spot` to any goal.
    #[inline(always)]
    fn least<T>(&self, spot: Spot, min: impl Fn(T, T) -> T, measure: impl Fn(Spot) -> T) -> T {
        match self.only_goal {
            Some(goal) => measure(goal - spot),
            None => self.least_of_many(spot, min, measure),
        }
    }

    #[inline(never)]
    fn least_of_many<T>(
        &self,
        spot: Spot,
        min: impl Fn(T, T) -> T,
        measure: impl Fn(Spot) -> T,
    ) -> T {
        self.goals
            .iter()
            .map(|&goal| measure(self.board.spot(goal) - spot))
            .reduce(min)
            .expect("a search has a goal")
    }
}

impl Space<SparseFrontier> for JumpSpace<'_> {
    #[inline(always)]
    fn is_goal(&self, node: u32) -> bool {
        self.goals.binary_search(&Cell::new(node as usize)).is_ok()
    }

    #[inline(always)]
    fn expand(&mut self, from: Visit, frontier: &mut SparseFrontier) -> Result<(), Error> {
        let (spot, pruning) = (self.board.spot(Cell::new(from.node as usize)), self.board.pruning);
        let onward = from.heading;
        for heading in Heading::each(onward & !pruning.sweeps()) {
            self.ray(from, spot, heading, frontier);
        }
        for heading in Heading::each(onward & pruning.sweeps()) {
            self.sweep(from, spot, heading, frontier);
        }
        Ok(())
    }
}
