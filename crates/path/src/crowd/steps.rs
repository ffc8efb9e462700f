//! The steps and footprints of a crowd's units, read from the tables that the map keeps up to date.

use std::sync::Arc;

use gridwise_grid::Cell;

use crate::PathMap;
use crate::map::Shape;
use crate::moves::{AnyMoves, BakedMoves, Body, Move, Moves, Table, each_dir};
use crate::search::{NO_HEADING, node};

/// The size of the largest unit.
pub(super) const LARGEST: u32 = 8;

/// A step, by where it leads. A wait, a portal and a graph's edge have no heading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub(super) to: Cell,
    pub(super) heading: u8,
}

impl Hop {
    pub(super) fn wait(cell: Cell) -> Self {
        Self { to: cell, heading: NO_HEADING }
    }
}

pub(super) struct Steps<'a> {
    pub(super) map: &'a PathMap,
    /// For each size from 1. A graph has none.
    tables: [Option<Arc<Table>>; LARGEST as usize],
    pub(super) has_diagonals: bool,
}

impl<'a> Steps<'a> {
    /// For units of one cell, and of each size that `is_used`.
    pub(super) fn new(map: &'a PathMap, is_used: impl Fn(u32) -> bool) -> Self {
        let table = |index: usize| {
            let size = index as u32 + 1;
            if size == 1 || is_used(size) { map.table(Body { size, ..Body::PLAIN }) } else { None }
        };
        Self { map, tables: std::array::from_fn(table), has_diagonals: map.shape.dirs() == 8 }
    }

    #[inline(always)]
    fn table(&self, size: u32) -> Option<&Table> {
        self.tables[size as usize - 1].as_deref()
    }

    #[inline]
    pub(super) fn fits(&self, size: u32, place: Cell) -> bool {
        match self.table(size) {
            Some(table) => table.fits(self.map, place),
            None => self.map.terrain.is_open(place),
        }
    }

    /// Each step from a place where a unit fits or, `backward`, into it, with its cost.
    #[inline(always)]
    pub(super) fn for_each_priced(
        &self,
        size: u32,
        place: Cell,
        backward: bool,
        mut each: impl FnMut(Hop, f64),
    ) {
        let give = |Move { to, heading, cost }| {
            if to != node(place) {
                each(Hop { to: Cell::new(to as usize), heading }, cost);
            }
        };
        let result = match self.table(size) {
            Some(table) => BakedMoves::new(self.map, table, self.map.diagonal_cost(), backward)
                .for_each(node(place), give),
            None => AnyMoves::plain(self.map).backward(backward).for_each(node(place), give),
        };
        result.expect("only closures fail");
    }

    /// Each step from a place where a unit fits.
    #[inline(always)]
    pub(super) fn for_each(&self, size: u32, place: Cell, mut each: impl FnMut(Hop)) {
        match self.table(size).filter(|table| !table.exits(place).has_portal()) {
            Some(table) => {
                for heading in each_dir(table.exits(place).legal()) {
                    let to = table.neighbor(place, heading);
                    if to != place {
                        each(Hop { to, heading });
                    }
                }
            }
            None => self.for_each_unbaked(size, place, &mut each),
        }
    }

    /// The number of steps from a cell.
    #[inline(always)]
    pub(super) fn count(&self, cell: Cell) -> u32 {
        match self.table(1).map(|table| table.exits(cell)).filter(|exits| !exits.has_portal()) {
            Some(exits) => exits.legal().count_ones(),
            None => {
                let mut count = 0;
                self.for_each_unbaked(1, cell, &mut |_| count += 1);
                count
            }
        }
    }

    /// Each place from which a step leads to this one.
    #[inline(always)]
    pub(super) fn for_each_back(&self, size: u32, place: Cell, mut each: impl FnMut(Cell)) {
        // Only portals and a graph's edges lead one way.
        if self.table(size).is_some_and(|table| !table.exits(place).has_portal()) {
            self.for_each(size, place, |hop| each(hop.to));
        } else {
            self.for_each_priced(size, place, true, |hop, _| each(hop.to));
        }
    }

    #[inline(never)]
    fn for_each_unbaked(&self, size: u32, place: Cell, each: &mut dyn FnMut(Hop)) {
        self.for_each_priced(size, place, false, |hop, _| each(hop));
    }

    /// Whether a unit can go from one place to the other in a single step.
    pub(super) fn joins(&self, size: u32, from: Cell, to: Cell) -> bool {
        let mut found = false;
        self.for_each(size, from, |hop| found |= hop.to == to);
        found
    }

    /// Each step out of a place on which a wall was built.
    pub(super) fn for_each_escape(&self, size: u32, place: Cell, mut each: impl FnMut(Hop)) {
        let PathMap { shape, terrain, .. } = self.map;
        if !shape.is_lattice() {
            return self.for_each(size, place, each);
        }
        for heading in (0..shape.sides()).filter(|&side| !terrain.is_closed(place, side)) {
            if let Some(to) = shape.step(place, heading).filter(|&to| self.fits(size, to)) {
                each(Hop { to, heading });
            }
        }
    }

    /// The neighbour of a lattice's cell, wall or not, or the cell itself if it has none that way.
    #[inline(always)]
    pub(super) fn neighbor(&self, cell: Cell, heading: u8) -> Cell {
        self.table(1).map_or(cell, |table| table.neighbor(cell, heading))
    }

    /// If a step is diagonal and another takes the other diagonal of some four cells, the cell from
    /// which that one comes. `step_from` gives the step of any other unit that covers a cell.
    pub(super) fn crossing(
        &self,
        size: u32,
        from: Cell,
        to: Cell,
        step_from: impl Fn(Cell) -> Option<(Cell, Cell)>,
    ) -> Option<Cell> {
        let goes_between = |&(a, b): &(Cell, Cell)| {
            step_from(a).is_some_and(|(from, to)| {
                let mut ways = self.diagonals(from, to);
                ways.any(|way| self.neighbor(a, way) == b || self.neighbor(b, way) == a)
            })
        };
        let mut found = None;
        for heading in self.diagonals(from, to) {
            for_each_under(&self.map.shape, size, from, |cell| {
                let [a, b] = [heading % 4, (heading + 1) % 4].map(|side| self.neighbor(cell, side));
                found = found.or_else(|| [(a, b), (b, a)].into_iter().find(goes_between));
            });
        }
        found.map(|(cell, _)| cell)
    }

    /// The diagonal headings that lead from one cell to another. A tiny wrapped map may have several.
    #[inline]
    fn diagonals(&self, from: Cell, to: Cell) -> impl Iterator<Item = u8> {
        (4..8).filter(move |&heading| from != to && self.neighbor(from, heading) == to)
    }
}

/// Whether `test` holds for every cell under a unit.
#[inline(always)]
pub(super) fn all_under(
    shape: &Shape,
    size: u32,
    place: Cell,
    mut test: impl FnMut(Cell) -> bool,
) -> bool {
    if size == 1 { test(place) } else { shape.covers(place, size, test) }
}

#[inline(always)]
pub(super) fn for_each_under(shape: &Shape, size: u32, place: Cell, mut each: impl FnMut(Cell)) {
    all_under(shape, size, place, |cell| {
        each(cell);
        true
    });
}
