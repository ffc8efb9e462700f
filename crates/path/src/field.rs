//! Distance maps, flow fields and movement ranges: one search that answers for every cell.

use gridwise_grid::{Budget, Cell, Dir, GaveUp};

use crate::error::not_negative;
use crate::moves::{AnyMoves, BoardMoves, States, Walk};
use crate::place::Places;
use crate::search::{Frontier, NO_HEADING, Space, Stop, Tracker, Visit};
use crate::{Error, PathMap, Place, Pose, ROUNDING, Unit};

/// What a [`Field`] measures: the cost from every cell to some goals, or from some starts to every cell.
/// The two differ wherever going there does not cost what coming back does.
#[derive(Clone, Debug)]
pub struct FieldQuery<'a> {
    sources: Places,
    toward: bool,
    range: f64,
    unit: Unit<'a>,
    budget: Budget,
}

impl<'a> FieldQuery<'a> {
    /// The cost from each cell to the nearest goal, and the step to take: a flow field.
    pub fn toward(goals: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { toward: true, ..Self::outward(goals) }
    }

    /// The cost to each cell from the nearest start. With a [`range`](Self::range), where a unit can go.
    pub fn outward(starts: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let (unit, budget) = (Unit::new(), Budget::new());
        Self { sources: Places::new(starts), toward: false, range: f64::INFINITY, unit, budget }
    }

    /// Leaves out the cells that cost more than this. The time taken then depends on the range, not the map.
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Who is moving. Its occupied ends are the goals or starts of the field.
    pub fn unit(self, unit: &Unit<'a>) -> Self {
        Self { unit: unit.clone(), ..self }
    }

    /// When to give up. A unit of work is one expanded node; by default there is no limit.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// The cheapest cost between every cell and the sources of a [`FieldQuery`], and the way there.
///
/// It describes the map as it was when it was computed.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{FieldQuery, PathMap};
///
/// let map = PathMap::new(Square::four(Size::new(9, 9)?));
/// let range = map.field(&FieldQuery::outward([(4, 4)]).range(2.0))?;
/// assert_eq!(range.cells().len(), 13);
///
/// let flow = map.field(&FieldQuery::toward([(0, 0), (8, 0)]))?;
/// assert_eq!(flow.next(map.cell((6, 0))?), Some(map.cell((7, 0))?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Field {
    frontier: Frontier,
    states: States,
    toward: bool,
    turn_cost: f64,
    /// For each heading of the search, the direction that leads back.
    ways_back: [u8; 8],
    cell_count: usize,
    reached: Vec<Cell>,
    gave_up: Option<GaveUp>,
    sources: Vec<Cell>,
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
        let mut exempt = std::mem::take(&mut self.exempt);
        let result = self.compute(map, query, &mut exempt);
        self.exempt = exempt;
        if result.is_err() {
            (self.cell_count, self.gave_up) = (0, None);
            self.reached.clear();
        }
        result
    }

    /// The cost between a cell and the nearest source, if it was reached. Give a [`Pose`] for a unit
    /// that already faces one way.
    pub fn cost(&self, at: impl Into<Pose>) -> Option<f64> {
        self.best(at.into()).map(|visit| visit.cost)
    }

    /// The cell one step nearer to the source, for a unit that faces any way. A source has none.
    ///
    /// With a turn cost that holds for the first step only: follow [`step`](Self::step) instead.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        self.step(cell).map(|pose| pose.cell)
    }

    /// Where a unit is, and which way it faces, one step nearer to the source. Following these steps
    /// costs exactly what [`cost`](Self::cost) says, turns included.
    pub fn step(&self, at: impl Into<Pose>) -> Option<Pose> {
        let visit = self.best(at.into()).filter(|visit| visit.parent != visit.node)?;
        Some(Pose::new(self.states.cell(visit.parent)).facing(self.way_back(visit)))
    }

    /// The cheapest path between a cell and the source, in walking order. Empty if it was not reached.
    pub fn path(&self, cell: Cell) -> Vec<Cell> {
        let visits =
            self.best(cell.into()).into_iter().flat_map(|visit| self.frontier.ancestry(visit.node));
        let mut cells: Vec<_> = visits.map(|visit| self.states.cell(visit.node)).collect();
        if !self.toward {
            cells.reverse();
        }
        cells
    }

    /// The cells that were reached, from the cheapest.
    pub fn cells(&self) -> &[Cell] {
        &self.reached
    }

    /// Why the field is incomplete, if it is. The costs that it has are right all the same.
    pub const fn gave_up(&self) -> Option<GaveUp> {
        self.gave_up
    }

    fn way_back(&self, visit: Visit) -> Option<Dir> {
        (visit.heading != NO_HEADING).then(|| Dir::new(self.ways_back[usize::from(visit.heading)]))
    }

    /// The cheapest way from a pose to a source, with the cost of any turn that begins it.
    fn best(&self, Pose { cell, heading }: Pose) -> Option<Visit> {
        let nodes = if cell.index() < self.cell_count { self.states.of(cell) } else { 0..0 };
        let with_turn = |visit: Visit| match (heading, self.way_back(visit)) {
            (Some(before), Some(after)) if before != after => {
                Visit { cost: visit.cost + self.turn_cost, ..visit }
            }
            _ => visit,
        };
        let visits = nodes.filter_map(|node| self.frontier.closed(node)).map(with_turn);
        visits.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn compute(
        &mut self,
        map: &PathMap,
        query: &FieldQuery,
        exempt: &mut Vec<Cell>,
    ) -> Result<(), Error> {
        if query.range != f64::INFINITY {
            not_negative("range", query.range)?;
        }
        map.resolve(
            &query.sources,
            if query.toward { "goals" } else { "starts" },
            &mut self.sources,
        )?;
        map.list_exempt(self.sources.iter(), &query.unit, exempt);
        let any = AnyMoves::new(map, &query.unit, exempt)?;
        self.sources.retain(|&source| any.fits(source));
        (self.toward, self.cell_count) = (query.toward, map.shape.cell_count());
        self.turn_cost = query.unit.turn_cost;
        if let Some(board) = map.board().filter(|_| any.peculiarity().is_none()) {
            self.ways_back = [2, 6, 3, 7, 0, 4, 1, 5];
            return self.flood(BoardMoves::new(map, board).backward(query.toward), query);
        }
        for dir in 0..map.shape.dirs() {
            self.ways_back[usize::from(dir)] = map.shape.opposite(dir);
        }
        self.flood(any.backward(query.toward), query)
    }

    fn flood(&mut self, moves: impl Walk, query: &FieldQuery) -> Result<(), Error> {
        self.states = moves.states();
        self.reached.clear();
        self.frontier.reset(moves.node_count(), moves.usual_step());
        for &source in &self.sources {
            self.frontier.offer(Visit::start(self.states.start(source)), || 0.0);
        }
        let mut flood = Flood { moves, range: query.range * ROUNDING, reached: &mut self.reached };
        let stop = Tracker::new(&query.budget, &query.unit).run(
            &mut flood,
            &mut self.frontier,
            u64::MAX,
        )?;
        self.gave_up = if let Stop::GaveUp(reason) = stop { Some(reason) } else { None };
        Ok(())
    }
}

struct Flood<'a, W> {
    moves: W,
    range: f64,
    reached: &'a mut Vec<Cell>,
}

impl<W: Walk> Space for Flood<'_, W> {
    fn is_goal(&self, _: u32) -> bool {
        false
    }

    #[inline]
    fn expand(&mut self, from: Visit, frontier: &mut Frontier) -> Result<(), Error> {
        let states = self.moves.states();
        let cell = states.cell(from.node);
        if states.of(cell).all(|node| node == from.node || frontier.closed(node).is_none()) {
            self.reached.push(cell);
        }
        self.moves.for_each(from.node, |step| {
            let visit = from.then(step.to, step.cost, step.heading);
            if visit.cost <= self.range {
                frontier.offer(visit, || visit.cost);
            }
        })
    }
}
