//! `gridwise wfc`.

mod batch;
mod generate;
mod inspect;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwise_api::wfc::Status;
use gridwise_level::{BUILT_INS, LoadOptions};

use crate::output::{Outcome, Output};

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one is made in a run")]
pub(crate) enum Command {
    /// Generate a level from a sample, tile rules or a built-in
    // Clap prints `{n}` as a line break, unless a code that shows nothing splits it.
    #[command(after_help = built_ins_help() + "
A REGION is X,Y or X,Y:X,Y, or all, border, top, bottom, left, right, lowest or highest.
A VALUE may be several, as in 'A|B'.

Examples:
  gridwise wfc generate crypt
  gridwise wfc generate island.tmx --count 6 --out 'level-{\x1b[0mn}.tmx' --picture sheet.png
  gridwise wfc generate island.tmx --guide sketch.png --size 60x40 --out level.tmx
  gridwise wfc generate sample.txt --size 60x30 --connect . --border '#' --out level.txt
  gridwise wfc generate sample.png --size 96x96 --wrap xy --out level.png --out collapse.gif
  gridwise wfc generate crypt --pin 2,2=. --pin 40,20=. --ban 20,8:28,14=. --out level.txt
  gridwise wfc generate sample.txt --fill sketch.txt --out level.txt
  gridwise wfc generate crypt --size 32x32 --seed 7 --chunk -1,0:1,0")]
    Generate(generate::Generate),

    /// Generate the entries of a samples.xml of the original WaveFunctionCollapse
    #[command(after_help = "\
Examples:
  gridwise wfc batch samples.xml --out output
  gridwise wfc batch samples.xml --entry 14 --entry 25 --size 256x256 --count 4 --out output")]
    Batch(batch::Batch),

    /// Show the patterns or tiles of a source, and who may sit beside whom
    #[command(after_help = built_ins_help() + "
Examples:
  gridwise wfc inspect crypt --tile 0
  gridwise wfc inspect sample.png --pattern 2 --out rules.png")]
    Inspect(inspect::Inspect),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Generate(command) => command.run(output),
            Self::Batch(command) => command.run(output),
            Self::Inspect(command) => command.run(output),
        }
    }
}

#[derive(Args)]
struct Sources {
    /// One or more samples in any map format, a file of tile rules, or a built-in's name
    #[arg(value_name = "SOURCE", required = true, help_heading = None)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    options: LoadOptions,
}

fn built_ins_help() -> String {
    let width = BUILT_INS.iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
    let lines = BUILT_INS.iter().map(|it| format!("  {:width$}  {}\n", it.name, it.summary));
    format!("Built-ins:\n{}", lines.collect::<String>())
}

fn outcome(status: Status) -> Outcome {
    match status {
        Status::Solved | Status::Unfinished => Outcome::Answered,
        Status::Unsolvable | Status::Error => Outcome::No,
        Status::GaveUp => Outcome::GaveUp,
    }
}
