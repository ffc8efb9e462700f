//! The latest edits of a map, so that fields and paused searches can catch up with them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use gridwise_grid::Cell;

/// The edits that are remembered. Whoever is further behind starts again.
const LENGTH: usize = 4096;

/// A state of a map. It differs between any two states of any two maps, clones apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    revision: Revision,
    /// Each edited cell, with the state before the edit.
    edits: VecDeque<(Revision, Cell)>,
}

impl Journal {
    pub(super) fn new() -> Self {
        Self { revision: Revision::fresh(), edits: VecDeque::new() }
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(super) fn record(&mut self, cell: Cell) {
        if self.edits.len() == LENGTH {
            self.edits.pop_front();
        }
        self.edits.reserve(LENGTH - self.edits.len());
        self.edits.push_back((self.revision, cell));
        self.revision = Revision::fresh();
    }

    /// Records an edit that may concern any cell.
    pub(super) fn record_all(&mut self) {
        self.edits.clear();
        self.revision = Revision::fresh();
    }

    /// The cells that were edited since this map was in that state, if they are known.
    pub(crate) fn since(&self, revision: Revision) -> Option<impl Iterator<Item = Cell>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.binary_search_by_key(&revision, |&(before, _)| before).ok()?
        };
        Some(self.edits.range(first..).map(|&(_, cell)| cell))
    }
}
