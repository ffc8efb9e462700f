//! Expanding many nodes of a lattice at once. Most searches spend their time here.
//!
//! Whether a step improves on a known cost is a coin toss, and each wrong guess of the processor
//! throws away the loads that it had begun. But in a rough order the nodes of a bucket do not wait for
//! each other. So they pass together through a few loops, whose branches are easy to guess:
//!
//! ```text
//!   take the next open nodes  ->  sift their steps for the better  ->  record those  ->  queue them
//! ```
//!
//! Which nodes make a batch does not depend on where a search pauses, so neither does its answer.

use std::array::from_fn;

use gridwise_grid::Cell;

use super::records::{Records, decode};
use super::{CORRECTION, Frontier, Visit, is_gain};
use crate::map::Costs;
use crate::moves::{BakedMoves, Exits, Ground, Palette, Table};
use crate::search::Queue;

/// So many that a node's place and a direction share a byte.
const MOST_NODES: usize = 32;
const MOST_STEPS: usize = 8 * MOST_NODES;

/// For each set of directions: its members, a byte each, and their number.
static MEMBERS: [(u64, u8); 256] = {
    let (mut members, mut set) = ([(0, 0); 256], 1_usize);
    while set < 256 {
        let (rest, count) = members[set & (set - 1)];
        members[set] = (rest << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    members
};

#[derive(Clone, Debug)]
pub(super) struct Batch {
    /// Those from `next` to `end` are marked as closed, but are still to be expanded.
    nodes: [u32; MOST_NODES],
    /// Their costs when they were taken.
    costs: [f64; MOST_NODES],
    /// Their legal steps.
    exits: [Exits; MOST_NODES],
    next: usize,
    end: usize,
    /// For each step, numbered as eight times a place among the nodes plus a direction: where it
    /// leads, and its cost.
    ends: [u32; MOST_STEPS],
    sums: [f64; MOST_STEPS],
    /// The numbers of the steps that beat the known costs.
    steps: [u8; MOST_STEPS + 8],
    /// The keys and the nodes of those that were recorded.
    entries: [(f64, u32); MOST_STEPS],
}

impl Default for Batch {
    fn default() -> Self {
        let (nodes, costs, ends, sums) = ([0; _], [0.0; _], [0; _], [0.0; _]);
        let (exits, steps, entries) = ([Exits::default(); _], [0; _], [(0.0, 0); _]);
        Self { nodes, costs, exits, next: 0, end: 0, ends, sums, steps, entries }
    }
}

/// The moves of a unit, as batches read them.
pub(crate) struct Lattice<'a> {
    table: &'a Table,
    ground: Ground<'a>,
    dirs: u8,
    last_length: f64,
    /// On squares: the width of the map, and the exits of a cell that touches no border.
    interior: Option<(u32, Exits)>,
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(moves: &BakedMoves<'a>) -> Self {
        Self {
            table: moves.table(),
            ground: moves.ground(),
            dirs: moves.dirs(),
            last_length: moves.last_length(),
            interior: moves.interior(),
        }
    }
}

/// What the steps from a node pay for a unit of length.
trait Prices: Copy {
    fn of<const DIRS: usize>(self, node: u32, ends: impl Neighbors<DIRS>) -> [f64; DIRS];

    /// The number of nodes, if it is known here. One check of bounds then serves two reads.
    fn count(self) -> Option<usize>;
}

impl Prices for &[f64] {
    #[inline(always)]
    fn of<const DIRS: usize>(self, _: u32, ends: impl Neighbors<DIRS>) -> [f64; DIRS] {
        ends.read(self, |cost| cost)
    }

    fn count(self) -> Option<usize> {
        Some(self.len())
    }
}

impl Prices for &Palette {
    #[inline(always)]
    fn of<const DIRS: usize>(self, _: u32, ends: impl Neighbors<DIRS>) -> [f64; DIRS] {
        ends.read(&self.kinds, |kind| self.costs[usize::from(kind)])
    }

    fn count(self) -> Option<usize> {
        Some(self.kinds.len())
    }
}

/// These are of the place that a step leaves.
impl Prices for Costs<'_> {
    #[inline(always)]
    fn of<const DIRS: usize>(self, node: u32, _: impl Neighbors<DIRS>) -> [f64; DIRS] {
        [self.at(node as usize); DIRS]
    }

    fn count(self) -> Option<usize> {
        None
    }
}

trait Neighbors<const DIRS: usize>: Copy {
    /// What each of them has among some values, in the order of the directions.
    fn read<T: Copy>(self, values: &[T], convert: impl Fn(T) -> f64) -> [f64; DIRS];
}

impl<const DIRS: usize> Neighbors<DIRS> for [u32; DIRS] {
    #[inline(always)]
    fn read<T: Copy>(self, values: &[T], convert: impl Fn(T) -> f64) -> [f64; DIRS] {
        from_fn(|dir| convert(values[self[dir] as usize]))
    }
}

/// The neighbours of a square that touches no border, which are three runs of memory.
#[derive(Clone, Copy)]
struct Around {
    node: u32,
    width: u32,
}

impl<const DIRS: usize> Neighbors<DIRS> for Around {
    #[inline(always)]
    fn read<T: Copy>(self, values: &[T], convert: impl Fn(T) -> f64) -> [f64; DIRS] {
        let (first, width) = ((self.node - self.width - 1) as usize, self.width as usize);
        let run = |row: usize| &values[first + row * width..first + row * width + 3];
        let (below, level, above) = (run(2), run(1), run(0));
        let all = [above[1], level[2], below[1], level[0], above[2], below[2], below[0], above[0]];
        from_fn(|dir| convert(all[dir]))
    }
}

impl Batch {
    pub(super) fn waiting(&self) -> &[u32] {
        &self.nodes[self.next..self.end]
    }

    pub(super) fn clear(&mut self) {
        (self.next, self.end) = (0, 0);
    }

    /// Lists the legal steps of the next `count` nodes that beat the `known` costs, and counts them.
    #[inline(always)]
    fn sift(
        &mut self,
        count: usize,
        known: &[u64],
        lattice: &Lattice,
        prices: impl Prices,
    ) -> usize {
        let (table, inner) = (lattice.table, lattice.interior.unwrap_or_default().1);
        let mut are_inner = true;
        for place in (self.next..self.next + count).map(|place| place % MOST_NODES) {
            self.exits[place] = table.exits(Cell::new(self.nodes[place] as usize));
            are_inner &= self.exits[place].row() == inner.row();
        }
        let work = (count, known, lattice, prices);
        match (lattice.dirs, lattice.interior.filter(|_| are_inner)) {
            (4, Some((width, _))) => {
                self.sift_each::<4, _>(work, move |node, _| Around { node, width })
            }
            (8, Some((width, _))) => {
                self.sift_each::<8, _>(work, move |node, _| Around { node, width })
            }
            (4, _) => self.sift_each::<4, _>(work, |_, ends| ends),
            (6, _) => self.sift_each::<6, _>(work, |_, ends| ends),
            _ => self.sift_each::<8, _>(work, |_, ends| ends),
        }
    }

    #[inline(never)]
    fn sift_each<const DIRS: usize, N: Neighbors<DIRS>>(
        &mut self,
        (count, known, lattice, prices): (usize, &[u64], &Lattice, impl Prices),
        neighbors: impl Fn(u32, [u32; DIRS]) -> N,
    ) -> usize {
        let Lattice { table, last_length, .. } = *lattice;
        let lengths: [f64; DIRS] = from_fn(|dir| if dir < 4 { 1.0 } else { last_length });
        let (known, mut listed) = (&known[..prices.count().unwrap_or(known.len())], 0);
        for place in self.next..(self.next + count).min(MOST_NODES) {
            let (node, so_far, exits) = (self.nodes[place], self.costs[place], self.exits[place]);
            let ends: [u32; DIRS] = from_fn(|dir| node.wrapping_add(table.strides(exits)[dir]));
            self.ends[8 * place..][..DIRS].copy_from_slice(&ends);
            let neighbors = neighbors(node, ends);
            let (rivals, paid) = (neighbors.read(known, decode), prices.of(node, neighbors));
            let sums: [f64; DIRS] = from_fn(|dir| so_far + lengths[dir] * paid[dir]);
            self.sums[8 * place..][..DIRS].copy_from_slice(&sums);
            // The sign of a difference is a comparison that vectorises.
            let is_better = |dir: usize| (sums[dir] - rivals[dir]).to_bits() >> 63 << dir;
            let better = (0..DIRS).map(is_better).fold(0, |all, bit| all | bit);
            let (dirs, more) = MEMBERS[usize::from(better as u8 & exits.legal())];
            let steps = dirs + place as u64 * 0x0808_0808_0808_0808;
            self.steps[listed % MOST_STEPS..][..8].copy_from_slice(&steps.to_le_bytes());
            listed += usize::from(more);
        }
        listed
    }
}

impl Frontier {
    /// The number of nodes that wait in a batch, after taking a new one if none did. There are none
    /// once the order is exact, which it becomes when a goal comes up.
    #[inline(always)]
    pub(crate) fn fill_batch(&mut self, is_goal: impl Fn(u32) -> bool) -> usize {
        while self.batch.waiting().is_empty() && self.stays_rough() {
            // Across open ground a search runs straight for its goal, and a batch would widen its track.
            let most = (1 + self.open.buckets_passed()).min(MOST_NODES);
            let (mut count, mut taken, mut has_goal) = (0, 0, false);
            let mut records = self.records.writer();
            loop {
                let entries = self.open.pop_some(most - count);
                for node in entries.iter().map(|entry| entry.node) {
                    let (cost, was_closed) = records.close(node);
                    self.batch.nodes[count % MOST_NODES] = node;
                    self.batch.costs[count % MOST_NODES] = cost;
                    count += usize::from(!was_closed);
                    has_goal |= is_goal(node);
                }
                taken += entries.len();
                if 2 * count > most || self.open.is_between_buckets() {
                    break;
                }
            }
            (self.batch.next, self.batch.end) = (0, count);
            self.credit += count as i64;
            if has_goal {
                self.set_goals_aside(&is_goal);
            } else if taken == 0 {
                break;
            }
        }
        self.batch.waiting().len()
    }

    #[cold]
    fn set_goals_aside(&mut self, is_goal: &impl Fn(u32) -> bool) {
        self.open.make_exact();
        for place in 0..std::mem::take(&mut self.batch.end) {
            let (node, cost) = (self.batch.nodes[place], self.batch.costs[place]);
            if is_goal(node) {
                self.put_back(Visit::start(node, cost));
            } else {
                (self.batch.nodes[self.batch.end], self.batch.costs[self.batch.end]) = (node, cost);
                self.batch.end += 1;
            }
        }
    }

    /// Expands the first `count` nodes that wait, and gives them. The map must have no portals.
    #[inline(always)]
    pub(crate) fn expand_batch(
        &mut self,
        count: usize,
        lattice: &Lattice,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> &[u32] {
        let (batch, known) = (&mut self.batch, &self.records.costs);
        let listed = match lattice.ground {
            Ground::Kinds(palette) => batch.sift(count, known, lattice, palette),
            Ground::Floats(costs) => batch.sift(count, known, lattice, costs),
            Ground::Behind(costs) => batch.sift(count, known, lattice, costs),
        };
        let (improved, corrections) = record(batch, listed, &mut self.records, key);
        self.credit -= CORRECTION * corrections;
        let entries = &batch.entries[..improved];
        self.records.note(entries.iter().map(|&(_, node)| node));
        self.open.push_all(entries);
        batch.next += count;
        &batch.nodes[batch.next - count..batch.next]
    }
}

/// Records those of the `listed` steps that are still better and have a key, as entries. It
/// counts them, and the closed nodes among them.
#[inline(never)]
fn record(
    batch: &mut Batch,
    listed: usize,
    records: &mut Records,
    key: impl Fn(Visit) -> Option<f64>,
) -> (usize, i64) {
    let (mut writer, mut improved, mut corrections) = (records.writer(), 0, 0);
    for &step in &batch.steps[..listed] {
        let (node, cost) = (batch.ends[usize::from(step)], batch.sums[usize::from(step)]);
        let (known, is_closed) = writer.peek(node);
        if cost >= known {
            continue;
        }
        if is_closed {
            std::hint::cold_path();
            if !is_gain(cost, known) {
                continue;
            }
            corrections += 1;
        }
        let visit =
            Visit { node, cost, parent: batch.nodes[usize::from(step / 8)], heading: step % 8 };
        if let Some(key) = key(visit) {
            writer.set(visit);
            batch.entries[improved % MOST_STEPS] = (key, node);
            improved += 1;
        }
    }
    (improved, corrections)
}
