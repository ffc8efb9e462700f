//! `gridwise path scen`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::grid::Reading;
use gridwise_api::path::{self, Trials, read_scenario, rounded};
use gridwise_formats::path::Trial;
use gridwise_render::{counted, duration, grouped};

use crate::output::{Outcome, Output, table};
use crate::workspace::Workspace;

const MISMATCHES_SHOWN: usize = 10;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Scen {
    /// A Moving AI scenario
    scen: PathBuf,

    /// Its map [default: the one beside it]
    #[arg(long)]
    map: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    request: path::Scen,
}

impl Scen {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let context = workspace.context();
        let (scenario, map) =
            read_scenario(&self.scen, self.map.as_deref(), &self.reading, &context)?;
        let trials = self.request.run(scenario.trials(), &map, &context);
        let trials =
            trials.map_err(|error| error.in_file(self.map.as_ref().unwrap_or(&self.scen)))?;
        output.answer(&trials, |_| summary(&trials) + &listed(&trials.mismatches))?;
        Ok(if trials.mismatches.is_empty() { Outcome::Answered } else { Outcome::No })
    }
}

fn summary(trials: &Trials) -> String {
    let skipped = match trials.skipped {
        0 => String::new(),
        skipped => format!(" ({} skipped, with a blocked end)", grouped(skipped)),
    };
    let index = match trials.index_bytes {
        0 => String::new(),
        bytes => format!(", for an index of {:.1} MB", bytes as f64 / 1e6),
    };
    let (matching, all) = (
        grouped(trials.queries - trials.mismatches.len()),
        counted(trials.queries as u64, "length"),
    );
    let each = duration(trials.search_seconds / trials.queries.max(1) as f64);
    let (prepare, search) = (duration(trials.prepare_seconds), duration(trials.search_seconds));
    format!(
        "matching   {matching} of {all}{skipped}\nalgorithm  {}\nprepare    {prepare}{index}\nsearch     {search}, or {each} a query\n",
        trials.algorithm
    )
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
