//! `gridwise path scen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::path::{Scenario, Trial, path_map};
use gridwise_formats::{Error, Map};
use gridwise_grid::{Wrap, parallel};
use gridwise_path::{Method, PathMap, Query, Searcher};
use serde::Serialize;

use super::{counted, rounded};
use crate::flags::TerrainFlags;
use crate::output::{Outcome, Output, duration, grouped, table, timed};

const MISMATCHES_SHOWN: usize = 10;

#[derive(Args)]
pub(crate) struct Scen {
    /// A Moving AI scenario
    scen: PathBuf,

    /// Its map [default: the one beside it]
    #[arg(long)]
    map: Option<PathBuf>,

    /// auto, astar, jps, index, or any other method of `path find`. auto prepares an index only if
    /// that looks quicker for the whole file
    #[arg(long, value_name = "METHOD", default_value = "auto")]
    algorithm: Method,

    /// Threads to share the queries between
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,

    #[command(flatten)]
    terrain: TerrainFlags,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    skipped: usize,
    mismatches: usize,
    prepare_seconds: f64,
    search_seconds: f64,
    algorithm: String,
    index_bytes: usize,
}

impl Scen {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let scenario = Scenario::load(&self.scen)?;
        let path = self.map.clone().map_or_else(|| scenario.find_map(&self.scen), Ok)?;
        let map = Map::load(&path)?;
        scenario.check_map(&map).map_err(|error| error.in_file(&self.scen))?;
        let terrain = self.terrain.terrain(&map, &path, output)?;

        let (ground, baking) = timed(|| path_map(&map, &terrain, Wrap::NONE));
        let mut ground = ground.map_err(|error| error.in_file(&path))?;
        let has_open_ends =
            |trial: &&Trial| ground.cost(trial.start).and(ground.cost(trial.goal)).is_some();
        let trials: Vec<_> = scenario.trials().iter().filter(has_open_ends).collect();
        let query = |trial: &&Trial| {
            Query::new(trial.start, trial.goal).method(self.algorithm).waypoints_only(true)
        };
        let queries: Vec<_> = trials.iter().map(query).collect();
        let ((), indexing) = timed(|| self.prepare(&mut ground, &queries));

        let (answers, search_seconds) = timed(|| {
            parallel::map(self.threads.into(), queries.len(), Searcher::new, |searcher, item| {
                searcher.find(&ground, &queries[item]).map(|route| (route.cost(), route.method()))
            })
        });
        let answers: Result<Vec<_>, _> = answers.into_iter().collect();
        let answers = answers.map_err(|error| Error::from(error).in_file(&path))?;
        let compared = trials.iter().zip(&answers).map(|(&trial, &(cost, _))| (trial, cost));
        let mismatches: Vec<_> = compared.filter(|(trial, cost)| !trial.accepts(*cost)).collect();

        let report = Report {
            queries: trials.len(),
            skipped: scenario.trials().len() - trials.len(),
            mismatches: mismatches.len(),
            prepare_seconds: baking + indexing,
            search_seconds,
            algorithm: answers.first().map_or(self.algorithm, |&(_, method)| method).to_string(),
            index_bytes: ground.index_bytes().unwrap_or(0),
        };
        output.answer(&report, |_| report.text() + &listed(&mismatches))?;
        Ok(if mismatches.is_empty() { Outcome::Answered } else { Outcome::No })
    }

    fn prepare(&self, ground: &mut PathMap, queries: &[Query]) {
        match self.algorithm {
            Method::Index => ground.prepare(),
            Method::Auto => _ = ground.prepare_for(queries),
            _ => {}
        }
    }
}

impl Report {
    fn text(&self) -> String {
        let skipped = match self.skipped {
            0 => String::new(),
            skipped => format!(" ({} skipped, with a blocked end)", grouped(skipped)),
        };
        let index = match self.index_bytes {
            0 => String::new(),
            bytes => format!(", for an index of {:.1} MB", bytes as f64 / 1e6),
        };
        let (matching, all) =
            (grouped(self.queries - self.mismatches), counted(self.queries as u64, "length"));
        let each = duration(self.search_seconds / self.queries.max(1) as f64);
        let (prepare, search) = (duration(self.prepare_seconds), duration(self.search_seconds));
        format!(
            "matching   {matching} of {all}{skipped}\nalgorithm  {}\nprepare    {prepare}{index}\nsearch     {search}, or {each} a query\n",
            self.algorithm
        )
    }
}

fn listed(mismatches: &[(&Trial, Option<f64>)]) -> String {
    let row = |&(trial, cost): &(&Trial, Option<f64>)| {
        let found = cost.map_or("unreachable".into(), rounded);
        vec![
            trial.line.to_string(),
            trial.start.to_string(),
            trial.goal.to_string(),
            rounded(trial.length),
            found,
        ]
    };
    let rows = table(
        &["line", "from", "to", "expected", "found"],
        mismatches.iter().take(MISMATCHES_SHOWN).map(row),
    );
    match mismatches.len() {
        0 => String::new(),
        1..=MISMATCHES_SHOWN => format!("\n{rows}"),
        count => format!("\n{rows}and {} more", grouped(count - MISMATCHES_SHOWN)),
    }
}
