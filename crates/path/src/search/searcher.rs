use gridwise_grid::{Budget, Cell, GaveUp, Wrap, parallel};

use super::cells::CellSpace;
use super::ends::Ends;
use super::trail::Trail;
use super::{
    Frontier, MAX_AIMS, Order, Repair, SparseFrontier, Stop, Tracker, Visit, closest, plan,
};
use crate::board::{Board, JumpSpace, Listing, Spot};
use crate::index::{Climbs, Index, Lookup, MAX_PAIRS};
use crate::map::{OpenGround, Revision, Tiling};
use crate::moves::{AnyMoves, States, Walk};
use crate::query::Goal;
use crate::{Error, Method, PathMap, Place, Query, Route, Status};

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
    pub(super) jumps: SparseFrontier,
    pub(super) tracker: Tracker,
    pub(super) stage: Stage,
    pub(super) route: Route,
    pub(super) ends: Ends,
    /// Whether the map's regions may yet show that there is no route.
    may_be_apart: bool,
    /// Whether the goals are stand-ins for ones that cannot be reached.
    settling: bool,
    /// No jumping route that is shorter than this comes near an edit made since the search began.
    undisturbed: f64,
    repair: Repair,
    /// For finding the closest cells, and those cells.
    spare: (Frontier, Vec<Cell>),
    bends: Vec<Spot>,
    listing: Listing,
    trail: Trail,
    lookup: Lookup,
    climbs: Climbs,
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
            jumps: SparseFrontier::default(),
            tracker: Tracker::new(&Budget::new()),
            stage: Stage::Blank,
            route: Route::default(),
            ends: Ends::default(),
            may_be_apart: false,
            settling: false,
            undisturbed: f64::INFINITY,
            repair: Repair::default(),
            spare: Default::default(),
            bends: Vec::new(),
            listing: Listing::default(),
            trail: Trail::default(),
            lookup: Lookup::default(),
            climbs: Climbs::default(),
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
        (self.stage, self.settling, self.undisturbed) = (Stage::Blank, false, f64::INFINITY);
        self.repair.places.clear();
        self.ends.resolve(map, query)?;
        self.route.reset(plan::choose(map, query, &self.ends)?);
        self.tracker = Tracker::new(&query.budget);
        // Regions take a pass over the whole map, so they wait until a search has failed.
        let regions = map.known_regions().filter(|_| self.ends.obey_regions(map, query));
        self.may_be_apart = regions.is_none() && self.ends.obey_regions(map, query);
        if self.ends.starts.is_empty() {
            return Ok(false);
        }
        let is_hopeless = self.ends.goals.is_empty() && matches!(query.goal, Goal::Places(_))
            || regions.is_some_and(|regions| self.ends.are_apart(map, regions));
        if is_hopeless { self.settle(map, query) } else { Ok(true) }
    }

    /// Gives up on the goals, and says whether a search for the closest cell is to follow.
    fn settle(&mut self, map: &PathMap, query: &Query) -> Result<bool, Error> {
        (self.stage, self.may_be_apart) = (Stage::Blank, false);
        self.tracker = Tracker::new(&query.budget);
        self.ends.goals.clear();
        let is_plain = AnyMoves::new(map, &query.unit, &self.ends.exempt)?.peculiarity().is_none();
        // For the default unit on a board, the reachable cells are exactly the starts' regions.
        if let Some(board) = map.board().filter(|_| query.closest && is_plain) {
            self.ends.are_apart(map, map.regions());
            let Ends { aims, goals, regions, .. } = &mut self.ends;
            let is_reachable = |cell| {
                map.regions().of(cell).is_some_and(|own| regions.binary_search(&own).is_ok())
            };
            self.settling = true;
            if aims.len() <= MAX_AIMS {
                closest::look_round(board, map.diagonal_cost(), aims, is_reachable, goals);
            } else {
                let work = (&mut self.spare.0, &mut query.budget.without_work().meter());
                if let Err(reason) = closest::spread(map, aims, is_reachable, work, goals) {
                    self.route.status = Status::GaveUp(reason);
                    return Ok(false);
                }
            }
        }
        Ok(query.closest)
    }

    /// Catches up with the edits since a paused search last ran, and says whether it has to go on.
    pub(super) fn resume(
        &mut self,
        map: &PathMap,
        query: &Query,
        last: Revision,
    ) -> Result<bool, Error> {
        let Some(edits) = map.journal.since(last).filter(|_| self.stage != Stage::Blank) else {
            return self.begin(map, query);
        };
        self.ends.resolve(map, query)?;
        let was_settling = std::mem::take(&mut self.settling);
        let method = plan::choose(map, query, &self.ends);
        let is_lost = self.ends.starts.is_empty()
            || self.ends.goals.is_empty() && !self.ends.aims.is_empty() && !query.closest;
        if is_lost || method.is_err() {
            return self.begin(map, query);
        }
        self.may_be_apart = false;
        if self.stage != Stage::Jumping {
            if self.route.method == Method::Index && method != Ok(Method::Index) {
                self.route.method = Method::AStar;
            }
            if !map.list_affected(edits, query.unit.body(), &mut self.repair.places) {
                return self.begin(map, query);
            }
            return self.mend(map, query).map(|()| true);
        }
        // A jump rests on cells far from its own, so jumps cannot be repaired. They still find any
        // route that is too short to pass an edit. Failing that, A* takes over, which can be.
        let ground = map.open_ground(1.0, map.diagonal_cost());
        let nearest = |cell, ends: &[Cell]| {
            ends.iter().map(|&end| ground.between(cell, end)).fold(f64::INFINITY, f64::min)
        };
        for cell in edits {
            let by_way_of = nearest(cell, &self.ends.starts) + nearest(cell, &self.ends.aims);
            // An edit changes the jumps that pass within two steps of it.
            self.undisturbed = self.undisturbed.min(by_way_of - 8.0);
        }
        let can_jump = map.obstacle_to_jumps().is_none() && self.ends.exempt.is_empty();
        if was_settling || !can_jump || self.ends.goals != self.ends.aims {
            self.walk_instead();
        }
        Ok(true)
    }

    /// Carries a search over cells across the edited places.
    fn mend(&mut self, map: &PathMap, query: &Query) -> Result<(), Error> {
        if self.repair.places.is_empty() {
            return Ok(());
        }
        let (method, table) = (self.route.method, map.table(query.unit.body()));
        let moves = AnyMoves::new(map, &query.unit, &self.ends.exempt)?;
        let moves = moves.using(table.as_deref()).diagonal(map.diagonal_weight());
        let space = CellSpace::new((moves, moves.lower_bounds()), map, query, &self.ends, method);
        let order = match method {
            // It keeps its bound only if a new shortcut can reach what it has closed.
            Method::WeightedAStar(_) => Order::Correcting,
            _ => plan::order(map, method),
        };
        self.repair.run(&mut self.frontier, &moves, &space, order)
    }

    fn walk_instead(&mut self) {
        (self.stage, self.route.method) = (Stage::Blank, Method::AStar);
    }

    /// Expands up to `limit` nodes, and says whether that made the route final.
    pub(super) fn advance(
        &mut self,
        map: &PathMap,
        query: &Query,
        limit: u64,
    ) -> Result<bool, Error> {
        let mut left = limit;
        let stop = loop {
            // The ends are lent out, so that the searches can hold them while they change the rest.
            let (ends, before) = (std::mem::take(&mut self.ends), self.tracker.expanded);
            let stop = self.dispatch(map, query, &ends, left);
            (self.ends, left) = (ends, left.saturating_sub(self.tracker.expanded - before));
            let stop = stop?;
            let has_failed =
                matches!(stop, None | Some(Stop::Exhausted | Stop::GaveUp(GaveUp::Work)));
            if has_failed && self.may_be_apart && self.ends.are_apart(map, map.regions()) {
                self.route.reset(plan::choose(map, query, &self.ends)?);
                if !self.settle(map, query)? {
                    return Ok(true);
                }
            } else if let Some(stop) = stop {
                break stop;
            } else {
                self.walk_instead();
            }
        };
        self.route.expanded = self.tracker.expanded;
        self.route.status = match stop {
            Stop::Paused => return Ok(false),
            Stop::GaveUp(reason) => Status::GaveUp(reason),
            Stop::Goal(_) if !self.settling => Status::Found,
            _ if self.route.cost.is_some() => Status::Partial,
            _ => Status::Unreachable,
        };
        Ok(true)
    }

    /// Runs the method at hand. There is no stop if that turns out to have no answer but A*'s.
    fn dispatch(
        &mut self,
        map: &PathMap,
        query: &Query,
        ends: &Ends,
        limit: u64,
    ) -> Result<Option<Stop>, Error> {
        let (method, weight) = (self.route.method, map.diagonal_weight());
        if method == Method::JumpPoint
            && let Some(board) = map.board()
        {
            let stop = self.jump(map, board, ends, limit)?;
            match stop {
                Stop::Goal(visit) if visit.cost >= self.undisturbed => return Ok(None),
                Stop::Exhausted if self.undisturbed.is_finite() => return Ok(None),
                Stop::Goal(_) => self.finish_bends(map, board, query),
                _ => {}
            }
            return Ok(Some(stop));
        }
        if let (Method::Index, Some(Index::Corners(index))) = (method, &map.index)
            && let Some(board) = map.board()
        {
            let work = (&mut self.lookup, &mut self.frontier, &mut self.tracker);
            let stop = index.find(board, (&ends.starts, &ends.goals), work, &mut self.bends)?;
            if let Stop::Goal(_) = stop {
                self.finish_bends(map, board, query);
            }
            return Ok(Some(stop));
        }
        let table = map.table(query.unit.body());
        let priced = AnyMoves::new(map, &query.unit, &ends.exempt)?.using(table.as_deref());
        let moves = priced.diagonal(weight);
        let (ground, job) = (moves.lower_bounds(), Job { map, query, ends, limit });
        if let (Method::Index, Some(Index::Hierarchy(hierarchy))) = (method, &map.index) {
            let Some(baked) = moves.baked().zip(priced.baked()) else { return Ok(None) };
            let (starts, goals) = (&ends.starts[..], &ends.goals[..]);
            if moves.peculiarity().is_some()
                || starts.len().saturating_mul(goals.len()) > MAX_PAIRS
                || !hierarchy.find(map, (starts, goals), &mut self.climbs, &mut self.trail.steps)
            {
                return Ok(None);
            }
            self.finish_trail(baked.into(), f64::NAN, job)?;
            return Ok(Some(Stop::Goal(Visit::start(0, 0.0))));
        }
        match (moves.baked(), priced.baked()) {
            (Some(moves), Some(priced)) => self.walk([moves, priced], ground, job).map(Some),
            _ => self.walk([moves, priced], ground, job).map(Some),
        }
    }

    fn jump(
        &mut self,
        map: &PathMap,
        board: &Board,
        ends: &Ends,
        limit: u64,
    ) -> Result<Stop, Error> {
        let mut space = JumpSpace::new(map, board, &ends.goals);
        if self.stage == Stage::Blank {
            self.stage = Stage::Jumping;
            self.jumps.reset(board.size().area());
            ends.starts.iter().for_each(|&start| space.start(start, &mut self.jumps));
        }
        let stop = self.tracker.run(&mut space, &mut self.jumps, limit, drop)?;
        if let Stop::Goal(_) = stop {
            self.bends.clear();
            for [spot, parent] in
                self.jumps.ancestry().map(|cells| cells.map(|cell| board.spot(cell)))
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
        ground: OpenGround,
        job: Job,
    ) -> Result<Stop, Error> {
        let ([moves, priced], Job { map, query, ends, limit }) = (moves, job);
        let (states, method) = (moves.states(), self.route.method);
        let mut space = CellSpace::new((moves, ground), map, query, ends, method);
        if self.stage == Stage::Blank {
            self.stage = Stage::Walking(states);
            // Wider buckets make larger batches. At about half a typical step, few nodes need correcting.
            let width = if method == Method::AStar { 0.6 * map.terrain.roughness() } else { 1.0 };
            moves.reset(&mut self.frontier, width, plan::order(map, method));
            ends.starts.iter().for_each(|&start| space.start(start, &mut self.frontier));
        }
        let stop = self.tracker.run_cells(&mut space, &mut self.frontier, limit, |_| ())?;
        let end = match stop {
            Stop::Goal(visit) => visit,
            Stop::Exhausted if query.closest => match self.closest_visit(job, states) {
                Ok(Some(visit)) => visit,
                Ok(None) => return Ok(stop),
                Err(reason) => return Ok(Stop::GaveUp(reason)),
            },
            _ => return Ok(stop),
        };
        self.trail.trace(&self.frontier, end.node, states);
        self.finish_trail([moves, priced], end.cost, job)?;
        Ok(stop)
    }

    /// After a search has closed all that it can reach: the cheapest of the cells nearest to an aim.
    fn closest_visit(&mut self, job: Job, states: States) -> Result<Option<Visit>, GaveUp> {
        let (spare, nearest) = &mut self.spare;
        let visits = |cell| states.of(cell).filter_map(|node| self.frontier.closed(node));
        let work = (spare, &mut job.query.budget.without_work().meter());
        closest::spread(
            job.map,
            &job.ends.aims,
            |cell| visits(cell).next().is_some(),
            work,
            nearest,
        )?;
        Ok(nearest.iter().flat_map(|&cell| visits(cell)).min_by(|a, b| a.cost.total_cmp(&b.cost)))
    }

    /// Makes the route from the bends that a jumping search left.
    fn finish_bends(&mut self, map: &PathMap, board: &Board, query: &Query) {
        let Route { cells, waypoints, cost, .. } = &mut self.route;
        let (straight, diagonal) = board.list_turns(&self.bends, waypoints);
        let length = f64::from(straight) + map.diagonal_cost() * f64::from(diagonal);
        *cost = Some(length * map.terrain.least_cost());
        if !query.waypoints_only {
            self.listing.list(board, waypoints, cells);
        }
    }

    /// Makes the route from the trail, for which a search has counted `cost`.
    fn finish_trail<W: Walk>(
        &mut self,
        [moves, priced]: [W; 2],
        cost: f64,
        job: Job,
    ) -> Result<(), Error> {
        let Job { map, query, .. } = job;
        if self.route.method.is_optimal()
            && moves.states() == States::CELLS
            && !query.waypoints_only
        {
            self.trail
                .straighten(&moves, if map.ground.tiling == Tiling::Cubes { 3 } else { 2 })?;
        }
        // Only a closure that changes its mind can forbid a step that it allowed.
        self.route.cost = Some(self.trail.cost(&priced, &query.unit)?.unwrap_or(cost));
        let wraps = map.shape.wrap() != Wrap::NONE;
        self.trail.list_waypoints(&mut self.route, |cell, dir| {
            wraps && map.shape.crosses_edge(cell, dir)
        });
        if !query.waypoints_only {
            self.route.cells.extend(self.trail.cells());
        }
        Ok(())
    }
}

/// One slice of a search.
#[derive(Clone, Copy)]
struct Job<'a> {
    map: &'a PathMap,
    query: &'a Query<'a>,
    ends: &'a Ends,
    limit: u64,
}
