//! Shortcuts at any angle, along straight [`Line`]s.

use gridwise_grid::{Cell, Wrap};

use crate::moves::{AnyMoves, State, Walk};
use crate::sight::Line;
use crate::{Check, Error, PathMap, ROUNDING, Unit};

impl PathMap {
    /// Drops the cells of a path that a unit free to move at any angle can cut straight past.
    ///
    /// A shortcut touches no wall, not even at a corner, and no ground dearer than the cheapest on
    /// the stretch that it replaces. Both ends of a portal, or of a step over a wrapped edge, stay.
    pub fn smooth(&self, cells: &[Cell], unit: &Unit) -> Result<Vec<Cell>, Error> {
        let exempt = self.exempt_on_path(cells, unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        let kept = self.corners(&moves, cells)?;
        Ok(kept.into_iter().map(|at| cells[at]).collect())
    }

    /// The cost of a path along the legs that [`smooth`](Self::smooth) makes of it, or `None` if
    /// the path is empty or blocked.
    ///
    /// A leg costs its true length, whatever the price of a diagonal, times the mean cost of the
    /// cells that it enters. Each bend costs a turn. A portal, or a step over a wrapped edge, costs
    /// what it always does.
    pub fn smooth_cost(&self, cells: &[Cell], unit: &Unit) -> Result<Option<f64>, Error> {
        if cells.is_empty() || matches!(self.check(cells, unit)?, Check::Blocked { .. }) {
            return Ok(None);
        }
        let exempt = self.exempt_on_path(cells, unit)?;
        let moves = AnyMoves::new(self, unit, &exempt)?;
        let ahead =
            unit.traits.facing.map(|dir| Line::ahead(&self.shape, cells[0], dir.index() as u8));
        let (mut total, mut last) = (0.0, ahead.transpose()?);
        for leg in self.corners(&moves, cells)?.windows(2) {
            let (from, to) = (cells[leg[0]], cells[leg[1]]);
            let Some(first_rate) = self.rate(&moves, from, cells[leg[0] + 1])? else {
                if let Check::Clear { cost } = moves.check(State::new(from), [to].into_iter())? {
                    total += cost;
                }
                last = None;
                continue;
            };
            let line = Line::new(&self.shape, from, to, Wrap::NONE)?;
            let is_one_step = leg[1] == leg[0] + 1;
            let rate = if is_one_step { first_rate } else { mean_rate(&moves, &line, from)? };
            total += line.length * rate;
            if last.is_some_and(|last| !last.is_along(&line)) {
                total += unit.traits.turn_cost;
            }
            last = Some(line);
        }
        Ok(Some(total))
    }

    /// The positions in a path of the cells that smoothing keeps.
    fn corners(&self, moves: &AnyMoves, cells: &[Cell]) -> Result<Vec<usize>, Error> {
        let rates: Vec<_> = cells
            .windows(2)
            .map(|pair| self.rate(moves, pair[0], pair[1]))
            .collect::<Result<_, _>>()?;
        let mut kept = if cells.is_empty() { Vec::new() } else { vec![0] };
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
            kept.push(from);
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
        let by_portal = |cost| self.portals.at(from, false).any(|it| it.to == to && it.cost < cost);
        Ok(moves
            .step(from, dir)?
            .filter(|step| !by_portal(step.cost))
            .map(|step| step.cost / length))
    }
}

/// The mean cost of the steps through the sides that a clear line crosses.
fn mean_rate(moves: &AnyMoves, line: &Line, from: Cell) -> Result<f64, Error> {
    let (mut mean, mut count) = (0.0, 0.0);
    line.passes(from, |cell, side| {
        let Some(step) = moves.step(cell, side)? else { return Ok(None) };
        count += 1.0;
        mean += (step.cost - mean) / count;
        Ok(Some(Cell::new(step.to as usize)))
    })?;
    Ok(mean)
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
