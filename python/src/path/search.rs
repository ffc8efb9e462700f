//! Searches on a [`Ground`], without the GIL.
//!
//! Starting a thread takes longer than most searches do. So routes and fields run on the caller's,
//! in slices with a look for Ctrl-C after each. Only a long batch or a large index gets a thread.

use std::sync::Arc;

use gridwise_api::path::{self as api, FieldQuestion, RouteOptions, RouteQuestion, UnitOptions};
use gridwise_api::{Context, Effort, Seconds};
use gridwise_formats::Bundle;
use gridwise_grid::{Budget, Cell, parallel};
use gridwise_path::{Query, Search, Searcher, Unit};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::answers::{Flow, Route};
use super::ground::Ground;
use crate::error::{Error, Result};
use crate::interrupt::interruptible;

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

/// The keywords `budget` and `time_limit`.
#[derive(FromPyObject)]
pub(super) struct Limits(Option<u64>, Option<f64>);

type Ends<'a, 'b> = (Bound<'a, PyAny>, Bound<'b, PyAny>);

impl Limits {
    fn budget(self) -> Result<Budget> {
        let effort =
            Effort { budget: self.0, time_limit: self.1.map(Seconds::try_from).transpose()? };
        Ok(effort.within(&Context::new(&Bundle::new())))
    }
}

impl Ground {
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

pub(super) fn find(
    this: &Bound<Ground>,
    ends: Ends,
    unit: Option<Mover>,
    options: RouteOptions,
    limits: Limits,
) -> Result<Route> {
    let (ground, scene, unit) =
        (this.borrow().ground.clone(), this.borrow().scene.clone(), this.borrow().unit(unit)?);
    let (starts, goals) = (scene.frame.cells(&ends.0)?, scene.frame.cells(&ends.1)?);
    let question = RouteQuestion { starts, goals, unit, options, budget: limits.budget()? };
    let mut spare = this.borrow_mut().spare.pop();
    let found = this.py().detach(|| ground.find(question, &mut spare, check_signals));
    this.borrow_mut().spare.extend(spare);
    Ok(Route { found: found?, scene })
}

/// What `keep` takes from the route of each start and goal. A single one pairs with all of the others.
pub(super) fn pairs<T: Send>(
    this: &Bound<Ground>,
    ends: Ends,
    unit: Option<Mover>,
    threads: usize,
    ask: impl Fn(Query<'static>) -> Query<'static> + Sync,
    keep: impl Fn(&gridwise_path::Route, (Cell, Cell)) -> T + Sync,
) -> Result<Vec<T>> {
    let (ground, frame, unit) =
        (this.borrow().ground.clone(), this.borrow().scene.frame, this.borrow().unit(unit)?);
    let (starts, goals) = (frame.cells(&ends.0)?, frame.cells(&ends.1)?);
    let count = match (starts.len(), goals.len()) {
        (1, count) | (count, 1) => count,
        (starts, goals) if starts == goals => starts,
        (starts, goals) => {
            return Err(Error::input(format!("{starts} starts do not pair with {goals} goals")));
        }
    };
    let pair = |item: usize| (starts[item % starts.len()], goals[item % goals.len()]);
    let query = |item| ask(Query::new(pair(item).0, pair(item).1).unit(&unit));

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

pub(super) fn field(
    this: &Bound<Ground>,
    sources: &Bound<PyAny>,
    toward: bool,
    range: f64,
    unit: Option<Mover>,
    limits: Limits,
) -> Result<Flow> {
    let (ground, scene) = (this.borrow().ground.clone(), this.borrow().scene.clone());
    let has_turn_cost = unit.as_ref().is_some_and(|unit| unit.turn_cost > 0.0);
    let (sources, unit) = (scene.frame.cells(sources)?, this.borrow().unit(unit)?);
    let question =
        FieldQuestion { sources, toward, range, unit, has_turn_cost, budget: limits.budget()? };
    let flow = this.py().detach(|| ground.field(question, check_signals))?;
    Ok(Flow::new(flow, scene))
}

pub(super) fn prepare(this: &Bound<Ground>, limits: Limits) -> Result<()> {
    let before = this.borrow().ground.clone();
    let prepared =
        run(this.py(), before.cell_count() <= SHORT_INDEX, limits.budget()?, |budget| {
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
