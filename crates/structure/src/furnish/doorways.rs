//! Places for doors of several cells: straight rows from wall to wall, with ground on both sides.
//!
//! ```text
//!   # , , , #        With its wings `w` walled up, the door `D` is one cell. The rows beside it stay
//!   # w D w #        whole, so it bars just what all three would. The cells `,` may then seem to bar
//!   # , , , #        the way too, but do not.
//! ```

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::ground::Ground;

pub(super) struct Doorways<'a> {
    narrowed: Cow<'a, Ground>,
    /// By door: its other cells.
    wings: BTreeMap<usize, Vec<usize>>,
    /// By cell, if doors may be wide: it lies in a row beside one.
    is_beside: Vec<bool>,
}

impl<'a> Doorways<'a> {
    /// Every door is one cell.
    pub(super) fn none(ground: &'a Ground) -> Self {
        Self { narrowed: Cow::Borrowed(ground), wings: BTreeMap::new(), is_beside: Vec::new() }
    }

    /// Those of up to `widest` squares that are all free. No two touch.
    pub(super) fn new(ground: &Ground, widest: usize, is_free: impl Fn(usize) -> bool) -> Self {
        let (mut wings, mut is_beside) = (BTreeMap::new(), vec![false; ground.len()]);
        for (first, along) in ground.cells().flat_map(|cell| [(cell, 1), (cell, 2)]) {
            if ground.is_open(first, ground.opposite(along)) {
                continue;
            }
            let next =
                |&cell: &usize| ground.is_open(cell, along).then(|| ground.beside(cell, along));
            let row = std::iter::successors(Some(first), next).take(widest.saturating_add(1));
            let sides = [ground.turned(along), ground.opposite(ground.turned(along))];
            let suits = |cell: usize| {
                let is_last = !ground.is_open(cell, along);
                let is_whole =
                    is_last || sides.iter().all(|&side| ground.rounds(cell, along, side));
                is_whole && ground.is_flat(cell) && is_free(cell) && !is_beside[cell]
            };
            if !(2..=widest).contains(&row.clone().count()) || !row.clone().all(suits) {
                continue;
            }
            let mut cells: Vec<usize> = row.collect();
            for &cell in &cells {
                sides.iter().for_each(|&side| is_beside[ground.beside(cell, side)] = true);
            }
            wings.insert(cells.remove(cells.len() / 2), cells);
        }
        let narrowed = Cow::Owned(ground.without(wings.values().flatten().copied()));
        Self { narrowed, wings, is_beside }
    }

    /// The ground without the wings.
    pub(super) fn narrowed(&self) -> &Ground {
        &self.narrowed
    }

    pub(super) fn wings(&self, door: usize) -> &[usize] {
        self.wings.get(&door).map_or(&[], Vec::as_slice)
    }

    pub(super) fn is_beside(&self, cell: usize) -> bool {
        self.is_beside.get(cell) == Some(&true)
    }
}
