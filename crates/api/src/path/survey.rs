//! What an editor needs to know before it asks for a route: where to put the ends, and which
//! methods to offer.

use std::collections::{BTreeMap, VecDeque};

use gridwise_grid::{Cell, Meter, Topology};
use gridwise_path::{Check, Method, Query, Search, Unit};
use serde::{Deserialize, Serialize};

use super::{Ground, Place, UnitOptions};
use crate::{Context, Result};

/// Asks for ends that a route joins, and for the methods that cannot search for it. An end that is
/// given moves to the nearest cell where the unit can stand.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Survey {
    /// The start. By default it is the first cell of the goal's region, or else of the largest.
    pub from: Option<Place>,
    /// The goal. By default it is the most steps away from the start.
    pub to: Option<Place>,
    /// Who is moving.
    #[serde(flatten)]
    pub unit: UnitOptions,
}

/// The answer to a [`Survey`].
#[derive(Clone, Debug, Serialize)]
pub struct Surveyed {
    from: Cell,
    to: Cell,
    /// For each method that would be refused, what it cannot honour.
    unsuited: BTreeMap<String, &'static str>,
}

impl Survey {
    /// Looks over `ground`.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Surveyed> {
        let unit = self.unit.read(ground, context)?;
        let flood = || Flood::new(ground, &unit, context);
        let end = |place: &Place| flood().nearest_footing(ground.cell(place)?);
        let to = self.to.as_ref().map(end).transpose()?;
        let from = match (&self.from, to) {
            (Some(from), _) => end(from)?,
            (None, Some(to)) => flood().spread(to)?.first,
            (None, None) => flood().largest_region()?,
        };
        let to = match to {
            Some(to) => to,
            None => flood().spread(from)?.farthest,
        };

        let mut unsuited = BTreeMap::new();
        for method in [Method::JumpPoint, Method::BreadthFirst] {
            let mut search = Search::new(Query::new(from, to).unit(&unit).method(method));
            if let Err(gridwise_path::Error::Unsuited { what, .. }) =
                search.advance(&ground.paths, 1)
            {
                unsuited.insert(method.to_string(), what);
            }
        }
        Ok(Surveyed { from, to, unsuited })
    }
}

/// A breadth-first search, which enters no cell twice.
struct Flood<'a> {
    ground: &'a Ground,
    unit: &'a Unit<'static>,
    seen: Vec<bool>,
    meter: Meter,
}

struct Region {
    size: usize,
    first: Cell,
    farthest: Cell,
}

impl<'a> Flood<'a> {
    fn new(ground: &'a Ground, unit: &'a Unit<'static>, context: &Context) -> Self {
        Self { ground, unit, seen: vec![false; ground.cell_count()], meter: context.budget.meter() }
    }

    fn fits(&self, cell: Cell) -> Result<bool> {
        Ok(matches!(self.ground.paths.check(&[cell], self.unit)?, Check::Clear { .. }))
    }

    /// The cell nearest to `start`, through walls too, where the unit can stand. Else `start`.
    fn nearest_footing(&mut self, start: Cell) -> Result<Cell> {
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            self.meter.spend(1)?;
            if self.fits(cell)? {
                return Ok(cell);
            }
            for (_, next) in self.ground.paths.topology().neighbors(cell) {
                if !std::mem::replace(&mut self.seen[next.index()], true) {
                    queue.push_back(next);
                }
            }
        }
        Ok(start)
    }

    /// The first cell of the largest region, or of the map if all is wall.
    fn largest_region(&mut self) -> Result<Cell> {
        let (mut most, mut first) = (0, Cell::new(0));
        for cell in self.ground.paths.topology().cells() {
            if !self.seen[cell.index()] && self.fits(cell)? {
                let size = self.spread(cell)?.size;
                if size > most {
                    (most, first) = (size, cell);
                }
            }
        }
        Ok(first)
    }

    /// The cells that the unit's own steps lead to.
    fn spread(&mut self, start: Cell) -> Result<Region> {
        let mut region = Region { size: 0, first: start, farthest: start };
        let mut ring = vec![start];
        self.seen[start.index()] = true;
        while let Some(&last) = ring.iter().max() {
            region.farthest = last;
            for cell in std::mem::take(&mut ring) {
                self.meter.spend(1)?;
                (region.size, region.first) = (region.size + 1, region.first.min(cell));
                for step in self.ground.paths.steps(cell, self.unit)? {
                    if !std::mem::replace(&mut self.seen[step.to.index()], true) {
                        ring.push(step.to);
                    }
                }
            }
        }
        Ok(region)
    }
}
