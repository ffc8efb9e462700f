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
use std::convert::identity;

use gridwise_grid::Cell;

use super::records::{Records, decode};
use super::{CORRECTION, Frontier, Visit, is_gain};
use crate::moves::{BakedMoves, Ground};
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
    next: usize,
    end: usize,
    /// For each step, numbered as eight times a place among the nodes plus a direction: where it
    /// leads, and its cost and then its key.
    ends: [u32; MOST_STEPS],
    sums: [f64; MOST_STEPS],
    /// The numbers of the steps that are still in the running.
    steps: [u8; MOST_STEPS + 8],
}

impl Default for Batch {
    fn default() -> Self {
        let (nodes, costs) = ([0; _], [0.0; _]);
        Self { nodes, costs, next: 0, end: 0, ends: [0; _], sums: [0.0; _], steps: [0; _] }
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
    /// A step is priced by the `ground` that it enters or, if there is none, by the cell that it leaves.
    #[inline(never)]
    fn sift<const DIRS: usize, G: Copy>(
        &mut self,
        count: usize,
        known: &[u64],
        moves: &BakedMoves,
        (ground, price): (Option<&[G]>, impl Fn(G) -> f64),
    ) -> usize {
        let (table, mut listed) = (moves.table(), 0);
        let lengths: [f64; DIRS] = from_fn(|dir| if dir < 4 { 1.0 } else { moves.last_length() });
        let known = &known[..ground.map_or(known.len(), <[G]>::len)];
        let (width, inner_row) = moves.interior().unwrap_or((0, usize::MAX));
        for place in (self.next..self.next + count).map(|place| place % MOST_NODES) {
            let (node, so_far) = (self.nodes[place], self.costs[place]);
            let exits = table.exits(Cell::new(node as usize));
            let ends: [u32; DIRS] = from_fn(|dir| node.wrapping_add(table.strides(exits)[dir]));
            self.ends[8 * place..][..DIRS].copy_from_slice(&ends);
            // Away from the borders of squares, the neighbours are read without waiting for the strides.
            let (rivals, entered) = if DIRS != 6 && exits.row() == inner_row {
                (around(known, node, width), ground.map(|ground| around(ground, node, width)))
            } else {
                let entered = ground.map(|ground| ends.map(|end| ground[end as usize]));
                (ends.map(|end| known[end as usize]), entered)
            };
            let paid: [f64; DIRS] = match entered {
                Some(entered) => from_fn(|dir| price(entered[dir])),
                None => [moves.cost_of(node); DIRS],
            };
            let sums: [f64; DIRS] = from_fn(|dir| so_far + lengths[dir] * paid[dir]);
            self.sums[8 * place..][..DIRS].copy_from_slice(&sums);
            // The sign of a difference is a comparison that vectorises.
            let is_better = |dir: usize| (sums[dir] - decode(rivals[dir])).to_bits() >> 63 << dir;
            let better = (0..DIRS).map(is_better).fold(0, |all, bit| all | bit);
            let (dirs, more) = MEMBERS[usize::from(better as u8 & exits.legal())];
            let steps = dirs + place as u64 * 0x0808_0808_0808_0808;
            self.steps[listed % MOST_STEPS..][..8].copy_from_slice(&steps.to_le_bytes());
            listed += usize::from(more);
        }
        listed
    }

    #[inline(always)]
    fn sift_any<G: Copy>(
        &mut self,
        count: usize,
        known: &[u64],
        moves: &BakedMoves,
        ground: (Option<&[G]>, impl Fn(G) -> f64),
    ) -> usize {
        match moves.dirs() {
            4 => self.sift::<4, G>(count, known, moves, ground),
            6 => self.sift::<6, G>(count, known, moves, ground),
            _ => self.sift::<8, G>(count, known, moves, ground),
        }
    }
}

/// The values round a square that touches no border, in the order of the directions.
#[inline(always)]
fn around<const DIRS: usize, T: Copy>(values: &[T], node: u32, width: usize) -> [T; DIRS] {
    let three = |middle: u32| &values[middle.wrapping_sub(1) as usize..][..3];
    let (above, level, below) =
        (three(node - width as u32), three(node), three(node + width as u32));
    let all = [above[1], level[2], below[1], level[0], above[2], below[2], below[0], above[0]];
    from_fn(|dir| all[dir])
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
            for node in self.open.pop_many(most) {
                self.batch.nodes[count % MOST_NODES] = node;
                self.batch.costs[count % MOST_NODES] = self.records.cost(node);
                count += usize::from(!self.records.set_closed(node, true));
                (taken, has_goal) = (taken + 1, has_goal | is_goal(node));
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
        moves: &BakedMoves,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> &[u32] {
        let (batch, known) = (&mut self.batch, &self.records.costs);
        let listed = match moves.ground() {
            Ground::Kinds(palette) => {
                let costs = &*palette.costs;
                let price = move |kind: u8| costs[usize::from(kind)];
                batch.sift_any(count, known, moves, (Some(&palette.kinds), price))
            }
            Ground::Floats(costs) => batch.sift_any(count, known, moves, (Some(costs), identity)),
            Ground::Behind => batch.sift_any(count, known, moves, (None, |cost: f64| cost)),
        };
        let (improved, corrections) = record(batch, listed, &mut self.records, key);
        self.credit -= CORRECTION * corrections;
        let steps = || batch.steps[..improved].iter().map(|&step| usize::from(step));
        self.records.note(steps().map(|step| batch.ends[step]));
        self.open.push_all(steps().map(|step| (batch.sums[step], batch.ends[step])));
        batch.next += count;
        &batch.nodes[batch.next - count..batch.next]
    }
}

/// Records those of the `listed` steps that are still better and have a key, and keeps them listed. It
/// counts them, and the closed nodes among them.
#[inline(never)]
fn record(
    batch: &mut Batch,
    listed: usize,
    records: &mut Records,
    key: impl Fn(Visit) -> Option<f64>,
) -> (usize, i64) {
    let (mut writer, mut improved, mut corrections) = (records.writer(), 0, 0);
    for at in 0..listed {
        let step = batch.steps[at % MOST_STEPS];
        let (node, cost) = (batch.ends[usize::from(step)], batch.sums[usize::from(step)]);
        let (known, is_closed) = writer.peek(node);
        if cost >= known || is_closed && !is_gain(cost, known) {
            continue;
        }
        let visit =
            Visit { node, cost, parent: batch.nodes[usize::from(step / 8)], heading: step % 8 };
        if let Some(key) = key(visit) {
            writer.set(visit);
            (batch.steps[improved % MOST_STEPS], batch.sums[usize::from(step)]) = (step, key);
            (improved, corrections) = (improved + 1, corrections + i64::from(is_closed));
        }
    }
    (improved, corrections)
}
