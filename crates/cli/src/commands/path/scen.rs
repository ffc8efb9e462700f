//! `gridwise path scen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::Map;
use gridwise_formats::MapFile;
use gridwise_formats::path::{Scenario, Trial};
use gridwise_grid::Cancel;
use gridwise_path::Method;
use serde::Serialize;

use super::{counted, rounded};
use crate::flags::TerrainFlags;
use crate::output::{Outcome, Output, duration, grouped, table};
use crate::words;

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
    #[arg(value_parser = words::algorithms(), hide_possible_values = true)]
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

        let trials = scenario
            .run(&map, &terrain, self.algorithm, self.threads.into(), &Cancel::new())
            .map_err(|error| error.in_file(&path))?;
        let report = Report {
            queries: trials.queries,
            skipped: trials.skipped,
            mismatches: trials.mismatches.len(),
            prepare_seconds: trials.prepare_seconds,
            search_seconds: trials.search_seconds,
            algorithm: trials.method.to_string(),
            index_bytes: trials.index_bytes,
        };
        output.answer(&report, |_| report.text() + &listed(&trials.mismatches))?;
        Ok(if trials.mismatches.is_empty() { Outcome::Answered } else { Outcome::No })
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

fn listed(mismatches: &[(Trial, Option<f64>)]) -> String {
    let row = |&(trial, cost): &(Trial, Option<f64>)| {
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
