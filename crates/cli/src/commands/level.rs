//! `gridwise level`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwise_api::grid::Reading;
use gridwise_api::wfc::Status;
use gridwise_api::{Error, ErrorKind, level};
use gridwise_formats::Map;
use gridwise_level::LoadOptions;
use gridwise_render::Terminal;
use gridwise_render::wfc::level_figure;
use serde_json::json;

use crate::flags::{map_name, picture_name};
use crate::output::{Outcome, Output, duration, flag, headed, is_shown};
use crate::workspace::Workspace;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Draw rooms, caves, a maze or islands, bare or in any tileset
    #[command(after_help = "\
Examples:
  gridwise level sketch rooms --size 60x36 --rooms 12 --loops 2 --out level.txt
  gridwise level sketch rooms --dress dungeon --out level.tmx
  gridwise level sketch caves --share 0.5 --scale 12 --picture caves.png
  gridwise level sketch maze --size 41x21 --loops 4 --dead-ends 10
  gridwise level sketch islands --dress isle --out level.tmx")]
    Sketch(Sketch),

    /// Find a map's rooms and how they join, its chokepoints, loops, dead ends and farthest cells
    #[command(after_help = "\
Examples:
  gridwise level inspect level.txt
  gridwise level inspect level.png --wall '#000000' --out structure.png")]
    Inspect(Inspect),

    /// Put a start, an exit, locks with their keys, and other things on a map
    #[command(after_help = "\
Examples:
  gridwise level furnish level.txt --locks 2 --distance 60 --out ready.txt
  gridwise level furnish level.tmx --scatter chest=4 --in-dead-ends chest --out ready.tmx
  gridwise level furnish level.tmx --scatter orc=12 --spacing 6 --from-start orc=15: --out orcs.tmx")]
    Furnish(Furnish),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Sketch(command) => command.run(output),
            Self::Inspect(command) => command.run(output),
            Self::Furnish(command) => command.run(output),
        }
    }
}

#[derive(Args)]
struct Outputs {
    /// Write the map, in the format of its ending; repeatable
    #[arg(long, value_name = "FILE", value_parser = map_name)]
    out: Vec<PathBuf>,

    /// Also draw it, enlarged and with axes, to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    picture: Option<PathBuf>,
}

impl Outputs {
    fn workspace(&self, output: &Output) -> Result<Workspace> {
        Ok(Workspace::new(output, self.out.iter().chain(&self.picture))?)
    }

    fn save(&self, map: &Map, workspace: &Workspace) -> Result<()> {
        Ok(self.out.iter().try_for_each(|path| workspace.save_map(path, map))?)
    }

    fn shows(&self, map: &Map, terminal: Terminal) -> bool {
        is_shown(map, !self.out.is_empty() || self.picture.is_some(), terminal)
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Sketch {
    #[command(flatten)]
    outputs: Outputs,

    /// Draw it in the tiles of a sample, a tileset, a rule file or a built-in
    #[arg(long, value_name = "SOURCE")]
    dress: Option<PathBuf>,

    #[command(flatten)]
    request: level::Sketch,

    #[command(flatten)]
    options: LoadOptions,
}

impl Sketch {
    fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = self.outputs.workspace(output)?;
        let context = workspace.context();
        let source = level::load(self.dress.as_slice(), &self.options, &context)?;
        let answer = match self.request.run(source.as_ref(), &context) {
            Ok(answer) => answer,
            Err(error) => return unanswered(error, None, output),
        };
        self.outputs.save(&answer.map, &workspace)?;
        workspace.save_drawing(self.outputs.picture.as_deref(), || answer.figure().drawing())?;
        output.answer(&answer.json(), |terminal| {
            let level::Sketched { map, kind, seed, seconds, .. } = &answer;
            let shown = self.outputs.shows(map, terminal).then(|| level_figure(map).text(terminal));
            let (size, time, share) = (map.size(), duration(*seconds), 100.0 * answer.share());
            let summary =
                format!("{kind} of {size} in {time} with seed {seed} ({share:.0}% ground)");
            shown.unwrap_or_default() + &summary
        })?;
        Ok(Outcome::Answered)
    }
}

#[derive(Args)]
struct Input {
    /// A map in any format
    #[arg(help_heading = None)]
    map: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Inspect {
    /// Also draw what was found to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    request: level::Inspect,
}

impl Inspect {
    fn run(self, output: &Output) -> Result<Outcome> {
        let (workspace, path) = (Workspace::new(output, &self.out)?, &self.input.map);
        let map = self.input.reading.read(path, &workspace.context())?;
        let answer =
            self.request.run(&map, &workspace.context()).map_err(|error| error.in_file(path))?;
        workspace.save_drawing(self.out.as_deref(), || answer.figure(true).drawing())?;
        output.answer(&answer.json(), |terminal| {
            let rooms = (!answer.structure.rooms.is_empty()).then(|| headed(&answer.rooms()));
            format!("{}\n{}", answer.figure(false).text(terminal), rooms.unwrap_or_default())
        })?;
        Ok(Outcome::Answered)
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Furnish {
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    request: level::Furnish,
}

impl Furnish {
    fn run(self, output: &Output) -> Result<Outcome> {
        let (workspace, path) = (self.outputs.workspace(output)?, &self.input.map);
        let map = self.input.reading.read(path, &workspace.context())?;
        let answer = match self.request.run(&map, &workspace.context()) {
            Ok(answer) => answer,
            Err(error) => return unanswered(error, Some(path), output),
        };
        self.outputs.save(&answer.level.map, &workspace)?;
        workspace
            .save_drawing(self.outputs.picture.as_deref(), || answer.figure(true).drawing())?;
        output.answer(&answer.json(), |terminal| match self.outputs.shows(&map, terminal) {
            true => answer.figure(false).text(terminal),
            false => format!("{}\n{}", answer.verdict(), answer.summary()),
        })?;
        Ok(Outcome::Answered)
    }
}

/// Tells why a sound request has no answer. Any other error is passed on, as a fault of `file`.
fn unanswered(error: Error, file: Option<&Path>, output: &Output) -> Result<Outcome> {
    let (status, outcome) = match (error.kind(), file) {
        (ErrorKind::NoAnswer, _) => (Status::Unsolvable, Outcome::No),
        (ErrorKind::GaveUp, _) => (Status::GaveUp, Outcome::GaveUp),
        (_, Some(file)) => return Err(error.in_file(file).into()),
        (_, None) => return Err(error.into()),
    };
    let json = json!({"status": status, "reason": error.message().text});
    output.answer(&json, |_| format!("{status}: {}", error.spelled(flag)))?;
    Ok(outcome)
}
