//! Lists of edges, and Moving AI scenarios.

use std::path::PathBuf;

use gridwise_formats::path::{EdgeList, EdgeOptions, Link, Scenario, Trial};
use gridwise_formats::{self as formats, Labels, MapFile};
use gridwise_path::Method;
use pyo3::prelude::*;

use super::Edge;
use crate::convert::Word;
use crate::error::Result;
use crate::grid::{Map, Rules};
use crate::interrupt::interruptible;

/// A query's start, goal and length.
type Row = ((i32, i32), (i32, i32), f64);

/// The fields of a `gridwise.path.ScenarioReport`.
type Report = (usize, usize, Vec<(usize, Option<f64>)>, f64, f64, String, usize);

/// The names of the nodes, and the edges.
#[pyfunction]
pub(super) fn load_edges(
    py: Python,
    path: PathBuf,
    labels: Option<Word<Labels>>,
    cost_column: Option<String>,
) -> Result<(Vec<String>, Vec<Edge>)> {
    let options = EdgeOptions { labels: labels.map(|word| word.0), cost_column, directed: false };
    let list = py.detach(|| EdgeList::load(path, &options))?;
    let edge =
        |&Link { from, to, cost, one_way }| (from.index() as u32, to.index() as u32, cost, one_way);
    Ok((list.names().to_vec(), list.edges().iter().map(edge).collect()))
}

/// The scenario's text, its queries, and `map` or else the map beside it.
#[pyfunction]
pub(super) fn load_scenario(
    path: PathBuf,
    map: Option<&Map>,
    labels: Option<Word<Labels>>,
) -> Result<(String, Vec<Row>, Map)> {
    let (scenario, text) =
        formats::disk::parse_text(&path, |text| Ok((Scenario::parse(text)?, text.to_owned())))?;
    let map = match map {
        Some(map) => Map(map.0.clone()),
        None => {
            let labels = labels.map(|word| word.0);
            formats::Map::read(
                &formats::Disk,
                &scenario.find_map(&path)?,
                &formats::ReadOptions { labels, level: None },
            )?
            .into()
        }
    };
    scenario.check_map(&map.0).map_err(|error| error.in_file(&path))?;
    let row = |&Trial { start, goal, length, .. }| ((start.x, start.y), (goal.x, goal.y), length);
    Ok((text, scenario.trials().iter().map(row).collect(), map))
}

#[pyfunction]
pub(super) fn run_scenario(
    py: Python,
    text: &str,
    map: &Map,
    rules: Rules,
    method: Word<Method>,
    threads: usize,
) -> Result<Report> {
    let (scenario, terrain) = (Scenario::parse(text)?, rules.get().apply(&map.0)?);
    let run =
        interruptible(py, |cancel| scenario.run(&map.0, &terrain, method.0, threads, cancel))?;
    let position =
        |trial: &Trial| scenario.trials().partition_point(|other| other.line < trial.line);
    Ok((
        run.queries,
        run.skipped,
        run.mismatches.iter().map(|(trial, cost)| (position(trial), *cost)).collect(),
        run.prepare_seconds,
        run.search_seconds,
        run.method.to_string(),
        run.index_bytes,
    ))
}
