use gridwise_grid::Cell;

use crate::moves::{AnyMoves, Walk};
use crate::{Error, PathMap, Unit};

/// Whether a path that was found earlier can still be walked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    /// Every step is allowed.
    Clear {
        /// What the path costs now.
        cost: f64,
    },
    /// The path is cut.
    Blocked {
        /// The position in the path of the first cell that cannot be entered.
        at: usize,
    },
}

impl PathMap {
    /// Walks `cells` on the map as it is now. A cheaper path may have opened meanwhile.
    pub fn check(&self, cells: &[Cell], unit: &Unit) -> Result<Check, Error> {
        let exempt = self.exempt_on_path(cells, unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        match cells.first() {
            Some(&first) if !moves.fits(first) => Ok(Check::Blocked { at: 0 }),
            _ => moves.check(cells.iter().copied()),
        }
    }

    /// Validates a held path, and lists the walls that its unit may ignore.
    pub(crate) fn exempt_on_path(&self, cells: &[Cell], unit: &Unit) -> Result<Vec<Cell>, Error> {
        cells.iter().try_for_each(|&cell| self.cell(cell).map(drop))?;
        let mut exempt = Vec::new();
        self.list_exempt(cells.first().into_iter().chain(cells.last()), unit, &mut exempt);
        Ok(exempt)
    }
}
