//! The start that leaves the most locks, of all starts at once.
//!
//! Cells and the blocks that no one cell splits form a tree. On a walk through it, whether a cell can
//! be the next door depends only on the locks so far and on the side that it is entered from, and more
//! locks so far never end in fewer. So one pass up the tree and one down find the best walk into each
//! cell from each side.

use super::site::Site;
use crate::cuts;

/// The cell of a part that is a block.
const BLOCK: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Walk {
    pub(super) locks: u32,
    pub(super) start: u32,
}

/// A cell or a block. It comes after its parent.
#[derive(Clone, Copy)]
struct Part {
    cell: u32,
    parent: u32,
}

pub(super) struct Starts(Vec<Part>);

impl Starts {
    /// Those in the region of a cell.
    pub(super) fn new(site: &Site, root: usize) -> Self {
        let (mut parts, mut places) = (vec![Part { cell: root as u32, parent: 0 }], vec![0]);
        for node in &cuts::search(site.doorways.narrowed(), [root])[1..] {
            let above = places[node.parent as usize];
            let mut block = parts[above as usize].parent;
            if node.is_behind_parent {
                block = parts.len() as u32;
                parts.push(Part { cell: BLOCK, parent: above });
            }
            places.push(parts.len() as u32);
            parts.push(Part { cell: node.cell, parent: block });
        }
        Self(parts)
    }

    /// The best walk from a free cell that `may_start`, to the `exit` or else to any free cell.
    pub(super) fn best(
        &self,
        site: &Site,
        may_start: impl Fn(usize) -> bool,
        exit: Option<usize>,
    ) -> Option<Walk> {
        let parts = &self.0;
        let is_free = |part: &Part| part.cell != BLOCK && site.is_free(part.cell as usize);
        let mut below: Vec<u32> = parts.iter().map(|part| is_free(part).into()).collect();
        let own = |part: &Part| {
            let is_start = is_free(part) && may_start(part.cell as usize);
            [is_start.then_some(Walk { locks: 0, start: part.cell }), None]
        };
        // By part: the two best walks out of it, which came in from different sides.
        let (mut walks, mut best) = (parts.iter().map(own).collect::<Vec<_>>(), None);
        let mut enter = |part: &Part, walks: &mut [Option<Walk>; 2], walk: Option<Walk>, before| {
            let Some(mut walk) = walk else { return };
            if exit.map_or(is_free(part), |exit| exit == part.cell as usize) {
                best = best.max(Some(walk));
            }
            let is_door = is_free(part) && site.may_bar(part.cell as usize);
            walk.locks += u32::from(is_door && before >= 2 * walk.locks + 2);
            *walks = [walks[0].max(Some(walk)), walks[1].max(walks[0].min(Some(walk)))];
        };
        for (place, part) in parts.iter().enumerate().skip(1).rev() {
            let (parent, walk) = (part.parent as usize, walks[place][0]);
            below[parent] += below[place];
            enter(&parts[parent], &mut walks[parent], walk, below[place]);
        }
        for (place, part) in parts.iter().enumerate().skip(1) {
            let [first, second] = walks[part.parent as usize];
            let start = |walk: Option<Walk>| walk.map(|walk| walk.start);
            let walk = if start(first) == start(walks[place][0]) { second } else { first };
            enter(part, &mut walks[place], walk, below[0] - below[place]);
        }
        best
    }
}
