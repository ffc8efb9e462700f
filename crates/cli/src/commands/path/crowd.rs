//! `gridwise path crowd` and `gridwise path verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::path::{self, CellStyle};
use gridwise_path::PlanStatus;

use super::{Input, yes_or_no};
use crate::flags::{is_gif, picture_or_film_name};
use crate::output::{Outcome, Output};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Crowd {
    #[command(flatten)]
    request: path::Crowd,
    /// Also film the units to a .gif, or draw their paths to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_or_film_name, help_heading = None)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Crowd {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let (ground, context) = (self.input.read(&workspace)?, workspace.context());
        if self.out.is_some() {
            ground.backdrop()?;
        }
        let planned = self.request.run(&ground, &context)?;

        if let Some(path) = self.out.as_ref().filter(|_| planned.plan.status == PlanStatus::Solved)
        {
            let backdrop = ground.backdrop()?;
            let bytes = match is_gif(path) {
                true => planned.gif(&backdrop, &context)?,
                false => planned.figure(&backdrop).drawing().encode_for(path)?,
            };
            workspace.save(path, bytes)?;
        }
        output.answer(&planned.json(&ground, CellStyle::Coordinates), |terminal| {
            let head = match (ground.backdrop(), planned.quality()) {
                (Ok(backdrop), Some(_)) => planned.figure(&backdrop).text(terminal),
                (Err(_), Some(quality)) => format!("{}\n{quality}\n", planned.verdict()),
                (_, None) => planned.verdict() + "\n",
            };
            head + &planned.effort()
        })?;
        Ok(match planned.plan.status {
            PlanStatus::Solved => Outcome::Answered,
            PlanStatus::Unsolvable => Outcome::No,
            PlanStatus::GaveUp(reason) => {
                context.remark(reason);
                Outcome::GaveUp
            }
        })
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Verify {
    #[command(flatten)]
    request: path::Verify,
    #[command(flatten)]
    input: Input,
}

impl Verify {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let ground = self.input.read(&workspace)?;
        let answer = self.request.run(&ground, &workspace.context())?;
        output.answer(&answer.json(&ground, CellStyle::Coordinates), |_| answer.verdict.clone())?;
        Ok(yes_or_no(answer.fault.is_none()))
    }
}
