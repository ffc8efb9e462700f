//! Distance maps, flow fields and movement ranges: one search that answers for every cell.

mod flood;
mod query;

use flood::{Flood, Plan, Sources};
use gridwise_grid::{Cell, Dir, GaveUp};
pub use query::FieldQuery;
use query::{Kind, Subject};

use crate::map::Revision;
use crate::moves::{AnyMoves, States};
use crate::search::{NO_HEADING, Order, Stop, Tracker, Visit};
use crate::{Error, PathMap, Pose, Status};

/// The cheapest cost between every cell and the sources of a [`FieldQuery`], and the way there.
///
/// It describes the map as it was when it was computed or last [refreshed](Self::refresh).
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{FieldQuery, PathMap};
///
/// let mut map = PathMap::new(Square::four(Size::new(9, 9)?));
/// let range = map.field(&FieldQuery::outward([(4, 4)]).range(2.0))?;
/// assert_eq!(range.cells().len(), 13);
///
/// let exits = FieldQuery::toward([(0, 0), (8, 0)]);
/// let mut flow = map.field(&exits)?;
/// assert_eq!(flow.next(map.cell((6, 0))?), Some(map.cell((7, 0))?));
///
/// map.set_wall((7, 0), true)?;
/// assert!(flow.is_stale(&map));
/// flow.refresh(&map, &exits)?;
/// assert_eq!(flow.cost(map.cell((6, 0))?), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Field {
    flood: Flood,
    /// For a flee field, the costs from the threats.
    threat: Option<Box<Flood>>,
    /// What was asked, of which state of the map.
    basis: Option<(Subject, Revision)>,
    /// How the work goes, while it is paused.
    tracker: Option<Tracker>,
    gave_up: Option<GaveUp>,
    /// Whether it has been complete since it was last computed afresh.
    was_complete: bool,
    /// Whether the last call that made it complete only repaired it.
    was_repaired: bool,
    cell_count: usize,
    turn_cost: f64,
    opposites: [u8; 8],
    /// Sorted, each with its starting value.
    sources: Vec<(Cell, f64)>,
    exempt: Vec<Cell>,
}

impl PathMap {
    /// Computes a field. To compute many without allocating, keep one and [update](Field::update) it.
    pub fn field(&self, query: &FieldQuery) -> Result<Field, Error> {
        let mut field = Field::default();
        field.update(self, query)?;
        Ok(field)
    }
}

impl Field {
    /// Computes the field afresh in the same memory. After an error it holds no cells.
    pub fn update(&mut self, map: &PathMap, query: &FieldQuery) -> Result<(), Error> {
        self.basis = None;
        self.refresh(map, query)
    }

    /// Brings the field up to date with the edits of its map, in time that follows what they change.
    ///
    /// For another query or another map it is computed afresh. An edge cost closure is taken to give
    /// what it gave before; if it does not, [update](Self::update) the field.
    pub fn refresh(&mut self, map: &PathMap, query: &FieldQuery) -> Result<(), Error> {
        self.advance(map, query, u64::MAX).map(drop)
    }

    /// As [`refresh`](Self::refresh), but expands at most so many nodes, and says whether the work has
    /// ended. Until then the field has only the cells whose costs are final. The map may be edited
    /// between two slices.
    pub fn advance(
        &mut self,
        map: &PathMap,
        query: &FieldQuery,
        expansions: u64,
    ) -> Result<bool, Error> {
        let result = self.catch_up(map, query).and_then(|()| self.work(map, query, expansions));
        if result.is_err() {
            (self.basis, self.tracker, self.gave_up, self.cell_count) = (None, None, None, 0);
            self.flood.clear();
        }
        result
    }

    /// Whether the field is not complete for the map as it is now.
    pub fn is_stale(&self, map: &PathMap) -> bool {
        let is_current =
            self.basis.as_ref().is_some_and(|(_, then)| *then == map.journal.revision());
        !is_current || self.tracker.is_some() || self.gave_up.is_some()
    }

    /// The cells whose costs or steps the last refresh may have changed, by rising id. It is `None`
    /// if any may have: the field was computed afresh, or is not complete.
    pub fn changed(&self) -> Option<&[Cell]> {
        (self.was_repaired && self.basis.is_some()).then_some(&self.flood.changed)
    }

    /// The cost between a cell and the nearest source, if it was reached. Give a [`Pose`] for a unit
    /// that already faces one way.
    #[inline]
    pub fn cost(&self, at: impl Into<Pose>) -> Option<f64> {
        self.best(at.into()).map(|visit| visit.cost)
    }

    /// The cost of every cell in order, with infinity where there is none.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = f64> {
        let is_plain =
            self.flood.states == States::CELLS && self.tracker.is_none() && self.gave_up.is_none();
        (0..self.cell_count).map(move |index| match is_plain {
            true => self.flood.frontier.cost(index as u32),
            false => self.cost(Cell::new(index)).unwrap_or(f64::INFINITY),
        })
    }

    /// The cell one step nearer to the source, for a unit that sets out here. A source has none.
    ///
    /// With a turn cost or alternating diagonals that holds for the first step only: follow
    /// [`step`](Self::step) instead.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.step(cell).map(|pose| pose.cell)
    }

    /// Where a unit is, and which way it faces, one step nearer to the source. Following these steps
    /// costs exactly what [`cost`](Self::cost) says, turns included.
    #[inline]
    pub fn step(&self, at: impl Into<Pose>) -> Option<Pose> {
        let visit = self.best(at.into()).filter(|visit| visit.parent != visit.node)?;
        let (states, heading) = (self.flood.states, self.way_back(visit));
        let state = states.state(visit.parent);
        Some(Pose {
            cell: state.cell,
            heading,
            odd_diagonals: states.parities.then_some(state.odd),
        })
    }

    /// The cheapest path between a cell and the source, in walking order. Empty if it was not reached.
    pub fn path(&self, at: impl Into<Pose>) -> Vec<Cell> {
        let Some(end) = self.best(at.into()) else { return Vec::new() };
        let visits = self.flood.frontier.ancestry(end.node);
        let mut cells: Vec<_> = visits.map(|visit| self.flood.states.cell(visit.node)).collect();
        if self.is_outward() {
            cells.reverse();
        }
        cells
    }

    /// The cells that were reached, from the cheapest. The first call sorts them.
    pub fn cells(&self) -> &[Cell] {
        self.flood.cells_by(|cell| self.cost(cell))
    }

    /// Why the field is incomplete, if it is. The costs that it has are right all the same.
    pub const fn gave_up(&self) -> Option<GaveUp> {
        self.gave_up
    }

    /// `Found` if any cell was reached, unless the budget ran out.
    pub fn status(&self) -> Status {
        match self.gave_up {
            Some(reason) => Status::GaveUp(reason),
            None if self.sources.iter().any(|&(cell, _)| self.cost(cell).is_some()) => {
                Status::Found
            }
            None => Status::Unreachable,
        }
    }

    #[inline]
    fn is_outward(&self) -> bool {
        self.basis.as_ref().is_some_and(|(subject, _)| subject.kind == Kind::Outward)
    }

    #[inline]
    fn way_back(&self, visit: Visit) -> Option<Dir> {
        self.opposites.get(usize::from(visit.heading)).map(|&dir| Dir::new(dir))
    }

    /// The cheapest way from a pose to a source, with the cost of any turn that begins it.
    #[inline]
    fn best(&self, Pose { cell, heading, odd_diagonals }: Pose) -> Option<Visit> {
        if cell.index() >= self.cell_count {
            return None;
        }
        let odd = if self.is_outward() { odd_diagonals } else { odd_diagonals.or(Some(false)) };
        let with_turn = |visit: Visit| match (heading, self.way_back(visit)) {
            (Some(before), Some(after)) if before != after => {
                Visit { cost: visit.cost + self.turn_cost, ..visit }
            }
            _ => visit,
        };
        let visits = self.flood.visits(cell, odd).map(with_turn);
        visits
            .filter(|visit| visit.cost <= self.flood.settled)
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// Lists what the edits since the last call may have changed, or else prepares to start afresh.
    fn catch_up(&mut self, map: &PathMap, query: &FieldQuery) -> Result<(), Error> {
        let (subject, unit) = (&query.subject, &query.unit);
        unit.validate(map)?;
        let last = self.basis.as_ref().filter(|(asked, _)| asked == subject).map(|(_, then)| *then);
        let mut is_local = false;
        if let Some(edits) = last.and_then(|last| map.journal.since(last)) {
            if self.tracker.is_none() && self.gave_up.is_none() {
                self.flood.changed.clear();
            }
            is_local = map.list_affected(edits, unit.body(), &mut self.flood.repair.places);
        }
        if !is_local {
            self.start(map, query)?;
        } else if let Some(threat) = self.threat.as_mut().filter(|_| subject.kind == Kind::Flee) {
            threat.repair.places.extend(&self.flood.repair.places);
        }
        self.basis = Some((subject.clone(), map.journal.revision()));
        map.list_exempt(self.sources.iter().map(|&(cell, _)| cell), unit, &mut self.exempt);
        Ok(())
    }

    fn start(&mut self, map: &PathMap, query: &FieldQuery) -> Result<(), Error> {
        let Subject { kind, sources, values, .. } = &query.subject;
        query.subject.validate()?;
        self.sources.clear();
        for (at, &place) in sources.as_slice().iter().enumerate() {
            self.sources
                .push((map.cell(place)?, values.as_ref().map_or(0.0, |values| values.0[at])));
        }
        if self.sources.is_empty() {
            return Err(Error::NoEnds(match kind {
                Kind::Outward => "starts",
                Kind::Toward => "goals",
                Kind::Flee => "threats",
            }));
        }
        self.sources.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.sources.dedup_by_key(|source| source.0);
        for dir in 0..map.shape.dirs() {
            self.opposites[usize::from(dir)] = map.shape.opposite(dir);
        }
        (self.cell_count, self.turn_cost) = (map.shape.cell_count(), query.unit.traits.turn_cost);
        (self.tracker, self.was_complete) = (None, false);
        self.flood.clear();
        if *kind == Kind::Flee {
            self.threat.get_or_insert_default().clear();
        }
        Ok(())
    }

    fn work(&mut self, map: &PathMap, query: &FieldQuery, limit: u64) -> Result<bool, Error> {
        let (Subject { kind, range, daring, .. }, unit) = (&query.subject, &query.unit);
        let mut tracker = self.tracker.take().unwrap_or_else(|| Tracker::new(&query.budget));
        let table = map.table(unit.body());
        let has_only_steps =
            map.shape.is_lattice() && map.portals.is_empty() && unit.states() == States::CELLS;
        let has_least_step = unit.edge_cost.as_ref().is_none_or(|edge_cost| edge_cost.least > 0.0);
        let plan = Plan {
            moves: AnyMoves::new(map, unit, &self.exempt)?.using(table.as_deref()),
            sources: Sources::Listed { sources: &self.sources, range: *range },
            backward: *kind == Kind::Toward,
            heading: unit.traits.facing.map_or(NO_HEADING, |dir| dir.index() as u8),
            order: if has_only_steps && has_least_step { Order::Rough } else { Order::Correcting },
        };
        let stop = match self.threat.as_mut().filter(|_| *kind == Kind::Flee) {
            None => self.flood.run(plan, &mut tracker, limit)?,
            Some(threat) => {
                let before = tracker.expanded;
                let stop = threat.run(plan, &mut tracker, limit)?;
                self.flood.repair.places.append(&mut threat.changed);
                if let Stop::Exhausted = stop {
                    let sources = Sources::Scaled { flood: threat, factor: -daring };
                    let left = limit - (tracker.expanded - before);
                    self.flood.run(Plan { sources, backward: true, ..plan }, &mut tracker, left)?
                } else {
                    self.flood.suspend();
                    stop
                }
            }
        };
        let stop = if let Stop::Paused = stop {
            tracker.interruption().map_or(stop, Stop::GaveUp)
        } else {
            stop
        };
        let is_complete = matches!(stop, Stop::Exhausted);
        self.gave_up = if let Stop::GaveUp(reason) = stop { Some(reason) } else { None };
        self.tracker = matches!(stop, Stop::Paused).then_some(tracker);
        self.was_repaired = is_complete && self.was_complete;
        self.was_complete |= is_complete;
        if self.was_repaired || self.flood.changed.len() > 2 * self.cell_count {
            self.flood.changed.sort_unstable();
            self.flood.changed.dedup();
        }
        Ok(self.tracker.is_none())
    }
}
