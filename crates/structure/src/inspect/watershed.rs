//! Splitting open ground where it narrows.
//!
//! A cell's clearance is how far it is from a wall. Seen as heights, each room is a hill, and the
//! neck between two is a saddle. Two hills are separate rooms only if both are much wider than their
//! saddle. The rooms then grow down from their tops, over all that a block of 3x3 can cover.
//!
//! ```text
//!   1 1 1 1 1 # # 1 1 1 1 1        a a a a a # # b b b b b
//!   1 2 2 2 1 # # 1 2 2 2 1        a a a a a # # b b b b b
//!   1 2 3 2 1 1 1 1 2 3 2 1        a a a a a . . b b b b b
//! ```

use std::collections::VecDeque;

use crate::flood::Flood;
use crate::ground::Ground;
use crate::sets::Sets;

/// The label of a cell that is in no room.
pub(super) const NONE: u32 = u32::MAX;
/// A room is at least this many times as wide as its necks.
const WIDER: f32 = 1.6;

pub(super) struct Basins {
    /// By cell: its room, or [`NONE`].
    pub(super) labels: Vec<u32>,
    /// By cell: 0 for a wall, and 1 for ground beside one.
    pub(super) clearance: Vec<u32>,
    pub(super) count: usize,
}

pub(super) fn basins(ground: &Ground) -> Basins {
    let around = ground.dirs().1;
    let mut clearance = vec![0; ground.len()];
    for cell in ground.cells() {
        let is_inner = (0..around).all(|dir| ground.rounds(cell, dir, ground.turned(dir)));
        clearance[cell] = 1 + u32::from(is_inner);
    }
    let (mut labels, mut hills) = (vec![NONE; ground.len()], vec![NONE; ground.len()]);
    let (mut flood, mut inner, mut count) = (Flood::new(ground), Vec::new(), 0);
    // One connected piece of inner cells is finished before the next, while it is in the cache.
    for first in 0..ground.len() {
        if clearance[first] < 2 || hills[first] != NONE {
            continue;
        }
        heighten(ground, &mut flood, &mut clearance, first, &mut inner);
        let tops = tops(ground, &clearance, &inner, &mut hills);
        grow(ground, &clearance, &tops, count, &mut labels);
        count += tops.len() as u32;
    }
    for cell in (0..ground.len()).rev().filter(|&cell| clearance[cell] == 2) {
        for next in ground.touching(cell) {
            if labels[next] == NONE {
                labels[next] = labels[cell];
            }
        }
    }
    Basins { labels, clearance, count: count as usize }
}

/// Gives the inner cells that are joined to `first` their clearance, and lists them from the highest down.
fn heighten(
    ground: &Ground,
    flood: &mut Flood,
    clearance: &mut [u32],
    first: usize,
    inner: &mut Vec<usize>,
) {
    let is_inner = |cell: usize| clearance[cell] == 2;
    let is_rim =
        |&cell: &usize| (0..ground.dirs().1).any(|dir| clearance[ground.beside(cell, dir)] == 1);
    flood.clear();
    flood.spread([first], is_inner);
    inner.clear();
    inner.extend(flood.reached());
    flood.clear();
    flood.spread(inner.iter().copied().filter(is_rim), is_inner);
    // Open ground that wraps has no rim.
    if flood.reached().len() > 0 {
        inner.clear();
        inner.extend(flood.reached().rev());
        inner.iter().for_each(|&cell| clearance[cell] = 2 + flood.steps(cell));
    }
}

/// The top of each room, given the `inner` cells from the highest down. Each gets one of the `hills`.
fn tops(ground: &Ground, clearance: &[u32], inner: &[usize], hills: &mut [u32]) -> Vec<usize> {
    let width = |cell: usize| (2 * clearance[cell] - 1) as f32;
    let (mut sets, mut tops) = (Sets::default(), Vec::new());
    for &cell in inner {
        let mut own: Option<usize> = None;
        for dir in 0..ground.dirs().1 {
            let hill = hills[ground.beside(cell, dir)];
            if hill == NONE {
                continue;
            }
            let hill = sets.find(hill as usize);
            let other = sets.find(*own.get_or_insert(hill));
            // The later of two hills is the lower.
            if width(tops[hill.max(other)]) < WIDER * width(cell) {
                sets.join(hill, other);
            }
        }
        hills[cell] = own.unwrap_or_else(|| {
            tops.push(cell);
            sets.add()
        }) as u32;
    }
    (0..tops.len()).filter(|&hill| sets.find(hill) == hill).map(|hill| tops[hill]).collect()
}

/// Gives each inner cell to a top, the highest cells first, so that rooms meet at their necks.
fn grow(ground: &Ground, clearance: &[u32], tops: &[usize], first_label: u32, labels: &mut [u32]) {
    let highest = tops.first().map_or(0, |&top| clearance[top]) as usize;
    let mut queues = vec![VecDeque::new(); highest + 1];
    for (label, &top) in (first_label..).zip(tops) {
        labels[top] = label;
        queues[clearance[top] as usize].push_back(top);
    }
    for level in (2..=highest).rev() {
        while let Some(cell) = queues[level].pop_front() {
            for next in (0..ground.dirs().1).map(|dir| ground.beside(cell, dir)) {
                if labels[next] == NONE && clearance[next] > 1 {
                    labels[next] = labels[cell];
                    queues[level.min(clearance[next] as usize)].push_back(next);
                }
            }
        }
    }
}
