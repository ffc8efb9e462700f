//! Where a unit can stand, what that costs, and which steps it can take: the rules themselves.

use gridwise_grid::Cell;

use crate::{Diagonal, PathMap, Unit};

/// What decides where a unit fits and what it pays there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub(crate) size: u32,
    pub(crate) wall_cost: f64,
    /// 0 without a cost.
    pub(crate) wall_reach: u32,
}

impl Body {
    pub(crate) const PLAIN: Self = Self { size: 1, wall_cost: 0.0, wall_reach: 0 };

    /// How far from an edited cell a place can be whose footing changes.
    pub(crate) fn reach(self) -> u32 {
        (self.size - 1).saturating_add(self.wall_reach)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) map: &'a PathMap,
    pub(crate) body: Body,
    /// Walls that count as open, sorted.
    pub(crate) exempt: &'a [Cell],
    /// Cells that count as walls, sorted.
    pub(crate) blocked: &'a [Cell],
}

impl<'a> Rules<'a> {
    pub(crate) fn new(map: &'a PathMap, body: Body) -> Self {
        Self { map, body, exempt: &[], blocked: &[] }
    }

    /// The cost of the dearest cell under the unit, if it can stand at `place`.
    #[inline]
    pub(crate) fn footing(&self, place: Cell) -> Option<f64> {
        if self.body.size == 1 {
            self.is_open(place).then(|| self.ground(place))
        } else {
            self.wide_footing(place)
        }
    }

    fn wide_footing(&self, place: Cell) -> Option<f64> {
        let (PathMap { shape, terrain, .. }, size) = (self.map, self.body.size);
        let is_under = |cell| !shape.covers(place, size, |other| Some(other) != cell);
        let straddles = |cell| {
            (0..shape.sides())
                .any(|side| terrain.is_closed(cell, side) && is_under(shape.step(cell, side)))
        };
        let mut dearest = 0.0;
        let fits = shape.covers(place, size, |cell| {
            dearest = self.ground(cell).max(dearest);
            self.is_open(cell) && !(terrain.has_closed_sides() && straddles(cell))
        });
        fits.then_some(dearest)
    }

    /// A cell's cost, with what the unit adds for the nearest wall.
    #[inline]
    pub(super) fn ground(&self, cell: Cell) -> f64 {
        let (PathMap { shape, terrain, .. }, Body { wall_cost, wall_reach, .. }) =
            (self.map, self.body);
        for distance in 1..wall_reach + 1 {
            let mut has_wall = false;
            shape.for_each_in_ring(cell, distance, |other| has_wall |= !terrain.is_open(other));
            if has_wall {
                let share = f64::from(wall_reach + 1 - distance) / f64::from(wall_reach);
                return terrain.cost(cell) + wall_cost * share;
            }
        }
        terrain.cost(cell)
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        (self.map.terrain.is_open(cell) && self.blocked.binary_search(&cell).is_err())
            || self.exempt.binary_search(&cell).is_ok()
    }
}

impl PathMap {
    /// Whether closed sides and the diagonal rule allow a step between two places that fit a unit.
    #[inline]
    pub(super) fn passes(&self, from: Cell, dir: u8, fits: impl Fn(Cell) -> bool) -> bool {
        let (Self { shape, terrain, .. }, rule) = (self, self.diagonal());
        if dir < shape.sides() {
            return !terrain.is_closed(from, dir);
        }
        let by_way_of = |first, second| {
            let beside = shape.step(from, first);
            let fenced = terrain.is_closed(from, first)
                || beside.is_some_and(|beside| terrain.is_closed(beside, second));
            !fenced && (rule == Diagonal::Always || beside.is_some_and(&fits))
        };
        let (a, b) = (dir % 4, (dir + 1) % 4);
        if rule == Diagonal::NoWalls {
            by_way_of(a, b) && by_way_of(b, a)
        } else {
            by_way_of(a, b) || by_way_of(b, a)
        }
    }

    /// Lists the walls under the `ends` of a route, if the unit may ignore them.
    pub(crate) fn list_exempt(
        &self,
        ends: impl Iterator<Item = Cell>,
        unit: &Unit,
        exempt: &mut Vec<Cell>,
    ) {
        exempt.clear();
        self.for_each_occupied(ends, unit, |cell| {
            if !self.terrain.is_open(cell) {
                exempt.push(cell);
            }
        });
        exempt.sort_unstable();
    }

    /// Gives the cells under the `ends` of a route, if walls there do not count for the unit.
    pub(crate) fn for_each_occupied(
        &self,
        ends: impl Iterator<Item = Cell>,
        unit: &Unit,
        mut each: impl FnMut(Cell),
    ) {
        let size = unit.traits.size;
        if unit.traits.occupied_ends {
            for end in ends.filter(|&end| self.shape.covers(end, size, |_| true)) {
                self.shape.covers(end, size, |cell| {
                    each(cell);
                    true
                });
            }
        }
    }

    /// Adds to `places` both ends of every step of a unit that edits of these cells may have changed.
    /// It stops, and says so, where those are so many that starting afresh is the quicker way.
    pub(crate) fn list_affected(
        &self,
        edited: impl Iterator<Item = Cell>,
        body: Body,
        places: &mut Vec<Cell>,
    ) -> bool {
        let most = (self.shape.cell_count() / 2).max(1024);
        let radius = body.reach().saturating_add(1);
        let area = (radius as usize).saturating_mul(2).saturating_add(1).saturating_pow(2);
        let first = places.len();
        for cell in edited {
            if places.len().saturating_add(area) > most {
                return false;
            }
            self.shape.for_each_near(cell, radius, |place| places.push(place));
        }
        if !self.portals.is_empty() {
            for at in first..places.len() {
                let place = places[at];
                places.extend(self.portals.at(place, false).map(|portal| portal.to));
                places.extend(self.portals.at(place, true).map(|portal| portal.from));
            }
        }
        places.sort_unstable();
        places.dedup();
        true
    }
}
