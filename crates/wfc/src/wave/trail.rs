//! The list of narrowed cells: queue, undo log and change list in one.

use crate::tile_set;

pub(super) struct Trail {
    /// Both vectors run past `len`, so that an entry can be written before it is known to count.
    pub(super) cells: Vec<u32>,
    pub(super) before: Vec<u64>,
    pub(super) head: usize,
    pub(super) len: usize,
    /// By cell: it has an entry in `head..len`.
    pub(super) waiting: Vec<bool>,
    words: usize,
}

impl Trail {
    pub(super) fn new(cell_count: usize, words: usize) -> Self {
        let waiting = vec![false; cell_count];
        Self { cells: Vec::new(), before: Vec::new(), head: 0, len: 0, waiting, words }
    }

    #[inline]
    pub(super) fn reserve(&mut self, entries: usize) {
        if self.len + entries > self.cells.len() {
            self.grow((self.len + entries).max(32) * 2);
        }
    }

    #[cold]
    fn grow(&mut self, capacity: usize) {
        self.cells.resize(capacity, 0);
        self.before.resize(capacity * self.words, 0);
    }

    #[inline]
    pub(super) fn push(&mut self, cell: u32, before: &[u64]) {
        if !std::mem::replace(&mut self.waiting[cell as usize], true) {
            self.reserve(1);
            self.cells[self.len] = cell;
            match before {
                // The commonest size, for which a call to copy costs more than the copying.
                &[word] => self.before[self.len] = word,
                _ => self.before[self.len * self.words..][..self.words].copy_from_slice(before),
            }
            self.len += 1;
        }
    }

    /// Narrows `candidates` to `keep` and records it, or returns false if nothing would be left.
    pub(super) fn restrict(&mut self, cell: u32, candidates: &mut [u64], keep: &[u64]) -> bool {
        if tile_set::is_subset(candidates, keep) {
            return true;
        }
        if !tile_set::intersects(candidates, keep) {
            return false;
        }
        self.push(cell, candidates);
        candidates.iter_mut().zip(keep).for_each(|(word, keep)| *word &= keep);
        true
    }

    pub(super) fn undo(&mut self, mark: usize, candidates: &mut [u64]) {
        for entry in (mark..self.len).rev() {
            let cell = self.cells[entry] as usize;
            let before = &self.before[entry * self.words..][..self.words];
            candidates[cell * self.words..][..self.words].copy_from_slice(before);
            self.waiting[cell] = false;
        }
        (self.head, self.len) = (mark, mark);
    }

    /// Drops the entries before `head`.
    pub(super) fn forget(&mut self) {
        if self.head < self.len {
            self.cells.copy_within(self.head..self.len, 0);
            self.before.copy_within(self.head * self.words..self.len * self.words, 0);
        }
        (self.head, self.len) = (0, self.len - self.head);
    }
}
