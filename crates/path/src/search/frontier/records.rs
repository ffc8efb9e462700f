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
                (vec![0; nodes], vec![0; nodes], vec![0; nodes]);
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
            _ => self.parents[node as usize],
        };
        Some(Visit { node, cost, parent, heading })
    }

    /// Whoever gives a node its first record must also [note](Self::note) it.
    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        let marks = &mut self.marks[..self.costs.len()];
        Writer { costs: &mut self.costs, marks, parents: &mut self.parents, strides: &self.strides }
    }

    /// Lists nodes for the next reset to clear.
    #[inline(always)]
    pub(super) fn note(&mut self, nodes: impl Iterator<Item = u32>) {
        if self.is_listing() {
            self.seen.extend(nodes);
        }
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

/// The records as slices, which a loop can keep in registers.
pub(super) struct Writer<'a> {
    costs: &'a mut [u64],
    marks: &'a mut [u8],
    parents: &'a mut [u32],
    strides: &'a [u32; 16],
}

impl Writer<'_> {
    /// A node's cost, and whether it is closed.
    #[inline(always)]
    pub(super) fn peek(&self, node: u32) -> (f64, bool) {
        (decode(self.costs[node as usize]), self.marks[node as usize] & CLOSED != 0)
    }

    /// Closes a node, and gives what a [`peek`](Self::peek) did before.
    #[inline(always)]
    pub(super) fn close(&mut self, node: u32) -> (f64, bool) {
        let before = self.peek(node);
        self.marks[node as usize] |= CLOSED;
        before
    }

    /// Writes a visit, and leaves its node open.
    #[inline(always)]
    pub(super) fn set(&mut self, Visit { node, cost, parent, heading }: Visit) {
        (self.costs[node as usize], self.marks[node as usize]) = (encode(cost), heading);
        if node.wrapping_sub(parent) != self.strides[usize::from(heading & HEADING)] {
            std::hint::cold_path();
            (self.parents[node as usize], self.marks[node as usize]) = (parent, heading | LISTED);
        }
    }
}
