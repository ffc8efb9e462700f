//! Searching cell by cell: A*, and the methods that are A* with other weights in its key.
//!
//! The estimate is the best of several lower bounds. With portals, the bound by distance is
//!
//! ```text
//! min(straight to a goal,  straight to the nearest portal + the cheapest portal and straight on from it)
//! ```

use gridwise_grid::Cell;

use super::ends::Ends;
use super::{Frontier, MAX_AIMS, Space, Visit};
use crate::index::{Index, Landmarks, Target};
use crate::moves::Walk;
use crate::query::Goal;
use crate::{Error, Method, PathMap, Query};

pub(super) struct CellSpace<'a, W> {
    moves: W,
    map: &'a PathMap,
    goal: &'a Goal<'a>,
    /// The goals, sorted.
    goals: &'a [Cell],
    /// What the cost so far and the estimate count for in the key.
    weights: (f64, f64),
    /// The least cost of taking a portal and going on to a goal.
    by_portal: f64,
    landmarks: Option<(&'a Landmarks, Target)>,
    /// The aims, if the cell closest to them has to be found by visiting all.
    aims: &'a [Cell],
    pub(super) closest: Option<Closest>,
}

/// The best cell so far to settle for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Closest {
    distance: f64,
    pub(super) visit: Visit,
}

impl<'a, W: Walk> CellSpace<'a, W> {
    pub(super) fn new(
        moves: W,
        map: &'a PathMap,
        query: &'a Query,
        ends: &'a Ends,
        method: Method,
    ) -> Self {
        let weights = match method {
            Method::Dijkstra | Method::BreadthFirst => (1.0, 0.0),
            Method::Greedy => (0.0, 1.0),
            Method::WeightedAStar(weight) => (1.0, weight),
            _ => (1.0, 1.0),
        };
        let landmarks = match &map.index {
            Some(Index::Landmarks(landmarks))
                if method == Method::Index && !ends.goals.is_empty() =>
            {
                Some((landmarks, landmarks.target(&ends.goals)))
            }
            _ => None,
        };
        let aims = if query.closest { &ends.aims[..] } else { &[] };
        let (goal, goals) = (&query.goal, &ends.goals[..]);
        let mut space = Self {
            moves,
            map,
            goal,
            goals,
            weights,
            by_portal: f64::INFINITY,
            landmarks,
            aims,
            closest: None,
        };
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
        let visit = Visit::start(self.moves.states().start(cell));
        frontier.offer(visit, || self.key(visit));
    }

    #[inline(always)]
    fn key(&self, visit: Visit) -> f64 {
        match self.weights {
            (_, 0.0) => visit.cost,
            (spent, ahead) => {
                spent * visit.cost + ahead * self.estimate(self.moves.states().cell(visit.node))
            }
        }
    }

    #[inline(always)]
    fn straight_to_goal(&self, cell: Cell) -> f64 {
        if let &[goal] = self.goals {
            self.moves.bound(cell, goal)
        } else {
            self.straight_to_any_goal(cell)
        }
    }

    fn straight_to_any_goal(&self, cell: Cell) -> f64 {
        match self.goals.len() {
            1..=MAX_AIMS => least(self.goals.iter().map(|&goal| self.moves.bound(cell, goal))),
            _ => 0.0,
        }
    }

    #[inline(always)]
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
                least(self.map.portals().map(|portal| self.moves.bound(cell, portal.from)))
            }
            _ => 0.0,
        }
    }

    fn note_if_closest(&mut self, visit: Visit) {
        let cell = self.moves.states().cell(visit.node);
        let distance = least(
            self.aims
                .iter()
                .map(|&aim| self.map.shape.distance(cell, aim, self.map.diagonal_cost())),
        );
        if self.closest.is_none_or(|best| (distance, visit.cost) < (best.distance, best.visit.cost))
        {
            self.closest = Some(Closest { distance, visit });
        }
    }
}

impl<W: Walk> Space for CellSpace<'_, W> {
    #[inline]
    fn is_goal(&self, node: u32) -> bool {
        let cell = self.moves.states().cell(node);
        match self.goal {
            Goal::Places(_) => self.goals.binary_search(&cell).is_ok(),
            Goal::Test(is_goal) => is_goal(cell),
        }
    }

    #[inline]
    fn expand(&mut self, from: Visit, frontier: &mut Frontier) -> Result<(), Error> {
        if !self.aims.is_empty() {
            self.note_if_closest(from);
        }
        frontier.offer_all(
            from,
            &self.moves,
            #[inline(always)]
            |visit| self.key(visit),
        )
    }
}

fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}
