//! Looking ahead, so that jams do not form (local guidance; Arita and Okumura, 2025).
//!
//! Each unit keeps a short path on which meeting the others' paths is allowed, but costs extra. PIBT
//! then prefers that path's first step. A path is planned again every few ticks, before a meeting, and
//! when its unit was pushed off it.

use gridwise_grid::{Cell, Rng};

use super::distances::Distances;
use super::trips::Trip;
use crate::crowd::steps::Steps;

/// Ticks are kept in rings of this length.
const RING: usize = 32;
/// The ticks that a path looks ahead.
const WINDOW: usize = 20;
/// A path is looked over once in so many ticks, and always when a meeting is so near.
const EVERY: usize = 4;
/// What a lost tick costs, and a meeting, which is thus just worth a detour of two steps.
const TICK: usize = 4;
const MEETING: usize = 2 * TICK;
/// In a jam a search ends after so many nodes, with the longest path that it has.
const MOST_NODES: u64 = 500;
/// The fine work of expanding a node.
const NODE_WORK: u64 = 4;
const NONE: u32 = u32::MAX;

/// A unit's cell at each tick from now to `last`.
#[derive(Clone)]
struct Outlook {
    cells: [Cell; RING],
    last: usize,
    /// Whether it met nobody and lost no time when it was planned.
    is_direct: bool,
}

impl Outlook {
    #[inline(always)]
    fn at(&self, tick: usize) -> Cell {
        self.cells[tick % RING]
    }
}

/// For each cell and tick, the units that mean to be there.
struct Forecast(Vec<u16>);

impl Forecast {
    /// One unit in the low byte, and in the high one a hash of where it comes from.
    #[inline(always)]
    fn entry(from: Cell) -> u16 {
        ((from.index() as u32).wrapping_mul(0x9e37_79b9) >> 24 << 8 | 1) as u16
    }

    #[inline(always)]
    fn at(&self, cell: Cell, tick: usize) -> u16 {
        self.0[cell.index() * RING + tick % RING]
    }

    /// Adds the step with which an outlook gets to a tick, or takes it away.
    #[inline(always)]
    fn note(&mut self, outlook: &Outlook, tick: usize, is_added: bool) {
        let entry = Self::entry(outlook.at(tick - 1));
        let sum = &mut self.0[outlook.at(tick).index() * RING + tick % RING];
        *sum = if is_added { sum.wrapping_add(entry) } else { sum.wrapping_sub(entry) };
    }

    /// The units that are at the end of a step, or take it the other way.
    #[inline(always)]
    fn meetings(&self, from: Cell, to: Cell, tick: usize) -> u32 {
        let swaps = from != to && self.at(from, tick) == Self::entry(to);
        u32::from(self.at(to, tick) as u8) + u32::from(swaps)
    }

    #[inline(always)]
    fn price(&self, from: Cell, to: Cell, tick: usize) -> usize {
        match self.meetings(from, to, tick) {
            0 => 0,
            count => MEETING + count.min(4) as usize,
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    parent: u32,
    /// The next in its bucket.
    next: u32,
    /// The ticks since the search began.
    depth: u8,
    /// Whether the unit stays here for good.
    is_end: bool,
}

pub(super) struct Guidance {
    now: usize,
    /// The tick after which it is of no more use.
    last: usize,
    outlooks: Vec<Outlook>,
    forecast: Forecast,
    nodes: Vec<Node>,
    /// The open nodes, by how much dearer they are than a direct path.
    buckets: Vec<u32>,
    /// For each cell, a bit for each depth at which it is closed.
    closed: Vec<u32>,
    choices: Vec<(Cell, i32)>,
}

impl Guidance {
    pub(super) fn new(cell_count: usize, trips: &[Trip], last: usize) -> Self {
        let outlook =
            |trip: &Trip| Outlook { cells: [trip.start; RING], last: 0, is_direct: false };
        Self {
            now: 0,
            last,
            outlooks: trips.iter().map(outlook).collect(),
            forecast: Forecast(vec![0; cell_count * RING]),
            nodes: Vec::new(),
            buckets: vec![NONE; 1024],
            closed: vec![0; cell_count],
            choices: Vec::new(),
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.now >= self.last
    }

    /// Where a unit should be after this tick.
    #[inline(always)]
    pub(super) fn next(&self, unit: usize) -> Option<Cell> {
        let outlook = &self.outlooks[unit];
        (outlook.last > self.now).then(|| outlook.at(self.now + 1))
    }

    /// Goes on by a tick, after which the units are at these places. It gives the fine work done.
    pub(super) fn follow(
        &mut self,
        steps: &Steps,
        trips: &[Trip],
        distances: &mut impl Distances,
        places: &[Cell],
        rng: &mut Rng,
    ) -> u64 {
        self.now += 1;
        let (now, mut work) = (self.now, places.len() as u64);
        for (unit, &place) in places.iter().enumerate() {
            let outlook = &mut self.outlooks[unit];
            if outlook.last >= now {
                self.forecast.note(outlook, now, false);
            }
            if outlook.last < now || outlook.at(now) != place {
                self.cut(unit, now);
                self.outlooks[unit].cells[now % RING] = place;
            } else if outlook.at(outlook.last) == trips[unit].goal {
                self.extend(unit, trips[unit].goal);
            }
        }
        // At the start, those who plan first have seen nobody, so all plan twice.
        for (unit, trip) in
            trips.iter().enumerate().cycle().take(trips.len() << u32::from(now == 1))
        {
            let Outlook { last, is_direct, .. } = self.outlooks[unit];
            let is_due = (now + unit).is_multiple_of(EVERY) || now == 1;
            let ahead = if is_due { last } else { last.min(now + EVERY) };
            if last == now || is_due && !is_direct || self.meets(unit, ahead) {
                self.cut(unit, now);
                self.outlooks[unit].is_direct = true;
            } else if !is_due || last == now + WINDOW {
                continue;
            }
            work += 8 + NODE_WORK * self.plan(steps, distances, unit, trip.goal, rng);
        }
        work
    }

    /// Whether a unit meets another by this tick.
    #[inline]
    fn meets(&self, unit: usize, last: usize) -> bool {
        let outlook = &self.outlooks[unit];
        (self.now + 1..last + 1)
            .any(|tick| self.forecast.meetings(outlook.at(tick - 1), outlook.at(tick), tick) > 1)
    }

    /// Drops what a unit means to do after a tick.
    fn cut(&mut self, unit: usize, last: usize) {
        let outlook = &mut self.outlooks[unit];
        for tick in last + 1..outlook.last + 1 {
            self.forecast.note(outlook, tick, false);
        }
        outlook.last = last;
    }

    #[inline(always)]
    fn extend(&mut self, unit: usize, cell: Cell) {
        let outlook = &mut self.outlooks[unit];
        outlook.last += 1;
        outlook.cells[outlook.last % RING] = cell;
        self.forecast.note(outlook, outlook.last, true);
    }

    /// Extends an outlook to the end of the window by A*, and gives the nodes that it expanded.
    fn plan(
        &mut self,
        steps: &Steps,
        distances: &mut impl Distances,
        unit: usize,
        goal: Cell,
        rng: &mut Rng,
    ) -> u64 {
        let first = self.outlooks[unit].last;
        let (length, cell) = (self.now + WINDOW - first, self.outlooks[unit].at(first));
        let (mut cost, mut highest, mut expanded, mut best) = (0, 0, 0, 0);
        let is_reversed = rng.chance(0.5);
        self.nodes.clear();
        self.open(Node { cell, parent: 0, next: NONE, depth: 0, is_end: false }, 0);
        while cost <= highest && expanded < MOST_NODES {
            let at = self.buckets[cost];
            let Some(&node) = self.nodes.get(at as usize) else {
                cost += 1;
                continue;
            };
            self.buckets[cost] = node.next;
            if node.is_end || usize::from(node.depth) == length {
                best = at;
                break;
            }
            let closed = &mut self.closed[node.cell.index()];
            if *closed >> node.depth & 1 != 0 {
                continue;
            }
            *closed |= 1 << node.depth;
            expanded += 1;
            if node.depth > self.nodes[best as usize].depth {
                best = at;
            }
            let (tick, depth) = (first + usize::from(node.depth) + 1, node.depth + 1);
            distances.reach(steps, unit, node.cell);
            self.choices.clear();
            distances.for_each_step(
                steps,
                unit,
                node.cell,
                #[inline(always)]
                |hop, change| {
                    self.choices.push((hop.to, change));
                },
            );
            self.choices.push((node.cell, 0));
            if is_reversed {
                self.choices.reverse();
            }
            for choice in 0..self.choices.len() {
                let (to, change) = self.choices[choice];
                if change <= 1 && self.closed[to.index()] >> depth & 1 == 0 {
                    let rests = to == goal && node.cell == goal;
                    let loss = if rests { 0 } else { TICK * (1 + change) as usize };
                    let dearer = cost + loss + self.forecast.price(node.cell, to, tick);
                    self.open(Node { cell: to, parent: at, depth, ..node }, dearer);
                    highest = highest.max(dearer);
                }
            }
            if node.cell == goal {
                let prices =
                    (tick..=first + length).map(|tick| self.forecast.price(goal, goal, tick));
                let dearer = cost + prices.sum::<usize>();
                self.open(Node { is_end: true, ..node }, dearer);
                highest = highest.max(dearer);
            }
        }
        self.buckets[..=highest].fill(NONE);
        self.nodes.iter().for_each(|node| self.closed[node.cell.index()] = 0);
        self.outlooks[unit].is_direct &= cost == 0;
        self.adopt(unit, self.nodes[best as usize], length);
        expanded
    }

    #[inline(always)]
    fn open(&mut self, node: Node, cost: usize) {
        let next = std::mem::replace(&mut self.buckets[cost], self.nodes.len() as u32);
        self.nodes.push(Node { next, ..node });
    }

    /// Extends an outlook by the path to a node. One that ends for good fills the whole `length`.
    fn adopt(&mut self, unit: usize, mut node: Node, length: usize) {
        let mut cells = [node.cell; RING];
        let length = if node.is_end { length } else { node.depth.into() };
        while node.depth > 0 {
            cells[usize::from(node.depth) - 1] = node.cell;
            node = self.nodes[node.parent as usize];
        }
        cells[..length].iter().for_each(|&cell| self.extend(unit, cell));
    }
}
