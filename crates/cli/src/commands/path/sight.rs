//! `gridwise path sight`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::level::LevelFlags;
use crate::output::{Outcome, Output};

#[derive(Args)]
pub(crate) struct Sight {
    /// The cell to look from
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: String,

    /// The cell to look at. It may be a wall
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: String,

    #[command(flatten)]
    level: LevelFlags,
}

impl Sight {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let level = self.level.load(output)?;
        let (from, to) = (level.cell(&self.from)?, level.cell(&self.to)?);
        let visible = level.ground.line_of_sight(from, to).map_err(|error| level.blame(error))?;
        output.answer(&json!({ "visible": visible }), |_| {
            let (from, to) = (level.name(from), level.name(to));
            format!("{to} {} be seen from {from}", if visible { "can" } else { "cannot" })
        })?;
        Ok(if visible { Outcome::Answered } else { Outcome::No })
    }
}
