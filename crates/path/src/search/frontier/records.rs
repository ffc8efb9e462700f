//! What a search knows of each node, in as few bytes as can be: its time goes by the memory it touches.
//!
//! An unseen node's record is all zeros, which the allocator gives as untouched pages, and a reset
//! clears only what was used. So a short search on a huge map pays only for what it visits.

use super::Visit;

const HEADING: u8 = 0b00_1111;
const CLOSED: u8 = 0b01_0000;
/// The parent is written down, because it is not the usual stride away.
const LISTED: u8 = 0b10_0000;

/// A cost as it is kept: infinity, which stands for an unseen node, is all zeros.
#[inline(always)]
fn encode(cost: f64) -> u64 {
    cost.to_bits() ^ f64::INFINITY.to_bits()
}

#[inline(always)]
pub(super) fn decode(bits: u64) -> f64 {
    f64::from_bits(bits ^ f64::INFINITY.to_bits())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Records {
    pub(super) costs: Vec<u64>,
    /// `LISTED | CLOSED | heading`.
    marks: Vec<u8>,
    /// With one more place at the start, which takes the parents that need no writing down.
    parents: Vec<u32>,
    /// What a step in each heading usually adds to a node.
    pub(super) strides: [u32; 16],
    node_count: usize,
    /// The nodes with a record, until they are so many that clearing all is quicker.
    seen: Vec<u32>,
}

impl Records {
    pub(super) fn reset(&mut self, nodes: usize) {
        if self.costs.len() < nodes {
            (self.costs, self.marks, self.parents) =
                (vec![0; nodes], vec![0; nodes], vec![0; nodes + 1]);
        } else if self.is_listing() {
            for &node in &self.seen {
                (self.costs[node as usize], self.marks[node as usize]) = (0, 0);
            }
        } else {
            self.costs[..self.node_count].fill(0);
            self.marks[..self.node_count].fill(0);
        }
        self.seen.clear();
        (self.node_count, self.strides) = (nodes, [0; 16]);
    }

    #[inline(always)]
    fn is_listing(&self) -> bool {
        self.seen.len() < self.node_count / 8
    }

    /// Infinite for an unseen node.
    #[inline(always)]
    pub(super) fn cost(&self, node: u32) -> f64 {
        decode(self.costs[node as usize])
    }

    #[inline(always)]
    pub(super) fn get(&self, node: u32) -> Option<Visit> {
        let cost = decode(*self.costs.get(node as usize).filter(|&&cost| cost != 0)?);
        let (marks, heading) = (self.marks[node as usize], self.marks[node as usize] & HEADING);
        let parent = match marks & LISTED {
            0 => node.wrapping_sub(self.strides[usize::from(heading)]),
            _ => self.parents[node as usize + 1],
        };
        Some(Visit { node, cost, parent, heading })
    }

    /// Writes a visit, and leaves its node open.
    #[inline(always)]
    pub(super) fn set(&mut self, Visit { node, cost, parent, heading }: Visit) {
        self.costs[node as usize] = encode(cost);
        let is_listed = node.wrapping_sub(parent) != self.strides[usize::from(heading & HEADING)];
        self.parents[(node as usize + 1) * usize::from(is_listed)] = parent;
        if self.is_listing() {
            self.seen.push(node);
        }
        self.marks[node as usize] = heading | (LISTED * u8::from(is_listed));
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, node: u32) -> bool {
        self.marks[node as usize] & CLOSED != 0
    }

    /// Closes or opens a node, and says whether it was closed.
    #[inline(always)]
    pub(super) fn set_closed(&mut self, node: u32, closed: bool) -> bool {
        let marks = &mut self.marks[node as usize];
        std::mem::replace(marks, *marks & !CLOSED | (CLOSED * u8::from(closed))) & CLOSED != 0
    }

    pub(super) fn forget(&mut self, node: u32) {
        (self.costs[node as usize], self.marks[node as usize]) = (0, 0);
    }
}
