//! Edits. Each one mends or drops whatever was derived from the map, so nothing is ever stale.

use std::sync::atomic::{AtomicU64, Ordering};

use gridwise_grid::{Cell, Dir, Topology};

use super::{Diagonal, PathMap, Portal, Terrain};
use crate::error::{MAX_COST, not_negative};
use crate::{Error, Place};

/// What an edit can do to the cost of the best routes.
#[derive(Clone, Copy, PartialEq)]
enum Routes {
    OnlyDearer,
    MaybeCheaper,
}

impl PathMap {
    /// Raises or removes a wall, in constant time. The cell keeps its cost underneath.
    pub fn set_wall(&mut self, place: impl Into<Place>, wall: bool) -> Result<(), Error> {
        let cell = self.cell(place)?;
        if self.terrain.is_open(cell) != wall {
            return Ok(());
        }
        self.terrain.set(cell, !wall, self.terrain.cost(cell));
        if let Some(board) = &mut self.board {
            board.update(self.terrain.open(), cell);
        }
        self.mend_regions(cell);
        self.changed(if wall { Routes::OnlyDearer } else { Routes::MaybeCheaper });
        Ok(())
    }

    /// Gives a cell a cost and opens it, in constant time. Infinity raises a wall instead.
    pub fn set_cost(&mut self, place: impl Into<Place>, cost: f64) -> Result<(), Error> {
        let cell = self.cell(place)?;
        if !Terrain::accepts(cost) {
            return Err(Error::BadCellCost { place: self.shape.place(cell), cost });
        }
        self.set_wall(cell, cost.is_infinite())?;
        let before = self.terrain.cost(cell);
        if cost.is_finite() && cost != before {
            self.terrain.set(cell, true, cost);
            self.changed(if cost > before { Routes::OnlyDearer } else { Routes::MaybeCheaper });
        }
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
            self.regions.take();
            self.changed(if closed { Routes::OnlyDearer } else { Routes::MaybeCheaper });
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
        self.regions.take();
        self.changed(Routes::MaybeCheaper);
        Ok(())
    }

    /// Removes a portal, and says whether there was one.
    pub fn remove_portal(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<bool, Error> {
        let removed = self.portals.remove(self.cell(from)?, self.cell(to)?);
        if removed {
            self.regions.take();
            self.changed(Routes::OnlyDearer);
        }
        Ok(removed)
    }

    /// Chooses the diagonal rule, in time linear in the map. Only squares and diamonds have diagonals.
    pub fn set_diagonal(&mut self, rule: Diagonal) -> Result<(), Error> {
        if rule != self.diagonal {
            let unsupported =
                Error::Unsupported { what: "a diagonal rule", needs: "a map of squares" };
            self.shape = self.shape.with_corners(rule != Diagonal::Never).ok_or(unsupported)?;
            self.diagonal = rule;
            self.bake();
            self.regions.take();
            self.changed(Routes::MaybeCheaper);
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
            self.diagonal_cost = cost;
            self.changed(Routes::MaybeCheaper);
        }
        Ok(())
    }

    /// Keeps the regions if the cells around `cell` show that none was split or joined.
    fn mend_regions(&mut self, cell: Cell) {
        let Some(mut regions) = self.regions.take() else { return };
        let open = self.terrain.is_open(cell);
        if self.board().is_some_and(|board| regions.mend(board, self.diagonal, cell, open)) {
            self.regions = regions.into();
        }
    }

    /// Makes searches that were paused on this map start again.
    pub(crate) fn touch(&mut self) {
        self.revision = fresh_revision();
    }

    fn changed(&mut self, routes: Routes) {
        self.touch();
        self.index
            .take_if(|index| routes == Routes::MaybeCheaper || !index.survives_dearer_routes());
    }
}

pub(super) fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
