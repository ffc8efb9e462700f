//! `gridwise path`.

use anyhow::Result;
use clap::Subcommand;

use crate::output::{Outcome, Output};

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: &Output) -> Result<Outcome> {
        match self {}
    }
}
