use gridwise_grid::Cell;

use crate::moves::{AnyMoves, Walk};
use crate::{Error, PathMap, Place, Step, Unit};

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
        match cells {
            [] => Ok(Check::Clear { cost: 0.0 }),
            [first, ..] if !moves.fits(*first) => Ok(Check::Blocked { at: 0 }),
            [first, rest @ ..] => moves.check(unit.start(*first), rest.iter().copied()),
        }
    }

    /// The steps that a unit can take from a place, through portals too, each with what it pays.
    /// There are none where it cannot stand.
    ///
    /// ```
    /// use gridwise_grid::{Size, Square};
    /// use gridwise_path::{PathMap, Unit};
    ///
    /// let map = PathMap::new(Square::four(Size::new(3, 1)?));
    /// let cart = Unit::new().turn_cost(2.0).facing(Square::EAST);
    /// let costs: Vec<_> = map.steps((1, 0), &cart)?.iter().map(|step| step.cost).collect();
    /// assert_eq!(costs, [1.0, 3.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&self, from: impl Into<Place>, unit: &Unit) -> Result<Vec<Step>, Error> {
        let (from, mut steps) = (self.cell(from)?, Vec::new());
        let exempt = self.exempt_on_path(&[from], unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        if moves.fits(from) {
            moves.for_each_step(unit.start(from), |step| steps.push(step))?;
        }
        Ok(steps)
    }

    /// Validates a held path, and lists the walls that its unit may ignore.
    pub(crate) fn exempt_on_path(&self, cells: &[Cell], unit: &Unit) -> Result<Vec<Cell>, Error> {
        cells.iter().try_for_each(|&cell| self.cell(cell).map(drop))?;
        let mut exempt = Vec::new();
        self.list_exempt(cells.first().into_iter().chain(cells.last()).copied(), unit, &mut exempt);
        Ok(exempt)
    }
}
