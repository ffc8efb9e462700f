//! One module for each word that may follow `gridwise`.

mod battleship;
mod demo;
mod grid;
mod halite;
mod path;
mod studio;
mod wfc;

use anyhow::Result;
use clap::Subcommand;

use crate::output::{Outcome, Output};

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one is made in a run")]
pub(crate) enum Command {
    /// See all four engines at work; it needs no files
    Demo(demo::Demo),
    /// Look at maps, and convert them
    #[command(subcommand)]
    Grid(grid::Command),
    /// Generate levels by wave function collapse
    #[command(subcommand)]
    Wfc(wfc::Command),
    /// Find optimal routes, ranges and flow fields
    #[command(subcommand)]
    Path(path::Command),
    /// Infer where hidden ships lie
    #[command(subcommand)]
    Battleship(battleship::Command),
    /// Play, check and learn from games of Halite III
    #[command(subcommand)]
    Halite(halite::Command),
    /// Paint, watch and play in the browser
    Studio(studio::Command),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Demo(command) => command.run(output),
            Self::Grid(command) => command.run(output),
            Self::Wfc(command) => command.run(output),
            Self::Path(command) => command.run(output),
            Self::Battleship(command) => command.run(output),
            Self::Halite(command) => command.run(output),
            Self::Studio(command) => command.run(output),
        }
    }
}
