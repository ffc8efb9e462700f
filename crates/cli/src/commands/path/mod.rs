//! `gridwise path`.

mod field;
mod find;
mod level;
mod scen;
mod sight;
mod unit;

use anyhow::Result;
use clap::Subcommand;

use crate::output::{Outcome, Output, grouped};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the cheapest route, and draw it
    #[command(after_help = "\
Examples:
  gridwise path find level.txt --from 2,2 --to 40,20
  gridwise path find level.png --wall '#000000' --from 2,2 --to 40,20 --smooth --out route.png
  gridwise path find level.txt --from 2,2 --to 40,20 --to 9,1 --diagonal never --turn-cost 0.5
  gridwise path find level.txt --from 2,2 --to 40,20 --algorithm astar --show-search
  gridwise path find roads.edges --from Lyon --to Nantes")]
    Find(find::Find),

    /// Compute a flow field toward goals, or distances and movement ranges from starts
    #[command(after_help = "\
Examples:
  gridwise path field level.txt --to 40,20 --out flow.png
  gridwise path field level.txt --from 2,2 --range 5 --diagonal never
  gridwise path field level.txt --to 2,2 --to 40,20 --out distances.npy")]
    Field(field::Field),

    /// Tell whether one cell can be seen from another
    #[command(after_help = "\
Examples:
  gridwise path sight level.txt --from 2,2 --to 40,20")]
    Sight(sight::Sight),

    /// Run the queries of a Moving AI scenario, and compare their lengths
    #[command(after_help = "\
Examples:
  gridwise path scen arena.map.scen
  gridwise path scen queries.scen --map arena.map --algorithm index --threads 4")]
    Scen(scen::Scen),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Find(command) => command.run(output),
            Self::Field(command) => command.run(output),
            Self::Sight(command) => command.run(output),
            Self::Scen(command) => command.run(output),
        }
    }
}

/// A cost for people: three decimals at most, unless that would show nothing.
fn rounded(cost: f64) -> String {
    match cost == 0.0 || (0.01..1e15).contains(&cost) {
        true => format!("{cost:.3}").trim_end_matches('0').trim_end_matches('.').into(),
        false => format!("{cost:.3e}"),
    }
}

/// A number of things, such as `1 step` or `1,200 steps`.
fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}
