//! Searching cell by cell: A*, and the methods that are A* with other weights in its key.
//!
//! The estimate is the best of several lower bounds. With portals, the bound by distance is
//!
//! ```text
//! min(straight to a goal,  straight to the nearest portal + the cheapest portal and straight on from it)
//! ```

use gridwise_grid::Cell;

use super::ends::Ends;
use super::{Cells, Frontier, MAX_AIMS, Seeded, Space, Visit, node};
use crate::index::{Index, Landmarks, Target};
use crate::map::{Coordinates, OpenGround};
use crate::moves::{BakedMoves, Walk};
use crate::query::Goal;
use crate::{Error, Method, PathMap, Query};

pub(super) struct CellSpace<'a, W> {
    moves: W,
    map: &'a PathMap,
    query: &'a Query<'a>,
    ends: &'a Ends,
    ground: OpenGround,
    /// The goal, if the search is plain A* and the way straight to it is the whole estimate.
    only_aim: Option<Coordinates>,
    /// What the cost so far and the estimate count for in the key.
    weights: (f64, f64),
    /// The least cost of taking a portal and going on to a goal.
    by_portal: f64,
    landmarks: Option<(&'a Landmarks, Target)>,
}

impl<'a, W: Walk> CellSpace<'a, W> {
    pub(super) fn new(
        (moves, ground): (W, OpenGround),
        map: &'a PathMap,
        query: &'a Query,
        ends: &'a Ends,
        method: Method,
    ) -> Self {
        let weights = match method {
            Method::Dijkstra | Method::BreadthFirst => (1.0, 0.0),
            Method::Greedy => (0.0, 1.0),
            Method::WeightedAStar(weight) => (1.0, weight),
            Method::Auto | Method::Index | Method::JumpPoint | Method::AStar => (1.0, 1.0),
        };
        let landmarks = match &map.index {
            Some(Index::Landmarks(landmarks))
                if method == Method::Index && !ends.goals.is_empty() =>
            {
                Some((landmarks, landmarks.target(&ends.goals)))
            }
            _ => None,
        };
        let is_plain = method == Method::AStar && ends.goals.len() == 1 && map.portals.is_empty();
        let only_aim = is_plain.then(|| ground.locate(ends.goals[0]));
        let by_portal = f64::INFINITY;
        let mut space =
            Self { moves, map, query, ends, ground, only_aim, weights, by_portal, landmarks };
        if map.shape.is_lattice() && !map.portals.is_empty() {
            // A closure may give a portal any price.
            let toll = |cost| if query.unit.edge_cost.is_some() { 0.0 } else { cost };
            space.by_portal = least(
                map.portals().map(|portal| toll(portal.cost) + space.straight_to_goal(portal.to)),
            );
        }
        space
    }

    pub(super) fn start(&self, cell: Cell, frontier: &mut Frontier) {
        let node = self.moves.states().node(self.query.unit.start(cell));
        frontier.offer_if(Visit::start(node, 0.0), |visit| self.key(visit));
    }

    #[inline(never)]
    fn weighed_key(&self, cost: f64, cell: Cell) -> f64 {
        match self.weights {
            (_, 0.0) => cost,
            (spent, ahead) => spent * cost + ahead * self.estimate(cell),
        }
    }

    #[inline]
    fn straight_to_goal(&self, cell: Cell) -> f64 {
        match self.ends.goals.len() {
            1..=MAX_AIMS => {
                least(self.ends.goals.iter().map(|&goal| self.ground.between(cell, goal)))
            }
            _ => 0.0,
        }
    }

    #[inline]
    fn estimate(&self, cell: Cell) -> f64 {
        let mut estimate = self.straight_to_goal(cell);
        if self.by_portal < estimate {
            estimate = estimate.min(self.straight_to_portal(cell) + self.by_portal);
        }
        match &self.landmarks {
            Some((landmarks, target)) => landmarks.bound(cell.index(), target, estimate),
            None => estimate,
        }
    }

    fn straight_to_portal(&self, cell: Cell) -> f64 {
        match self.map.portals.len() {
            ..=MAX_AIMS => {
                least(self.map.portals().map(|portal| self.ground.between(cell, portal.from)))
            }
            _ => 0.0,
        }
    }
}

impl<W: Walk> Seeded for CellSpace<'_, W> {
    fn seed(&self, node: u32) -> Option<f64> {
        let states = self.moves.states();
        let cell = states.cell(node);
        let is_start = node == states.node(self.query.unit.start(cell))
            && self.ends.starts.binary_search(&cell).is_ok();
        is_start.then_some(0.0)
    }

    #[inline(always)]
    fn key(&self, visit: Visit) -> Option<f64> {
        let cell = self.moves.states().cell(visit.node);
        Some(match self.only_aim {
            Some(aim) => visit.cost + self.ground.toward(cell, aim),
            None => self.weighed_key(visit.cost, cell),
        })
    }
}

impl<W: Walk> Space for CellSpace<'_, W> {
    #[inline(always)]
    fn is_goal(&self, node: u32) -> bool {
        let cell = self.moves.states().cell(node);
        match (&self.query.goal, &self.ends.goals[..]) {
            (_, &[goal]) => cell == goal,
            (Goal::Places(_), goals) => goals.binary_search(&cell).is_ok(),
            (Goal::Test(is_goal), _) => is_goal(cell),
        }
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

impl<W: Walk> Cells for CellSpace<'_, W> {
    fn batch_moves(&self) -> Option<BakedMoves<'_>> {
        // A caller's test is asked once for each cell, as it comes up.
        self.moves.batch_moves().filter(|_| matches!(self.query.goal, Goal::Places(_)))
    }

    fn beeline(&self) -> Option<(u32, impl Fn(u32) -> f64 + Copy)> {
        let estimate = self.ground.beeline(self.only_aim?)?;
        Some((node(self.ends.goals[0]), estimate))
    }
}

fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}
