//! Where doors can stand, as seen from one start.
//!
//! A gate is a free cell that every way to the cells behind it passes. The door of the `n`th lock
//! needs `2n` cells before it: for the start, the keys up to its own, and the earlier doors.

use super::site::Site;
use crate::cuts::{self, Node};

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) cell: usize,
    /// The free cells, and the start, that can be reached while it is shut.
    pub(super) before: usize,
}

pub(super) struct Gates {
    nodes: Vec<Node>,
    /// By node: the cells before it if it can be a gate, and else 0.
    before: Vec<u32>,
    /// The free cells of the region, and the start.
    pub(super) total: usize,
}

impl Gates {
    pub(super) fn new(site: &Site, start: usize) -> Self {
        let nodes = cuts::search(site.doorways.narrowed(), [start]);
        let is_free = |node: &Node| site.is_free(node.cell as usize);
        let mut below: Vec<u32> = nodes.iter().map(|node| is_free(node).into()).collect();
        let mut behind = vec![0; nodes.len()];
        below[0] = 1;
        for (number, node) in nodes.iter().enumerate().skip(1).rev() {
            below[node.parent as usize] += below[number];
            behind[node.parent as usize] += below[number] * u32::from(node.is_behind_parent);
        }
        let total = below[0];
        let before = |(node, behind): (&Node, u32)| match site.may_bar(node.cell as usize) {
            true => total.saturating_sub(behind + 1),
            false => 0,
        };
        let mut before: Vec<u32> = nodes.iter().zip(behind).map(before).collect();
        before[0] = 0;
        Self { nodes, before, total: total as usize }
    }

    /// The gate that a node is directly behind.
    fn gate_of(&self, node: Node) -> Option<Gate> {
        let (parent, before) =
            (self.nodes[node.parent as usize], self.before[node.parent as usize]);
        let gate = Gate { cell: parent.cell as usize, before: before as usize };
        (node.is_behind_parent && before > 0).then_some(gate)
    }

    /// By cell: the most locks that can bar the way to it, if each door has `gap` more cells before
    /// it than the last.
    pub(super) fn capacities(&self, cell_count: usize, gap: usize) -> Vec<u32> {
        // By node: its locks, and the cells before the last door.
        let mut states = vec![(0, 0); self.nodes.len()];
        let mut capacities = vec![0; cell_count];
        for (number, &node) in self.nodes.iter().enumerate().skip(1) {
            let (locks, last) = states[node.parent as usize];
            states[number] = match self.gate_of(node) {
                Some(gate) if gate.before >= least_before(locks as usize, last as usize, gap) => {
                    (locks + 1, gate.before as u32)
                }
                _ => (locks, last),
            };
            capacities[node.cell as usize] = states[number].0;
        }
        capacities
    }

    /// The cells behind the most gates, free or not, and however few cells lie before them.
    pub(super) fn deepest(&self) -> Vec<usize> {
        let mut depths = vec![0_u32; self.nodes.len()];
        for (number, &node) in self.nodes.iter().enumerate().skip(1) {
            depths[number] = depths[node.parent as usize] + u32::from(self.gate_of(node).is_some());
        }
        let most = depths.iter().copied().max();
        let deepest = self.nodes.iter().zip(depths).filter(|&(_, depth)| Some(depth) == most);
        deepest.map(|(node, _)| node.cell as usize).collect()
    }

    /// The gates on the way to a cell, in order.
    pub(super) fn towards(&self, cell: usize) -> Vec<Gate> {
        let mut number = self.nodes.iter().position(|node| node.cell as usize == cell).unwrap_or(0);
        let mut gates = Vec::new();
        while number > 0 {
            gates.extend(self.gate_of(self.nodes[number]));
            number = self.nodes[number].parent as usize;
        }
        gates.reverse();
        gates
    }
}

/// The cells that must lie before the door after so many `locks`, whose last has `last` before it.
pub(super) fn least_before(locks: usize, last: usize, gap: usize) -> usize {
    (2 * locks + 2).max(last + gap)
}
