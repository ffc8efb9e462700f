//! `gridwise path find`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::path::{self, CellStyle, Found, Ground};

use super::{Input, outcome};
use crate::flags::picture_name;
use crate::output::{Outcome, Output};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Find {
    #[command(flatten)]
    request: path::Find,
    /// Also draw the route to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name, help_heading = None)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Find {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, &self.out)?;
        let mut ground = self.input.read(&workspace)?;
        if self.out.is_some() {
            ground.backdrop()?;
        }
        self.request.prepare(&mut ground, &workspace.context())?;
        let found = self.request.run(&ground, &workspace.context())?;

        if let Some(path) = &self.out {
            workspace.save(path, found.figure(&ground.backdrop()?).drawing().encode_for(path)?)?;
        }
        output.answer(&found.json(&ground, CellStyle::Coordinates), |terminal| {
            let head = match ground.backdrop() {
                Ok(backdrop) => found.figure(&backdrop).text(terminal),
                Err(_) => format!("{}\n{}\n", found.verdict(), found.effort()),
            };
            head + &waypoints(&found, &ground)
        })?;
        Ok(outcome(found.status, &workspace))
    }
}

/// The waypoints, with the middle of a long list left out.
fn waypoints(found: &Found, ground: &Ground) -> String {
    const SHOWN: usize = 40;
    let mut names: Vec<_> = found.waypoints.iter().map(|&cell| ground.name(cell)).collect();
    if names.len() > SHOWN + 1 {
        let hidden = format!("({} more; --json lists all)", names.len() - SHOWN);
        names.splice(SHOWN / 2..names.len() - SHOWN / 2, [hidden]);
    }
    if names.is_empty() { String::new() } else { format!("waypoints: {}", names.join(" → ")) }
}
