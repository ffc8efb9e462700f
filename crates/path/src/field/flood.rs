//! One search that answers for every cell, and that can be paused and repaired.

use gridwise_grid::Cell;

use crate::cache::Cache;
use crate::moves::{AnyMoves, BakedMoves, State, States, Walk};
use crate::search::{
    Cells, Frontier, NO_HEADING, Order, Repair, Seeded, Space, Stop, Tracker, Visit,
};
use crate::{Error, ROUNDING};

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    pub(super) frontier: Frontier,
    pub(super) states: States,
    pub(super) repair: Repair,
    /// Whether the frontier holds this flood, and not an earlier one.
    is_started: bool,
    /// Whether it has been repaired since it started.
    is_repaired: bool,
    /// A cost above this may still become cheaper.
    pub(super) settled: f64,
    /// Every cell that was reached, and until it is next read some that no longer are, in any order.
    reached: Cache<Vec<Cell>>,
    /// The cells whose nodes repairs have touched.
    pub(super) changed: Vec<Cell>,
}

/// Where a flood starts, and how far it goes.
#[derive(Clone, Copy)]
pub(super) enum Sources<'a> {
    /// Sorted cells, each with its starting value.
    Listed { sources: &'a [(Cell, f64)], range: f64 },
    /// The cells of another flood, at its costs times a factor.
    Scaled { flood: &'a Flood, factor: f64 },
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) moves: AnyMoves<'a>,
    pub(super) sources: Sources<'a>,
    pub(super) backward: bool,
    /// The heading at a source.
    pub(super) heading: u8,
    pub(super) order: Order,
}

impl Flood {
    /// Makes the next run start afresh.
    pub(super) fn clear(&mut self) {
        (self.is_started, self.is_repaired, self.settled) = (false, false, f64::NEG_INFINITY);
        self.repair.places.clear();
        self.changed.clear();
        self.reached.get_mut().clear();
    }

    /// Takes no cost for final until the next run, because the sources are about to change.
    pub(super) fn suspend(&mut self) {
        self.settled = f64::NEG_INFINITY;
        self.reached.get_mut();
        self.repair.places.sort_unstable();
        self.repair.places.dedup();
    }

    /// Starts or repairs the flood, and then expands up to `limit` nodes.
    pub(super) fn run(
        &mut self,
        plan: Plan,
        tracker: &mut Tracker,
        limit: u64,
    ) -> Result<Stop, Error> {
        let moves = plan.moves.backward(plan.backward);
        match moves.baked() {
            Some(baked) => self.run_over(baked, plan, tracker, limit),
            None => self.run_over(moves, plan, tracker, limit),
        }
    }

    fn run_over<W: Walk + Copy>(
        &mut self,
        moves: W,
        plan: Plan,
        tracker: &mut Tracker,
        limit: u64,
    ) -> Result<Stop, Error> {
        let space = &mut Spread { moves, plan };
        if !self.is_started {
            (self.is_started, self.states, self.settled) = (true, moves.states(), f64::INFINITY);
            moves.reset(&mut self.frontier, 1.0, plan.order);
            self.repair.places.clear();
            space.start(&mut self.frontier);
        } else if !self.repair.places.is_empty() {
            (self.is_repaired, self.settled) = (true, f64::NEG_INFINITY);
            self.repair.run(&mut self.frontier, &moves, space, plan.order)?;
            self.changed.extend(self.repair.touched.iter().map(|&node| self.states.cell(node)));
            if self.reached.get_mut().len() > 2 * moves.node_count() {
                self.cells();
            }
        }
        let reached = self.reached.get_mut();
        let first = reached.len();
        let show =
            |nodes: &[u32]| reached.extend(nodes.iter().map(|&node| moves.states().cell(node)));
        let stop = tracker.run_cells(space, &mut self.frontier, limit, show)?;
        if self.is_repaired {
            self.changed.extend(&reached[first..]);
        }
        // A closed node is final, but for an edit. A cell of several nodes may yet get a cheaper one.
        if self.is_repaired || self.states != States::CELLS {
            if let Stop::Exhausted = stop {
                self.settled = f64::INFINITY;
            } else if let Some(last) = tracker.latest.filter(|_| reached.len() > first) {
                self.settled = self.frontier.cost(last);
            }
        }
        Ok(stop)
    }

    /// The ways to a cell whose costs are final. A flood toward its sources has one for each number
    /// of diagonals taken so far, of which `odd` picks some.
    #[inline]
    pub(super) fn visits(&self, cell: Cell, odd: Option<bool>) -> impl Iterator<Item = Visit> {
        let nodes = match odd {
            Some(odd) => self.states.turned(State { odd, ..State::new(cell) }),
            None => self.states.of(cell),
        };
        let visits = nodes.filter_map(|node| self.frontier.expanded(node));
        visits.filter(|visit| visit.cost <= self.settled)
    }

    #[inline]
    fn least(&self, cell: Cell) -> Option<f64> {
        self.visits(cell, None).map(|visit| visit.cost).reduce(f64::min)
    }

    /// The cells that were reached, in the order of their ids.
    fn cells(&self) -> &[Cell] {
        self.cells_by(|cell| {
            self.states.of(cell).find_map(|node| self.frontier.known(node)).map(|_| 0.0)
        })
    }

    /// The cells that have a cost, from the cheapest.
    pub(super) fn cells_by(&self, cost: impl Fn(Cell) -> Option<f64>) -> &[Cell] {
        let cells = self.reached.get(|cells| {
            cells.retain(|&cell| {
                self.states.of(cell).any(|node| self.frontier.known(node).is_some())
            });
            let cost = |cell| cost(cell).unwrap_or(f64::INFINITY);
            cells.sort_unstable_by(|&a, &b| cost(a).total_cmp(&cost(b)).then(a.cmp(&b)));
            cells.dedup();
        });
        &cells[..cells.partition_point(|&cell| cost(cell).is_some())]
    }
}

/// A flood as a search.
struct Spread<'a, W> {
    moves: W,
    plan: Plan<'a>,
}

impl<W: Walk> Spread<'_, W> {
    fn start(&self, frontier: &mut Frontier) {
        let moves = &self.moves;
        let mut start = |cell: Cell| {
            for node in self.moves.states().of(cell).filter(|_| moves.fits(cell)) {
                if let Some(cost) = self.seed(node) {
                    frontier.offer_if(Visit::start(node, cost), |visit| self.key(visit));
                }
            }
        };
        match self.plan.sources {
            Sources::Listed { sources, .. } => sources.iter().for_each(|&(cell, _)| start(cell)),
            Sources::Scaled { flood, .. } => flood.cells().iter().copied().for_each(start),
        }
        frontier.reorder(moves.usual_step(), self.plan.order, |visit| Some(visit.cost));
    }
}

impl<W: Walk> Seeded for Spread<'_, W> {
    fn seed(&self, node: u32) -> Option<f64> {
        let State { cell, heading, odd } = self.moves.states().state(node);
        let first_heading =
            if self.moves.states().headings { self.plan.heading } else { NO_HEADING };
        // A route sets out with no diagonals behind it, but may end after any number.
        if heading != first_heading || odd && !self.plan.backward {
            return None;
        }
        match self.plan.sources {
            Sources::Listed { sources, .. } => {
                sources.binary_search_by_key(&cell, |&(cell, _)| cell).ok().map(|at| sources[at].1)
            }
            Sources::Scaled { flood, factor } => flood.least(cell).map(|cost| 0.0 + factor * cost),
        }
    }

    #[inline(always)]
    fn key(&self, visit: Visit) -> Option<f64> {
        let is_within = match self.plan.sources {
            Sources::Listed { range, .. } => visit.cost <= range * ROUNDING,
            Sources::Scaled { flood, .. } => {
                flood.least(self.moves.states().cell(visit.node)).is_some()
            }
        };
        is_within.then_some(visit.cost)
    }
}

impl<W: Walk> Space for Spread<'_, W> {
    fn is_goal(&self, _: u32) -> bool {
        false
    }

    #[inline(always)]
    fn expand(&mut self, from: Visit, frontier: &mut Frontier) -> Result<(), Error> {
        self.moves.relax(
            from,
            frontier,
            #[inline(always)]
            |visit| self.key(visit),
        )
    }
}

impl<W: Walk> Cells for Spread<'_, W> {
    fn batch_moves(&self) -> Option<BakedMoves<'_>> {
        self.moves.batch_moves()
    }
}
