//! `gridwise battleship arena`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::battleship::{ArenaRequest, RuleOptions};
use gridwise_render::battleship::histograms;

use crate::flags::picture_name;
use crate::output::{Outcome, Output, headed};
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
            let table = headed(&standings.table(true));
            format!("{}\n\n{table}\n{}", standings.title, histograms(&standings.scores, terminal))
        })?;
        Ok(Outcome::Answered)
    }
}
