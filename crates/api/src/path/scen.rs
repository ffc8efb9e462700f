//! Running the queries of a Moving AI scenario, and comparing their lengths.

use std::path::Path;

use gridwise_formats::path::{Scenario, Trial};
use gridwise_grid::{Stopwatch, Wrap, parallel};
use gridwise_map::Map;
use gridwise_path::{Method, Query, Searcher, Unit};
use serde::{Deserialize, Serialize, Serializer};

use crate::grid::{Reading, TerrainOptions};
use crate::{Context, Result, Threads};

/// Asks for the queries of a scenario to be run.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Scen {
    /// auto, astar, jps, index, or any other method of `path find`. auto prepares an index only if
    /// that looks quicker for the whole file
    #[cfg_attr(feature = "clap", arg(long, value_name = "METHOD", default_value_t))]
    #[cfg_attr(feature = "clap", arg(value_parser = super::algorithms(), hide_possible_values = true))]
    pub algorithm: Method,

    /// Threads to share the queries between [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// What the map's values mean.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub terrain: TerrainOptions,
}

/// How a scenario went.
#[derive(Clone, Debug, Serialize)]
pub struct Trials {
    /// The queries that were run.
    pub queries: usize,
    /// Those that were not, because an end is blocked.
    pub skipped: usize,
    /// The queries whose routes have another length, each with the cost that was found. JSON has
    /// their number.
    #[serde(serialize_with = "count")]
    pub mismatches: Vec<(Trial, Option<f64>)>,
    /// The time to build the map and any index.
    pub prepare_seconds: f64,
    /// The time to find every route's waypoints.
    pub search_seconds: f64,
    /// The method that answered.
    pub algorithm: Method,
    /// The size of the index, or 0 without one.
    pub index_bytes: usize,
}

/// Reads a scenario with its map, which is the file `map` or else the one beside it.
pub fn read_scenario(
    path: &Path,
    map: Option<&Path>,
    reading: &Reading,
    context: &Context,
) -> Result<(Scenario, Map)> {
    let scenario = context.files.parse_text(path, Scenario::parse)?;
    let map = match map {
        Some(map) => reading.read(map, context)?,
        None => reading.read(&scenario.find_map(context.files, path)?, context)?,
    };
    scenario.check_map(&map).map_err(|error| error.in_file(path))?;
    Ok((scenario, map))
}

impl Scen {
    /// Runs the queries on `map`.
    pub fn run(&self, all: &[Trial], map: &Map, context: &Context) -> Result<Trials> {
        let terrain = self.terrain.terrain(map, context)?;
        let (watch, budget, method) =
            (Stopwatch::start(), context.budget.started(), self.algorithm);
        let mut paths = map.path_map(&terrain, Wrap::NONE)?;
        let (mut trials, mut queries) = (Vec::new(), Vec::new());
        for &trial in all {
            if paths.cost(trial.start).is_some() && paths.cost(trial.goal).is_some() {
                let query = Query::new(trial.start, trial.goal).method(method);
                queries.push(query.waypoints_only(true).budget(budget.clone()));
                trials.push(trial);
            }
        }
        if method == Method::Index || method == Method::Auto && paths.is_worth_preparing(&queries) {
            paths.prepare_within(&budget)?;
        }
        paths.warm_up(&Unit::new())?;
        let prepare_seconds = watch.elapsed().as_secs_f64();

        let threads = if self.threads.is_some() { Threads::count(self.threads) } else { 1 };
        let watch = Stopwatch::start();
        let answers = parallel::map(threads, queries.len(), Searcher::new, |searcher, item| {
            searcher.find(&paths, &queries[item]).map(|route| (route.cost(), route.method()))
        });
        let search_seconds = watch.elapsed().as_secs_f64();
        budget.meter().check()?;

        let answers = answers.into_iter().collect::<Result<Vec<_>, _>>()?;
        let compared = trials.iter().zip(&answers).map(|(&trial, &(cost, _))| (trial, cost));
        Ok(Trials {
            queries: trials.len(),
            skipped: all.len() - trials.len(),
            mismatches: compared.filter(|(trial, cost)| !trial.accepts(*cost)).collect(),
            prepare_seconds,
            search_seconds,
            algorithm: answers.first().map_or(method, |&(_, method)| method),
            index_bytes: paths.index_bytes().unwrap_or(0),
        })
    }
}

fn count<S: Serializer, T>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    items.len().serialize(serializer)
}
