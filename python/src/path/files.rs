//! Moving AI scenarios.

use std::path::PathBuf;

use gridwise_api::grid::Reading;
use gridwise_api::path::{Scen, read_scenario};
use gridwise_formats::path::{Scenario, Trial};
use pyo3::prelude::*;

use crate::error::Result;
use crate::grid::Map;
use crate::host;
use crate::keywords::Keywords;

/// A query's start, goal and length.
type Row = ([i32; 2], [i32; 2], f64);

/// The fields of a `gridwise.path.ScenarioReport`.
type Report = (usize, usize, Vec<(usize, Option<f64>)>, f64, f64, String, usize);

/// The scenario's queries, and `map` or else the map beside it.
#[pyfunction]
pub(super) fn load_scenario(
    py: Python,
    path: PathBuf,
    map: Option<&Map>,
    reading: Keywords<Reading>,
) -> Result<(Vec<Row>, Map)> {
    let (scenario, map) = host::short(py, |context| match map {
        Some(map) => {
            let scenario = context.files.parse_text(&path, Scenario::parse)?;
            scenario.check_map(&map.0).map_err(|error| error.in_file(&path))?;
            Ok((scenario, Map(map.0.clone())))
        }
        None => read_scenario(&path, None, &reading.0, context).map(|(it, map)| (it, map.into())),
    })?;
    let row = |&Trial { start, goal, length, .. }| ([start.x, start.y], [goal.x, goal.y], length);
    Ok((scenario.trials().iter().map(row).collect(), map))
}

#[pyfunction]
pub(super) fn run_scenario(
    py: Python,
    rows: Vec<Row>,
    map: &Map,
    request: Keywords<Scen>,
) -> Result<Report> {
    let trial = |(line, ([x, y], [to_x, to_y], length)): (usize, Row)| Trial {
        line,
        start: (x, y).into(),
        goal: (to_x, to_y).into(),
        length,
    };
    let trials: Vec<_> = rows.into_iter().enumerate().map(trial).collect();
    let run = host::long(py, None, |context, _| request.0.run(&trials, &map.0, context))?;
    Ok((
        run.queries,
        run.skipped,
        run.mismatches.iter().map(|(trial, cost)| (trial.line, *cost)).collect(),
        run.prepare_seconds,
        run.search_seconds,
        run.algorithm.to_string(),
        run.index_bytes,
    ))
}
