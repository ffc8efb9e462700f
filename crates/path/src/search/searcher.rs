use gridwise_grid::{AnyTopology, Budget, Wrap, parallel};

use super::cells::{CellSpace, Closest};
use super::ends::Ends;
use super::trail::{Trail, list_turns};
use super::{Frontier, Ledger, Stop, Tracker, plan};
use crate::board::{Board, JumpSpace, Spot};
use crate::index::{Index, Lookup};
use crate::moves::{AnyMoves, BoardMoves, States, Walk};
use crate::query::Goal;
use crate::{Check, Error, Method, PathMap, Place, Query, Route, Status};

impl PathMap {
    /// The cheapest route between two places, for the default unit.
    pub fn find_path(
        &self,
        start: impl Into<Place>,
        goal: impl Into<Place>,
    ) -> Result<Route, Error> {
        self.find(&Query::new(start, goal))
    }

    /// Answers one query with fresh working memory. To answer many, keep a [`Searcher`].
    pub fn find(&self, query: &Query) -> Result<Route, Error> {
        let mut searcher = Searcher::new();
        searcher.find(self, query)?;
        Ok(searcher.route)
    }

    /// Answers each query, in order, on so many threads; 0 is one for each core.
    /// The answers do not depend on the number of threads.
    pub fn find_all(&self, queries: &[Query], threads: usize) -> Vec<Result<Route, Error>> {
        parallel::map(threads, queries.len(), Searcher::new, |searcher, item| {
            searcher.find(self, &queries[item]).cloned()
        })
    }
}

/// The working memory of searches. Once it has grown to fit, a query allocates nothing.
///
/// It belongs to no map. Keep one for each thread.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{PathMap, Query, Searcher};
///
/// let map = PathMap::new(Square::four(Size::new(64, 64)?));
/// let mut searcher = Searcher::new();
/// for y in 0..64 {
///     let route = searcher.find(&map, &Query::new((0, 0), (9, y)))?;
///     assert_eq!(route.cost(), Some(f64::from(9 + y)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Searcher {
    pub(super) frontier: Frontier,
    pub(super) tracker: Tracker,
    pub(super) ledger: Ledger,
    pub(super) stage: Stage,
    pub(super) route: Route,
    ends: Ends,
    /// Whether the goals are stand-ins for ones that cannot be reached.
    settling: bool,
    closest: Option<Closest>,
    bends: Vec<Spot>,
    trail: Trail,
    lookup: Lookup,
}

/// Where the nodes of the search at hand are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// It has none that are cells.
    Blank,
    Jumping,
    Walking(States),
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// A searcher that will grow to fit the maps that it meets.
    pub fn new() -> Self {
        Self {
            frontier: Frontier::default(),
            tracker: Tracker::new(&Budget::new(), &crate::Unit::new()),
            ledger: Ledger::default(),
            stage: Stage::Blank,
            route: Route::default(),
            ends: Ends::default(),
            settling: false,
            closest: None,
            bends: Vec::new(),
            trail: Trail::default(),
            lookup: Lookup::default(),
        }
    }

    /// Answers a query. The route lasts until the next one.
    pub fn find(&mut self, map: &PathMap, query: &Query) -> Result<&Route, Error> {
        if self.begin(map, query)? {
            self.advance(map, query, u64::MAX)?;
        }
        Ok(&self.route)
    }

    /// Sets out, and says whether a search is needed. If not, the route is final.
    pub(super) fn begin(&mut self, map: &PathMap, query: &Query) -> Result<bool, Error> {
        self.stage = Stage::Blank;
        self.ends.resolve(map, query)?;
        self.route.reset(plan::choose(map, query, &self.ends)?);
        self.ends.narrow(map, query)?;
        self.tracker = Tracker::new(&query.budget, &query.unit);
        (self.settling, self.closest) = (false, None);
        let hopeless = self.ends.goals.is_empty() && matches!(query.goal, Goal::Places(_));
        if self.ends.starts.is_empty() || hopeless && !query.closest {
            return Ok(false);
        }
        // Looking round each of many aims costs more than a search by cells, which is metered.
        let skips_cells = matches!(self.route.method, Method::JumpPoint | Method::Index);
        if hopeless
            && (skips_cells || self.ends.aims.len() <= super::MAX_AIMS)
            && let Some(board) = map.board()
            && AnyMoves::new(map, &query.unit, &self.ends.exempt)?.peculiarity().is_none()
        {
            self.ends.settle_for_closest(map, board);
            self.settling = true;
        }
        Ok(true)
    }

    /// Expands up to `limit` nodes, and says whether that made the route final.
    pub(super) fn advance(
        &mut self,
        map: &PathMap,
        query: &Query,
        limit: u64,
    ) -> Result<bool, Error> {
        // The ends are lent out, so that the searches can hold them while they change the rest.
        let ends = std::mem::take(&mut self.ends);
        let stop = self.dispatch(map, query, &ends, limit);
        self.ends = ends;
        self.route.expanded = self.tracker.expanded;
        self.route.status = match stop? {
            Stop::Paused => return Ok(false),
            Stop::GaveUp(reason) => Status::GaveUp(reason),
            Stop::Goal(_) if !self.settling => Status::Found,
            _ if self.route.cost.is_some() => Status::Partial,
            _ => Status::Unreachable,
        };
        Ok(true)
    }

    fn dispatch(
        &mut self,
        map: &PathMap,
        query: &Query,
        ends: &Ends,
        limit: u64,
    ) -> Result<Stop, Error> {
        let weight = map.diagonal_weight();
        let stop = match (self.route.method, &map.index, map.board()) {
            (Method::JumpPoint, _, Some(board)) => self.jump(board, weight, ends, limit)?,
            (Method::Index, Some(Index::Corners(index)), Some(board)) => {
                let work = (&mut self.lookup, &mut self.frontier, &mut self.tracker);
                index.find(board, (&ends.starts, &ends.goals), work, &mut self.bends)?
            }
            (_, _, board) => {
                let any = AnyMoves::new(map, &query.unit, &ends.exempt)?;
                return match board
                    .filter(|_| any.peculiarity().is_none())
                    .map(|board| BoardMoves::new(map, board))
                {
                    Some(moves) => {
                        self.walk([moves.diagonal(weight), moves], map, query, ends, limit)
                    }
                    None => self.walk([any.diagonal(weight), any], map, query, ends, limit),
                };
            }
        };
        if let (Stop::Goal(_), Some(board)) = (stop, map.board()) {
            self.finish_bends(map, board, query)?;
        }
        Ok(stop)
    }

    fn jump(
        &mut self,
        board: &Board,
        diagonal: f64,
        ends: &Ends,
        limit: u64,
    ) -> Result<Stop, Error> {
        let mut space = JumpSpace::new(board, diagonal, &ends.goals);
        if self.stage == Stage::Blank {
            self.stage = Stage::Jumping;
            self.ledger.reset(board.size().area());
            ends.starts.iter().for_each(|&start| space.start(start, &mut self.ledger));
        }
        let stop = self.tracker.run(&mut space, &mut self.ledger, limit)?;
        if let Stop::Goal(_) = stop {
            self.bends.clear();
            for [spot, parent] in
                self.ledger.ancestry().map(|cells| cells.map(|cell| board.spot(cell)))
            {
                self.bends.extend([spot, board.pruning.elbow(parent, spot)]);
            }
            self.bends.reverse();
        }
        Ok(stop)
    }

    /// Searches with the first of `moves`, whose sums are exact, and prices with the second.
    fn walk<W: Walk + Copy>(
        &mut self,
        moves: [W; 2],
        map: &PathMap,
        query: &Query,
        ends: &Ends,
        limit: u64,
    ) -> Result<Stop, Error> {
        let ([moves, priced], method) = (moves, self.route.method);
        let states = moves.states();
        let mut space = CellSpace::new(moves, map, query, ends, method);
        if self.stage == Stage::Blank {
            self.stage = Stage::Walking(states);
            self.frontier.reset(moves.node_count(), moves.usual_step());
            if method == Method::Index {
                self.frontier.allow_reopening();
            }
            ends.starts.iter().for_each(|&start| space.start(start, &mut self.frontier));
        }
        space.closest = self.closest;
        let stop = self.tracker.run(&mut space, &mut self.frontier, limit)?;
        self.closest = space.closest;
        let end = match (stop, self.closest) {
            (Stop::Goal(visit), _) | (Stop::Exhausted, Some(Closest { visit, .. })) => visit,
            _ => return Ok(stop),
        };
        self.trail.trace(&self.frontier, end.node, states);
        if method.is_optimal() && states == States::Cells && !query.waypoints_only {
            self.trail.straighten(
                &moves,
                if matches!(map.topology(), AnyTopology::Cube(_)) { 3 } else { 2 },
            )?;
        }
        self.route.cost = Some(match priced.check(self.trail.cells())? {
            Check::Clear { cost } => cost,
            // Only a closure that changes its mind can forbid a step that it allowed.
            Check::Blocked { .. } => end.cost,
        });
        self.finish_trail(map, query);
        Ok(stop)
    }

    /// Makes the route from the bends that a jumping search left.
    fn finish_bends(&mut self, map: &PathMap, board: &Board, query: &Query) -> Result<(), Error> {
        let (straight, diagonal) = list_turns(board, &self.bends, &mut self.route.waypoints);
        let length = f64::from(straight) + map.diagonal_cost() * f64::from(diagonal);
        self.route.cost = Some(length * map.terrain.least_cost());
        if !query.waypoints_only {
            self.trail.join(board, &self.route.waypoints);
            self.trail
                .straighten(&BoardMoves::new(map, board).diagonal(map.diagonal_weight()), 2)?;
            self.finish_trail(map, query);
        }
        Ok(())
    }

    fn finish_trail(&mut self, map: &PathMap, query: &Query) {
        let wraps = map.shape.wrap() != Wrap::NONE && map.board().is_none();
        self.trail.list_waypoints(&mut self.route, |cell, dir| {
            wraps && map.shape.crosses_edge(cell, dir)
        });
        if !query.waypoints_only {
            self.route.cells.extend(self.trail.cells());
        }
    }
}
