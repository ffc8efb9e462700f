//! Local repair: what lets large maps finish.
//!
//! A choice that leads to a contradiction is undone and banned. If the ban does too, the mistake
//! was made earlier, and almost surely nearby, so a block around the contradiction is opened again.
//! Each repair leaves *heat* where it happened, and the block grows with the heat, until it reaches
//! whatever is to blame.
//!
//! Some mistakes are not nearby. Left to itself, the decided part grows arms, and two arms may meet
//! around a hole that nothing can fill: think of contour lines that do not add up. So once a repair
//! has failed twice in one place, the rest is decided in rings around it. One round front encloses
//! only small holes, and those lie next to open ground.

use gridwise_grid::Cell;

use super::Event;
use super::choose::RING_BITS;
use super::state::State;
use crate::wave::Links;

const FIRST_RADIUS: f64 = 5.0;
const GROWTH: f64 = 1.2;
/// The heat at which the search takes to rings, and their width in steps.
const STUBBORN: u8 = 2;
const RING_WIDTH: usize = 3;
/// From this heat on, a block that has stopped growing counts as the whole map.
const HOPELESS: u8 = 40;

#[derive(Default)]
pub(super) struct Repair {
    /// By cell; allocated at the first repair.
    heat: Vec<u8>,
    reached: Vec<bool>,
    has_rings: bool,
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
        if heat >= STUBBORN && !std::mem::replace(&mut self.has_rings, true) {
            state.order_by_rings(self.rings(&state.layout.grid, center));
        }
        let radius = radius(heat);
        let ends = state.layout.grid.spread(
            center,
            radius.saturating_add(1),
            &mut self.cells,
            &mut self.reached,
        );
        let within = |distance: usize| ends[distance.min(ends.len() - 1)];
        let (block, rim) = self.cells.split_at(within(radius));
        if block.len() == cell_count || (rim.is_empty() && heat >= HOPELESS) {
            return Err(Stuck { cell: center });
        }
        // Heating the whole block would make every later repair in it as large.
        for &cell in &block[..within(radius / 2)] {
            self.heat[cell as usize] = self.heat[cell as usize].saturating_add(1);
        }
        state.stats.repairs += 1;
        state.emit(Event::Repaired { cell: Cell::new(center as usize), radius });
        state.reopen(block, rim).map_err(|conflict| Stuck { cell: conflict.cell })
    }

    /// The ring that each cell lies in. Cells that cannot be reached come last.
    fn rings(&mut self, grid: &Links, center: u32) -> Vec<u16> {
        const LAST: usize = (1 << RING_BITS) - 1;
        let ends = grid.spread(center, usize::MAX, &mut self.cells, &mut self.reached);
        let width = RING_WIDTH.max(ends.len().div_ceil(LAST));
        let (mut rings, mut start) = (vec![LAST as u16; grid.cell_count()], 0);
        for (distance, &end) in ends.iter().enumerate() {
            let cells = &self.cells[std::mem::replace(&mut start, end)..end];
            cells.iter().for_each(|&cell| rings[cell as usize] = (distance / width) as u16);
        }
        rings
    }
}

/// The radius of a block, in steps from its centre.
fn radius(heat: u8) -> usize {
    (0..heat).fold(FIRST_RADIUS, |radius, _| radius * GROWTH) as usize
}
