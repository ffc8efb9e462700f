//! Expanding many nodes of a lattice at once. Most searches spend their time here.
//!
//! Whether a step improves on a known cost is a coin toss, and each wrong guess of the processor
//! throws away the loads that it had begun. But in a rough order the nodes of a bucket do not wait for
//! each other. So they pass together through three loops, whose branches are easy to guess:
//!
//! ```text
//!   take the next nodes that are still open  ->  sift their steps for the better  ->  offer those
//! ```
//!
//! Which nodes make a batch does not depend on where a search pauses, so neither does its answer.

use gridwise_grid::Cell;

use super::records::decode;
use super::{Frontier, Visit};
use crate::moves::{BakedMoves, Ground};
use crate::search::Queue;

/// So many that a node's place and a direction share a byte.
const MOST_NODES: usize = 32;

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
    /// The steps worth an offer, each as eight times a place among the nodes plus a direction.
    steps: [u8; 8 * MOST_NODES + 8],
}

impl Default for Batch {
    fn default() -> Self {
        Self { nodes: [0; _], costs: [0.0; _], next: 0, end: 0, steps: [0; _] }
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
    /// `ground` gives what a step pays for a unit of length, from the cells that it leaves and enters.
    #[inline(never)]
    fn sift<const DIRS: usize>(
        &mut self,
        count: usize,
        known: &[u64],
        moves: &BakedMoves,
        ground: impl Fn(u32, usize) -> f64,
    ) -> usize {
        let (table, lengths, mut listed) = (moves.table(), [1.0, moves.last_length()], 0);
        for place in self.next..self.next + count {
            let (node, so_far) = (self.nodes[place % MOST_NODES], self.costs[place % MOST_NODES]);
            let exits = table.exits(Cell::new(node as usize));
            let (strides, mut better) = (table.strides(exits), 0_u32);
            for dir in (0..DIRS).rev() {
                let to = node.wrapping_add(strides[dir]) as usize;
                let cost = so_far + lengths[dir / 4] * ground(node, to);
                better = 2 * better + u32::from(cost < decode(known[to]));
            }
            let (dirs, more) = MEMBERS[usize::from(better as u8 & exits.legal())];
            let steps = dirs + place as u64 * 0x0808_0808_0808_0808;
            self.steps[listed % 256..][..8].copy_from_slice(&steps.to_le_bytes());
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
        while self.batch.waiting().is_empty() && self.open.is_rough() {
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
        key: impl Fn(Visit) -> Option<f64>,
    ) -> &[u32] {
        match moves.ground() {
            Ground::Bytes(costs) => {
                self.offer_steps(count, moves, key, move |_, to| costs[to].into())
            }
            Ground::Floats(costs) => self.offer_steps(count, moves, key, move |_, to| costs[to]),
            Ground::Behind => self.offer_steps(count, moves, key, |from, _| moves.cost_of(from)),
        }
        self.batch.next += count;
        &self.batch.nodes[self.batch.next - count..self.batch.next]
    }

    #[inline(always)]
    fn offer_steps(
        &mut self,
        count: usize,
        moves: &BakedMoves,
        key: impl Fn(Visit) -> Option<f64>,
        ground: impl Fn(u32, usize) -> f64 + Copy,
    ) {
        let listed = match moves.dirs() {
            4 => self.batch.sift::<4>(count, &self.records.costs, moves, ground),
            6 => self.batch.sift::<6>(count, &self.records.costs, moves, ground),
            _ => self.batch.sift::<8>(count, &self.records.costs, moves, ground),
        };
        let lengths = [1.0, moves.last_length()];
        for at in 0..listed {
            let (place, heading) =
                (usize::from(self.batch.steps[at % 256] / 8), self.batch.steps[at % 256] % 8);
            let parent = self.batch.nodes[place];
            let to = moves.table().neighbor(Cell::new(parent as usize), heading).index();
            let cost =
                self.batch.costs[place] + lengths[usize::from(heading / 4)] * ground(parent, to);
            self.offer_if(Visit { node: to as u32, cost, parent, heading }, &key);
        }
    }
}
