//! `gridwise path steps` and `gridwise path cut`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_api::path::{self, CellStyle, Move, Moves, rounded};

use super::{Input, yes_or_no};
use crate::output::{Outcome, Output, table};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Steps {
    #[command(flatten)]
    request: Moves,
    #[command(flatten)]
    input: Input,
}

impl Steps {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let ground = self.input.read(&workspace)?;
        let moves = self.request.run(&ground, &workspace.context())?;
        output.answer(&Moves::json(&moves, &ground, CellStyle::Coordinates), |_| {
            if moves.is_empty() {
                return "the unit can take no step from there".into();
            }
            let row = |Move { to, direction, cost }: &Move| {
                vec![ground.name(*to), rounded(*cost), direction.clone().unwrap_or_default()]
            };
            table(&["to", "cost", "direction"], moves.iter().map(row))
        })?;
        Ok(yes_or_no(!moves.is_empty()))
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Cut {
    #[command(flatten)]
    request: path::Cut,
    #[command(flatten)]
    input: Input,
}

impl Cut {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let answer = self.request.run(&self.input.read(&workspace)?, &workspace.context())?;
        output.answer(&answer, |_| {
            format!(
                "{} start would be cut off from the goals",
                if answer.cuts { "a" } else { "no" }
            )
        })?;
        Ok(yes_or_no(answer.cuts))
    }
}
