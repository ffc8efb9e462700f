//! One module for each word that may follow `gridwise`.

mod battleship;
mod completions;
mod demo;
mod grid;
mod halite;
mod level;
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
    #[command(after_help = "\
Examples:
  gridwise demo
  gridwise demo --seed 1")]
    Demo(demo::Demo),
    /// Look at maps, and convert them
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise grid show level.txt
  gridwise grid convert level.txt --out level.tmx"
    )]
    Grid(grid::Command),
    /// Generate levels by wave function collapse
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise wfc generate coast --out coast.png
  gridwise wfc generate crypt --pin 2,2=. --pin 40,20=. --out level.txt
  gridwise wfc inspect dungeon"
    )]
    Wfc(wfc::Command),
    /// Sketch, inspect and furnish levels
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise level sketch rooms --dress dungeon --out level.tmx
  gridwise level inspect level.tmx --out structure.png
  gridwise level furnish level.tmx --locks 2 --scatter chest=5 --out ready.tmx"
    )]
    Level(level::Command),
    /// Find optimal routes, ranges and flow fields
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise path find level.txt --from 2,2 --to 40,20
  gridwise path field level.txt --to 40,20 --out flow.png"
    )]
    Path(path::Command),
    /// Infer where hidden ships lie
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise battleship odds --out heat.png
  gridwise battleship advise
  gridwise battleship play"
    )]
    Battleship(battleship::Command),
    /// Play, check and learn from games of Halite III
    #[command(
        subcommand,
        after_help = "\
Examples:
  gridwise halite play --size 32x32 --out game.hlt captain greedy
  gridwise halite show game.hlt --out game.gif"
    )]
    Halite(halite::Command),
    /// Paint, watch and play in the browser
    Studio(studio::Command),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "\
Examples:
  gridwise completions bash > ~/.local/share/bash-completion/completions/gridwise
  gridwise completions zsh > ~/.zfunc/_gridwise
  gridwise completions fish > ~/.config/fish/completions/gridwise.fish")]
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Demo(command) => command.run(output),
            Self::Grid(command) => command.run(output),
            Self::Wfc(command) => command.run(output),
            Self::Level(command) => command.run(output),
            Self::Path(command) => command.run(output),
            Self::Battleship(command) => command.run(output),
            Self::Halite(command) => command.run(output),
            Self::Studio(command) => command.run(output),
            Self::Completions(command) => command.run(output),
        }
    }
}
