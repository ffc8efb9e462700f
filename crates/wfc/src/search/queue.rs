//! The undecided cell with the least key, in a tree of minima.
//!
//! The lowest level holds an entry for each cell: its key, and then its id. Each level above holds
//! the minimum of every 8 below, so the top names the cell. A change stops rising as soon as it
//! leaves a minimum alone, and nothing stale is ever stored.

/// Entries in a group: one cache line.
const FAN: usize = 8;

/// The key of a cell that needs no choice.
pub(super) const DECIDED: u32 = u32::MAX;
const NO_ENTRY: u64 = u64::MAX;

pub(super) struct Queue {
    /// Every level in turn, from the cells up. The last group holds only the overall minimum.
    groups: Vec<[u64; FAN]>,
    /// The first group of each level above the cells.
    levels: Vec<usize>,
    undecided: usize,
}

impl Queue {
    pub(super) fn new(keys: impl ExactSizeIterator<Item = u32>) -> Self {
        let (mut size, mut total, mut levels) = (keys.len().div_ceil(FAN).max(1), 0, Vec::new());
        loop {
            total += size;
            levels.push(total);
            if size == 1 {
                break;
            }
            size = size.div_ceil(FAN);
        }
        let (mut groups, mut undecided) = (vec![[NO_ENTRY; FAN]; total + 1], 0);
        for ((cell, key), slot) in (0..).zip(keys).zip(groups.as_flattened_mut()) {
            *slot = entry(cell, key);
            undecided += usize::from(key != DECIDED);
        }
        let mut below = 0;
        for &level in &levels {
            for (at, group) in (std::mem::replace(&mut below, level)..level).enumerate() {
                groups[level + at / FAN][at % FAN] = minimum(&groups[group]);
            }
        }
        Self { groups, levels, undecided }
    }

    pub(super) fn undecided(&self) -> usize {
        self.undecided
    }

    /// The first cell among those with the least key.
    pub(super) fn best(&self) -> Option<u32> {
        let least = self.groups[self.groups.len() - 1][0];
        (least != NO_ENTRY).then_some(least as u32)
    }

    #[inline]
    pub(super) fn set(&mut self, cell: u32, key: u32) {
        let (mut group, mut at) = (cell as usize / FAN, cell as usize / FAN);
        let new = entry(cell, key);
        let old = std::mem::replace(&mut self.groups[group][cell as usize % FAN], new);
        self.undecided =
            self.undecided + usize::from(new != NO_ENTRY) - usize::from(old != NO_ENTRY);
        for level in &self.levels {
            let parent = level + at / FAN;
            let least = minimum(&self.groups[group]);
            if std::mem::replace(&mut self.groups[parent][at % FAN], least) == least {
                return;
            }
            (group, at) = (parent, at / FAN);
        }
    }
}

fn entry(cell: u32, key: u32) -> u64 {
    if key == DECIDED { NO_ENTRY } else { u64::from(key) << 32 | u64::from(cell) }
}

fn minimum(&[a, b, c, d, e, f, g, h]: &[u64; FAN]) -> u64 {
    (a.min(b).min(c.min(d))).min(e.min(f).min(g.min(h)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_a_scan(
            cells in 1..700_usize,
            changes in prop::collection::vec((0..700_usize, 0..12_u32), 0..400),
        ) {
            let mut keys: Vec<u32> = (0..cells).map(|cell| if cell % 50 == 0 { 5 } else { DECIDED }).collect();
            let mut queue = Queue::new(keys.iter().copied());
            for (cell, key) in changes {
                keys[cell % cells] = if key > 8 { DECIDED } else { key };
                queue.set((cell % cells) as u32, keys[cell % cells]);
                let open = || (0..cells).filter(|&cell| keys[cell] != DECIDED);
                prop_assert_eq!(queue.best(), open().min_by_key(|&cell| keys[cell]).map(|cell| cell as u32));
                prop_assert_eq!(queue.undecided(), open().count());
            }
        }
    }
}
