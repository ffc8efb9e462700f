//! The `gridwise` command: arguments in, an engine call, output.
//!
//! It is a library with a thin `main`, so that another front end can offer the same command.
//! It holds no algorithms.
//!
//! ```
//! assert_eq!(gridwise_cli::run(["gridwise", "grid", "show", "no-such-map.txt"]), 2);
//! ```

mod commands;
mod flags;
mod output;
mod workspace;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use commands::Command;
use output::{ClosedPipe, Output};

/// The AI toolbox for grid games: generate, navigate, infer and learn
#[derive(Parser)]
#[command(name = "gridwise", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object instead of text for people
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const AFTER_HELP: &str = "\
Exit codes: 0 answered, 1 the answer is no, 2 bad input or usage, 3 gave up at a budget.

Examples:
  gridwise demo
  gridwise wfc generate dungeon --pin 3,3=floor --pin 28,18=floor --out level.tmx
  gridwise path find level.tmx --from 3,3 --to 28,18
  gridwise battleship advise
  gridwise halite play --size 32x32 captain greedy
  gridwise studio";

const BAD_INPUT: u8 = 2;

/// Every command and flag, from which completions and manuals can be made.
pub fn command() -> clap::Command {
    Arguments::command()
}

/// Runs a command line, whose first item is the program's name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(message) => {
            _ = message.print();
            return if message.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    let output = Output::new(arguments.json);
    match arguments.command.run(&output) {
        Ok(outcome) => outcome as u8,
        Err(error) if error.is::<ClosedPipe>() => 0,
        Err(error) => {
            output.error(output::spelled(&error));
            BAD_INPUT
        }
    }
}
