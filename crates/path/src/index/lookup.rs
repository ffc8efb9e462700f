//! Answering a query from the graph of corners.
//!
//! Either a start sees a goal along one canonical path, or the route leaves by a *gate*, a corner
//! linked to the start, and arrives by a gate of the goal.

use std::hint::black_box;

use gridwise_grid::{Cell, GaveUp, Meter};

use super::Landmarks;
use super::corners::{Corners, Links};
use super::guided::GuidedSpace;
use super::labels::{Allowance, Entry, Labels};
use crate::board::{Board, Spot};
use crate::search::{Frontier, Stop, Tracker, Visit};
use crate::{Error, PathMap};

const LABEL_BYTES_PER_CELL: usize = 94;
const LABEL_WORK_PER_CELL: usize = 700;
/// Small maps get the allowance of one this large, which costs little.
const SMALL_MAP: usize = 256 * 256;
/// The first hubs, which most entries name.
const COMMON_HUBS: usize = 1024;
/// The labels of so many gates are quicker to read than to choose among.
const FEW_GATES: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct CornerIndex {
    corners: Corners,
    distances: Distances,
}

#[derive(Clone, Debug)]
enum Distances {
    Labels(Labels),
    Landmarks(Links, Landmarks),
}

/// The working memory of queries.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    /// The gates of the starts, and of the goals.
    gates: [Vec<Gate>; 2],
    to_hubs: HubDistances,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub(super) corner: u32,
    /// The start or goal that it belongs to.
    pub(super) end: Cell,
    pub(super) distance: f64,
    /// No route through it is shorter.
    bound: f64,
}

impl CornerIndex {
    pub(super) fn new(map: &PathMap, board: &Board, meter: &mut Meter) -> Result<Self, GaveUp> {
        let area = board.size().area().max(SMALL_MAP);
        let allowance = Allowance {
            bytes: area.saturating_mul(LABEL_BYTES_PER_CELL),
            work: area.saturating_mul(LABEL_WORK_PER_CELL),
        };
        Self::within(map, board, allowance, meter)
    }

    fn within(
        map: &PathMap,
        board: &Board,
        allowance: Allowance,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let corners = Corners::new(map, board);
        let links = Links::new(board, &corners, meter)?;
        let distances = match Labels::new(&corners.cells, &links, allowance, meter)? {
            Some(labels) => Distances::Labels(labels),
            None => {
                let landmarks = Landmarks::new(
                    &links,
                    None,
                    map.heartland(corners.cells.iter().copied()),
                    meter,
                )?;
                Distances::Landmarks(links, landmarks)
            }
        };
        Ok(Self { corners, distances })
    }

    /// Writes the bends of a cheapest route between the starts and the goals, one of which they reach.
    pub(crate) fn find(
        &self,
        board: &Board,
        (starts, goals): (&[Cell], &[Cell]),
        (lookup, frontier, tracker): (&mut Lookup, &mut Frontier, &mut Tracker),
        bends: &mut Vec<Spot>,
    ) -> Result<Stop, Error> {
        let found = Stop::Goal(Visit::start(0, 0.0));
        let mut line = Line { board, bends };
        let direct = self.try_direct(starts, goals, &mut line);
        if direct.is_finite() && starts.len() == 1 && goals.len() == 1 {
            return Ok(found);
        }
        for (gates, [ends, others]) in
            lookup.gates.iter_mut().zip([[starts, goals], [goals, starts]])
        {
            gates.clear();
            let (aim, weight) = (board.spot(others[0]), f64::from(others.len() == 1));
            for &end in ends {
                self.corners.for_each_gate(board, end, |cell, distance| {
                    let bound =
                        distance + weight * self.corners.ruler.across(aim - board.spot(cell));
                    gates.push(Gate { corner: self.corners.number(cell), end, distance, bound })
                });
            }
        }
        match &self.distances {
            Distances::Labels(labels) => {
                lookup.read(labels, direct, &mut line);
            }
            Distances::Landmarks(links, landmarks) => {
                let [entries, exits] = &mut lookup.gates;
                let space =
                    GuidedSpace::new(board, &self.corners, (links, landmarks), goals, exits);
                if let Stop::GaveUp(reason) =
                    space.search(entries, direct, frontier, tracker, &mut line)?
                {
                    return Ok(Stop::GaveUp(reason));
                }
            }
        }
        Ok(found)
    }

    /// Draws the shortest canonical path that is free, and gives its length, or infinity.
    fn try_direct(&self, starts: &[Cell], goals: &[Cell], line: &mut Line) -> f64 {
        let mut best = f64::INFINITY;
        for (&start, &goal) in
            starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal)))
        {
            let (from, to) = (line.board.spot(start), line.board.spot(goal));
            let length = self.corners.ruler.across(to - from);
            if length < best && self.corners.is_clear(line.board, from, to) {
                best = length;
                line.begin(start);
                line.follow(goal);
            }
        }
        best
    }

    pub(super) fn bytes(&self) -> usize {
        self.corners.bytes()
            + match &self.distances {
                Distances::Labels(labels) => labels.bytes(),
                Distances::Landmarks(links, landmarks) => links.bytes() + landmarks.bytes(),
            }
    }
}

impl Lookup {
    /// Draws the route through the best shared hub, if it is shorter than `known`.
    #[inline(never)]
    fn read(&mut self, labels: &Labels, known: f64, line: &mut Line) {
        if self.gates[0].len() + self.gates[1].len() > FEW_GATES {
            self.drop_detours(labels);
        }
        // Labels are rarely in the cache, and reads that nothing waits for fetch them all at once.
        for gate in self.gates.iter().flatten() {
            black_box(labels.of(gate.corner).last().map(|entry| entry.hub));
        }
        // Writing is dearer than reading, and a route is as long either way.
        let backward = self.gates[1].len() < self.gates[0].len();
        let [entries, exits] = [backward, !backward].map(|end| &self.gates[usize::from(end)][..]);
        self.to_hubs.write(labels, entries);
        if let Some((exit, position)) = self.to_hubs.best_exit(labels, exits, known) {
            let down = labels.climb(exit.corner, position);
            let hub = labels.of(exit.corner)[position].hub;
            let (entry, position) = self.to_hubs.entry_to(labels, entries, hub);
            let up = labels.climb(entry.corner, position);
            line.climb(entry.end, up);
            let to_hub = line.bends.len();
            line.climb_also(exit.end, down);
            line.bends[to_hub..].reverse();
            if backward {
                line.bends.reverse();
            }
        }
        self.to_hubs.erase(labels, entries);
    }

    /// Measures the route by the two likeliest gates, and drops those that only longer ones pass.
    #[inline(never)]
    fn drop_detours(&mut self, labels: &Labels) {
        let likeliest =
            |gates: &Vec<Gate>| gates.iter().min_by_key(|it| it.bound.to_bits()).copied();
        let [Some(entry), Some(exit)] = self.gates.each_ref().map(likeliest) else { return };
        self.to_hubs.write(labels, &[entry]);
        let length = self.to_hubs.least(labels.of(exit.corner)) + exit.distance;
        for gate in labels.of(entry.corner) {
            self.to_hubs.0[gate.hub as usize] = f64::INFINITY;
        }
        for (gates, likeliest) in self.gates.iter_mut().zip([entry, exit]) {
            let mut kept = 0;
            for at in 0..gates.len() {
                gates[kept] = gates[at];
                let Gate { bound, corner, .. } = gates[kept];
                kept += usize::from((bound < length) | (corner == likeliest.corner));
            }
            gates.truncate(kept);
        }
    }
}

/// For each hub, its distance by the best of some gates. Infinite between queries.
#[derive(Clone, Debug, Default)]
struct HubDistances(Vec<f64>);

impl HubDistances {
    fn write(&mut self, labels: &Labels, gates: &[Gate]) {
        self.0.resize(self.0.len().max(labels.hub_count()).max(COMMON_HUBS), f64::INFINITY);
        let distances = &mut self.0[..];
        for gate in gates {
            for entry in labels.of(gate.corner) {
                let best = &mut distances[entry.hub as usize];
                *best = smaller(*best, gate.distance + entry.distance);
            }
        }
    }

    /// The length of the shortest way to the corner that has this label.
    #[inline(always)]
    fn least(&self, label: &[Entry]) -> f64 {
        let to_corner = |entry: &Entry| self.0[entry.hub as usize] + entry.distance;
        // Two minima side by side do not wait for each other.
        let (pairs, rest) = label.as_chunks();
        let [mut even, mut odd] = [rest.first().map_or(f64::INFINITY, to_corner); 2];
        for [first, second] in pairs {
            (even, odd) = (smaller(even, to_corner(first)), smaller(odd, to_corner(second)));
        }
        smaller(even, odd)
    }

    /// The exit of the shortest route and where its label has the hub, if that is shorter than `known`.
    fn best_exit(&self, labels: &Labels, exits: &[Gate], known: f64) -> Option<(Gate, usize)> {
        let (mut least, mut best) = (known, None);
        for &gate in exits {
            if gate.bound >= least {
                continue;
            }
            let length = self.least(labels.of(gate.corner));
            if length + gate.distance < least {
                (least, best) = (length + gate.distance, Some((gate, length)));
            }
        }
        let (gate, length) = best?;
        let is_hub = |entry: &Entry| self.0[entry.hub as usize] + entry.distance == length;
        Some((gate, labels.of(gate.corner).iter().position(is_hub)?))
    }

    /// The gate that gave a hub its distance, and where its label has the hub.
    fn entry_to(&self, labels: &Labels, gates: &[Gate], hub: u32) -> (Gate, usize) {
        let gave_it = |&gate: &Gate| {
            let label = labels.of(gate.corner);
            let at = label.binary_search_by_key(&hub, |entry| entry.hub).ok()?;
            (gate.distance + label[at].distance == self.0[hub as usize]).then_some((gate, at))
        };
        gates.iter().find_map(gave_it).expect("the same sum was written")
    }

    fn erase(&mut self, labels: &Labels, gates: &[Gate]) {
        self.0[..COMMON_HUBS].fill(f64::INFINITY);
        for gate in gates {
            let hubs = labels.of(gate.corner).iter().rev().map(|entry| entry.hub as usize);
            hubs.take_while(|&hub| hub >= COMMON_HUBS).for_each(|hub| self.0[hub] = f64::INFINITY);
        }
    }
}

/// One instruction, where `f64::min` has to mind NaN.
#[inline]
fn smaller(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The bends of a route. A link sweeps first from its own start, whichever way the route takes it.
pub(super) struct Line<'a> {
    board: &'a Board,
    pub(super) bends: &'a mut Vec<Spot>,
}

impl Line<'_> {
    fn begin(&mut self, cell: Cell) {
        self.bends.clear();
        self.bends.push(self.board.spot(cell));
    }

    /// Follows a link from the last bend.
    fn follow(&mut self, to: Cell) {
        let (from, to) = (self.bends[self.bends.len() - 1], self.board.spot(to));
        self.bends.extend([self.board.pruning.elbow(from, to), to]);
    }

    /// Goes back along a link that leads to the last bend.
    #[inline]
    pub(super) fn retreat(&mut self, from: Cell) {
        let (from, to) = (self.board.spot(from), self.bends[self.bends.len() - 1]);
        self.bends.extend([self.board.pruning.elbow(from, to), from]);
    }

    /// Starts the line afresh: from `end` to its gate, and from there back along a chain of links.
    pub(super) fn climb(&mut self, end: Cell, chain: impl Iterator<Item = Cell>) {
        self.bends.clear();
        self.climb_also(end, chain);
    }

    fn climb_also(&mut self, end: Cell, mut chain: impl Iterator<Item = Cell>) {
        let Some(gate) = chain.next() else { return };
        self.bends.push(self.board.spot(end));
        self.follow(gate);
        chain.for_each(|corner| self.retreat(corner));
    }
}

#[cfg(test)]
mod tests {
    use gridwise_grid::{Budget, Grid, Rng, Size};

    use super::*;
    use crate::index::Index;
    use crate::{Check, Diagonal, Method, Query, Unit};

    /// Only large noisy maps outgrow the real allowance, so this takes it away.
    #[test]
    fn landmarks_over_corners_agree_with_dijkstra() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed);
            let walls = 0.02 + 0.4 * rng.unit();
            let mut map = PathMap::from_open(&Grid::from_fn(Size::new(30, 20).unwrap(), |_| {
                !rng.chance(walls)
            }));
            map.set_diagonal(Diagonal::ALL[seed as usize % 4]).unwrap();
            let allowance = Allowance { bytes: 0, work: 0 };
            let index = CornerIndex::within(
                &map,
                map.board().unwrap(),
                allowance,
                &mut Budget::new().meter(),
            )
            .unwrap();
            assert!(matches!(index.distances, Distances::Landmarks(..)));
            map.regions();
            map.index = Some(Index::Corners(Box::new(index)));
            for count in (1..=3).cycle().take(21) {
                let mut ends = || (0..count).map(|_| Cell::new(rng.index(600))).collect::<Vec<_>>();
                let query = Query::between(ends(), ends());
                let route = map.find(&query.clone().method(Method::Index)).unwrap();
                let truth = map.find(&query.method(Method::Dijkstra)).unwrap();
                assert_eq!(route.status(), truth.status(), "seed {seed}");
                if let Some(best) = truth.cost() {
                    let walked = map.check(route.cells(), &Unit::new()).unwrap();
                    assert!(
                        matches!(walked, Check::Clear { cost } if (cost - best).abs() < 1e-9),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}
