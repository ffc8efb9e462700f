//! Keeping a connected region to about its size in the sample.
//!
//! Some patterns hardly let the pieces of a value meet. The easy way to connect it is then to all
//! but erase it, or all else, and the search either takes that way or finds none. So a search that is
//! stuck [leans](Lean) towards such a map on purpose, and a lopsided map is polished, which grows the
//! region back while it stays in one piece. One that is still lopsided is no answer.

use super::state::State;
use crate::layout::{Holds, Selection, Site};
use crate::tile_set;

/// A side that would have fewer cells than this may vanish by chance.
const FEW_CELLS: f64 = 32.0;

/// What the draws favour, in the order in which a search tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    Neither,
    Towards,
    Away,
}

/// The cells that one `connect` joins.
pub(crate) struct Region {
    pub(crate) values: Selection,
}

/// The cells in a region, or out of it, whichever fall further short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortfall {
    pub(super) is_inside: bool,
    pub(super) found: usize,
    pub(super) expected: f64,
}

impl Shortfall {
    /// The share of the expected cells that there are.
    pub(super) fn kept(&self) -> f64 {
        if self.expected < FEW_CELLS { 1.0 } else { self.found as f64 / self.expected }
    }
}

impl Region {
    pub(super) fn contains(&self, state: &State, cell: u32) -> bool {
        self.values.holds(state.layout.site(cell), &state.wave) == Holds::Yes
    }

    /// The chances that the cells had of being in the region before the first choice, in sum, and the
    /// same of being out of it.
    fn expected(&self, state: &State) -> [f64; 2] {
        let model = state.wave.model();
        let (mut sums, mut previous, mut chance) = ([0.0; 2], None, 0.0);
        for cell in state.layout.grid.cells() {
            let Site::Solved { slot, offset } = state.layout.site(cell) else { continue };
            let candidates = state.first_candidates(slot);
            if previous.replace((candidates, offset)) != Some((candidates, offset)) {
                let mut odds = [0.0; 2];
                for tile in tile_set::tiles(candidates) {
                    let is_inside = self.values.contains(model.pattern(tile)[offset as usize]);
                    odds[usize::from(is_inside)] += model.odds[tile];
                }
                chance = odds[1] / (odds[0] + odds[1]);
            }
            sums = [sums[0] + chance, sums[1] + (1.0 - chance)];
        }
        sums
    }

    /// Of a solved map.
    pub(super) fn shortfall(&self, state: &State) -> Shortfall {
        let is_solved = |&cell: &u32| matches!(state.layout.site(cell), Site::Solved { .. });
        let side = |is_inside, expected| {
            let cells = state.layout.grid.cells().filter(is_solved);
            let found = cells.filter(|&cell| self.contains(state, cell) == is_inside).count();
            Shortfall { is_inside, found, expected }
        };
        let [inside, outside] = self.expected(state);
        let (inside, outside) = (side(true, inside), side(false, outside));
        if inside.kept() <= outside.kept() { inside } else { outside }
    }
}
