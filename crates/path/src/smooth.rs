//! Shortcuts at any angle, along straight [`Line`]s.

use gridwise_grid::{Cell, Wrap};

use crate::moves::{AnyMoves, Walk};
use crate::sight::Line;
use crate::{Error, PathMap, ROUNDING, Unit};

impl PathMap {
    /// Drops the cells of a path that a unit free to move at any angle can cut straight past.
    ///
    /// A shortcut touches no wall, not even at a corner, and no ground dearer than the cheapest on
    /// the stretch that it replaces. Both ends of a portal, or of a step over a wrapped edge, stay.
    pub fn smooth(&self, cells: &[Cell], unit: &Unit) -> Result<Vec<Cell>, Error> {
        let exempt = self.exempt_on_path(cells, unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        let rates: Vec<_> = cells
            .windows(2)
            .map(|pair| self.rate(&moves, pair[0], pair[1]))
            .collect::<Result<_, _>>()?;
        let mut kept: Vec<_> = cells.first().into_iter().copied().collect();
        let mut from = 0;
        while from < rates.len() {
            let cuts_to = |to: usize| {
                let line = Line::new(&self.shape, cells[from], cells[to], Wrap::NONE)?;
                let cheapest = rates[from..to]
                    .iter()
                    .try_fold(f64::INFINITY, |least, &rate| Some(least.min(rate?)));
                let Some(cheapest) = cheapest else { return Ok(false) };
                line.passes(cells[from], |cell, side| {
                    let step =
                        moves.step(cell, side)?.filter(|step| step.cost <= cheapest * ROUNDING);
                    Ok(step.map(|step| Cell::new(step.to as usize)))
                })
            };
            from = if from == 0 && cuts_to(rates.len())? {
                rates.len()
            } else {
                farthest(from, rates.len(), cuts_to)?
            };
            kept.push(cells[from]);
        }
        Ok(kept)
    }

    /// The cost of a unit of length on the step between two cells, unless it is a leap.
    fn rate(&self, moves: &AnyMoves, from: Cell, to: Cell) -> Result<Option<f64>, Error> {
        let joins = |&dir: &u8| {
            self.shape.step(from, dir) == Some(to) && !self.shape.crosses_edge(from, dir)
        };
        let Some(dir) = (0..self.shape.dirs()).find(joins) else { return Ok(None) };
        let length = if dir < self.shape.sides() { 1.0 } else { self.diagonal_cost() };
        Ok(moves.step(from, dir)?.map(|step| step.cost / length))
    }
}

/// A far position after `from`, up to `last`, that `reaches`. The next position always does.
/// The distance doubles until a probe fails and is then halved, so success never moves back.
fn farthest(
    from: usize,
    last: usize,
    mut reaches: impl FnMut(usize) -> Result<bool, Error>,
) -> Result<usize, Error> {
    let (mut good, mut bad) = (from + 1, None);
    while good < last && bad != Some(good + 1) {
        let probe = bad.map_or((2 * good - from).min(last), |bad| good.midpoint(bad));
        if reaches(probe)? {
            good = probe;
        } else {
            bad = Some(probe);
        }
    }
    Ok(good)
}
