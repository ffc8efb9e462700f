//! The moves of a unit whose steps a [`Table`] tells in full.

use gridwise_grid::Cell;

use super::palette::Palette;
use super::table::{Exits, Table, each_dir};
use super::{Move, Moves, States, Walk};
use crate::map::{Costs, Tiling};
use crate::search::{NO_HEADING, node};
use crate::{Error, PathMap};

#[derive(Clone, Copy)]
pub(crate) struct BakedMoves<'a> {
    map: &'a PathMap,
    table: &'a Table,
    costs: Costs<'a>,
    palette: Option<&'a Palette>,
    /// Of the steps in the directions from 4 on.
    last_length: f64,
    backward: bool,
}

/// Where to find what a step pays for a unit of length.
#[derive(Clone, Copy)]
pub(crate) enum Ground<'a> {
    /// It is the cost of the place that the step leaves.
    Behind(Costs<'a>),
    /// It is the cost of the place entered, among these.
    Floats(&'a [f64]),
    /// The same, in an eighth of the memory.
    Kinds(&'a Palette),
}

impl<'a> BakedMoves<'a> {
    pub(crate) fn new(map: &'a PathMap, table: &'a Table, diagonal: f64, backward: bool) -> Self {
        let last_length = if map.shape.dirs() == 8 { diagonal } else { 1.0 };
        let (costs, palette) = (table.costs(map), table.palette(map));
        Self { map, table, costs, palette, last_length, backward }
    }

    /// The steps that arrive at a node, in place of those that leave it.
    pub(crate) fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    pub(crate) fn table(&self) -> &'a Table {
        self.table
    }

    #[inline(always)]
    pub(crate) fn cost_of(&self, place: u32) -> f64 {
        match self.palette {
            Some(palette) => palette.at(place as usize),
            None => self.costs.at(place as usize),
        }
    }

    #[inline(always)]
    pub(crate) fn ground(&self) -> Ground<'a> {
        match self.costs.each().filter(|_| !self.backward) {
            None => Ground::Behind(self.costs),
            Some(costs) => self.palette.map_or(Ground::Floats(costs), Ground::Kinds),
        }
    }

    pub(super) fn usual_strides(&self) -> &'a [u32; 8] {
        self.table.strides(self.table.usual_exits(self.map))
    }

    /// On squares: the width of the map, and the exits of a cell that touches no border.
    pub(crate) fn interior(&self) -> Option<(u32, Exits)> {
        let [width, height, _] = self.map.ground.extent;
        let has_one = self.map.ground.tiling == Tiling::Squares && width.min(height) > 2;
        has_one.then(|| (width as u32, self.table.usual_exits(self.map)))
    }

    pub(crate) fn dirs(&self) -> u8 {
        self.map.shape.dirs()
    }

    pub(crate) fn last_length(&self) -> f64 {
        self.last_length
    }

    /// The cheapest single step between two cells.
    #[inline(always)]
    pub(crate) fn between(&self, from: Cell, to: Cell) -> Option<Move> {
        let (exits, stride) = (self.table.exits(from), node(to).wrapping_sub(node(from)));
        let strides = self.table.strides(exits).iter().enumerate();
        let dirs = strides.fold(0, |dirs, (dir, &own)| dirs | u8::from(own == stride) << dir)
            & exits.legal();
        if dirs == 0 && !exits.has_portal() {
            return None;
        }
        let mut best: Option<Move> = None;
        let mut keep = |step: Move| {
            if step.to == node(to) && best.is_none_or(|best| step.cost < best.cost) {
                best = Some(step);
            }
        };
        for heading in each_dir(dirs) {
            keep(Move {
                to: node(to),
                heading,
                cost: self.cost(node(from), heading.into(), node(to)),
            });
        }
        if exits.has_portal() && self.fits(from) {
            self.for_each_portal(from, keep);
        }
        best
    }

    /// Backward, a step costs what the cell that it comes from does.
    #[inline(always)]
    fn cost(&self, from: u32, dir: usize, to: u32) -> f64 {
        [1.0, self.last_length][dir / 4 % 2] * self.cost_of(if self.backward { from } else { to })
    }

    fn for_each_portal(&self, cell: Cell, mut each: impl FnMut(Move)) {
        for portal in self.map.portals.at(cell, self.backward) {
            let other = if self.backward { portal.from } else { portal.to };
            if self.fits(other) {
                each(Move { to: node(other), heading: NO_HEADING, cost: portal.cost });
            }
        }
    }
}

impl Moves for BakedMoves<'_> {
    fn node_count(&self) -> usize {
        self.map.shape.cell_count()
    }

    fn usual_step(&self) -> f64 {
        self.map.terrain.least_cost() * self.last_length.min(1.0)
    }

    #[inline(always)]
    fn for_each(&self, from: u32, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let cell = Cell::new(from as usize);
        let exits = self.table.exits(cell);
        for heading in each_dir(exits.legal()) {
            let to = from.wrapping_add(self.table.strides(exits)[usize::from(heading) % 8]);
            each(Move { to, heading, cost: self.cost(from, heading.into(), to) });
        }
        if exits.has_portal() {
            self.for_each_portal(cell, each);
        }
        Ok(())
    }
}

impl Walk for BakedMoves<'_> {
    #[inline(always)]
    fn states(&self) -> States {
        States::CELLS
    }

    #[inline]
    fn fits(&self, place: Cell) -> bool {
        self.table.fits(self.map, place)
    }

    fn batch_moves(&self) -> Option<BakedMoves<'_>> {
        self.map.portals.is_empty().then_some(*self)
    }

    #[inline(always)]
    fn step(&self, cell: Cell, heading: u8) -> Result<Option<Move>, Error> {
        Ok(self.table.step(cell, heading).map(|to| Move {
            to: node(to),
            heading,
            cost: self.cost(node(cell), heading.into(), node(to)),
        }))
    }

    fn for_each_into(&self, to: u32, mut each: impl FnMut(u32, Move)) -> Result<(), Error> {
        self.backward(!self.backward).for_each(to, |step| {
            let is_leap = step.heading == NO_HEADING;
            let heading = if is_leap { NO_HEADING } else { self.map.shape.opposite(step.heading) };
            each(step.to, Move { to, heading, cost: step.cost });
        })
    }
}
