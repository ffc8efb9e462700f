//! The cells that every way from a root to somewhere must pass, by Hopcroft and Tarjan's search.
//!
//! ```text
//!   R . . # . . # .        Each A is the gate of the cells behind it,
//!   . . . A A . B .        and B is that of the last column.
//! ```

use crate::ground::Ground;

const UNSEEN: u32 = u32::MAX;

/// A cell in the tree of a depth-first search.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) cell: u32,
    /// The node that it was entered from. A root has its own number.
    pub(crate) parent: u32,
    /// Whether every way to it from the root passes its parent.
    pub(crate) is_behind_parent: bool,
}

/// Searches the regions of the `roots`. A node comes after its parent.
pub(crate) fn search(ground: &Ground, roots: impl IntoIterator<Item = usize>) -> Vec<Node> {
    struct Frame {
        node: u32,
        /// The earliest node that a step from it, or from any below it, leads to.
        low: u32,
        ways_left: u8,
    }
    let (mut numbers, mut nodes) = (vec![UNSEEN; ground.len()], Vec::<Node>::new());
    let mut stack = Vec::new();
    for root in roots {
        let node = nodes.len() as u32;
        numbers[root] = node;
        nodes.push(Node { cell: root as u32, parent: node, is_behind_parent: false });
        let mut top = Frame { node, low: node, ways_left: ground.ways(root) };
        loop {
            if top.ways_left == 0 {
                let Some::<Frame>(parent) = stack.pop() else { break };
                nodes[top.node as usize].is_behind_parent = top.low >= parent.node;
                top = Frame { low: parent.low.min(top.low), ..parent };
                continue;
            }
            let dir = top.ways_left.trailing_zeros() as usize;
            let to = ground.beside(nodes[top.node as usize].cell as usize, dir);
            top.ways_left &= top.ways_left - 1;
            if numbers[to] == UNSEEN {
                let node = nodes.len() as u32;
                numbers[to] = node;
                nodes.push(Node { cell: to as u32, parent: top.node, is_behind_parent: false });
                stack.push(top);
                top = Frame { node, low: node, ways_left: ground.ways(to) };
            } else {
                top.low = top.low.min(numbers[to]);
            }
        }
    }
    nodes
}

/// By cell: whether a wall there would split its region.
pub(crate) fn chokepoints(ground: &Ground, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let (nodes, mut splits) = (search(ground, roots), vec![false; ground.len()]);
    for (number, node) in (0..).zip(&nodes).filter(|(_, node)| node.is_behind_parent) {
        let parent = nodes[node.parent as usize];
        // A root splits its region only if it has a second child.
        let is_first_of_root = parent.parent == node.parent && number == node.parent + 1;
        splits[parent.cell as usize] |= !is_first_of_root;
    }
    splits
}
