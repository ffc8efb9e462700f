//! Whole plans: a first one at once, and better ones for as long as there is time.
//!
//! [`lacam`] finds the first plan, or proves that there is none. It then runs again with
//! [`guidance`], which is slower and avoids most jams, and [`refine`] improves the better of the two.

mod distances;
mod guidance;
mod lacam;
mod query;
mod refine;
mod trips;
mod work;

use distances::{Distances, Plain, Tables};
use gridwise_grid::{Cell, GaveUp, Rng, Stopwatch};
use guidance::Guidance;
use lacam::{Bounds, Lacam};
pub use query::{Plan, PlanQuery, PlanStatus};
use trips::Trip;
use work::Work;

use super::blocks::is_plain;
use super::steps::Steps;
use crate::{Error, PathMap};

/// The most that the distances of all units may come to take.
const DISTANCE_BYTES: u64 = 4 << 30;
/// The most that a search with no limit on work keeps of the positions that it has seen.
const POSITION_BYTES: u64 = 2 << 30;
/// About what guidance takes for each tick that a unit loses in the first plan.
const GUIDING_WORK: u64 = 6;
/// The fresh starts in a row that may fail to give a better plan.
const FRESH_STARTS: u32 = 8;

impl PathMap {
    /// Finds paths on which all units reach their goals and none collide, as early as it can.
    ///
    /// Every step takes one tick, so of the terrain only the walls count. Units that cannot stand at
    /// their ends, share one, or have no way between them are an error.
    ///
    /// ```
    /// use gridwise_grid::{Size, Square};
    /// use gridwise_path::{PathMap, PlanQuery, PlanStatus};
    ///
    /// let mut map = PathMap::new(Square::four(Size::new(3, 2)?));
    /// let query = PlanQuery::new([((0, 0), (2, 0)), ((2, 0), (0, 0))]);
    /// assert_eq!(map.plan(&query)?.cost(), Some(6));
    ///
    /// map.set_wall((1, 1), true)?;
    /// assert_eq!(map.plan(&query)?.status, PlanStatus::Unsolvable);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plan(&self, query: &PlanQuery) -> Result<Plan, Error> {
        self.plan_observed(query, &mut |_| {})
    }

    /// As [`plan`](Self::plan), and tells `observer` of the work so far about 100 times a second.
    pub fn plan_observed(
        &self,
        query: &PlanQuery,
        observer: &mut dyn FnMut(u64),
    ) -> Result<Plan, Error> {
        let (watch, work) = (Stopwatch::start(), Work::new(&query.budget, observer));
        let (trips, steps) = query.trips(self)?;
        let (rng, steps) = (Rng::new(query.seed), &steps);
        if is_plain(self) && trips.iter().all(|trip| trip.size == 1) {
            Planner { query, steps, trips, distances: Plain::new(self), work, rng }.run(watch)
        } else {
            Planner { query, steps, trips, distances: Tables::default(), work, rng }.run(watch)
        }
    }
}

struct Planner<'a, 'b, D> {
    query: &'a PlanQuery,
    steps: &'a Steps<'a>,
    trips: Vec<Trip>,
    distances: D,
    work: Work<'b>,
    rng: Rng,
}

impl<D: Distances> Planner<'_, '_, D> {
    fn run(mut self, watch: Stopwatch) -> Result<Plan, Error> {
        let bytes = if self.work.is_limited() { u64::MAX } else { POSITION_BYTES };
        let bounds = Bounds { bytes, positions: usize::MAX };
        let first = self.measure()?.and_then(|()| self.search(None, bounds));
        let first_seconds = watch.seconds();
        let (status, mut paths) = match first {
            Ok(Some(paths)) => (PlanStatus::Solved, paths),
            Ok(None) => (PlanStatus::Unsolvable, Vec::new()),
            Err(reason) => (PlanStatus::GaveUp(reason), Vec::new()),
        };
        if status == PlanStatus::Solved && self.query.improve_until > self.work.spent() {
            self.work.limit = self.query.improve_until;
            // However it ends, the best plan so far stands.
            _ = self.improve(&mut paths);
        }
        let (lower_bound, work) = (self.lower_bound(), self.work.spent());
        Ok(Plan { status, paths, lower_bound, first_seconds, work })
    }

    /// Finds the length of each trip, unless the budget ends first.
    fn measure(&mut self) -> Result<Result<(), GaveUp>, Error> {
        let shape = &self.steps.map.shape;
        let most = 8 * DISTANCE_BYTES / D::BITS / shape.cell_count() as u64;
        if self.trips.len() as u64 > most {
            return Err(Error::TooManyUnits { count: self.trips.len(), most: most as usize });
        }
        for (unit, trip) in self.trips.iter_mut().enumerate() {
            let [start, goal] = [trip.start, trip.goal].map(|cell| shape.place(cell));
            let length = self.distances.add(self.steps, trip);
            trip.length = length.ok_or(Error::NoWay { unit, start, goal })?;
            if let Err(reason) = self.work.spend(self.distances.take_work()) {
                return Ok(Err(reason));
            }
        }
        Ok(Ok(()))
    }

    fn lower_bound(&self) -> u64 {
        self.trips.iter().map(|trip| u64::from(trip.length)).sum()
    }

    fn search(
        &mut self,
        guidance: Option<Guidance>,
        bounds: Bounds,
    ) -> Result<Option<Vec<Vec<Cell>>>, GaveUp> {
        let rng = Rng::new(self.rng.next_u64());
        Lacam::new(self.steps, &self.trips, &mut self.distances, guidance, rng)
            .run(bounds, &mut self.work)
    }

    /// Refines plans until that gains nothing, each from a fresh start.
    fn improve(&mut self, best: &mut Vec<Vec<Cell>>) -> Result<(), GaveUp> {
        let ticks = best.iter().map(Vec::len).max().unwrap_or(0);
        let bounds = Bounds { bytes: POSITION_BYTES, positions: 4 * ticks + 1000 };
        // Guidance takes long in jams. Where there are many, as much goes into the first plan before.
        let guiding = GUIDING_WORK * (cost(best) - self.lower_bound());
        if guiding > PlanQuery::USUAL_WORK {
            let limit = self.work.limit;
            self.work.limit = limit.min(self.work.spent() + guiding);
            _ = self.refine(best);
            self.work.limit = limit;
            self.work.check()?;
        }
        let (mut failures, mut is_first) = (0, true);
        while failures < FRESH_STARTS && cost(best) > self.lower_bound() {
            let is_guided = failures % 2 == 0 && self.trips.iter().all(|trip| trip.size == 1);
            let cell_count = self.steps.map.shape.cell_count();
            let guidance = is_guided.then(|| Guidance::new(cell_count, &self.trips, ticks));
            let mut paths = self.search(guidance, bounds)?.unwrap_or_else(|| best.clone());
            if std::mem::take(&mut is_first) && cost(best) < cost(&paths) {
                paths.clone_from(best);
            }
            let result = self.refine(&mut paths);
            failures += 1;
            if cost(&paths) < cost(best) {
                (*best, failures) = (paths, 0);
            }
            result?;
        }
        Ok(())
    }

    fn refine(&mut self, paths: &mut Vec<Vec<Cell>>) -> Result<(), GaveUp> {
        let Self { query, steps, trips, distances, work, rng } = self;
        let (threads, seed) = (query.threads, rng.next_u64());
        refine::Task { steps, trips, distances, threads, seed }.refine(paths, work)
    }
}

/// The sum of the ticks at which the units last arrive.
fn cost(paths: &[impl AsRef<[Cell]>]) -> u64 {
    paths.iter().map(|path| path.as_ref().len().saturating_sub(1) as u64).sum()
}
