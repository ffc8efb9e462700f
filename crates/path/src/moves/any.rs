//! The moves of any unit on any map.

use gridwise_grid::{Cell, Dir, Edge};

use super::baked::BakedMoves;
use super::rules::Rules;
use super::{Body, Move, Moves, State, States, Table, Walk, each_dir};
use crate::error::MAX_COST;
use crate::map::OpenGround;
use crate::search::{Frontier, NO_HEADING, Visit, node};
use crate::{Error, PathMap, Portal, Step, Unit};

/// The rounding that a closure's arithmetic may leave below its declared least cost.
const LEEWAY: f64 = 1.0 - 1e-12;

#[derive(Clone, Copy)]
pub(crate) struct AnyMoves<'a> {
    map: &'a PathMap,
    unit: &'a Unit<'a>,
    rules: Rules<'a>,
    /// What the rules say where no wall is exempt, if that has been baked.
    table: Option<&'a Table>,
    states: States,
    /// The least cost of a unit of length.
    least: f64,
    diagonal: f64,
    backward: bool,
}

impl<'a> AnyMoves<'a> {
    /// Checks that the unit makes sense on the map. The `exempt` walls, sorted, count as open.
    pub(crate) fn new(
        map: &'a PathMap,
        unit: &'a Unit<'a>,
        exempt: &'a [Cell],
    ) -> Result<Self, Error> {
        unit.validate(map)?;
        let least = match &unit.edge_cost {
            Some(edge_cost) => edge_cost.least,
            None => exempt
                .iter()
                .map(|&cell| map.terrain.cost(cell))
                .fold(map.terrain.least_cost(), f64::min),
        };
        let rules = Rules { exempt, ..Rules::new(map, unit.body()) };
        let (states, diagonal) = (unit.states(), map.diagonal_cost());
        Ok(Self { map, unit, rules, table: None, states, least, diagonal, backward: false })
    }

    /// For the default unit, which needs no checking.
    pub(crate) fn plain(map: &'a PathMap) -> Self {
        static PLAIN: Unit = Unit::new();
        Self {
            map,
            unit: &PLAIN,
            rules: Rules::new(map, Body::PLAIN),
            table: map.plain_table().map(|table| &**table),
            states: States::CELLS,
            least: map.terrain.least_cost(),
            diagonal: map.diagonal_cost(),
            backward: false,
        }
    }

    /// The same moves, read from the unit's table.
    pub(crate) fn using(self, table: Option<&'a Table>) -> Self {
        Self { table, ..self }
    }

    /// The moves if these cells, sorted, were walls.
    pub(crate) fn blocking(self, blocked: &'a [Cell]) -> Self {
        Self { rules: Rules { blocked, ..self.rules }, table: None, ..self }
    }

    /// The same moves with diagonals this long.
    pub(crate) fn diagonal(self, diagonal: f64) -> Self {
        Self { diagonal, ..self }
    }

    /// The steps that arrive at a node, in place of those that leave it.
    pub(crate) fn backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// The same moves in their fastest form, if the table tells all about them.
    pub(crate) fn baked(&self) -> Option<BakedMoves<'a>> {
        let table =
            self.table.filter(|_| self.states == States::CELLS && self.advantage().is_none())?;
        Some(BakedMoves::new(self.map, table, self.diagonal, self.backward))
    }

    /// Costs that no route without portals can beat.
    pub(crate) fn lower_bounds(&self) -> OpenGround {
        self.map.open_ground(self.least, self.shortest_diagonal())
    }

    /// What sets these moves apart from the default unit's, if anything.
    pub(crate) fn peculiarity(&self) -> Option<&'static str> {
        if self.rules.body.size > 1 {
            Some("a unit larger than one cell")
        } else if self.rules.body != Body::PLAIN {
            Some("a wall cost")
        } else if self.states.headings {
            Some("a turn cost")
        } else {
            self.advantage()
        }
    }

    /// What may make a route cheaper than it is for the default unit, if anything.
    pub(crate) fn advantage(&self) -> Option<&'static str> {
        if self.unit.edge_cost.is_some() {
            Some("an edge cost")
        } else if self.states.parities {
            Some("alternating diagonals")
        } else {
            (!self.rules.exempt.is_empty()).then_some("occupied ends")
        }
    }

    /// Each step that leaves a state, with all that the unit pays for it.
    pub(crate) fn for_each_step(
        &self,
        from: State,
        mut each: impl FnMut(Step),
    ) -> Result<(), Error> {
        for dir in 0..self.map.shape.dirs() {
            if let Some((step, _)) = self.offered(from.cell, dir, self.length(dir, from.odd))
                && let Some(cost) = self.price(step)?
            {
                each(Step { cost: cost + self.turn(from.heading, dir), ..step });
            }
        }
        self.for_each_leap(from.cell, |_, step| each(step))
    }

    fn shortest_diagonal(&self) -> f64 {
        if self.states.parities { 1.0 } else { self.diagonal }
    }

    /// The length of a step, after an `odd` number of diagonal ones or an even one.
    #[inline]
    fn length(&self, dir: u8, odd: bool) -> f64 {
        if dir < self.map.shape.sides() {
            1.0
        } else if self.states.parities {
            1.0 + f64::from(odd)
        } else {
            self.map.diagonal_cost()
        }
    }

    #[inline]
    fn turn(&self, before: u8, after: u8) -> f64 {
        if before == after || before == NO_HEADING { 0.0 } else { self.unit.traits.turn_cost }
    }

    /// Where the rules let a step lead, and the footing there.
    #[inline(always)]
    fn destination(&self, from: Cell, dir: u8) -> Option<(Cell, f64)> {
        match self.table.map(|table| (table, table.step(from, dir))) {
            Some((table, Some(to))) => Some((to, table.costs(self.map).at(to.index()))),
            Some((_, None)) if self.rules.exempt.is_empty() => None,
            _ => self.unbaked_destination(from, dir),
        }
    }

    fn unbaked_destination(&self, from: Cell, dir: u8) -> Option<(Cell, f64)> {
        let to = self.map.shape.step(from, dir)?;
        let footing = self.rules.footing(to)?;
        self.map.passes(from, dir, |place| self.fits(place)).then_some((to, footing))
    }

    /// A step as the map offers it, and the footing that it leads to.
    #[inline(always)]
    fn offered(&self, from: Cell, dir: u8, length: f64) -> Option<(Step, f64)> {
        let (to, footing) = self.destination(from, dir)?;
        let edge = Some(from.index() * usize::from(self.map.shape.dirs()) + usize::from(dir));
        let cost = length * footing;
        Some((Step { from, to, dir: Some(Dir::new(dir)), edge, length, cost }, footing))
    }

    /// Where a step of this length leads, and its cost as searches count it.
    #[inline(always)]
    fn pace(&self, from: Cell, dir: u8, length: f64) -> Result<Option<(Cell, f64)>, Error> {
        let Some((step, footing)) = self.offered(from, dir, length) else { return Ok(None) };
        let Some(cost) = self.price(step)? else { return Ok(None) };
        let is_recounted = dir >= self.map.shape.sides() && !self.states.parities;
        let counted = if is_recounted { self.diagonal } else { length };
        let cost = match cost {
            _ if cost == step.cost => footing * counted,
            _ if counted == length => cost,
            _ => cost / length * counted,
        };
        Ok(Some((step.to, cost)))
    }

    /// The move from a state in one direction or, backward, that arrives from there.
    #[inline(always)]
    fn go(&self, from: State, dir: u8) -> Result<Option<Move>, Error> {
        let odd = from.odd ^ (self.states.parities && dir >= self.map.shape.sides());
        let step = if !self.backward {
            self.pace(from.cell, dir, self.length(dir, from.odd))?
        } else if let Some((other, _)) = self.destination(from.cell, dir) {
            let step = self.pace(other, self.map.shape.opposite(dir), self.length(dir, odd))?;
            step.map(|(_, cost)| (other, cost))
        } else {
            None
        };
        Ok(step.map(|(cell, cost)| Move {
            to: self.states.node(State { cell, heading: dir, odd }),
            heading: dir,
            cost: cost + self.turn(from.heading, dir),
        }))
    }

    /// The moves from a state in some directions, and its leaps.
    #[inline(always)]
    fn for_each_of(&self, from: State, dirs: u8, mut each: impl FnMut(Move)) -> Result<(), Error> {
        let legal = match self.table {
            Some(table) if self.rules.exempt.is_empty() => table.exits(from.cell).legal(),
            _ => ((1u16 << self.map.shape.dirs()) - 1) as u8,
        };
        for dir in each_dir(dirs & legal) {
            if let Some(step) = self.go(from, dir)? {
                each(step);
            }
        }
        if self.table.is_some_and(|table| !table.exits(from.cell).has_portal()) {
            return Ok(());
        }
        self.for_each_leap(from.cell, |cell, step| {
            let to = self.states.node(State { cell, heading: NO_HEADING, odd: from.odd });
            each(Move { to, heading: NO_HEADING, cost: step.cost });
        })
    }

    /// Each edge of a graph and each portal that the unit can take, after its other end.
    fn for_each_leap(&self, cell: Cell, mut each: impl FnMut(Cell, Step)) -> Result<(), Error> {
        let mut leap = |other, step| {
            if self.fits(other)
                && let Some(cost) = self.price(step)?
            {
                each(other, Step { cost, ..step });
            }
            Ok(())
        };
        self.map.shape.try_for_each_edge(cell, |edge| leap(edge.to, self.along(cell, edge)))?;
        if !self.map.portals.is_empty() {
            for Portal { from, to, cost } in self.map.portals.at(cell, self.backward) {
                let step = Step { from, to, dir: None, edge: None, length: 0.0, cost };
                leap(if self.backward { from } else { to }, step)?;
            }
        }
        Ok(())
    }

    /// The step along a graph's edge from `cell` or, backward, along its twin.
    fn along(&self, cell: Cell, edge: Edge) -> Step {
        let (from, to, dir, id) = if self.backward {
            (edge.to, cell, Dir::new(self.map.shape.opposite(edge.dir.index() as u8)), edge.id ^ 1)
        } else {
            (cell, edge.to, edge.dir, edge.id)
        };
        let cost = edge.length * self.map.terrain.cost(to);
        Step { from, to, dir: Some(dir), edge: Some(id), length: edge.length, cost }
    }

    /// What the unit pays for a step that the map allows.
    #[inline(always)]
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
        self.map.shape.cell_count() * self.states.per_cell() as usize
    }

    fn usual_step(&self) -> f64 {
        self.least * self.map.shape.lengths().0 * self.shortest_diagonal().min(1.0)
    }

    fn for_each(&self, node: u32, each: impl FnMut(Move)) -> Result<(), Error> {
        self.for_each_of(self.states.state(node), u8::MAX, each)
    }

    /// Every turn costs the same, so only the cheapest arrival at a cell has to try them.
    #[inline]
    fn relax(
        &self,
        from: Visit,
        frontier: &mut Frontier,
        key: impl Fn(Visit) -> Option<f64> + Copy,
    ) -> Result<(), Error> {
        let (state, mut dirs) = (self.states.state(from.node), u8::MAX);
        if state.heading != NO_HEADING {
            let rival = frontier.least_closed(self.states.turned(state), from.node);
            if rival + self.unit.traits.turn_cost <= from.cost {
                return Ok(());
            }
            if rival <= from.cost {
                dirs = 1 << state.heading;
            }
        }
        self.for_each_of(state, dirs, |step| frontier.offer_if(from.then(step), key))
    }
}

impl Walk for AnyMoves<'_> {
    #[inline]
    fn states(&self) -> States {
        self.states
    }

    #[inline]
    fn fits(&self, place: Cell) -> bool {
        match self.table {
            Some(table) if table.fits(self.map, place) => true,
            Some(_) if self.rules.exempt.is_empty() => false,
            _ => self.rules.footing(place).is_some(),
        }
    }

    fn step(&self, from: Cell, heading: u8) -> Result<Option<Move>, Error> {
        let is_side = heading < self.map.shape.sides();
        let step =
            self.pace(from, heading, if is_side { 1.0 } else { self.map.diagonal_cost() })?;
        Ok(step.map(|(to, cost)| Move { to: node(to), heading, cost }))
    }

    fn for_each_into(&self, to: u32, mut each: impl FnMut(u32, Move)) -> Result<(), Error> {
        let (states, shape, end) = (self.states, &self.map.shape, self.states.state(to));
        for dir in (0..shape.dirs()).filter(|&dir| !states.headings || dir == end.heading) {
            let Some((cell, _)) = self.destination(end.cell, shape.opposite(dir)) else { continue };
            for from in states.of(cell) {
                if let Some(step) = self.go(states.state(from), dir)?.filter(|step| step.to == to) {
                    each(from, step);
                }
            }
        }
        if end.heading != NO_HEADING {
            return Ok(());
        }
        self.backward(!self.backward).for_each_leap(end.cell, |cell, step| {
            for from in states.turned(State { cell, ..end }) {
                each(from, Move { to, heading: NO_HEADING, cost: step.cost });
            }
        })
    }
}
