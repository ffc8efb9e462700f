//! `gridwise path sight` and `gridwise path view`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::path::{self, CellStyle, Ground, Opacity};

use super::{Input, yes_or_no};
use crate::flags::picture_name;
use crate::output::{Outcome, Output};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Sight {
    #[command(flatten)]
    request: path::Sight,
    #[command(flatten)]
    input: Input,
}

impl Sight {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let ground = read(self.input, &self.request.opacity, &workspace)?;
        let answer = self.request.run(&ground)?;
        output.answer(&answer, |_| {
            let [from, to] = answer.ends.map(|cell| ground.name(cell));
            format!("{to} {} be seen from {from}", if answer.visible { "can" } else { "cannot" })
        })?;
        Ok(yes_or_no(answer.visible))
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct View {
    #[command(flatten)]
    request: path::View,
    /// Also draw the view to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name, help_heading = None)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl View {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let ground = read(self.input, &self.request.opacity, &workspace)?;
        let (seen, backdrop) = (self.request.run(&ground)?, ground.backdrop()?);
        workspace.save_drawing(self.out.as_deref(), || seen.figure(&backdrop).drawing())?;
        output.answer(&seen.json(&ground, CellStyle::Coordinates), |terminal| {
            seen.figure(&backdrop).text(terminal)
        })?;
        Ok(Outcome::Answered)
    }
}

/// Nothing walks here, so a map that leaves its walls unsaid needs no more than its opaque values.
fn read(mut input: Input, opacity: &Opacity, workspace: &Workspace) -> Result<Ground> {
    if input.terrain.is_empty() {
        input.terrain.wall.clone_from(&opacity.opaque);
    }
    input.read(workspace)
}
