//! `gridwise path`.

mod crowd;
mod field;
mod find;
mod moves;
mod scen;
mod sight;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwise_api::grid::{Reading, TerrainOptions};
use gridwise_api::path::{Ground, GroundOptions};
use gridwise_path::Status;

use crate::output::{Outcome, Output};
use crate::workspace::Workspace;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the cheapest route, and draw it
    #[command(after_help = "\
Examples:
  gridwise path find level.txt --from 2,2 --to 40,20
  gridwise path find maze.txt --from S --to E
  gridwise path find level.png --wall '#000000' --from 2,2 --to 40,20 --smooth --out route.png
  gridwise path find level.txt --from 2,2 --to 40,20 --to 9,1 --diagonal never --turn-cost 0.5
  gridwise path find level.txt --from 2,2 --to 40,20 --algorithm astar --show-search
  gridwise path find roads.edges --from Lyon --to Nantes")]
    Find(find::Find),

    /// Compute a flow field toward goals or away from threats, or distances and movement ranges from starts
    #[command(after_help = "\
Examples:
  gridwise path field level.txt --to 40,20 --out flow.png
  gridwise path field level.txt --from 2,2 --range 5 --diagonal never
  gridwise path field level.txt --to 2,2 --to 40,20 --out distances.npy
  gridwise path field level.txt --to 2,2 --to 40,20 --initial 0,-10
  gridwise path field level.txt --flee 2,2 --daring 1.5")]
    Field(field::Field),

    /// Tell whether one cell can be seen from another
    #[command(after_help = "\
Examples:
  gridwise path sight level.txt --from 2,2 --to 40,20")]
    Sight(sight::Sight),

    /// Find all that can be seen from a cell, and draw it
    #[command(after_help = "\
Examples:
  gridwise path view level.txt --from 2,2 --radius 8 --out view.png
  gridwise path view level.txt --from 2,2 --cone 90 --bearing 135 --opaque '#'")]
    View(sight::View),

    /// List the steps that a unit can take from a cell, with their costs
    #[command(after_help = "\
Examples:
  gridwise path steps level.txt --from 2,2
  gridwise path steps level.txt --from 2,2 --heading east --turn-cost 0.5")]
    Steps(moves::Steps),

    /// Tell whether new walls would cut a start off from the goals
    #[command(after_help = "\
Examples:
  gridwise path cut level.txt --at 9,1 --from 2,2 --to 40,20")]
    Cut(moves::Cut),

    /// Plan paths on which many units never collide, and film them
    #[command(after_help = "\
Examples:
  gridwise path crowd level.txt --from 2,2 --to 40,20 --from 40,20 --to 2,2 --out crowd.gif
  gridwise path crowd arena.map --scen arena.map.scen --units 5 --diagonal never --first
  gridwise path crowd arena.map --scen arena.map.scen --units 5 --time-limit 5 --threads 4 --json")]
    Crowd(crowd::Crowd),

    /// Check a plan for many units, and name its first collision
    #[command(after_help = "\
Examples:
  gridwise path verify level.txt --plan plan.json --diagonal never")]
    Verify(crowd::Verify),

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
            Self::View(command) => command.run(output),
            Self::Steps(command) => command.run(output),
            Self::Cut(command) => command.run(output),
            Self::Crowd(command) => command.run(output),
            Self::Verify(command) => command.run(output),
            Self::Scen(command) => command.run(output),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = None)]
struct Input {
    /// A map (text, .csv, .png, .npy, Moving AI .map, Tiled .tmx or .tmj, .ldtk) or a list of edges (.edges)
    map: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    options: GroundOptions,
    #[command(flatten)]
    terrain: TerrainOptions,
}

impl Input {
    fn read(&self, workspace: &Workspace) -> Result<Ground> {
        Ok(self.options.read(&self.map, &self.reading, &self.terrain, &workspace.context())?)
    }
}

fn yes_or_no(yes: bool) -> Outcome {
    if yes { Outcome::Answered } else { Outcome::No }
}

/// The exit code for a status. If a search gave up, the user is told which limit to raise.
fn outcome(status: Status, workspace: &Workspace) -> Outcome {
    match status {
        Status::Found | Status::Partial => Outcome::Answered,
        Status::Unreachable => Outcome::No,
        Status::GaveUp(reason) => {
            workspace.context().remark(reason);
            Outcome::GaveUp
        }
    }
}
