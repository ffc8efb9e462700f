//! Bringing a solved map nearer to the sample's frequencies, a block at a time.
//!
//! A block is opened and solved again under every constraint, with the draws fed back from the
//! [census](super::census) of the whole map. It is kept if the frequencies came nearer. So the map is
//! a solution between any two blocks.

use std::collections::VecDeque;

use gridwise_grid::{GaveUp, Meter, Rng};

use super::state::State;
use crate::tile_set;

/// The radii that a block may have.
const RADII: [usize; 5] = [4, 5, 6, 7, 8];
/// The choices in one block that may be taken back.
const MOST_UNDOS: usize = 8;
/// A region spreads from this many blocks, and one more for so many slots.
const FIRST_BLOCKS: usize = 16;
const SLOTS_PER_BLOCK: usize = 64;
/// A block that is kept leads to this many more, around some of its outermost cells in the region.
const SUCCESSORS: usize = 4;
const OUTERMOST: usize = 12;

pub(super) struct Polisher {
    rng: Rng,
    /// The slots that the controls left open.
    slots: Vec<u32>,
    /// The block, from its middle outwards, and then its rim.
    cells: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Polisher {
    pub(super) fn new(state: &State, rng: Rng) -> Self {
        let is_open = |&slot: &u32| tile_set::has_several(state.first_candidates(slot));
        let slots = state.layout.grid.cells().filter(is_open).collect();
        Self {
            rng,
            slots,
            cells: Vec::new(),
            is_listed: vec![false; state.layout.grid.cell_count()],
        }
    }

    /// Solves blocks at random, until they have covered the map `passes` times.
    pub(super) fn run(
        &mut self,
        state: &mut State,
        meter: &mut Meter,
        passes: usize,
    ) -> Result<(), GaveUp> {
        let mut covered = 0;
        while covered < passes * self.slots.len() {
            let middle = self.slots[self.rng.index(self.slots.len())];
            self.solve_again(state, middle);
            covered += self.cells.len();
            meter.spend(state.wave.work() - meter.spent())?;
        }
        Ok(())
    }

    /// Solves blocks around cells that `is_inside`, and goes on from each that is kept,
    /// so that a small region can grow across the map.
    pub(super) fn spread(
        &mut self,
        state: &mut State,
        meter: &mut Meter,
        passes: usize,
        is_inside: impl Fn(&State, u32) -> bool,
    ) -> Result<(), GaveUp> {
        let mut middles: Vec<u32> =
            self.slots.iter().copied().filter(|&slot| is_inside(state, slot)).collect();
        if middles.is_empty() {
            middles.clone_from(&self.slots);
        }
        self.rng.shuffle(&mut middles);
        middles.truncate(FIRST_BLOCKS + self.slots.len() / SLOTS_PER_BLOCK);
        let mut middles = VecDeque::from(middles);
        let mut covered = 0;
        while covered < passes * self.slots.len()
            && let Some(middle) = middles.pop_front()
        {
            if self.solve_again(state, middle) {
                let outer = self.cells.iter().rev().filter(|&&slot| is_inside(state, slot));
                let outer: Vec<u32> = outer.take(OUTERMOST).copied().collect();
                for _ in 0..outer.len().min(SUCCESSORS) {
                    middles.push_back(outer[self.rng.index(outer.len())]);
                }
            }
            covered += self.cells.len();
            meter.spend(state.wave.work() - meter.spent())?;
        }
        Ok(())
    }

    /// Says whether the block has changed.
    fn solve_again(&mut self, state: &mut State, middle: u32) -> bool {
        let radius = RADII[self.rng.index(RADII.len())];
        let links = state.wave.links();
        let ends = links.spread(middle, radius + 1, &mut self.cells, &mut self.is_listed);
        let (block, rim) = self.cells.split_at(ends[radius.min(ends.len() - 1)]);
        let old: Vec<usize> = block.iter().map(|&slot| state.wave.first_candidate(slot)).collect();
        let gap = state.gap();
        let is_better = state.reopen(block, rim).is_ok() && decide(state) && state.gap() < gap;
        if !is_better {
            state.restore(block, &old);
        }
        is_better
    }
}

/// Decides the open cells, unless that proves hard.
fn decide(state: &mut State) -> bool {
    let mut undos = 0;
    while let Some(cell) = state.next_cell() {
        let tile = state.collapse(cell);
        if state.settle().is_err() {
            undos += 1;
            state.retract(0, cell, tile);
            if undos > MOST_UNDOS || state.settle().is_err() {
                return false;
            }
        }
        state.requeue(0);
        state.forget();
    }
    true
}
