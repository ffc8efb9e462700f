//! Checking a plan. It shares nothing with the planners but the map's own rules.

use std::collections::HashMap;
use std::fmt;

use gridwise_grid::Cell;

use crate::map::Shape;
use crate::{Check, Error, PathMap, Place, Unit};

/// The first thing that is wrong with a plan. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// What happens.
    pub kind: FaultKind,
    /// When: the position in the paths, so 0 is the start.
    pub tick: usize,
    /// To whom, as the position of its path.
    pub unit: usize,
    /// With whom, if it is a collision.
    pub other: Option<usize>,
    /// The cell that they share, or else the one that `unit` enters.
    pub place: Place,
}

/// The ways in which a plan can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A unit stands where it does not fit, or takes a step that the map does not have.
    IllegalStep,
    /// Two units are on one cell.
    SharedCell,
    /// Each of two units enters a cell that the other leaves.
    Swap,
    /// Two units take the two diagonals of four cells.
    Crossing,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["illegal-step", "shared-cell", "swap", "crossing"][*self as usize])
    }
}

impl Fault {
    /// The unit, or the two that collide, by rising number.
    pub fn units(&self) -> Vec<usize> {
        let mut units = Vec::from_iter(self.other.into_iter().chain([self.unit]));
        units.sort_unstable();
        units
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { kind, tick, unit, other, place } = *self;
        let Some(other) = other else {
            let verb = if tick == 0 { "stand on" } else { "step to" };
            return write!(f, "at tick {tick}, unit {unit} cannot {verb} {place}");
        };
        let verb = match kind {
            FaultKind::Swap => "swap cells at",
            FaultKind::Crossing => "cross on diagonals at",
            FaultKind::SharedCell | FaultKind::IllegalStep => "are both on",
        };
        write!(
            f,
            "at tick {tick}, units {} and {} {verb} {place}",
            unit.min(other),
            unit.max(other)
        )
    }
}

impl PathMap {
    /// Finds the first fault of any plan. Each path has a cell for each tick, and its unit then stays
    /// at its end. `sizes` has each unit's size, or is empty if all are one cell large.
    ///
    /// ```
    /// use gridwise_grid::{Cell, Size, Square};
    /// use gridwise_path::PathMap;
    ///
    /// let map = PathMap::new(Square::four(Size::new(3, 1)?));
    /// let paths = [[0, 1, 2].map(Cell::new), [2, 2, 1].map(Cell::new)];
    /// let fault = map.check_plan(&paths, &[])?.unwrap();
    /// assert_eq!(fault.to_string(), "at tick 2, units 0 and 1 swap cells at 2,0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_plan(
        &self,
        paths: &[impl AsRef<[Cell]>],
        sizes: &[u32],
    ) -> Result<Option<Fault>, Error> {
        if !sizes.is_empty() && sizes.len() != paths.len() {
            return Err(Error::Unsupported { what: "a list of sizes", needs: "one for each path" });
        }
        let paths: Vec<&[Cell]> = paths.iter().map(AsRef::as_ref).collect();
        if let Some(unit) = paths.iter().position(|path| path.is_empty()) {
            return Err(Error::EmptyPath { unit });
        }
        let mut replay = Replay { map: self, paths, sizes, standing: HashMap::new() };
        let mut walking: Vec<_> = (0..replay.paths.len()).collect();
        for tick in 0.. {
            walking.retain(|&unit| tick < replay.paths[unit].len());
            if walking.is_empty() {
                break;
            }
            let has_moved = |&unit: &usize| tick == 0 || replay.step(unit, tick).is_some();
            let movers: Vec<_> = walking.iter().copied().filter(has_moved).collect();
            if let Some(fault) = replay.play(&movers, tick)? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }
}

struct Replay<'a> {
    map: &'a PathMap,
    paths: Vec<&'a [Cell]>,
    sizes: &'a [u32],
    standing: HashMap<Cell, usize>,
}

impl Replay<'_> {
    fn play(&mut self, movers: &[usize], tick: usize) -> Result<Option<Fault>, Error> {
        let shape = &self.map.shape;
        let fault = |kind, unit, other, cell| {
            Ok(Some(Fault { kind, tick, unit, other, place: shape.place(cell) }))
        };
        for &unit in movers {
            let cells = &self.paths[unit][tick.saturating_sub(1)..=tick];
            if let Check::Blocked { .. } =
                self.map.check(cells, &Unit::new().size(self.size(unit)))?
            {
                return fault(FaultKind::IllegalStep, unit, None, self.paths[unit][tick]);
            }
        }
        for &unit in movers {
            if let Some((kind, other)) = self.meets(unit, tick) {
                return fault(kind, unit, Some(other), self.paths[unit][tick]);
            }
        }
        for &unit in movers.iter().filter(|_| tick > 0) {
            for cell in self.under(unit, self.paths[unit][tick - 1]) {
                self.standing.remove(&cell);
            }
        }
        for &unit in movers {
            for cell in self.under(unit, self.paths[unit][tick]) {
                if let Some(other) = self.standing.insert(cell, unit).filter(|&other| other != unit)
                {
                    return fault(FaultKind::SharedCell, unit, Some(other), cell);
                }
            }
        }
        Ok(None)
    }

    /// Whom a unit meets on its way, and how.
    fn meets(&self, unit: usize, tick: usize) -> Option<(FaultKind, usize)> {
        let (shape, (from, to)) = (&self.map.shape, self.step(unit, tick)?);
        let mover_on = |cell| {
            let other = *self.standing.get(&cell).filter(|&&other| other != unit)?;
            Some((other, self.step(other, tick)?))
        };
        let left = self.under(unit, from);
        for (other, (_, end)) in self.under(unit, to).into_iter().filter_map(mover_on) {
            if self.under(other, end).iter().any(|cell| left.contains(cell)) {
                return Some((FaultKind::Swap, other));
            }
        }
        for corner in corners(shape, from, to) {
            for &cell in &left {
                let [a, b] = [corner % 4, (corner + 1) % 4].map(|side| shape.step(cell, side));
                for (a, b) in [(a, b), (b, a)] {
                    if let Some(a) = a
                        && let Some((other, (start, end))) = mover_on(a)
                        && corners(shape, start, end)
                            .any(|way| b.is_some() && shape.step(a, way) == b)
                    {
                        return Some((FaultKind::Crossing, other));
                    }
                }
            }
        }
        None
    }

    /// The step with which a unit arrives at a tick, unless it waits.
    fn step(&self, unit: usize, tick: usize) -> Option<(Cell, Cell)> {
        let (from, to) = (self.paths[unit].get(tick.checked_sub(1)?)?, self.paths[unit].get(tick)?);
        (from != to).then_some((*from, *to))
    }

    fn size(&self, unit: usize) -> u32 {
        self.sizes.get(unit).copied().unwrap_or(1)
    }

    fn under(&self, unit: usize, place: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.map.shape.covers(place, self.size(unit), |cell| {
            cells.push(cell);
            true
        });
        cells
    }
}

/// The directions through a corner that lead from one cell to another.
fn corners(shape: &Shape, from: Cell, to: Cell) -> impl Iterator<Item = u8> {
    (shape.sides()..shape.dirs()).filter(move |&corner| shape.step(from, corner) == Some(to))
}
