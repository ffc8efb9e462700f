//! The full rules of movement: any unit on any map.

use gridwise_grid::{Cell, Dir, Edge};

use super::{Move, Moves, States, Walk};
use crate::error::{MAX_COST, not_negative};
use crate::search::{NO_HEADING, node};
use crate::{Diagonal, Error, PathMap, Portal, Step, Unit};

/// The rounding that a closure's arithmetic may leave below its declared least cost.
const LEEWAY: f64 = 1.0 - 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct AnyMoves<'a> {
    map: &'a PathMap,
    unit: &'a Unit<'a>,
    /// Walls that count as open, sorted.
    exempt: &'a [Cell],
    /// The least cost of a unit of length.
    least: f64,
    diagonal: f64,
    backward: bool,
}

impl<'a> AnyMoves<'a> {
    /// Checks that the unit makes sense on the map.
    pub(crate) fn new(
        map: &'a PathMap,
        unit: &'a Unit<'a>,
        exempt: &'a [Cell],
    ) -> Result<Self, Error> {
        not_negative("turn cost", unit.turn_cost)?;
        if unit.size == 0 {
            return Err(Error::OutOfRange { name: "unit size", value: 0.0, allowed: "1 or more" });
        }
        if !map.shape.is_lattice() && (unit.size > 1 || unit.turn_cost > 0.0) {
            let what = if unit.size > 1 { "a unit larger than one cell" } else { "a turn cost" };
            return Err(Error::Unsupported { what, needs: "a lattice, not a graph" });
        }
        if unit.turn_cost > 0.0 && map.shape.cell_count() > 1 << 28 {
            return Err(Error::Unsupported {
                what: "a turn cost",
                needs: "a map of at most 2^28 cells",
            });
        }
        if map.shape.lengths().1 > MAX_COST {
            not_negative("edge length", map.shape.lengths().1)?;
        }
        let least = match &unit.edge_cost {
            Some(edge_cost) => not_negative("least edge cost", edge_cost.least)?,
            None => exempt
                .iter()
                .map(|&cell| map.terrain.cost(cell))
                .fold(map.terrain.least_cost(), f64::min),
        };
        Ok(Self { exempt, least, ..Self::plain(map, unit) })
    }

    /// For the default unit, which needs no checking.
    pub(crate) fn plain(map: &'a PathMap, unit: &'a Unit<'a>) -> Self {
        let (least, diagonal) = (map.terrain.least_cost(), map.diagonal_cost());
        Self { map, unit, exempt: &[], least, diagonal, backward: false }
    }

    /// The same moves with diagonals this long.
    pub(crate) fn diagonal(self, diagonal: f64) -> Self {
        Self { diagonal, ..self }
    }

    /// The steps that arrive at a node, in place of those that leave it.
    pub(crate) fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// What sets these moves apart from the default unit's, if anything.
    pub(crate) fn peculiarity(&self) -> Option<&'static str> {
        match self.unit {
            Unit { size: 2.., .. } => Some("a unit larger than one cell"),
            unit if unit.turn_cost > 0.0 => Some("a turn cost"),
            _ => self.advantage(),
        }
    }

    /// What may make a route cheaper than it is for the default unit, if anything.
    pub(crate) fn advantage(&self) -> Option<&'static str> {
        match self.unit.edge_cost {
            Some(_) => Some("an edge cost"),
            None => (!self.exempt.is_empty()).then_some("occupied ends"),
        }
    }

    #[inline]
    pub(crate) fn fits(&self, place: Cell) -> bool {
        self.footing(place).is_some()
    }

    /// The cost of the dearest cell under the unit, if it can stand at `place`.
    #[inline]
    fn footing(&self, place: Cell) -> Option<f64> {
        if self.unit.size == 1 {
            self.is_open(place).then(|| self.map.terrain.cost(place))
        } else {
            self.wide_footing(place)
        }
    }

    fn wide_footing(&self, place: Cell) -> Option<f64> {
        let (PathMap { shape, terrain, .. }, size) = (self.map, self.unit.size);
        let is_under = |cell| !shape.covers(place, size, |other| Some(other) != cell);
        let straddles = |cell| {
            (0..shape.sides())
                .any(|side| terrain.is_closed(cell, side) && is_under(shape.step(cell, side)))
        };
        let mut dearest = 0.0;
        let fits = shape.covers(place, size, |cell| {
            dearest = terrain.cost(cell).max(dearest);
            self.is_open(cell) && !(terrain.has_closed_sides() && straddles(cell))
        });
        fits.then_some(dearest)
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.map.terrain.is_open(cell) || self.exempt.binary_search(&cell).is_ok()
    }

    /// Whether the diagonal rule lets the unit through the corner between two sides.
    fn rounds_corner(&self, from: Cell, sides: [u8; 2]) -> bool {
        let PathMap { shape, terrain, .. } = self.map;
        let rule = self.map.diagonal();
        let by_way_of = |first, second| {
            let beside = shape.step(from, first);
            let fenced = terrain.is_closed(from, first)
                || beside.is_some_and(|beside| terrain.is_closed(beside, second));
            !fenced && (rule == Diagonal::Always || beside.is_some_and(|beside| self.fits(beside)))
        };
        let [a, b] = sides;
        if rule == Diagonal::NoWalls {
            by_way_of(a, b) && by_way_of(b, a)
        } else {
            by_way_of(a, b) || by_way_of(b, a)
        }
    }

    /// The step that leaves `cell` in a direction or, backward, that arrives from there.
    #[inline]
    fn across(&self, cell: Cell, dir: u8) -> Result<Option<Move>, Error> {
        if !self.backward {
            return self.step(cell, dir);
        }
        let Some(from) = self.map.shape.step(cell, dir).filter(|&from| self.fits(from)) else {
            return Ok(None);
        };
        Ok(self.step(from, self.map.shape.opposite(dir))?.map(|step| Move {
            to: node(from),
            heading: dir,
            ..step
        }))
    }

    /// The cost of a graph's edge from `cell` or, backward, of its twin.
    fn along(&self, cell: Cell, edge: Edge) -> Result<Option<f64>, Error> {
        let (from, to, dir, id) = match self.backward {
            false => (cell, edge.to, edge.dir, edge.id),
            true => (
                edge.to,
                cell,
                Dir::new(self.map.shape.opposite(edge.dir.index() as u8)),
                edge.id ^ 1,
            ),
        };
        let cost = edge.length * self.map.terrain.cost(to);
        self.price(Step { from, to, dir: Some(dir), edge: Some(id), length: edge.length, cost })
    }

    /// What the unit pays for a step that the map allows.
    #[inline]
    fn price(&self, step: Step) -> Result<Option<f64>, Error> {
        let Some(edge_cost) = &self.unit.edge_cost else { return Ok(Some(step.cost)) };
        let least = edge_cost.least * step.length;
        match (edge_cost.price)(step) {
            None | Some(f64::INFINITY) => Ok(None),
            Some(cost) if (least * LEEWAY..=MAX_COST).contains(&cost) => Ok(Some(cost)),
            Some(cost) => {
                let (from, to) = (self.map.shape.place(step.from), self.map.shape.place(step.to));
                Err(Error::BadEdgeCost { from, to, cost, least })
            }
        }
    }
}

impl Moves for AnyMoves<'_> {
    fn node_count(&self) -> usize {
        self.map.shape.cell_count() * self.states().per_cell() as usize
    }

    fn usual_step(&self) -> f64 {
        self.least * self.map.shape.lengths().0
    }

    fn for_each(&self, node: u32, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let states = self.states();
        let (cell, facing) = (states.cell(node), states.slot(node) as u8);
        for dir in 0..self.map.shape.dirs() {
            if let Some(step) = self.across(cell, dir)? {
                let turn =
                    if facing == dir || facing == NO_HEADING { 0.0 } else { self.unit.turn_cost };
                each(Move {
                    to: states.node(Cell::new(step.to as usize), dir),
                    heading: dir,
                    cost: step.cost + turn,
                });
            }
        }
        let mut leap = |to, cost: Option<f64>| {
            cost.into_iter()
                .for_each(|cost| each(Move { to: states.start(to), heading: NO_HEADING, cost }));
        };
        self.map.shape.try_for_each_edge(cell, |edge| match self.fits(edge.to) {
            true => self.along(cell, edge).map(|cost| leap(edge.to, cost)),
            false => Ok(()),
        })?;
        if !self.map.portals.is_empty() {
            for Portal { from, to, cost } in self.map.portals.at(cell, self.backward) {
                let other = if self.backward { from } else { to };
                if self.fits(other) {
                    leap(
                        other,
                        self.price(Step { from, to, dir: None, edge: None, length: 0.0, cost })?,
                    );
                }
            }
        }
        Ok(())
    }
}

impl Walk for AnyMoves<'_> {
    #[inline]
    fn states(&self) -> States {
        if self.unit.turn_cost > 0.0 { States::Headings } else { States::Cells }
    }

    #[inline]
    fn step(&self, from: Cell, dir: u8) -> Result<Option<Move>, Error> {
        let PathMap { shape, terrain, .. } = self.map;
        let Some(to) = shape.step(from, dir) else { return Ok(None) };
        let Some(footing) = self.footing(to) else { return Ok(None) };
        let (passes, length, counted) = match dir < shape.sides() {
            true => (!terrain.is_closed(from, dir), 1.0, 1.0),
            false => (
                self.rounds_corner(from, [dir % 4, (dir + 1) % 4]),
                self.map.diagonal_cost(),
                self.diagonal,
            ),
        };
        if !passes {
            return Ok(None);
        }
        let edge = Some(from.index() * usize::from(shape.dirs()) + usize::from(dir));
        let step =
            Step { from, to, dir: Some(Dir::new(dir)), edge, length, cost: length * footing };
        let recount = |cost: f64| match cost {
            _ if cost == step.cost => footing * counted,
            _ if counted == length => cost,
            _ => cost / length * counted,
        };
        Ok(self.price(step)?.map(|cost| Move { to: node(to), heading: dir, cost: recount(cost) }))
    }

    #[inline]
    fn bound(&self, from: Cell, to: Cell) -> f64 {
        self.least * self.map.shape.distance(from, to, self.diagonal)
    }
}

impl PathMap {
    /// Lists the walls under the `ends` of a route, if the unit may ignore them.
    pub(crate) fn list_exempt<'a>(
        &self,
        ends: impl Iterator<Item = &'a Cell>,
        unit: &Unit,
        exempt: &mut Vec<Cell>,
    ) {
        exempt.clear();
        if unit.occupied_ends {
            for &end in ends.filter(|&&end| self.shape.covers(end, unit.size, |_| true)) {
                self.shape.covers(end, unit.size, |cell| {
                    exempt.extend((!self.terrain.is_open(cell)).then_some(cell));
                    true
                });
            }
            exempt.sort_unstable();
        }
    }
}
