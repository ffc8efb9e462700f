//! Local repair: what lets large maps finish.
//!
//! A choice that leads to a contradiction is undone and banned. If the ban does too, the mistake
//! was made earlier, and almost surely nearby, so a block around the contradiction is opened again.
//! Each repair leaves *heat* where it happened, and the block grows with the heat, until it reaches
//! whatever is to blame.

use gridwise_grid::Cell;

use super::Event;
use super::state::State;
use crate::wave::Links;

const FIRST_RADIUS: f64 = 3.0;
const GROWTH: f64 = 1.2;
/// From this heat on, a block that has stopped growing counts as the whole map.
const HOPELESS: u8 = 40;

#[derive(Default)]
pub(super) struct Repair {
    /// By cell; allocated at the first repair.
    heat: Vec<u8>,
    reached: Vec<bool>,
    /// The block, nearest cells first, and then its rim.
    cells: Vec<u32>,
}

/// Repair has come to reopening everything.
pub(super) struct Stuck {
    pub(super) cell: u32,
}

impl Repair {
    /// Decides a cell, or clears the way for deciding it later.
    pub(super) fn step(&mut self, state: &mut State, cell: u32) -> Result<(), Stuck> {
        let tile = state.collapse(cell);
        if state.settle().is_err() {
            state.retract(0, cell, tile);
            if let Err(conflict) = state.settle() {
                state.undo(0);
                return self.reopen_around(state, conflict.cell);
            }
        }
        state.requeue(0);
        state.forget();
        Ok(())
    }

    pub(super) fn cool(&mut self) {
        self.heat.fill(0);
    }

    fn reopen_around(&mut self, state: &mut State, center: u32) -> Result<(), Stuck> {
        let cell_count = state.layout.grid.cell_count();
        self.heat.resize(cell_count, 0);
        self.reached.resize(cell_count, false);
        let heat = self.heat[center as usize];
        let radius = radius(heat);
        let ends = self.spread(&state.layout.grid, center, radius.saturating_add(1));
        let within = |distance: usize| ends[distance.min(ends.len() - 1)];
        let (block, rim) = self.cells.split_at(within(radius));
        if block.len() == cell_count || (rim.is_empty() && heat >= HOPELESS) {
            return Err(Stuck { cell: center });
        }
        for &cell in block {
            self.heat[cell as usize] = self.heat[cell as usize].saturating_add(1);
        }
        state.stats.repairs += 1;
        state.emit(Event::Repaired { cell: Cell::new(center as usize), radius });
        state.reopen(block, rim).map_err(|conflict| Stuck { cell: conflict.cell })
    }

    /// Lists the cells up to `radius` steps away, and returns how many lie within each distance.
    fn spread(&mut self, grid: &Links, center: u32, radius: usize) -> Vec<usize> {
        self.cells.clear();
        self.cells.push(center);
        self.reached[center as usize] = true;
        let (mut ends, mut next) = (vec![1], 0);
        while ends.len() <= radius && next < self.cells.len() {
            for at in std::mem::replace(&mut next, self.cells.len())..next {
                for link in grid.of(self.cells[at]) {
                    if !std::mem::replace(&mut self.reached[link.cell as usize], true) {
                        self.cells.push(link.cell);
                    }
                }
            }
            ends.push(self.cells.len());
        }
        self.cells.iter().for_each(|&cell| self.reached[cell as usize] = false);
        ends
    }
}

/// The radius of a block, in steps from its centre.
fn radius(heat: u8) -> usize {
    (0..heat).fold(FIRST_RADIUS, |radius, _| radius * GROWTH) as usize
}
