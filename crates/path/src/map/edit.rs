//! Edits. Each one mends or drops whatever was derived from the map, so nothing is ever stale.

use gridwise_grid::{Cell, Dir, Topology};

use super::{Diagonal, PathMap, Portal, Terrain};
use crate::error::{MAX_COST, not_negative};
use crate::moves::Tables;
use crate::{Error, Place};

/// What an edit can do to the cost of the best routes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Routes {
    OnlyDearer,
    MaybeCheaper,
}

impl PathMap {
    /// Raises or removes a wall, in constant time. The cell keeps its cost underneath.
    pub fn set_wall(&mut self, place: impl Into<Place>, wall: bool) -> Result<(), Error> {
        let cell = self.cell(place)?;
        self.set_cell(cell, !wall, None);
        Ok(())
    }

    /// Gives a cell a cost and opens it, in constant time. Infinity raises a wall instead.
    pub fn set_cost(&mut self, place: impl Into<Place>, cost: f64) -> Result<(), Error> {
        let (cell, cost) = self.priced_cell(place.into(), cost)?;
        self.set_cell(cell, cost.is_some(), cost);
        Ok(())
    }

    /// Raises or removes many walls at once. After an error, nothing has changed.
    pub fn set_walls(
        &mut self,
        places: impl IntoIterator<Item = impl Into<Place>>,
        wall: bool,
    ) -> Result<(), Error> {
        let cells = self.cells_of(places)?;
        self.set_cells(cells.into_iter().map(|cell| (cell, !wall, None)));
        Ok(())
    }

    /// Gives many cells their costs at once. After an error, nothing has changed.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = (impl Into<Place>, f64)>,
    ) -> Result<(), Error> {
        let edits = costs.into_iter().map(|(place, cost)| self.priced_cell(place.into(), cost));
        let edits = edits.collect::<Result<Vec<_>, _>>()?;
        self.set_cells(edits.into_iter().map(|(cell, cost)| (cell, cost.is_some(), cost)));
        Ok(())
    }

    /// Says whether a cell blocks sight, whatever it does to steps: `false` for a window or a chasm,
    /// `true` for smoke. With `None`, as at first, it blocks sight while it is a wall.
    pub fn set_opaque(
        &mut self,
        place: impl Into<Place>,
        opaque: impl Into<Option<bool>>,
    ) -> Result<(), Error> {
        let cell = self.cell(place)?;
        self.terrain.set_opacity(cell, opaque.into());
        Ok(())
    }

    /// Closes or reopens one side of a cell, like a fence between it and its neighbour.
    ///
    /// No step crosses a closed side, either way. For a diagonal step it counts as a wall on that
    /// hand, and even [`Diagonal::Always`] needs one hand without a closed side.
    pub fn set_side(
        &mut self,
        place: impl Into<Place>,
        side: Dir,
        closed: bool,
    ) -> Result<(), Error> {
        let cell = self.cell(place)?;
        if side.index() >= usize::from(self.shape.sides()) {
            return Err(Error::Unsupported {
                what: "a closed side",
                needs: "a side of a lattice's cell, not a corner or a graph's edge",
            });
        }
        let Some(neighbor) = self.shape.step(cell, side.index() as u8) else { return Ok(()) };
        if self.terrain.is_closed(cell, side.index() as u8) != closed {
            self.terrain.toggle_side(cell, side);
            self.terrain.toggle_side(neighbor, self.topology().opposite(side));
            self.linked(
                [cell, neighbor],
                if closed { Routes::OnlyDearer } else { Routes::MaybeCheaper },
            );
        }
        Ok(())
    }

    /// Adds a one-way step between any two cells, at a cost of its own: a teleporter, a ladder, or
    /// a one-way edge of a graph. It replaces an earlier portal between the two.
    pub fn add_portal(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        cost: f64,
    ) -> Result<(), Error> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        self.portals.insert(Portal { from, to, cost: not_negative("portal cost", cost)? });
        self.linked([from, to], Routes::MaybeCheaper);
        Ok(())
    }

    /// Removes a portal, and says whether there was one.
    pub fn remove_portal(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<bool, Error> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let removed = self.portals.remove(from, to);
        if removed {
            self.linked([from, to], Routes::OnlyDearer);
        }
        Ok(removed)
    }

    /// Chooses the diagonal rule. Only squares and diamonds have diagonals.
    pub fn set_diagonal(&mut self, rule: Diagonal) -> Result<(), Error> {
        if rule != self.diagonal {
            let unsupported =
                Error::Unsupported { what: "a diagonal rule", needs: "a map of squares" };
            self.shape = self.shape.with_corners(rule != Diagonal::Never).ok_or(unsupported)?;
            (self.diagonal, self.index) = (rule, None);
            self.drop_baked();
        }
        Ok(())
    }

    /// Chooses the length of a diagonal step. It starts as the square root of 2.
    pub fn set_diagonal_cost(&mut self, cost: f64) -> Result<(), Error> {
        if !(cost > 0.0 && cost <= MAX_COST) {
            return Err(Error::OutOfRange {
                name: "diagonal cost",
                value: cost,
                allowed: "above 0 and at most 1e100",
            });
        }
        if self.shape.sides() != 4 {
            return Err(Error::Unsupported { what: "a diagonal cost", needs: "a map of squares" });
        }
        if cost != self.diagonal_cost {
            (self.diagonal_cost, self.index) = (cost, None);
            self.journal.record_all();
        }
        Ok(())
    }

    /// The cell of a place, with its cost unless that makes it a wall.
    fn priced_cell(&self, place: Place, cost: f64) -> Result<(Cell, Option<f64>), Error> {
        let cell = self.cell(place)?;
        if !Terrain::accepts(cost) {
            return Err(Error::BadCellCost { place: self.shape.place(cell), cost });
        }
        Ok((cell, cost.is_finite().then_some(cost)))
    }

    /// Changes the terrain alone, and says what that can do if it changed anything.
    #[inline]
    fn set_terrain(&mut self, cell: Cell, open: bool, cost: Option<f64>) -> Option<Routes> {
        let (was_open, before) = (self.terrain.is_open(cell), self.terrain.cost(cell));
        let cost = cost.unwrap_or(before);
        if (open, cost) == (was_open, before) {
            return None;
        }
        self.terrain.set(cell, open, cost);
        let is_cheaper = open && (!was_open || cost < before);
        Some(if is_cheaper { Routes::MaybeCheaper } else { Routes::OnlyDearer })
    }

    fn set_cell(&mut self, cell: Cell, open: bool, cost: Option<f64>) {
        let only_cost = open == self.terrain.is_open(cell);
        let Some(routes) = self.set_terrain(cell, open, cost) else { return };
        if !only_cost {
            if let Some(board) = self.board.get_mut() {
                board.update(self.terrain.open(), cell);
            }
            self.mend_regions(cell);
        }
        self.mend_tables(cell, only_cost);
        self.journal.record(cell);
        self.mend_index([cell; 2], routes);
    }

    /// After many edits, baking again what a later search needs is quicker than mending it all.
    fn set_cells(&mut self, edits: impl ExactSizeIterator<Item = (Cell, bool, Option<f64>)>) {
        if edits.len() <= (self.shape.cell_count() / 64).max(16) {
            return edits.for_each(|(cell, open, cost)| self.set_cell(cell, open, cost));
        }
        let (mut edited, mut has_changed) = (Vec::new(), false);
        for (cell, open, cost) in edits {
            let Some(routes) = self.set_terrain(cell, open, cost) else { continue };
            has_changed = true;
            if self.index.is_some() {
                edited.push((cell, routes));
            }
        }
        if has_changed {
            self.drop_baked();
        }
        edited.into_iter().for_each(|(cell, routes)| self.mend_index([cell; 2], routes));
    }

    /// Follows a change in the step between two cells.
    fn linked(&mut self, cells: [Cell; 2], routes: Routes) {
        self.regions.take();
        for cell in cells {
            self.mend_tables(cell, false);
            self.journal.record(cell);
        }
        self.mend_index(cells, routes);
    }

    /// Keeps the regions if the cells around `cell` show that none was split or joined.
    fn mend_regions(&mut self, cell: Cell) {
        let Some(mut regions) = self.regions.take() else { return };
        let open = self.terrain.is_open(cell);
        if self.board().is_some_and(|board| regions.mend(board, self.diagonal, cell, open)) {
            self.regions = regions.into();
        }
    }

    fn drop_baked(&mut self) {
        self.board.take();
        self.regions.take();
        self.tables = Tables::default();
        self.journal.record_all();
    }
}
