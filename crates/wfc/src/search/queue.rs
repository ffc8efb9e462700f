//! The undecided cell with the least key, in a tree of minima.
//!
//! Level 0 holds a key for each cell; each level above holds the minimum of every 16 below. A
//! change stops rising as soon as it leaves a minimum alone, and nothing stale is ever stored.

const FAN: usize = 16;

/// The key of a cell that needs no choice.
pub(super) const DECIDED: i32 = i32::MAX;

pub(super) struct Queue {
    /// From the cells up to a single group.
    levels: Vec<Vec<[i32; FAN]>>,
    least: i32,
    undecided: usize,
}

impl Queue {
    pub(super) fn new(keys: impl Iterator<Item = i32>) -> Self {
        let cells = grouped(keys);
        let undecided = cells.as_flattened().iter().filter(|&&key| key != DECIDED).count();
        let mut levels = vec![cells];
        while levels[levels.len() - 1].len() > 1 {
            levels.push(grouped(levels[levels.len() - 1].iter().map(minimum)));
        }
        let least = minimum(&levels[levels.len() - 1][0]);
        Self { levels, least, undecided }
    }

    pub(super) fn undecided(&self) -> usize {
        self.undecided
    }

    /// The first cell among those with the least key.
    pub(super) fn best(&self) -> Option<u32> {
        let descend = |group: usize, level: &Vec<[i32; FAN]>| {
            let matches = level[group].iter().enumerate();
            let matches =
                matches.fold(0, |mask, (at, &key)| mask | u32::from(key == self.least) << at);
            group * FAN + matches.trailing_zeros() as usize
        };
        (self.least != DECIDED).then(|| self.levels.iter().rev().fold(0, descend) as u32)
    }

    pub(super) fn set(&mut self, cell: u32, key: i32) {
        let mut at = cell as usize;
        let mut old = std::mem::replace(&mut self.levels[0].as_flattened_mut()[at], key);
        let mut new = key;
        self.undecided = self.undecided + usize::from(new != DECIDED) - usize::from(old != DECIDED);
        for level in 1..=self.levels.len() {
            at /= FAN;
            let (below, above) = self.levels.split_at_mut(level);
            let parent =
                above.first_mut().map_or(&mut self.least, |up| &mut up.as_flattened_mut()[at]);
            if new >= *parent {
                if old != *parent || new == old {
                    return;
                }
                new = minimum(&below[level - 1][at]);
            }
            old = std::mem::replace(parent, new);
        }
    }
}

fn minimum(group: &[i32; FAN]) -> i32 {
    group.iter().fold(DECIDED, |least, &key| least.min(key))
}

fn grouped(keys: impl Iterator<Item = i32>) -> Vec<[i32; FAN]> {
    let mut keys: Vec<i32> = keys.collect();
    keys.resize(keys.len().max(1).next_multiple_of(FAN), DECIDED);
    keys.as_chunks().0.to_vec()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn agrees_with_a_scan(
            cells in 1..700_usize,
            changes in prop::collection::vec((0..700_usize, 0..12), 0..400),
        ) {
            let mut keys: Vec<i32> = (0..cells).map(|cell| if cell % 50 == 0 { 5 } else { DECIDED }).collect();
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
