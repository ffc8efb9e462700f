//! The starts and goals of a query.

use gridwise_grid::Cell;

use crate::map::Regions;
use crate::moves::{AnyMoves, Walk};
use crate::place::Places;
use crate::query::Goal;
use crate::{Error, PathMap, Query};

/// Every list is sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ends {
    /// The starts where the unit can stand.
    pub(crate) starts: Vec<Cell>,
    /// The goals that may be reachable, or what stands in for them.
    pub(crate) goals: Vec<Cell>,
    /// The goals as they were asked for.
    pub(crate) aims: Vec<Cell>,
    pub(crate) exempt: Vec<Cell>,
    /// The regions that a start leads into.
    pub(super) regions: Vec<u32>,
}

impl PathMap {
    /// Replaces `cells` with those of `places`, which must be at least one, and sorts them.
    pub(crate) fn resolve(
        &self,
        places: &Places,
        name: &'static str,
        cells: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        cells.clear();
        for &place in places.as_slice() {
            cells.push(self.cell(place)?);
        }
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() { Err(Error::NoEnds(name)) } else { Ok(()) }
    }
}

impl Ends {
    /// Reads the ends of a query, and drops those where its unit cannot stand.
    pub(super) fn resolve(&mut self, map: &PathMap, query: &Query) -> Result<(), Error> {
        map.resolve(&query.starts, "starts", &mut self.starts)?;
        match &query.goal {
            Goal::Places(goals) => map.resolve(goals, "goals", &mut self.aims)?,
            Goal::Test(_) => self.aims.clear(),
        }
        let ends = self.starts.iter().chain(&self.aims).copied();
        map.list_exempt(ends, &query.unit, &mut self.exempt);
        let moves = AnyMoves::new(map, &query.unit, &self.exempt)?;
        self.starts.retain(|&start| moves.fits(start));
        self.goals.clear();
        self.goals.extend(self.aims.iter().filter(|&&goal| moves.fits(goal)));
        Ok(())
    }

    /// Whether the map's regions can tell anything about these ends. Walls under a large unit, or
    /// under a portal, may join regions in ways not looked for here.
    pub(super) fn obey_regions(&self, map: &PathMap, query: &Query) -> bool {
        let is_simple =
            query.unit.traits.size == 1 && map.portals.is_empty() && map.shape.is_lattice();
        !query.flood && !self.aims.is_empty() && (self.exempt.is_empty() || is_simple)
    }

    /// Whether every goal lies in another region than the starts.
    pub(super) fn are_apart(&mut self, map: &PathMap, regions: &Regions) -> bool {
        // An end on a wall is in no region, so its neighbours stand in for it.
        let touched = |end: Cell| {
            let dirs = if map.terrain.is_open(end) { 0 } else { map.shape.dirs() };
            (0..dirs).filter_map(move |dir| map.shape.step(end, dir)).chain([end])
        };
        self.regions.clear();
        for &start in &self.starts {
            self.regions.extend(touched(start).filter_map(|cell| regions.of(cell)));
        }
        self.regions.sort_unstable();
        !self.goals.iter().flat_map(|&goal| touched(goal)).any(|cell| match regions.of(cell) {
            Some(region) => self.regions.binary_search(&region).is_ok(),
            None => self.starts.binary_search(&cell).is_ok(),
        })
    }
}
