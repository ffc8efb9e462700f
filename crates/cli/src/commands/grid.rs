//! `gridwise grid`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwise_api::grid::{self, MapJson, Reading, TerrainOptions};
use gridwise_formats::{Format, Map};
use serde_json::json;

use crate::flags::{map_name, picture_name};
use crate::output::{Outcome, Output, table};
use crate::workspace::Workspace;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Draw a map, and list its values
    #[command(after_help = "\
Examples:
  gridwise grid show level.txt
  gridwise grid show level.png --wall '#000000' --out picture.svg")]
    Show(Show),

    /// Highlight a cell and its neighbours, and list each with its direction
    #[command(after_help = "\
Examples:
  gridwise grid neighbors level.txt --at 0,0 --wrap xy
  gridwise grid neighbors level.txt --at 3,2 --layout hex-odd-rows --out around.png")]
    Neighbors(Neighbors),

    /// Cut out the square that is centred on a cell
    #[command(after_help = "\
Examples:
  gridwise grid window level.txt --at 3,2 --radius 4
  gridwise grid window costs.npy --at 0,0 --radius 16 --wrap xy --out window.npy")]
    Window(Window),

    /// Write a map in another format
    #[command(after_help = "\
Examples:
  gridwise grid convert level.txt --out level.npy
  gridwise grid convert level.png --wall '#000000' --out level.map")]
    Convert(Convert),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Show(command) => command.run(output),
            Self::Neighbors(command) => command.run(output),
            Self::Window(command) => command.run(output),
            Self::Convert(command) => command.run(output),
        }
        .map(|()| Outcome::Answered)
    }
}

#[derive(Args)]
struct Input {
    /// A map: text, .csv, .json, .npy, a picture, Moving AI .map, ROS .yaml, Tiled .tmx or .tmj, or .ldtk
    map: PathBuf,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    terrain: TerrainOptions,
}

impl Input {
    fn read(&self, workspace: &Workspace) -> Result<Map> {
        Ok(self.reading.read(&self.map, &workspace.context())?)
    }

    /// The map, or its terrain if flags speak of that.
    fn converted(&self, format: Option<Format>, workspace: &Workspace) -> Result<Map> {
        self.blame(self.terrain.converted(self.read(workspace)?, format, &workspace.context()))
    }

    /// Names the map in an error about it.
    fn blame<T>(&self, result: gridwise_api::Result<T>) -> Result<T> {
        Ok(result.map_err(|error| error.in_file(&self.map))?)
    }

    fn name(&self) -> String {
        self.map.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[derive(Args)]
pub(crate) struct Show {
    /// Also draw it to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Show {
    fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, &self.out)?;
        let map = self.input.read(&workspace)?;
        let terrain = self.input.blame(self.input.terrain.shown(&map, &workspace.context()))?;
        let figure = grid::figure(&map, terrain.as_ref()).title(self.input.name());
        workspace.save_drawing(self.out.as_deref(), || figure.drawing())?;
        output.answer(&MapJson(&map, terrain.as_ref()), |terminal| figure.text(terminal))
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Neighbors {
    #[command(flatten)]
    request: grid::Neighbors,
    /// Also draw them to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Neighbors {
    fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, &self.out)?;
        let map = self.input.read(&workspace)?;
        let terrain = self.input.blame(self.input.terrain.shown(&map, &workspace.context()))?;
        let answer = self.input.blame(self.request.run(&map))?;
        let title = format!("Neighbours of {} in {}", map.name(answer.center), self.input.name());
        let figure = answer.figure(&map, terrain.as_ref()).title(title);
        workspace.save_drawing(self.out.as_deref(), || figure.drawing())?;
        output.answer(&answer.json(&map), |terminal| {
            let rows = answer.around.iter().map(|(direction, cell)| {
                vec![direction.clone(), map.name(*cell), map.entry(*cell).value.to_string()]
            });
            format!("{}\n{}", figure.text(terminal), table(&["direction", "cell", "value"], rows))
        })
    }
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Window {
    #[command(flatten)]
    request: grid::Window,
    /// Also write it as a map, in any format
    #[arg(long, value_name = "FILE", value_parser = map_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Window {
    fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, &self.out)?;
        let map = self.input.converted(None, &workspace)?;
        let center = map.name(self.input.blame(map.cell(self.request.at))?);
        let window = self.input.blame(self.request.run(map, &workspace.context()))?;
        if let Some(path) = &self.out {
            workspace.save_map(path, &window)?;
        }
        output.answer(&MapJson(&window, None), |terminal| {
            let title = format!("{} window on {center} of {}", window.size(), self.input.name());
            self.request.figure(&window).title(title).text(terminal)
        })
    }
}

#[derive(Args)]
pub(crate) struct Convert {
    /// The map to write; its ending picks the format. With --wall or --cost it holds the terrain
    #[arg(long, value_name = "FILE", value_parser = map_name)]
    out: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Convert {
    fn run(mut self, output: &Output) -> Result<()> {
        let (workspace, format) = (Workspace::new(output, [&self.out])?, Format::of(&self.out)?);
        self.input.reading = self.input.reading.converting(&self.input.map, format);
        let map = self.input.converted(Some(format), &workspace)?;
        workspace.save_map(&self.out, &map)?;
        if output.is_json() {
            let (file, size) = (self.out.to_string_lossy(), map.size().layer());
            output.line(json!({"file": file, "width": size.width(), "height": size.height()}))?;
        }
        Ok(())
    }
}
