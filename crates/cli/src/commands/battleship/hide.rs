//! `gridwise battleship hide`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::battleship::{HideRequest, RuleOptions};

use crate::flags::picture_name;
use crate::output::{Outcome, Output, headed};
use crate::workspace::Workspace;

#[derive(Args)]
pub(crate) struct Hide {
    /// Also draw the fleet to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    request: HideRequest,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Hide {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let hiding = self.request.run(&self.rules.rules()?, &workspace.context())?;
        workspace.save_drawing(self.out.as_deref(), || hiding.figure().drawing())?;
        output.answer(&hiding.json(), |terminal| {
            let (board, table) = (hiding.figure().text(terminal), headed(&hiding.table()));
            format!("{board}Ships: {}\n\n{table}", hiding.ships())
        })?;
        Ok(Outcome::Answered)
    }
}
