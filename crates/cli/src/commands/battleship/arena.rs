//! `gridwise battleship arena`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::battleship::{ArenaRequest, RuleOptions};
use gridwise_battleship::Scores;
use gridwise_render::battleship::histograms;

use crate::flags::picture_name;
use crate::output::{Outcome, Output, duration, table};
use crate::workspace::Workspace;

#[derive(Args)]
pub(crate) struct ArenaCommand {
    /// Also plot the distributions to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    request: ArenaRequest,
    #[command(flatten)]
    rules: RuleOptions,
}

impl ArenaCommand {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let standings = self.request.run(&self.rules.rules()?, &workspace.context())?;
        workspace.save_drawing(self.out.as_deref(), || standings.chart().drawing())?;
        output.answer(&standings.json(), |terminal| {
            let heading =
                ["shooter", "mean", "std error", "median", "best", "worst", "time a game"];
            let table = table(&heading, standings.scores.iter().map(row));
            format!("{}\n\n{table}\n{}", standings.title, histograms(&standings.scores, terminal))
        })?;
        Ok(Outcome::Answered)
    }
}

fn row((name, scores): &(String, Scores)) -> Vec<String> {
    vec![
        name.clone(),
        format!("{:.2}", scores.mean()),
        scores.standard_error().map_or("-".into(), |error| format!("{error:.3}")),
        scores.median().to_string(),
        scores.best().to_string(),
        scores.worst().to_string(),
        duration(scores.time().as_secs_f64() / scores.games() as f64),
    ]
}
