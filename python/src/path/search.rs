//! Searches on a [`Ground`], without the GIL.
//!
//! Starting a thread takes longer than most searches do. So routes and fields run on the caller's,
//! in slices with a look for Ctrl-C after each. Only a long batch or a large index gets a thread.

use std::sync::Arc;

use gridwise_api::path::{self as api, FieldQuestion, RouteOptions, RouteQuestion, UnitOptions};
use gridwise_api::{Context, Effort};
use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cell, parallel};
use gridwise_path::{Method, Query, Search, Searcher, Unit};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::answers::{Flow, Route};
use super::ground::Ground;
use super::scene::Scene;
use crate::convert::{Array, Word, array};
use crate::error::{Error, Result};
use crate::interrupt::interruptible;
use crate::keywords::Keywords;

/// The index of so many cells takes some tens of milliseconds at most.
const SHORT_INDEX: usize = 1 << 12;
/// The nodes that a batch expands before it starts threads, and those that a query counts as.
const SHORT_BATCH: u64 = 20_000;
const EACH_QUERY: u64 = 50;

/// A `gridwise.path.Unit`.
#[derive(FromPyObject)]
pub(super) struct Mover<'py> {
    size: u32,
    turn_cost: f64,
    occupied_ends: bool,
    heights: Option<PyReadonlyArrayDyn<'py, f64>>,
}

impl Ground {
    pub(super) fn share(&self) -> (Arc<api::Ground>, Arc<Scene>) {
        (self.ground.clone(), self.scene.clone())
    }

    pub(super) fn unit(&self, mover: Option<Mover>) -> Result<Unit<'static>> {
        let Some(Mover { size, turn_cost, occupied_ends, heights }) = mover else {
            return Ok(Unit::new());
        };
        if let Some(heights) = &heights
            && heights.shape() != self.scene.frame.shape()
        {
            let (found, wanted) = (heights.shape(), self.scene.frame.shape());
            return Err(Error::input(format!(
                "heights must have the shape {wanted:?}, not {found:?}"
            )));
        }
        let heights = heights.map(|heights| heights.as_array().iter().copied().collect());
        let options = UnitOptions { unit_size: size, turn_cost, occupied_ends, heights: None };
        Ok(options.with_heights(&self.ground, heights))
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
    let question = RouteQuestion { starts, goals, unit, options, budget: budget(&effort) };
    let mut spare = this.borrow_mut().spare.pop();
    let found = this.py().detach(|| ground.find(question, &mut spare, check_signals));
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
        answers.into_iter().collect::<gridwise_api::Result<Vec<_>>>()
    })?);
    Ok(kept)
}

#[pyfunction]
pub(super) fn field(
    this: &Bound<Ground>,
    sources: &Bound<PyAny>,
    toward: bool,
    range: f64,
    unit: Option<Mover>,
    effort: Keywords<Effort>,
) -> Result<Flow> {
    let (ground, scene) = this.borrow().share();
    let has_turn_cost = unit.as_ref().is_some_and(|unit| unit.turn_cost > 0.0);
    let (sources, unit) = (scene.frame.cells(sources)?, this.borrow().unit(unit)?);
    let question =
        FieldQuestion { sources, toward, range, unit, has_turn_cost, budget: budget(&effort) };
    let flow = this.py().detach(|| ground.field(question, check_signals))?;
    Ok(Flow::new(flow, scene))
}

#[pyfunction]
pub(super) fn prepare(this: &Bound<Ground>, effort: Keywords<Effort>) -> Result<()> {
    let before = this.borrow().ground.clone();
    if before.paths.index_bytes().is_some() {
        return Ok(());
    }
    let prepared = run(this.py(), before.cell_count() <= SHORT_INDEX, budget(&effort), |budget| {
        let mut ground = api::Ground::clone(&before);
        ground.paths.prepare_within(&budget)?;
        Ok(ground)
    })?;
    // Another thread's edit drops the index, as it would a moment later.
    let ground = &mut this.borrow_mut().ground;
    if Arc::ptr_eq(ground, &before) {
        *ground = prepared.into();
    }
    Ok(())
}

fn budget(effort: &Keywords<Effort>) -> Budget {
    effort.0.within(&Context::new(&Bundle::new()))
}

fn check_signals() -> Result<()> {
    // There is no attaching to an interpreter that is shutting down.
    Ok(Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?)
}

fn run<T: Send>(
    py: Python,
    is_short: bool,
    budget: Budget,
    work: impl FnOnce(Budget) -> gridwise_api::Result<T> + Send,
) -> Result<T> {
    if is_short {
        Ok(py.detach(|| work(budget))?)
    } else {
        interruptible(py, |cancel| work(budget.cancel(cancel)))
    }
}
