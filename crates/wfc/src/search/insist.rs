//! Granting the wishes of [firm](crate::Costs::firm) costs before the first choice.
//!
//! A choice that is cheap in its own cell can force dear tiles on cells further on. So the dear tiles
//! are banned first, cell by cell, and a ban that the rules refuse is taken back. The dearest go
//! first, so where two wishes clash, the one with less at stake yields. A repair lifts the bans in its
//! block, so they never make a map fail.

use super::state::State;
use crate::costs::{CostTable, UNIT};
use crate::tile_set::{self, TileSet};

/// The tiles that cost at least so much are banned, in this order.
const LIMITS: [f32; 6] = [2.0, 1.0, 0.5, 0.25, 0.125, 0.0625];

pub(super) fn ban_dear_tiles(state: &mut State, costs: &CostTable) {
    let words = state.wave.model().all.len();
    for limit in LIMITS.map(|limit| (limit * UNIT) as u16) {
        for slot in state.layout.grid.cells() {
            let (row, candidates) = (costs.of(slot), state.wave.candidates(slot));
            if !state.layout.is_in_use(slot)
                || costs.least(slot, candidates) >= limit.into()
                || tile_set::tiles(candidates).all(|tile| row[tile] < limit)
            {
                continue;
            }
            let cheap =
                TileSet::of(words, tile_set::tiles(candidates).filter(|&it| row[it] < limit));
            if state.wave.restrict(slot, &cheap) && state.settle().is_ok() {
                state.requeue(0);
            } else {
                state.undo(0);
            }
            state.forget();
        }
    }
}
