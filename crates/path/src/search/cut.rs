//! Whether new walls would cut starts off from their goals.
//!
//! The walls take some steps away. If the places at the ends of those steps, the *rim*, can still
//! reach one another, nothing is cut. So a flood spreads from each place of the rim, all at one pace,
//! and floods that meet are merged. On open ground they are one within a few cells. A flood that
//! runs dry has found a pocket, which matters only if an end lies in it. Only then is the whole
//! question searched.
//!
//! ```text
//!   . a a b .      # # # # #
//!   . a X b .      a a X b b      the floods meet round the new wall X, or else one runs dry
//!   . a b b .      # # # # #
//! ```

use gridwise_grid::{Cell, Meter};

use super::ends::Ends;
use super::{Frontier, Order, Queue, Searcher, Visit, node};
use crate::map::DisjointSets;
use crate::moves::{AnyMoves, Move, Moves, Walk};
use crate::query::Goal;
use crate::{Error, PathMap, Place, Query, Unit};

impl PathMap {
    /// Whether walls on these cells would leave a start of the query with no route to any of its
    /// goals, although it has one now. The map is not changed.
    ///
    /// It looks only as far as the way round the walls, unless they shut a start or a goal in. Of the
    /// query it takes the ends, the unit and the budget, whose unit of work is one cell looked at; if
    /// that runs out, the error is [`Error::GaveUp`]. To ask often, use [`Searcher::would_cut`].
    ///
    /// ```
    /// use gridwise_grid::{Size, Square};
    /// use gridwise_path::{PathMap, Query};
    ///
    /// let map = PathMap::new(Square::four(Size::new(9, 2)?));
    /// let creeps = Query::between([(0, 0), (0, 1)], [(8, 0)]);
    /// assert!(!map.would_cut([(4, 0)], &creeps)?);
    /// assert!(map.would_cut([(4, 0), (4, 1)], &creeps)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn would_cut(
        &self,
        walls: impl IntoIterator<Item = impl Into<Place>>,
        query: &Query,
    ) -> Result<bool, Error> {
        Searcher::new().would_cut(self, walls, query)
    }
}

impl Searcher {
    /// As [`PathMap::would_cut`], in this searcher's memory.
    pub fn would_cut(
        &mut self,
        map: &PathMap,
        walls: impl IntoIterator<Item = impl Into<Place>>,
        query: &Query,
    ) -> Result<bool, Error> {
        let (ends, mut walls) = (&mut self.ends, map.cells_of(walls)?);
        ends.resolve(map, query)?;
        if matches!(query.goal, Goal::Test(_)) {
            return Err(Error::Unsupported { what: "a cut", needs: "goals that are cells" });
        }
        let mut starts = Vec::new();
        map.resolve(&query.starts, "starts", &mut starts)?;
        let occupied = starts.iter().chain(&ends.aims).copied();
        map.for_each_occupied(occupied, &query.unit, |cell| walls.retain(|&wall| wall != cell));
        walls.sort_unstable();

        let unit = query.unit.without_tolls();
        let table = map.table(unit.body());
        let before = AnyMoves::new(map, &unit, &ends.exempt)?.using(table.as_deref());
        let mut near = Vec::new();
        if !map.list_affected(walls.iter().copied(), unit.body(), &mut near) {
            near = map.cells().collect();
        }
        let after = Walled { before, walls: &walls, near: &near };
        let is_two_way = map.portals.is_empty() && unit.edge_cost.is_none();
        let (frontier, meter) = (&mut self.frontier, &mut query.budget.meter());
        if after.is_harmless(ends, is_two_way, frontier, meter)? {
            return Ok(false);
        }
        flood_back(&after, &ends.goals, frontier, meter)?;
        let mut stranded = ends.starts.clone();
        stranded.retain(|&start| frontier.known(node(start)).is_none());
        if stranded.is_empty() {
            return Ok(false);
        }
        flood_back(&Walled { before, walls: &[], near: &[] }, &ends.goals, frontier, meter)?;
        Ok(stranded.iter().any(|&start| frontier.known(node(start)).is_some()))
    }
}

impl Unit<'_> {
    /// The same unit without what only makes steps dearer, so that a node is a cell.
    fn without_tolls(&self) -> Self {
        let unit = self.clone().turn_cost(0.0).wall_cost(0.0);
        unit.alternating_diagonals(false)
    }
}

/// A unit's moves with the walls in place.
struct Walled<'a> {
    before: AnyMoves<'a>,
    walls: &'a [Cell],
    /// The places whose moves may differ, sorted.
    near: &'a [Cell],
}

impl Walled<'_> {
    fn at(&self, cell: Cell) -> AnyMoves<'_> {
        let is_near = self.near.binary_search(&cell).is_ok();
        if is_near { self.before.blocking(self.walls) } else { self.before }
    }

    fn fits(&self, place: Cell) -> bool {
        self.at(place).fits(place)
    }

    /// The places that still fit, and have lost a step from or to them.
    fn rim(&self) -> Result<Vec<Cell>, Error> {
        let mut rim = Vec::new();
        for &place in self.near.iter().filter(|&&place| self.fits(place)) {
            let mut lost = 0;
            for backward in [false, true] {
                self.before.backward(backward).for_each(node(place), |_| lost += 1)?;
                self.at(place).backward(backward).for_each(node(place), |_| lost -= 1)?;
            }
            if lost > 0 {
                rim.push(place);
            }
        }
        Ok(rim)
    }

    /// Whether floods from the rim show that every start keeps its routes.
    fn is_harmless(
        &self,
        ends: &Ends,
        is_two_way: bool,
        frontier: &mut Frontier,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let all_ends = || ends.starts.iter().chain(&ends.goals);
        if !all_ends().all(|&end| self.fits(end)) {
            return Ok(false);
        }
        // A node's parent is the flood that found it, and each flood counts its open nodes.
        let (mut floods, rim) = (DisjointSets::default(), self.rim()?);
        let (mut open, mut flowing, mut dry) = (vec![1; rim.len()], rim.len(), 0);
        frontier.reset(self.before.node_count(), 1.0, Order::Rough);
        for &place in &rim {
            let visit = Visit { parent: floods.add(), ..Visit::start(node(place), 0.0) };
            frontier.offer(visit, || 0.0);
        }
        let (mut steps, mut returns) = (Vec::new(), Vec::new());
        while flowing > 1
            && let Some(from) = frontier.close_next()
        {
            meter.spend(1)?;
            let moves = self.at(Cell::new(from.node as usize));
            steps.clear();
            moves.for_each(from.node, |step| steps.push(step))?;
            if !is_two_way {
                returns.clear();
                moves.backward(true).for_each(from.node, |step| returns.push(step.to))?;
                returns.sort_unstable();
                steps.retain(|step| returns.binary_search(&step.to).is_ok());
            }
            let mut flood = floods.root(from.parent);
            for &step in &steps {
                let Some(met) = frontier.known(step.to).map(|met| floods.root(met.parent)) else {
                    let visit = Visit { parent: flood, ..from.then(Move { cost: 1.0, ..step }) };
                    frontier.offer(visit, || visit.cost);
                    open[flood as usize] += 1;
                    continue;
                };
                if met != flood {
                    let count = open[flood as usize] + open[met as usize];
                    floods.join(flood, met);
                    flood = floods.root(flood);
                    open[flood as usize] = count;
                    flowing -= 1;
                }
            }
            open[flood as usize] -= 1;
            if open[flood as usize] == 0 {
                (flowing, dry) = (flowing - 1, dry + 1);
            }
        }
        let is_shut_in = |&end: &Cell| {
            frontier.known(node(end)).is_some_and(|end| open[floods.root(end.parent) as usize] == 0)
        };
        Ok(flowing + dry <= 1 || is_two_way && !all_ends().any(is_shut_in))
    }
}

/// Makes known every place that has a route to a goal.
fn flood_back(
    moves: &Walled,
    goals: &[Cell],
    frontier: &mut Frontier,
    meter: &mut Meter,
) -> Result<(), Error> {
    frontier.reset(moves.before.node_count(), 1.0, Order::Rough);
    for &goal in goals.iter().filter(|&&goal| moves.fits(goal)) {
        frontier.offer(Visit::start(node(goal), 0.0), || 0.0);
    }
    while let Some(from) = frontier.close_next() {
        meter.spend(1)?;
        let cell = Cell::new(from.node as usize);
        let onward = |step: Move| frontier.offer(Visit::start(step.to, 0.0), || 0.0);
        moves.at(cell).backward(true).for_each(from.node, onward)?;
    }
    Ok(())
}
