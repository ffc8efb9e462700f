//! Searches on a [`Ground`], without the GIL.
//!
//! Starting a thread takes longer than most searches do. So routes and fields run on the caller's,
//! in slices with a look for Ctrl-C after each. Only work that has no slices, and
//! is long, gets a thread.

use std::cell::RefCell;
use std::sync::Arc;

use gridwise_api::path::{self as api, RouteOptions, RouteQuestion, ViewOptions};
use gridwise_api::{Context, Effort};
use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cell, GaveUp, parallel};
use gridwise_path::{Method, Query, Search, Searcher};
use pyo3::prelude::*;

use super::answers::{Route, View};
use super::frame::Cells;
use super::ground::Ground;
use super::unit::Mover;
use crate::convert::{Array, Word, array};
use crate::error::{Error, Result};
use crate::interrupt::interruptible;
use crate::keywords::Keywords;

/// The index of so many cells takes some tens of milliseconds at most.
const SHORT_INDEX: usize = 1 << 12;
/// The nodes that a batch expands before it starts threads, and those that a query counts as.
const SHORT_BATCH: u64 = 20_000;
const EACH_QUERY: u64 = 50;
/// On a map of more cells, finding those closest to many goals may take a while.
const SHORT_SPREAD: usize = 1 << 18;
/// A cut that looks at so many cells takes some tens of milliseconds.
const SHORT_CUT: u64 = 1 << 19;
/// The memory for a map of more cells goes with that map.
const MOST_KEPT: usize = 1 << 20;

thread_local! {
    /// The search of the last map that was dropped, so that one made for a single route finds memory ready.
    static LEFT_OVER: RefCell<Option<Search<'static>>> = const { RefCell::new(None) };
}

impl Drop for Ground {
    fn drop(&mut self) {
        if let Some(search) = self.spare.pop().filter(|_| self.ground.cell_count() <= MOST_KEPT) {
            _ = LEFT_OVER.try_with(|kept| kept.replace(Some(search)));
        }
    }
}

#[pyfunction]
pub(super) fn find(
    this: &Bound<Ground>,
    ends: (Bound<PyAny>, Bound<PyAny>),
    unit: Option<Mover>,
    options: (bool, bool, Word<Method>, bool),
    effort: Keywords<Effort>,
) -> Result<Route> {
    let ((ground, scene), unit) = (this.borrow().share(), this.borrow().unit(unit)?);
    let (starts, goals) = (scene.frame.cells(&ends.0)?, scene.frame.cells(&ends.1)?);
    let (closest, smooth, Word(algorithm), show_search) = options;
    let options = RouteOptions { closest, smooth, algorithm, show_search };
    let is_short = !closest || goals.len() == 1 || ground.cell_count() <= SHORT_SPREAD;
    let mut spare = this.borrow_mut().spare.pop().or_else(|| LEFT_OVER.take());
    let found = run(this.py(), is_short, budget(&effort), |budget| {
        let question = RouteQuestion { starts, goals, unit, options, budget };
        ground.find(question, &mut spare, check_signals)
    });
    this.borrow_mut().spare.extend(spare);
    Ok(Route { found: found?, scene })
}

/// Starts, goals, the unit, the method and the number of threads.
type Batch<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Mover<'py>>, Word<Method>, usize);

#[pyfunction]
pub(super) fn find_all(this: &Bound<Ground>, batch: Batch) -> Result<Vec<Route>> {
    let scene = this.borrow().scene.clone();
    pairs(this, batch, false, |route, (start, goal)| Route {
        found: api::Found::new(route, vec![start], vec![goal]),
        scene: scene.clone(),
    })
}

#[pyfunction]
pub(super) fn distances<'py>(this: &Bound<'py, Ground>, batch: Batch) -> Result<Array<'py, f64>> {
    let costs = pairs(this, batch, true, |route, _| route.cost().unwrap_or(f64::INFINITY))?;
    array(this.py(), &[costs.len()], costs)
}

/// What `keep` takes from the route of each start and goal. A single one pairs with all of the others.
fn pairs<T: Send>(
    this: &Bound<Ground>,
    (starts, goals, unit, Word(method), threads): Batch,
    only_costs: bool,
    keep: impl Fn(&gridwise_path::Route, (Cell, Cell)) -> T + Sync,
) -> Result<Vec<T>> {
    let ((ground, scene), unit) = (this.borrow().share(), this.borrow().unit(unit)?);
    let (starts, goals) = (scene.frame.cells(&starts)?, scene.frame.cells(&goals)?);
    let count = match (starts.len(), goals.len()) {
        (1, count) | (count, 1) => count,
        (starts, goals) if starts == goals => starts,
        (starts, goals) => {
            return Err(Error::input(format!("{starts} starts do not pair with {goals} goals")));
        }
    };
    let pair = |item: usize| (starts[item % starts.len()], goals[item % goals.len()]);
    let query = |item| {
        let (start, goal) = pair(item);
        Query::new(start, goal).unit(&unit).method(method).waypoints_only(only_costs)
    };

    let mut kept = Vec::with_capacity(count);
    let mut spare = this.borrow_mut().spare.pop();
    let begun = this.py().detach(|| {
        let mut left = SHORT_BATCH;
        while kept.len() < count && left > 0 {
            let search = spare.get_or_insert_with(|| Search::new(query(0)));
            search.restart(query(kept.len()));
            let Some(route) = search.advance(&ground.paths, left)? else { break };
            left = left.saturating_sub(route.expanded() + EACH_QUERY);
            kept.push(keep(route, pair(kept.len())));
        }
        Ok::<_, Error>(())
    });
    this.borrow_mut().spare.extend(spare);
    begun?;

    let done = kept.len();
    kept.extend(run(this.py(), done == count, Budget::new(), |budget| {
        let answers = parallel::map(threads, count - done, Searcher::new, |searcher, item| {
            // An index may answer without a look at the budget.
            budget.meter().check()?;
            let route = searcher.find(&ground.paths, &query(done + item).budget(budget.clone()))?;
            Ok(keep(route, pair(done + item)))
        });
        Ok(answers.into_iter().collect::<gridwise_api::Result<Vec<_>>>()?)
    })?);
    Ok(kept)
}

#[pyfunction]
pub(super) fn would_cut(
    this: &Bound<Ground>,
    walls: Cells,
    starts: Cells,
    goals: Cells,
    unit: Option<Mover>,
    effort: Keywords<Effort>,
) -> Result<bool> {
    let ((ground, scene), unit) = (this.borrow().share(), this.borrow().unit(unit)?);
    let (walls, frame) = (scene.frame.cells(walls)?, scene.frame);
    let query = Query::between(frame.cells(starts)?, frame.cells(goals)?).unit(&unit);
    let mut searcher = this.borrow_mut().cutter.take().unwrap_or_default();
    let budget = budget(&effort).started();
    let mut ask =
        |budget| searcher.would_cut(&ground.paths, walls.clone(), &query.clone().budget(budget));
    // Nearly every answer is near at hand. Only the others are asked for again, on a thread.
    let first = budget.clone().work(budget.meter().work_left().min(SHORT_CUT));
    let cuts = match this.py().detach(|| ask(first)) {
        Err(gridwise_path::Error::GaveUp(GaveUp::Work)) => {
            interruptible(this.py(), |cancel| ask(budget.cancel(cancel)))
        }
        answer => answer.map_err(Error::from),
    };
    this.borrow_mut().cutter = Some(searcher);
    cuts
}

#[pyfunction]
pub(super) fn view(
    this: &Bound<Ground>,
    eye: Cells,
    radius: Option<f64>,
    cone: Option<f64>,
    bearing: Option<f64>,
) -> Result<View> {
    let (ground, scene) = this.borrow().share();
    let (eye, options) = (scene.frame.one(eye)?, ViewOptions { radius, cone, bearing });
    Ok(View { seen: this.py().detach(|| options.look(&ground.paths, eye))?, scene })
}

#[pyfunction]
pub(super) fn prepare(this: &Bound<Ground>, effort: Keywords<Effort>) -> Result<()> {
    let before = this.borrow().ground.clone();
    if before.paths.index_bytes().is_some() {
        return Ok(());
    }
    let prepared = run(this.py(), before.cell_count() <= SHORT_INDEX, budget(&effort), |budget| {
        let mut ground = api::Ground::clone(&before);
        ground.paths.prepare_within(&budget).map_err(gridwise_api::Error::from)?;
        Ok(ground)
    })?;
    // Another thread's edit drops the index, as it would a moment later.
    let ground = &mut this.borrow_mut().ground;
    if Arc::ptr_eq(ground, &before) {
        *ground = prepared.into();
    }
    Ok(())
}

pub(super) fn budget(effort: &Keywords<Effort>) -> Budget {
    effort.0.within(&Context::new(&Bundle::new()))
}

pub(super) fn check_signals() -> Result<()> {
    // There is no attaching to an interpreter that is shutting down.
    Ok(Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?)
}

fn run<T: Send>(
    py: Python,
    is_short: bool,
    budget: Budget,
    work: impl FnOnce(Budget) -> Result<T> + Send,
) -> Result<T> {
    if is_short {
        py.detach(|| work(budget))
    } else {
        interruptible(py, |cancel| work(budget.cancel(cancel)))
    }
}
