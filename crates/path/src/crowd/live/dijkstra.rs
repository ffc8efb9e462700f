//! A best-first search whose whole state is a short list, so that it can be paused and saved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridwise_grid::Cell;

/// The nodes for which there is room from the start.
const ROOM: usize = 1 << 18;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Node {
    pub(super) cell: Cell,
    pub(super) cost: f32,
    pub(super) parent: u32,
    pub(super) is_closed: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dijkstra {
    pub(super) nodes: Vec<Node>,
    /// The bits of a key above those of a node, which are inverted so that the latest wins a tie.
    open: BinaryHeap<Reverse<u64>>,
    /// For each cell its node, if that node agrees. So it is never cleared.
    #[cfg_attr(feature = "serde", serde(skip))]
    index: Vec<u32>,
}

impl Dijkstra {
    /// Readies it for a map, after it was made or loaded.
    pub(super) fn fit(&mut self, cell_count: usize) {
        self.index = vec![0; cell_count];
        for (at, node) in (0..).zip(&self.nodes) {
            self.index[node.cell.index()] = at;
        }
        self.nodes.reserve(cell_count.min(ROOM));
        self.open.reserve(cell_count.min(ROOM));
    }

    #[cfg(feature = "serde")]
    pub(super) fn suits(&self, cell_count: usize) -> bool {
        let is_node = |node: u32| (node as usize) < self.nodes.len();
        self.nodes.iter().all(|node| node.cell.index() < cell_count && is_node(node.parent))
            && self.open.iter().all(|entry| is_node(!entry.0 as u32))
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.open.clear();
    }

    #[inline(always)]
    pub(super) fn find(&self, cell: Cell) -> Option<usize> {
        let at = self.index[cell.index()] as usize;
        self.nodes.get(at).is_some_and(|node| node.cell == cell).then_some(at)
    }

    /// The number of a cell's node, which is added if need be.
    #[inline(always)]
    pub(super) fn node(&mut self, cell: Cell) -> usize {
        self.find(cell).unwrap_or_else(|| {
            let at = self.nodes.len() as u32;
            self.index[cell.index()] = at;
            self.nodes.push(Node { cell, cost: f32::MAX, parent: at, is_closed: false });
            at as usize
        })
    }

    pub(super) fn start(&mut self, cell: Cell) {
        let at = self.node(cell);
        self.nodes[at].cost = 0.0;
        self.open.push(Reverse(u64::from(!(at as u32))));
    }

    /// Offers a step from a node. `bound` is asked for the least that can remain.
    #[inline(always)]
    pub(super) fn offer(&mut self, from: usize, to: Cell, cost: f64, bound: impl FnOnce() -> f32) {
        let before = self.nodes[from].cost;
        // However cheap a step is, it must lead downhill.
        let cost = (before + narrowed(cost)).max(f32::from_bits(before.to_bits().wrapping_add(1)));
        let at = self.node(to);
        let node = &mut self.nodes[at];
        if cost < node.cost && !node.is_closed {
            (node.cost, node.parent) = (cost, from as u32);
            let key = u64::from((cost + bound()).to_bits());
            self.open.push(Reverse(key << 32 | u64::from(!(at as u32))));
        }
    }

    /// Closes the best open node.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        loop {
            let at = !self.open.pop()?.0 as u32 as usize;
            if !std::mem::replace(&mut self.nodes[at].is_closed, true) {
                return Some(at);
            }
        }
    }
}

/// A cost in 32 bits, and so that no sum of them overflows.
#[inline(always)]
pub(super) fn narrowed(cost: f64) -> f32 {
    cost.clamp(1e-27, 1e27) as f32
}
