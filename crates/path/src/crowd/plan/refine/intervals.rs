//! One unit's earliest path on any map: A* over safe intervals (SIPP; Phillips and Likhachev, 2011).
//!
//! A node is a place with a span of ticks in which nobody else is there. Only the earliest arrival in
//! each span matters, since a unit can wait out the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwise_grid::{Cell, Rng};

use super::timetable::{FOR_EVER, Timetable};
use super::{Distances, Errand, Path, Router};

/// The fine work of looking at a span.
const SPAN_WORK: u64 = 4;
/// A search gives up after this many nodes, so that no round takes long.
const MOST_NODES: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Node {
    place: Cell,
    arrival: usize,
    /// The last tick of its span.
    last: usize,
    distance: usize,
    parent: usize,
    /// The node before it that has the same place, or else itself.
    sibling: usize,
}

pub(super) struct Intervals<'a, D> {
    timetable: Timetable<'a>,
    distances: &'a D,
    nodes: Vec<Node>,
    /// By the earliest end, then by the distance, and then the first in.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    /// For each place its latest node, if that node agrees. So it is never cleared.
    latest_nodes: Vec<u32>,
    work: u64,
}

impl<D> Clone for Intervals<'_, D> {
    fn clone(&self) -> Self {
        Self::new(self.timetable.clone(), self.distances)
    }
}

impl<'a, D> Intervals<'a, D> {
    pub(super) fn new(timetable: Timetable<'a>, distances: &'a D) -> Self {
        let latest_nodes = vec![0; timetable.steps.map.shape.cell_count()];
        let (nodes, open) = Default::default();
        Self { timetable, distances, nodes, open, latest_nodes, work: 0 }
    }

    fn latest_node(&self, place: Cell) -> Option<usize> {
        let at = self.latest_nodes[place.index()] as usize;
        self.nodes.get(at).is_some_and(|node| node.place == place).then_some(at)
    }

    /// The earliest known arrival in a span.
    fn best_arrival(&self, place: Cell, last: usize) -> Option<usize> {
        let mut at = self.latest_node(place)?;
        while self.nodes[at].last != last {
            at = Some(self.nodes[at].sibling).filter(|&sibling| sibling != at)?;
        }
        Some(self.nodes[at].arrival)
    }

    /// Opens a node, from which the unit cannot be home before `earliest`.
    fn push(&mut self, node: Node, earliest: usize) {
        let at = self.nodes.len();
        let sibling = self.latest_node(node.place).unwrap_or(at);
        self.latest_nodes[node.place.index()] = at as u32;
        self.nodes.push(Node { sibling, ..node });
        let end = earliest.max(node.arrival + node.distance);
        self.open.push(Reverse((end as u32, node.distance as u32, at as u32)));
    }

    fn path_to(&self, mut at: usize) -> Path {
        let mut path = vec![self.nodes[at].place; self.nodes[at].arrival + 1];
        while at > 0 {
            let (node, parent) = (self.nodes[at], self.nodes[self.nodes[at].parent]);
            path[parent.arrival..node.arrival].fill(parent.place);
            at = node.parent;
        }
        path.into()
    }
}

impl<D: Distances> Router for Intervals<'_, D> {
    fn add(&mut self, unit: usize, path: &[Cell], _: usize) {
        self.timetable.add(unit, path, 0);
    }

    fn remove(&mut self, unit: usize, path: &[Cell], _: usize) {
        self.timetable.remove(unit, path, 0);
    }

    fn route(&mut self, &Errand { unit, latest, .. }: &Errand, _: &mut Rng) -> Option<Path> {
        let (steps, trip) = (self.timetable.steps, self.timetable.trips[unit]);
        let (mut earliest, mut last) = self.timetable.gap(trip.size, trip.goal, 0)?;
        while last != FOR_EVER {
            (earliest, last) = self.timetable.gap(trip.size, trip.goal, last + 1)?;
        }
        if earliest.max(trip.length as usize) > latest {
            return None;
        }
        self.nodes.clear();
        self.open.clear();
        let (_, last) = self.timetable.gap(trip.size, trip.start, 0)?;
        let (place, distance) = (trip.start, trip.length as usize);
        self.push(Node { place, arrival: 0, last, distance, parent: 0, sibling: 0 }, earliest);
        while self.nodes.len() < MOST_NODES {
            let parent = self.open.pop()?.0.2 as usize;
            let node = self.nodes[parent];
            if node.place == trip.goal && node.last == FOR_EVER {
                return Some(self.path_to(parent));
            } else if self.best_arrival(node.place, node.last) < Some(node.arrival) {
                continue;
            }
            let distances = self.distances;
            distances.for_each_step(steps, unit, node.place, |hop, change| {
                let (place, distance) =
                    (hop.to, node.distance.saturating_add_signed(change as isize));
                let deadline = latest.saturating_sub(distance).min(node.last + 1);
                let mut tick = node.arrival + 1;
                while tick <= deadline
                    && let Some((first, last)) = self.timetable.gap(trip.size, place, tick)
                {
                    self.work += SPAN_WORK;
                    let known = self.best_arrival(place, last).unwrap_or(FOR_EVER);
                    let is_clear = |&tick: &usize| {
                        self.timetable.blocker(trip.size, node.place, place, tick, &[]).is_none()
                    };
                    if let Some(arrival) = (first..known.min(last.min(deadline) + 1)).find(is_clear)
                    {
                        self.work += 2 * SPAN_WORK;
                        self.push(
                            Node { place, arrival, last, distance, parent, sibling: 0 },
                            earliest,
                        );
                    }
                    tick = last + 1;
                }
            });
        }
        None
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.timetable.take_work()
    }
}
