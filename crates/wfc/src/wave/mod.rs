//! The wave: the candidates of every cell, kept consistent with their neighbours'.
//!
//! One list, the trail, does three jobs. A cell that loses candidates is appended to it with the
//! set that it had before, unless it is already waiting there.
//!
//! ```text
//!   [ told to their neighbours | waiting ]
//!   0                        head       len
//! ```
//!
//! Read from `head`, it is the propagation queue; read backwards, the undo log; and read whole,
//! the cells whose priority has changed.

mod classes;
mod links;
mod tables;
mod trail;

use std::sync::Arc;

use self::classes::ClassScratch;
pub(crate) use self::links::{Link, Links};
pub(crate) use self::tables::{SupportTables, padded_words};
use self::trail::Trail;
use crate::rules::Model;
use crate::tile_set;

pub(crate) struct Wave {
    model: Arc<Model>,
    links: Arc<Links>,
    words: usize,
    /// `words` words a cell. None is empty, except between a conflict and its undoing.
    candidates: Vec<u64>,
    trail: Trail,
    scratch: ClassScratch,
    /// Cells told to their neighbours so far: the unit of a budget.
    work: u64,
}

/// A narrowing that would have left a cell with nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) cell: u32,
    pub(crate) blame: Blame,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Blame {
    /// Nothing in the cell at the end of this link may sit beside the cell's own candidates.
    Neighbor(Link),
    /// The cell's candidates have no partner at all in this direction.
    Side(u32),
    /// Pins, bans and borders.
    Controls,
    /// The constraint with this index.
    Constraint(usize),
}

impl Wave {
    /// A wave in which every cell may hold every tile.
    pub(crate) fn new(model: Arc<Model>, links: Arc<Links>) -> Self {
        let words = model.all.len();
        Self {
            candidates: model.all.repeat(links.cell_count()),
            trail: Trail::new(links.cell_count(), words),
            scratch: ClassScratch::default(),
            work: 0,
            words,
            model,
            links,
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn shared_model(&self) -> Arc<Model> {
        self.model.clone()
    }

    pub(crate) fn links(&self) -> &Links {
        &self.links
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Counts work done on the wave's behalf, such as a search for a route.
    pub(crate) fn charge(&mut self, work: usize) {
        self.work += work as u64;
    }

    pub(crate) fn candidates(&self, cell: u32) -> &[u64] {
        &self.candidates[cell as usize * self.words..][..self.words]
    }

    pub(crate) fn snapshot(&self) -> Vec<u64> {
        self.candidates.clone()
    }

    /// Keeps only the candidates in `keep`. Returns false, and changes nothing, if there are none.
    #[must_use]
    pub(crate) fn restrict(&mut self, cell: u32, keep: &[u64]) -> bool {
        let candidates = &mut self.candidates[cell as usize * self.words..][..self.words];
        self.trail.restrict(cell, candidates, keep)
    }

    /// Decides a cell in favour of one of its candidates.
    pub(crate) fn assign(&mut self, cell: u32, tile: usize) {
        for (index, word) in self.edit(cell).iter_mut().enumerate() {
            *word = u64::from(index == tile / 64) << (tile % 64);
        }
    }

    /// Decides a cell that has no links, so that the search passes it by.
    pub(crate) fn park(&mut self, cell: u32) {
        self.put(cell, 0);
    }

    /// Decides a cell without telling its neighbours. This cannot be undone.
    pub(crate) fn put(&mut self, cell: u32, tile: usize) {
        let candidates = &mut self.candidates[cell as usize * self.words..][..self.words];
        candidates.fill(0);
        candidates[tile / 64] = 1 << (tile % 64);
    }

    /// Removes one candidate from a cell that has others.
    pub(crate) fn reject(&mut self, cell: u32, tile: usize) {
        self.edit(cell)[tile / 64] &= !(1 << (tile % 64));
    }

    fn edit(&mut self, cell: u32) -> &mut [u64] {
        let candidates = &mut self.candidates[cell as usize * self.words..][..self.words];
        self.trail.push(cell, candidates);
        candidates
    }

    /// Gives a cell its candidates from a snapshot again. This cannot be undone.
    pub(crate) fn reopen(&mut self, cell: u32, snapshot: &[u64]) {
        let range = cell as usize * self.words..(cell as usize + 1) * self.words;
        self.candidates[range.clone()].copy_from_slice(&snapshot[range]);
    }

    /// Has a cell tell its neighbours all that it has lost, after they were reopened. The trail
    /// must be forgotten, not undone, afterwards.
    pub(crate) fn announce(&mut self, cell: u32) {
        self.trail.push(cell, &self.model.all);
    }

    /// Removes the candidates that no neighbour supports, until there are none.
    pub(crate) fn propagate(&mut self) -> Result<(), Conflict> {
        self.propagate_some(usize::MAX).map(|_| ())
    }

    /// Propagates from at most `limit` cells, and says whether that was all of them.
    pub(crate) fn propagate_some(&mut self, limit: usize) -> Result<bool, Conflict> {
        let start = self.trail.head;
        let end = start.saturating_add(limit);
        let Self { model, links, candidates, trail, scratch, .. } = self;
        let result = match &model.tables {
            Some(tables) => tables.propagate(links, candidates, trail, end),
            None => classes::propagate(model, links, candidates, trail, scratch, end),
        };
        self.work += (self.trail.head - start) as u64;
        result.map(|()| self.trail.head == self.trail.len)
    }

    /// The cells changed since the trail was last forgotten, some of them more than once.
    pub(crate) fn changes(&self) -> &[u32] {
        &self.trail.cells[..self.trail.len]
    }

    /// How many of [`Self::changes`] have been propagated.
    pub(crate) fn propagated(&self) -> usize {
        self.trail.head
    }

    /// Restores the wave as it was when [`Self::changes`] had `mark` entries and none was waiting.
    pub(crate) fn undo(&mut self, mark: usize) {
        self.trail.undo(mark, &mut self.candidates);
    }

    /// Makes the changes that have been propagated permanent.
    pub(crate) fn forget(&mut self) {
        self.trail.forget();
    }

    pub(crate) fn first_candidate(&self, cell: u32) -> usize {
        let candidates = self.candidates(cell);
        let index = candidates.iter().position(|&word| word != 0).unwrap_or_default();
        index * 64 + candidates[index].trailing_zeros() as usize
    }

    pub(crate) fn is_decided(&self, cell: u32) -> bool {
        !tile_set::has_several(self.candidates(cell))
    }
}
