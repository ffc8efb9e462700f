//! Improving a plan a few units at a time: large neighbourhood search (Li and others, 2021).
//!
//! A round takes out a delayed unit and some that are in its way, and gives each in turn its earliest
//! path among all the others. The new paths are kept if they are no later in sum. Those that are just as
//! late matter too, since they shift the gaps that the next rounds can use.
//!
//! The rounds of a batch all begin from the same plan, so threads can share them out. What they
//! propose is then adopted in order. Nothing in that depends on the number of threads.

mod blockers;
mod boards;
mod intervals;
mod timetable;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use blockers::Group;
use boards::Boards;
use gridwise_grid::{Cell, GaveUp, Rng, parallel};
use intervals::Intervals;
use timetable::Timetable;

use super::cost;
use super::distances::Distances;
use super::trips::Trip;
use super::work::{FINE, Work};
use crate::cache::lock;
use crate::crowd::steps::Steps;

/// The rounds in a row, for each delayed unit, that may gain nothing.
const PATIENCE: usize = 200;
/// Batches grow until one round in so many proposes what another of its batch has ruled out.
const ROUNDS_A_CONFLICT: usize = 32;
/// The fine work of a batch that is worth a thread, and of the longest batch.
const BATCH_WORK: (u64, u64) = (200 * FINE, 8000 * FINE);

type Path = Arc<[Cell]>;

/// Finds paths among those that it has been given. It need not look at the ticks before `since`.
trait Router: Clone + Send {
    fn add(&mut self, unit: usize, path: &[Cell], since: usize);

    fn remove(&mut self, unit: usize, path: &[Cell], since: usize);

    /// The path with which a unit arrives for good earliest.
    fn route(&mut self, errand: &Errand, rng: &mut Rng) -> Option<Path>;

    /// The fine work since the last call.
    fn take_work(&mut self) -> u64;
}

/// A unit that is to get a new path.
struct Errand<'a> {
    unit: usize,
    old: &'a [Cell],
    /// Up to this tick the old path will do.
    since: usize,
    /// The last tick at which it may arrive.
    latest: usize,
    /// The old paths of those that come after it, which it had better leave free.
    pending: &'a [Path],
}

/// What stays the same while a plan is refined.
pub(super) struct Task<'a, D> {
    pub(super) steps: &'a Steps<'a>,
    pub(super) trips: &'a [Trip],
    pub(super) distances: &'a D,
    pub(super) threads: usize,
    pub(super) seed: u64,
}

impl<D: Distances> Task<'_, D> {
    /// Improves the paths until the work is spent, or rounds no longer gain anything.
    pub(super) fn refine(&self, paths: &mut Vec<Vec<Cell>>, work: &mut Work) -> Result<(), GaveUp> {
        let mut timetable = Timetable::new(self.steps, self.trips);
        for (unit, path) in paths.iter().enumerate() {
            timetable.add(unit, path, 0);
            work.spend(timetable.take_work())?;
        }
        let shared = paths.iter().map(|path| path.as_slice().into()).collect();
        let mut draft = Draft { paths: shared, timetable, delayed: Vec::new() };
        let boards =
            self.distances.as_plain().and_then(|plain| Boards::new(plain, self.trips, paths));
        let result = match boards {
            Some(boards) => self.run(&mut draft, boards, work),
            None => {
                let router = Intervals::new(draft.timetable.clone(), self.distances);
                self.run(&mut draft, router, work)
            }
        };
        *paths = draft.paths.iter().map(|path| path.to_vec()).collect();
        result
    }

    fn run<R: Router>(&self, draft: &mut Draft, router: R, work: &mut Work) -> Result<(), GaveUp> {
        let mut workers = vec![Mutex::new(Worker { router, paths: draft.paths.clone() })];
        let (mut rounds, mut last_gain, mut batch, mut spent) = (0, 0, 1, 0);
        let most_threads = parallel::thread_count(self.threads);
        draft.list_delayed(self.trips);
        while rounds - last_gain < PATIENCE * draft.delayed.len() {
            let threads = most_threads.min(batch).min(1 + (spent / BATCH_WORK.0) as usize);
            while workers.len() < threads {
                let worker = lock(&workers[0]).clone();
                workers.push(Mutex::new(worker));
            }
            let mut conflicts = 0;
            let played = self.play_batch(draft, &workers[..threads], rounds..rounds + batch);
            spent = played.iter().map(|round| round.work).sum();
            rounds += batch;
            let mut has_changed = false;
            for Round { group, paths, mut rng, .. } in played {
                let Some(paths) = paths else { continue };
                let (units, before) = (&group.units, draft.cost_of(&group.units));
                if !draft.adopt(units, paths, has_changed) {
                    conflicts += 1;
                    let mut worker = lock(&workers[0]);
                    worker.catch_up(&draft.paths);
                    if let Some(paths) = worker.reroute(&group, self.trips, &mut rng) {
                        draft.adopt(units, paths, false);
                    }
                    spent += worker.router.take_work();
                }
                has_changed = true;
                if draft.cost_of(units) < before {
                    last_gain = rounds;
                }
            }
            if has_changed {
                draft.list_delayed(self.trips);
            }
            let is_too_long = conflicts > batch / ROUNDS_A_CONFLICT || spent > BATCH_WORK.1;
            batch = if is_too_long { (batch * 3 / 4).max(1) } else { batch + 1 + batch / 8 };
            work.spend(spent + draft.timetable.take_work() + self.trips.len() as u64 / 8)?;
        }
        Ok(())
    }

    /// Plays the rounds with these numbers, and gives them in order.
    fn play_batch<R: Router>(
        &self,
        draft: &Draft,
        workers: &[Mutex<Worker<R>>],
        numbers: std::ops::Range<usize>,
    ) -> Vec<Round> {
        let next = AtomicUsize::new(numbers.start);
        let play = |_: &mut (), thread: usize| {
            let mut worker = lock(&workers[thread]);
            worker.catch_up(&draft.paths);
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let taken = taken.take_while(|number| numbers.contains(number));
            taken.map(|number| self.play(draft, &mut worker, number)).collect::<Vec<_>>()
        };
        let played = parallel::map(workers.len(), workers.len(), || (), play);
        let mut rounds: Vec<_> = played.into_iter().flatten().collect();
        rounds.sort_unstable_by_key(|round| round.number);
        rounds
    }

    fn play<R: Router>(&self, draft: &Draft, worker: &mut Worker<R>, number: usize) -> Round {
        let mut rng = Rng::for_item(self.seed, number as u64);
        let (group, choosing) = self.choose_group(draft, &mut rng);
        let paths = worker.reroute(&group, self.trips, &mut rng);
        Round { number, group, paths, work: choosing + worker.router.take_work(), rng }
    }
}

struct Round {
    number: usize,
    group: Group,
    /// Their new paths.
    paths: Option<Vec<Path>>,
    work: u64,
    rng: Rng,
}

/// The plan as it stands.
struct Draft<'a> {
    paths: Vec<Path>,
    timetable: Timetable<'a>,
    /// The units that arrive later than they would alone.
    delayed: Vec<usize>,
}

impl Draft<'_> {
    fn list_delayed(&mut self, trips: &[Trip]) {
        let is_delayed = |&unit: &usize| self.paths[unit].len() - 1 > trips[unit].length as usize;
        self.delayed.clear();
        self.delayed.extend((0..trips.len()).filter(is_delayed));
    }

    fn cost_of(&self, units: &[usize]) -> u64 {
        units.iter().map(|&unit| self.paths[unit].len() as u64 - 1).sum()
    }

    /// Gives units new paths. Those that `are_stale` are refused if they now collide, or are worse.
    fn adopt(&mut self, units: &[usize], paths: Vec<Path>, are_stale: bool) -> bool {
        if cost(&paths) > self.cost_of(units) {
            return false;
        }
        let mut changes = units.iter().zip(&paths);
        if are_stale && !changes.all(|(&unit, path)| self.timetable.is_clear(unit, path, units)) {
            return false;
        }
        let shared = |(&unit, path): (&usize, &Path)| {
            path.iter().zip(&*self.paths[unit]).take_while(|(new, old)| new == old).count()
        };
        let shared: Vec<_> = units.iter().zip(&paths).map(shared).collect();
        for (&unit, &shared) in units.iter().zip(&shared) {
            self.timetable.remove(unit, &self.paths[unit], shared);
        }
        for ((&unit, path), shared) in units.iter().zip(paths).zip(shared) {
            self.timetable.add(unit, &path, shared);
            self.paths[unit] = path;
        }
        true
    }
}

/// A thread's own copy of the plan.
#[derive(Clone)]
struct Worker<R> {
    router: R,
    paths: Vec<Path>,
}

impl<R: Router> Worker<R> {
    fn catch_up(&mut self, paths: &[Path]) {
        let has_changed = |&unit: &usize| !Arc::ptr_eq(&self.paths[unit], &paths[unit]);
        let changed: Vec<_> = (0..paths.len()).filter(has_changed).collect();
        changed.iter().for_each(|&unit| self.router.remove(unit, &self.paths[unit], 0));
        for unit in changed {
            self.router.add(unit, &paths[unit], 0);
            self.paths[unit] = paths[unit].clone();
        }
        // How much there is to catch up on depends on the threads, so it must not count.
        self.router.take_work();
    }

    /// New paths for a group that are no later in sum. The plan is left as it was.
    fn reroute(&mut self, group: &Group, trips: &[Trip], rng: &mut Rng) -> Option<Vec<Path>> {
        let Group { units, since, .. } = group;
        let old: Vec<_> = units.iter().map(|&unit| self.paths[unit].clone()).collect();
        let lengths = units.iter().map(|&unit| u64::from(trips[unit].length));
        // The ticks that they may lose between them.
        let mut slack = (cost(&old) - lengths.sum::<u64>()) as usize;
        units.iter().zip(&old).for_each(|(&unit, path)| self.router.remove(unit, path, *since));
        let mut new = Vec::with_capacity(units.len());
        for (at, &unit) in units.iter().enumerate() {
            let length = trips[unit].length as usize;
            let latest = if at == 0 { old[0].len() - 1 } else { length + slack };
            let errand =
                Errand { unit, old: &old[at], since: *since, latest, pending: &old[at + 1..] };
            let Some(path) = self.router.route(&errand, rng) else { break };
            slack -= path.len() - 1 - length;
            self.router.add(unit, &path, *since);
            new.push(path);
        }
        units.iter().zip(&new).for_each(|(&unit, path)| self.router.remove(unit, path, *since));
        units.iter().zip(&old).for_each(|(&unit, path)| self.router.add(unit, path, *since));
        (new.len() == units.len()).then_some(new)
    }
}
