//! The map or graph that a command works on, and how its cells are named.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridwise_formats::path::{EdgeList, EdgeOptions};
use gridwise_formats::text::{number, quoted};
use gridwise_formats::{Error, Map, Terrain};
use gridwise_grid::{Cell, Point3, Wrap};
use gridwise_path::{Diagonal, PathMap};
use gridwise_render::Figure;
use gridwise_render::path::Overlay;
use serde_json::{Value as Json, json};

use crate::flags::{ReadingFlags, TerrainFlags};
use crate::output::Output;
use crate::words;

#[derive(Args)]
pub(super) struct LevelFlags {
    /// A map (text, .csv, .png, .npy, Moving AI .map, Tiled .tmx or .tmj) or a list of edges (.edges)
    map: PathBuf,

    /// How many of the two cells beside a diagonal step may be walls: never (no diagonals),
    /// no-walls, one-wall or always [default: no-walls]
    #[arg(long, value_name = "RULE", help_heading = "Map")]
    #[arg(value_parser = words::diagonals(), hide_possible_values = true)]
    diagonal: Option<Diagonal>,

    /// The length of a diagonal step [default: the square root of 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Map")]
    diagonal_cost: Option<f64>,

    /// Join opposite edges: none, x, y or xy
    #[arg(long, default_value = "none", help_heading = "Map")]
    #[arg(value_parser = words::wraps(), hide_possible_values = true)]
    wrap: Wrap,

    /// Add a one-way step between any two cells, such as 0,0:9,9=2.5. It costs 1 unless told
    #[arg(long, value_name = "FROM:TO[=N]", allow_hyphen_values = true, help_heading = "Map")]
    portal: Vec<String>,

    /// Read the file as a list of edges, a line each: FROM TO COST, or FROM -> TO COST for one way
    #[arg(long, help_heading = "Map")]
    graph: bool,

    /// Read the file as a list of edges that all lead one way
    #[arg(long, help_heading = "Map")]
    directed: bool,

    /// The heading of the column that holds the costs in a list of edges, or none
    #[arg(long, value_name = "HEADING", help_heading = "Map")]
    cost_column: Option<String>,

    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    terrain: TerrainFlags,
}

pub(super) struct Level {
    path: PathBuf,
    pub(super) source: Source,
    pub(super) ground: PathMap,
}

pub(super) enum Source {
    Map(Map, Terrain),
    Graph(EdgeList),
}

impl LevelFlags {
    pub(super) fn load(&self, output: &Output) -> Result<Level> {
        let blame = |error: Error| error.in_file(&self.map);
        let (ground, source) = if self.graph
            || self.directed
            || self.cost_column.is_some()
            || EdgeList::is_in(&self.map)
        {
            if self.wrap != Wrap::NONE || !self.terrain.rules().is_empty() {
                bail!(blame(Error::new(
                    "--wrap, --wall and --cost are for maps, and this is a list of edges"
                )));
            }
            if self.reading.layout.is_some() || self.reading.tiles.is_some() {
                bail!(blame(Error::new(
                    "--layout and --tiles are for maps, and this is a list of edges"
                )));
            }
            let options = EdgeOptions {
                labels: self.reading.labels,
                cost_column: self.cost_column.clone(),
                directed: self.directed,
            };
            let list = EdgeList::load(&self.map, &options)?;
            if let Some(note) = list.note() {
                output.note(format_args!("note: {note}"));
            }
            (list.path_map(), Source::Graph(list))
        } else {
            let map = self.reading.load(&self.map)?;
            let terrain = self.terrain.terrain(&map, &self.map, output)?;
            (map.path_map(&terrain, self.wrap), Source::Map(map, terrain))
        };
        let mut level = Level { path: self.map.clone(), ground: ground.map_err(blame)?, source };
        self.diagonal
            .map(|rule| level.ground.set_diagonal(rule))
            .transpose()
            .map_err(|error| level.blame(error))?;
        self.diagonal_cost
            .map(|cost| level.ground.set_diagonal_cost(cost))
            .transpose()
            .map_err(|error| level.blame(error))?;
        for portal in &self.portal {
            level.add_portal(portal)?;
        }
        Ok(level)
    }
}

impl Level {
    /// Names the file in an error about it.
    pub(super) fn blame(&self, error: impl Into<Error>) -> Error {
        error.into().in_file(&self.path)
    }

    /// The cell that the user calls `name`.
    pub(super) fn cell(&self, name: &str) -> Result<Cell> {
        let cell = match &self.source {
            Source::Graph(list) => list.node(name),
            Source::Map(map, _) => match name.parse::<Point3>() {
                Ok(point) => map.cell(point),
                Err(error) if name.contains(',') => Err(error.into()),
                Err(error) => {
                    Err(Error::new(format!("{error}; if the file is a list of edges, add --graph")))
                }
            },
        };
        Ok(cell.map_err(|error| self.blame(error))?)
    }

    pub(super) fn cells(&self, names: &[String]) -> Result<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// The cells that hold any of these values.
    pub(super) fn holding(&self, values: &[String]) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        for value in values {
            let map = self.map("a value")?;
            let entries = map.select(value).map_err(|error| self.blame(error))?;
            let holders =
                map.cells().iter().enumerate().filter(|(_, entry)| entries.contains(entry));
            cells.extend(holders.map(|(index, _)| Cell::new(index)));
        }
        Ok(cells)
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        match &self.source {
            Source::Map(map, _) => map.name(cell),
            Source::Graph(list) => list.names()[cell.index()].clone(),
        }
    }

    /// `[x, y]`, `[x, y, z]` on a map with layers, or a node's name.
    pub(super) fn json(&self, cell: Cell) -> Json {
        match &self.source {
            Source::Map(map, _) => {
                let Point3 { x, y, z } = map.point(cell);
                if map.size().depth() == 1 { json!([x, y]) } else { json!([x, y, z]) }
            }
            Source::Graph(_) => self.name(cell).into(),
        }
    }

    pub(super) fn json_list(&self, cells: &[Cell]) -> Json {
        cells.iter().map(|&cell| self.json(cell)).collect()
    }

    /// The map, for something that a graph does not have.
    pub(super) fn map(&self, what: &str) -> Result<&Map> {
        match &self.source {
            Source::Map(map, _) => Ok(map),
            Source::Graph(_) => bail!(
                self.blame(Error::new(format!("{what} needs a map, and this is a list of edges")))
            ),
        }
    }

    /// The map under a title and a caption, ready to be drawn on. A graph has no picture.
    pub(super) fn overlay(&self, title: &str, caption: &str) -> Option<Overlay<'_>> {
        let Source::Map(map, terrain) = &self.source else { return None };
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let figure =
            Figure::of_map(map, Some(terrain)).title(format!("{name}: {title}")).caption(caption);
        Some(Overlay::new(figure, map))
    }

    fn add_portal(&mut self, text: &str) -> Result<()> {
        let (ends, cost) = text.rsplit_once('=').unwrap_or((text, "1"));
        let (Some((from, to)), Some(cost)) = (ends.split_once(':'), number(cost)) else {
            bail!(
                "{} is not a portal: write FROM:TO or FROM:TO=COST, such as 0,0:9,9=2.5",
                quoted(text)
            );
        };
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        // A second portal between two cells must not hide a cheaper one.
        let twin = self.ground.portals().find(|portal| (portal.from, portal.to) == (from, to));
        Ok(self.ground.add_portal(from, to, twin.map_or(cost, |twin| twin.cost.min(cost)))?)
    }
}
