//! Making a solved map cheaper, a block at a time.
//!
//! Taking the cheapest tile first corners the solver here and there. A cell's *regret* is what its
//! tile costs beyond the cheapest that it could ever hold. Around cells with much of it, a block is
//! opened and solved again in some other order, while its rim stays:
//!
//! ```text
//!   ~ ~ ~ , . .        ~ ~ ~ , . .        ~ ~ ~ , . .
//!   ~ ~ , . . .        ~ ~ ? ? . .        ~ ~ ~ , . .
//!   ~ , . . . .   ->   ~ ? ? ? ? .   ->   ~ ~ ~ , . .     kept only if it is cheaper
//!   ~ ~ , . . .        ~ ~ ? ? . .        ~ ~ ~ , . .
//! ```
//!
//! The cheapest candidates of the block's cells bound its cost from below, so most attempts end
//! early. Constraints are asked only about an attempt that has won.

use gridwise_grid::{GaveUp, Meter, Rng};

use super::state::State;
use crate::costs::{CostTable, UNIT};
use crate::wave::Wave;

/// Less regret than this is not worth an attempt.
const LEAST_REGRET: u32 = UNIT as u32 / 16;
/// The radii that a block may have, each as often as it is to be drawn.
const RADII: [usize; 10] = [1, 2, 2, 3, 3, 3, 4, 4, 5, 7];
/// Attempts on a block once it is open, and the choices that each may take back.
const ATTEMPTS: usize = 2;
const MOST_UNDOS: usize = 4;

pub(super) struct Improver<'a> {
    costs: &'a CostTable,
    rng: Rng,
    /// The block, from its middle outwards, and then its rim.
    cells: Vec<u32>,
    /// By cell: it is in `cells`.
    is_listed: Vec<bool>,
    /// By cell of the block: the cost of its cheapest candidate.
    bounds: Vec<u32>,
}

impl<'a> Improver<'a> {
    pub(super) fn new(costs: &'a CostTable, cells: usize, rng: Rng) -> Self {
        Self {
            costs,
            rng,
            cells: Vec::new(),
            is_listed: vec![false; cells],
            bounds: vec![0; cells],
        }
    }

    /// The map is solved before, after, and whenever the budget runs out.
    pub(super) fn run(&mut self, state: &mut State, meter: &mut Meter) -> Result<(), GaveUp> {
        let slots = state.layout.grid.cells().filter(|&slot| state.layout.is_in_use(slot));
        let floors: Vec<(u32, u32)> = slots
            .map(|slot| (slot, self.costs.least(slot, state.first_candidates(slot))))
            .collect();
        let costs = self.costs;
        let regret = |wave: &Wave, (slot, floor): (u32, u32)| {
            u32::from(costs.of(slot)[wave.first_candidate(slot)]) - floor
        };
        for _ in 0..costs.sweeps {
            let mut sore = floors.clone();
            sore.retain(|&cell| regret(&state.wave, cell) >= LEAST_REGRET);
            self.rng.shuffle(&mut sore);
            for cell in sore {
                let regret = regret(&state.wave, cell);
                if regret >= LEAST_REGRET && self.rng.chance(f64::from(regret as f32 / UNIT)) {
                    self.solve_again(state, cell.0);
                    meter.spend(state.wave.work() - meter.spent())?;
                }
            }
        }
        Ok(())
    }

    fn solve_again(&mut self, state: &mut State, middle: u32) {
        let radius = RADII[self.rng.index(RADII.len())];
        let area = self.list_block(&state.wave, middle, radius);
        let cells = std::mem::take(&mut self.cells);
        let (block, rim) = cells.split_at(area);
        let tiles = |wave: &Wave| block.iter().map(|&cell| wave.first_candidate(cell)).collect();
        let old: Vec<usize> = tiles(&state.wave);
        let cost = |(&cell, &tile): (&u32, &usize)| u32::from(self.costs.of(cell)[tile]);
        let mut limit = block.iter().zip(&old).map(cost).sum();

        let mut best: Option<Vec<usize>> = None;
        state.open_quietly(block, rim);
        for _ in 0..ATTEMPTS {
            if let Some(cost) = self.attempt(state, block, limit) {
                (best, limit) = (Some(tiles(&state.wave)), cost);
            }
            state.wave.undo(0);
        }
        match best {
            Some(new) if state.replace(block, &new) => {}
            Some(_) => _ = state.replace(block, &old),
            None => block.iter().zip(old).for_each(|(&cell, tile)| state.wave.put(cell, tile)),
        }
        self.cells = cells;
    }

    /// Decides the open block, and returns its cost, unless that would reach `limit`.
    fn attempt(&mut self, state: &mut State, block: &[u32], limit: u32) -> Option<u32> {
        let mut total = 0;
        for &cell in block {
            self.bounds[cell as usize] = self.costs.least(cell, state.wave.candidates(cell));
            total += self.bounds[cell as usize];
        }
        // The middle goes first, so that the sore cell gets its wish and the others make way.
        let mut order = block.to_vec();
        if self.rng.chance(0.5) {
            self.rng.shuffle(&mut order[1..]);
            order[1..].sort_by_key(|&cell| self.bounds[cell as usize] / LEAST_REGRET);
        }
        let (mut undos, mut whim) = (0, 0.4);
        for cell in order {
            while total < limit && !state.wave.is_decided(cell) {
                let mark = state.mark();
                let tile = state.draw_freely(cell, std::mem::replace(&mut whim, 0.03));
                state.wave.assign(cell, tile);
                let fits = state.wave.propagate().is_ok();
                if fits && self.raise_bounds(&state.wave, mark, &mut total) < limit {
                    break;
                }
                undos += 1;
                if undos > MOST_UNDOS {
                    return None;
                }
                let changed = state.wave.changes()[mark..].to_vec();
                state.wave.undo(mark);
                changed.into_iter().for_each(|cell| self.bound(&state.wave, cell, &mut total));
                state.wave.reject(cell, tile);
                state.wave.propagate().ok()?;
                self.raise_bounds(&state.wave, mark, &mut total);
            }
        }
        (total < limit).then_some(total)
    }

    /// Takes in the changes since `mark`, and returns the new total.
    fn raise_bounds(&mut self, wave: &Wave, mark: usize, total: &mut u32) -> u32 {
        wave.changes()[mark..].iter().for_each(|&cell| self.bound(wave, cell, total));
        *total
    }

    fn bound(&mut self, wave: &Wave, cell: u32, total: &mut u32) {
        let bound = self.costs.least(cell, wave.candidates(cell));
        *total = *total + bound - std::mem::replace(&mut self.bounds[cell as usize], bound);
    }

    /// Lists the cells up to `radius` steps away and then their rim, and counts the former.
    fn list_block(&mut self, wave: &Wave, middle: u32, radius: usize) -> usize {
        let ends = wave.links().spread(middle, radius + 1, &mut self.cells, &mut self.is_listed);
        ends[radius.min(ends.len() - 1)]
    }
}
