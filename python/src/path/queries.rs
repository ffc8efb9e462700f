//! Searches on a [`Ground`].

use std::sync::Arc;

use gridwise_formats::path::climbing;
use gridwise_grid::{Budget, Topology, parallel};
use gridwise_path::{
    Check, FieldQuery, Method, PathMap, Query, Route, Search, Searcher, Status, Unit,
};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::{Ground, id, ids};
use crate::convert::{Array, Word, array, budget};
use crate::error::{Error, Result};
use crate::interrupt::interruptible;

/// The nodes that one search expands between two looks for Ctrl-C: some milliseconds' worth.
const SLICE: u64 = 50_000;

pub(super) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(distances, module)?)?;
    module.add_function(wrap_pyfunction!(field, module)?)?;
    module.add_function(wrap_pyfunction!(find, module)?)?;
    module.add_function(wrap_pyfunction!(find_all, module)?)
}

/// A `gridwise.path.Unit`.
#[derive(FromPyObject)]
struct Mover<'py> {
    size: u32,
    turn_cost: f64,
    occupied_ends: bool,
    heights: Option<PyReadonlyArrayDyn<'py, f64>>,
}

/// The keywords `budget` and `time_limit`.
type Limits = (Option<i64>, Option<f64>);

/// A route's status, cost, path, waypoints, method, optimality and number of expanded nodes.
type Answer<'py> = (Verdict, Option<f64>, Places<'py>, Places<'py>, String, bool, u64);
type Places<'py> = Array<'py, i64>;
/// A status, and the reason for giving up.
type Verdict = (&'static str, Option<String>);

/// One search, and if asked the cells that it left open and closed. It runs on the caller's thread,
/// in slices, since most searches end sooner than another thread would start.
#[pyfunction]
fn find<'py>(
    ground: &Bound<'py, Ground>,
    ends: (Vec<u32>, Vec<u32>),
    unit: Option<Mover>,
    method: Word<Method>,
    limits: Limits,
    flags: (bool, bool, bool),
) -> Result<(Answer<'py>, Option<(Places<'py>, Places<'py>)>)> {
    let (py, (closest, smooth, show_search)) = (ground.py(), flags);
    let (paths, unit) = share(ground, unit)?;
    let query = Query::between(ids(ends.0), ids(ends.1)).unit(&unit).closest(closest);
    let query = query.method(method.0).budget(budget(limits.0, limits.1)?);
    let spare = ground.borrow_mut().spare.pop();
    let mut search = match spare {
        Some(mut search) => {
            search.restart(query);
            search
        }
        None => Search::new(query),
    };
    let route = loop {
        match py.detach(|| search.advance(&paths, SLICE).map(|route| route.cloned()))? {
            Some(route) => break route,
            None => py.check_signals()?,
        }
    };
    let smoothed = smooth.then(|| py.detach(|| paths.smooth(route.cells(), &unit))).transpose()?;
    let seen = show_search.then(|| (search.open_cells(), search.closed_cells()));
    ground.borrow_mut().spare.push(search);

    let ground = ground.borrow();
    let mut answer = answer(py, &ground, &route)?;
    if let Some(smoothed) = smoothed {
        answer.3 = ground.list(py, &smoothed)?;
    }
    let seen = match seen {
        Some((open, closed)) => Some((ground.list(py, &open)?, ground.list(py, &closed)?)),
        None => None,
    };
    Ok((answer, seen))
}

#[pyfunction]
fn find_all<'py>(
    ground: &Bound<'py, Ground>,
    pairs: Vec<(u32, u32)>,
    unit: Option<Mover>,
    method: Word<Method>,
    threads: usize,
) -> Result<Vec<Answer<'py>>> {
    let py = ground.py();
    let routes = each(ground, &pairs, unit, threads, |query| query.method(method.0), Route::clone)?;
    let answers = routes.iter().map(|route| {
        py.check_signals()?;
        answer(py, &ground.borrow(), route)
    });
    answers.collect()
}

#[pyfunction]
fn distances<'py>(
    ground: &Bound<'py, Ground>,
    pairs: Vec<(u32, u32)>,
    unit: Option<Mover>,
    method: Word<Method>,
    threads: usize,
) -> Result<Array<'py, f64>> {
    let ask = |query: Query<'static>| query.method(method.0).waypoints_only(true);
    let cost = |route: &Route| route.cost().unwrap_or(f64::INFINITY);
    array(ground.py(), &[pairs.len()], each(ground, &pairs, unit, threads, ask, cost)?)
}

/// A field's status, each cell's cost, and each cell's next cell or else itself.
#[pyfunction]
fn field<'py>(
    ground: &Bound<'py, Ground>,
    sources: Vec<u32>,
    toward: bool,
    range: f64,
    unit: Option<Mover>,
    limits: Limits,
) -> Result<(Verdict, Array<'py, f64>, Places<'py>)> {
    let (py, (paths, unit), sources) = (ground.py(), share(ground, unit)?, ids(sources));
    let query = if toward { FieldQuery::toward(sources) } else { FieldQuery::outward(sources) };
    let (query, budget) = (query.range(range).unit(&unit), budget(limits.0, limits.1)?);
    let (status, costs, next) = interruptible(py, |cancel| {
        let field = paths.field(&query.budget(budget.cancel(cancel)))?;
        let mut next: Vec<_> = paths.topology().cells().collect();
        let mut costs = vec![f64::INFINITY; next.len()];
        for &cell in field.cells() {
            costs[cell.index()] = field.cost(cell).unwrap_or(f64::INFINITY);
            next[cell.index()] = field.next(cell).unwrap_or(cell);
        }
        let status = match (field.gave_up(), field.cells()) {
            (Some(reason), _) => Status::GaveUp(reason),
            (None, []) => Status::Unreachable,
            (None, _) => Status::Found,
        };
        Ok::<_, Error>((status, costs, next))
    })?;
    let ground = ground.borrow();
    let shape = ground.shape();
    Ok((verdict(status), array(py, &shape, costs)?, ground.places(py, &shape, &next)?))
}

/// What walking `cells` costs now, or else the position of the first that is blocked.
#[pyfunction]
fn check(
    ground: &Bound<Ground>,
    cells: Vec<u32>,
    unit: Option<Mover>,
) -> Result<(Option<f64>, Option<usize>)> {
    let (paths, unit) = share(ground, unit)?;
    Ok(match paths.check(&ids(cells), &unit)? {
        Check::Clear { cost } => (Some(cost), None),
        Check::Blocked { at } => (None, Some(at)),
    })
}

/// What `keep` takes from the route of each pair of ends.
fn each<T: Send>(
    ground: &Bound<Ground>,
    pairs: &[(u32, u32)],
    unit: Option<Mover>,
    threads: usize,
    ask: impl Fn(Query<'static>) -> Query<'static> + Sync,
    keep: impl Fn(&Route) -> T + Sync,
) -> Result<Vec<T>> {
    let (paths, unit) = share(ground, unit)?;
    interruptible(ground.py(), |cancel| {
        let answers = parallel::map(threads, pairs.len(), Searcher::new, |searcher, item| {
            let (start, goal) = pairs[item];
            let query = Query::new(id(start), id(goal)).unit(&unit);
            let query = ask(query.budget(Budget::new().cancel(cancel)));
            // An index may answer without a look at the budget.
            (!cancel.is_cancelled()).then(|| searcher.find(&paths, &query).map(&keep))
        });
        answers.into_iter().flatten().collect::<Result<_, _>>()
    })
}

/// The map as it is now, and the unit on it.
fn share(ground: &Bound<Ground>, mover: Option<Mover>) -> Result<(Arc<PathMap>, Unit<'static>)> {
    let ground = ground.borrow();
    let Some(Mover { size, turn_cost, occupied_ends, heights }) = mover else {
        return Ok((ground.paths.clone(), Unit::new()));
    };
    let mut unit = Unit::new().size(size).turn_cost(turn_cost).occupied_ends(occupied_ends);
    if let Some(heights) = heights {
        let (found, wanted) = (heights.shape(), ground.shape());
        if found != wanted {
            return Err(Error::input(format!(
                "heights must have the shape {wanted:?}, not {found:?}"
            )));
        }
        unit = climbing(unit, &ground.paths, heights.as_array().iter().copied().collect());
    }
    Ok((ground.paths.clone(), unit))
}

fn answer<'py>(py: Python<'py>, ground: &Ground, route: &Route) -> Result<Answer<'py>> {
    Ok((
        verdict(route.status()),
        route.cost(),
        ground.list(py, route.cells())?,
        ground.list(py, route.waypoints())?,
        route.method().to_string(),
        route.method().is_optimal(),
        route.expanded(),
    ))
}

fn verdict(status: Status) -> Verdict {
    match status {
        Status::Found => ("found", None),
        Status::Partial => ("partial", None),
        Status::Unreachable => ("unreachable", None),
        Status::GaveUp(reason) => ("gave-up", Some(reason.to_string())),
    }
}
