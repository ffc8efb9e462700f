//! `gridwise grid`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use gridwise_formats::{Entry, Map, Terrain, Value};
use gridwise_grid::{Cell, Point, Point3, Topology, Wrap};
use gridwise_render::palette::{ACCENT, HIGHLIGHT};
use gridwise_render::{Figure, Mark};
use serde::ser::SerializeMap;
use serde_json::{Value as Json, json};

use crate::flags::{ReadingFlags, TerrainFlags, map_name, picture_name};
use crate::output::{Outcome, Output, grouped, table};
use crate::words;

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
    /// A map: text, .csv, .png, .npy, Moving AI .map, or Tiled .tmx or .tmj
    map: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    terrain: TerrainFlags,
}

impl Input {
    /// The map, and its terrain if flags speak of it.
    fn load(&self, output: &Output) -> Result<(Map, Option<Terrain>)> {
        let map = self.reading.load(&self.map)?;
        let asked = !self.terrain.rules().is_empty();
        let terrain = asked.then(|| self.terrain.terrain(&map, &self.map, output)).transpose()?;
        Ok((map, terrain))
    }

    /// The map, or the map of its costs if flags speak of its terrain.
    fn load_values(&self, output: &Output) -> Result<Map> {
        Ok(match self.load(output)? {
            (map, Some(terrain)) => map.to_costs(&terrain)?.with_origin(map.origin()),
            (map, None) => map,
        })
    }

    /// Names the map in an error about it.
    fn blame<T>(&self, result: gridwise_formats::Result<T>) -> Result<T> {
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
        let (map, terrain) = self.input.load(output)?;
        let terrain = terrain.or_else(|| self.input.terrain.rules().apply(&map).ok());
        let used = map.counts().into_iter().filter(|&count| count > 0).count();
        let values = if used == 1 { "1 value".into() } else { format!("{} values", grouped(used)) };
        let figure = Figure::of_map(&map, terrain.as_ref())
            .title(self.input.name())
            .caption(format!("{} {}, {values}", map.size(), map.layout()))
            .key_of_map(&map, terrain.as_ref());
        output.save_drawing(self.out.as_deref(), || figure.drawing())?;
        output.answer(&MapJson(&map), |terminal| figure.text(terminal))
    }
}

#[derive(Args)]
pub(crate) struct Neighbors {
    /// The cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Point3,
    /// Join opposite edges: none, x, y or xy
    #[arg(long, default_value = "none", value_parser = words::wraps(), hide_possible_values = true)]
    wrap: Wrap,
    /// Leave out the squares that touch only at a corner
    #[arg(long)]
    sides_only: bool,
    /// Also draw them to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Neighbors {
    fn run(self, output: &Output) -> Result<()> {
        let (map, terrain) = self.input.load(output)?;
        let center = self.input.blame(map.cell(self.at))?;
        let topology = self.input.blame(map.topology(self.wrap, !self.sides_only))?;
        let around: Vec<_> =
            topology.neighbors(center).map(|(dir, cell)| (topology.dir_name(dir), cell)).collect();

        let (here, near) = (Mark::disc(ACCENT, '@'), Mark::block(HIGHLIGHT.with_alpha(200), '*'));
        let figure = (around.iter())
            .fold(Figure::of_map(&map, terrain.as_ref()), |figure, &(_, cell)| {
                figure.mark(map.size().point(cell), near)
            })
            .mark(map.size().point(center), here)
            .title(format!("Neighbours of {} in {}", map.name(center), self.input.name()))
            .key(here, "the cell")
            .key(near, "its neighbours");
        output.save_drawing(self.out.as_deref(), || figure.drawing())?;

        let listed = around.iter().map(|&(direction, cell)| {
            json!({"direction": direction, "cell": cell_json(&map, cell), "value": value_json(map.entry(cell))})
        });
        let answer = json!({
            "cell": cell_json(&map, center),
            "value": value_json(map.entry(center)),
            "neighbors": listed.collect::<Json>(),
        });
        output.answer(&answer, |terminal| {
            let row = |&(direction, cell): &(&str, Cell)| {
                vec![direction.into(), map.name(cell), map.entry(cell).value.to_string()]
            };
            figure.text(terminal)
                + "\n"
                + &table(&["direction", "cell", "value"], around.iter().map(row))
        })
    }
}

#[derive(Args)]
pub(crate) struct Window {
    /// The cell in the middle
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Point3,
    /// Cells on each side of the middle; the window may be wider than the map
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(..=2048))]
    radius: u32,
    /// Repeat the map past these edges: none, x, y or xy
    #[arg(long, default_value = "none", value_parser = words::wraps(), hide_possible_values = true)]
    wrap: Wrap,
    /// What lies past the other edges [default: a wall, or a clear pixel, or no tile]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pad: Option<String>,
    /// Also write it as a map, in any format
    #[arg(long, value_name = "FILE", value_parser = map_name)]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Window {
    fn run(self, output: &Output) -> Result<()> {
        let mut map = self.input.load_values(output)?;
        let center = self.input.blame(map.cell(self.at))?;
        let padding = self.input.blame(map.padding(self.pad.as_deref()))?;
        let window = self.input.blame(map.window(center, self.radius, self.wrap, padding))?;
        if let Some(path) = &self.out {
            output.save_map(path, &window)?;
        }
        let middle = Point::new(self.radius as i32, self.radius as i32);
        output.answer(&MapJson(&window), |terminal| {
            Figure::of_map(&window, None)
                .title(format!(
                    "{} window on {} of {}",
                    window.size(),
                    map.name(center),
                    self.input.name()
                ))
                .origin(self.at.flat() - middle)
                .key_of_map(&window, None)
                .text(terminal)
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
    fn run(self, output: &Output) -> Result<()> {
        let map = self.input.load_values(output)?;
        output.save_map(&self.out, &map)?;
        let layer = map.size().layer();
        match output.is_json() {
            true => output.line(json!({"file": self.out.to_string_lossy(), "width": layer.width(), "height": layer.height()})),
            false => Ok(()),
        }
    }
}

/// A map's facts and cells, which are worked out only if they are printed.
struct MapJson<'a>(&'a Map);

impl serde::Serialize for MapJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (map, size) = (self.0, self.0.size());
        let values: Vec<_> = map.legend().iter().map(value_json).collect();
        let rows: Vec<_> = map
            .cells()
            .chunks(size.layer().width() as usize)
            .map(|row| RowJson(row, &values))
            .collect();
        let layers: Vec<_> = rows.chunks(size.layer().height() as usize).collect();
        let counts = values.iter().zip(map.counts()).filter(|&(_, count)| count > 0);
        let counts = counts.map(|(value, count)| json!({"value": value, "count": count}));

        let mut object = serializer.serialize_map(None)?;
        match layers[..] {
            [only] => object.serialize_entry("cells", only)?,
            _ => object.serialize_entry("cells", &layers)?,
        }
        object.serialize_entry("depth", &size.depth())?;
        object.serialize_entry("height", &size.layer().height())?;
        object.serialize_entry("layout", &map.layout().to_string())?;
        object.serialize_entry("origin", &[map.origin().x, map.origin().y])?;
        object.serialize_entry("values", &counts.collect::<Json>())?;
        object.serialize_entry("width", &size.layer().width())?;
        object.end()
    }
}

/// A row's indices into the values. It is printed without a copy of a value for each cell.
struct RowJson<'a>(&'a [u32], &'a [Json]);

impl serde::Serialize for RowJson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&index| &self.1[index as usize]))
    }
}

/// A number as a number, and any other value as users write it.
fn value_json(entry: &Entry) -> Json {
    match entry.value {
        Value::Number(number) if number == (number as i64) as f64 => json!(number as i64),
        Value::Number(number) if number.is_finite() => json!(number),
        _ => json!(entry.value.to_string()),
    }
}

fn cell_json(map: &Map, cell: Cell) -> Json {
    let Point3 { x, y, z } = map.point(cell);
    if map.size().depth() == 1 { json!([x, y]) } else { json!([x, y, z]) }
}
