//! A* over the graph of corners, guided by landmarks.

use gridwise_grid::Cell;

use super::corners::{Corners, Links};
use super::lookup::{Gate, Line};
use super::{Landmarks, Target};
use crate::Error;
use crate::board::Board;
use crate::moves::{Move, Moves};
use crate::search::{Frontier, NO_HEADING, Order, Space, Stop, Tracker, Visit};

/// The corners, and one more node that stands for all the goals.
pub(super) struct GuidedSpace<'a> {
    board: &'a Board,
    corners: &'a Corners,
    links: &'a Links,
    landmarks: &'a Landmarks,
    target: Target,
    goals: &'a [Cell],
    /// The gates of the goals, by corner and then by distance.
    exits: &'a [Gate],
}

impl<'a> GuidedSpace<'a> {
    pub(super) fn new(
        board: &'a Board,
        corners: &'a Corners,
        (links, landmarks): (&'a Links, &'a Landmarks),
        goals: &'a [Cell],
        exits: &'a mut [Gate],
    ) -> Self {
        let by_goal = exits.chunk_by(|a, b| a.end == b.end);
        let target = landmarks.target_beyond(
            by_goal.map(|gates| gates.iter().map(|gate| (gate.corner, gate.distance))),
        );
        exits.sort_unstable_by_key(|gate| (gate.corner, gate.distance.to_bits(), gate.end));
        Self { board, corners, links, landmarks, target, goals, exits }
    }

    /// Draws the cheapest route from one of the `entries`, if it is shorter than `known`.
    pub(super) fn search(
        mut self,
        entries: &[Gate],
        known: f64,
        frontier: &mut Frontier,
        tracker: &mut Tracker,
        line: &mut Line,
    ) -> Result<Stop, Error> {
        let finish = self.finish();
        frontier.reset(self.links.node_count() + 1, 1.0, Order::Correcting);
        if known.is_finite() {
            frontier.offer(Visit::start(finish, known), || known);
        }
        for gate in entries {
            let visit = Visit::start(gate.corner, gate.distance);
            frontier.offer(visit, || self.key(visit));
        }
        let stop = tracker.run(&mut self, frontier, u64::MAX, drop)?;
        if let Stop::Goal(Visit { parent: last, .. }) = stop
            && let Some(exit) = self.exit(last)
            && let Some(first) = frontier.ancestry(last).last()
            && let Some(entry) =
                entries.iter().find(|gate| (gate.corner, gate.distance) == (first.node, first.cost))
        {
            line.climb(
                exit.end,
                frontier.ancestry(last).map(|visit| self.corners.cells[visit.node as usize]),
            );
            line.retreat(entry.end);
            line.bends.reverse();
        }
        Ok(stop)
    }

    #[inline]
    fn key(&self, visit: Visit) -> f64 {
        let spot = self.board.spot(self.corners.cells[visit.node as usize]);
        let across = |&goal: &Cell| self.corners.ruler.across(self.board.spot(goal) - spot);
        let straight = self.goals[1..].iter().map(across).fold(across(&self.goals[0]), f64::min);
        visit.cost + self.landmarks.bound(visit.node as usize, &self.target, straight)
    }

    fn finish(&self) -> u32 {
        self.links.node_count() as u32
    }

    #[inline]
    fn exit(&self, corner: u32) -> Option<&Gate> {
        self.exits
            .get(self.exits.partition_point(|gate| gate.corner < corner))
            .filter(|gate| gate.corner == corner)
    }
}

impl Space for GuidedSpace<'_> {
    #[inline]
    fn is_goal(&self, node: u32) -> bool {
        node == self.finish()
    }

    #[inline]
    fn expand(&mut self, from: Visit, frontier: &mut Frontier) -> Result<(), Error> {
        self.links.relax(
            from,
            frontier,
            #[inline(always)]
            |visit| Some(self.key(visit)),
        )?;
        if let Some(exit) = self.exit(from.node) {
            let visit =
                from.then(Move { to: self.finish(), heading: NO_HEADING, cost: exit.distance });
            frontier.offer(visit, || visit.cost);
        }
        Ok(())
    }
}
