use gridwise_grid::Cell;

use super::steps::for_each_under;
use crate::map::Shape;

/// For each cell, a unit or none.
#[derive(Clone, Debug, Default)]
pub(super) struct Owners(Vec<u32>);

impl Owners {
    pub(super) fn new(cell_count: usize) -> Self {
        Self(vec![0; cell_count])
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Option<usize> {
        (self.0[cell.index()] as usize).checked_sub(1)
    }

    /// The first of the cells under a unit that has an owner, after that owner.
    pub(super) fn first_under(
        &self,
        shape: &Shape,
        size: u32,
        place: Cell,
    ) -> Option<(usize, Cell)> {
        let mut found = None;
        for_each_under(shape, size, place, |cell| {
            found = found.or(self.get(cell).map(|owner| (owner, cell)));
        });
        found
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, unit: usize) {
        self.0[cell.index()] = unit as u32 + 1;
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, cell: Cell) {
        self.0[cell.index()] = 0;
    }

    /// Clears a cell, unless another unit has taken it.
    #[inline(always)]
    pub(super) fn release(&mut self, cell: Cell, unit: usize) {
        if self.get(cell) == Some(unit) {
            self.clear(cell);
        }
    }
}
