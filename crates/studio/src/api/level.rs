//! A map as the page holds it, and the routes under `/grid`.

use std::sync::Arc;

use gridwise_api::Limit;
use gridwise_api::grid::{Neighborhood, Reading, TerrainOptions, Window};
use gridwise_formats::text::{listed, quoted};
use gridwise_formats::{Bundle, Entry, Layout, Map, Rgba, Sides, Value, image};
use gridwise_grid::{AnyTopology, Point, Size, Size3, Topology, Wrap};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::cell;
use super::files::{Bytes, File, Upload};
use super::original::{Dropped, Outline};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

/// A legend, and an index into it for each cell, row by row and layer by layer.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Level {
    width: u32,
    height: u32,
    #[serde(default = "one")]
    depth: u32,
    layout: String,
    legend: Vec<Tile>,
    cells: Vec<u32>,
}

const fn one() -> u32 {
    1
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Tile {
    name: String,
    /// `None` is a wall.
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open_sides: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Bytes>,
    /// Of a Tiled cell: its tile in each layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<u32>>,
}

impl Level {
    /// A value whose terrain is not known costs 1.
    pub(super) fn of(map: &Map) -> Result<Self> {
        limits::check(Limit::MapCells, map.cells().len())?;
        limits::check(Limit::LegendValues, map.legend().len())?;
        let (size, lattice) = (map.size(), map.topology(Wrap::NONE, false)?);
        // The page draws a picture in its cell's box, so others are shown by their colour.
        let box_size = map.tile_size().filter(|_| !map.is_slanted());
        let tile = |(entry, color): (&Entry, Option<Rgba>)| {
            let open = lattice.dirs().filter(|&dir| entry.open_sides.contains(dir));
            let picture = entry.picture.as_deref().filter(|it| Some(it.size()) == box_size);
            Tile {
                name: entry.value.to_string(),
                cost: Some(entry.known_cost().unwrap_or(1.0)).filter(|cost| cost.is_finite()),
                symbol: entry.symbol,
                open_sides: (entry.open_sides != Sides::ALL)
                    .then(|| open.map(|dir| lattice.dir_name(dir).to_owned()).collect()),
                color: color.map(|color| color.to_string()),
                picture: picture.map(|picture| Bytes(image::encode(picture))),
                tiles: if let Value::Tiles(stack) = &entry.value {
                    Some(stack.clone())
                } else {
                    None
                },
            }
        };
        Ok(Self {
            width: size.layer().width(),
            height: size.layer().height(),
            depth: size.depth(),
            layout: map.layout().to_string(),
            legend: map.legend().iter().zip(colors(map)).map(tile).collect(),
            cells: map.cells().to_vec(),
        })
    }

    pub(super) fn into_map(self) -> Result<Map> {
        let (size, layout) =
            (Size3::new(self.width, self.height, self.depth)?, self.layout.parse()?);
        limits::check(Limit::MapCells, size.volume())?;
        limits::check(Limit::LegendValues, self.legend.len())?;
        let pictures = self.legend.iter().filter_map(|tile| tile.picture.as_ref());
        limits::check(Limit::TilePixels, pictures.map(png_pixels).fold(0, usize::saturating_add))?;
        let lattice = Layout::topology(layout, size, Wrap::NONE, false)?;
        let legend = self.legend.into_iter().map(|tile| tile.into_entry(&lattice));
        Ok(Map::new(size, self.cells, legend.collect::<Result<_>>()?)?.with_layout(layout))
    }
}

impl Tile {
    fn into_entry(self, lattice: &AnyTopology) -> Result<Entry> {
        let cost = self.cost.unwrap_or(f64::INFINITY);
        if cost <= 0.0 {
            let name = quoted(&self.name);
            return Err(Refusal::bad(format!("{name} cannot cost {cost}: a cost is above 0")));
        }
        let side = |name: &String| {
            let unknown = || Refusal::bad(format!("a cell has no side {}", quoted(name)));
            lattice.dir_named(name).ok_or_else(unknown)
        };
        let sides = self.open_sides.map(|names| names.iter().map(side).collect::<Result<Sides>>());
        // `#`, `.` and the digits stay themselves, so that a painted map is saved as plain text.
        let plain = self.name.parse().ok().map(|symbol| Entry::new(Value::Char(symbol)));
        let entry = plain.filter(|entry| entry.known_cost() == Some(cost)).unwrap_or_else(|| {
            // So do marks such as `S`, which have no cost of their own.
            let mark = self
                .name
                .parse()
                .ok()
                .filter(|symbol: &char| !". #".contains(*symbol) && !symbol.is_ascii_digit());
            Entry {
                cost: Some(cost),
                symbol: self.symbol.or(mark),
                ..Entry::new(Value::Name(self.name))
            }
        });
        Ok(Entry {
            open_sides: sides.transpose()?.unwrap_or(Sides::ALL),
            color: self.color.map(|color| color.parse()).transpose()?,
            picture: self.picture.map(|png| image::decode(&png.0)).transpose()?.map(Arc::new),
            ..entry
        })
    }
}

/// A colour for each entry, except those that the page paints by their cost, in its own theme.
fn colors(map: &Map) -> impl Iterator<Item = Option<Rgba>> {
    let mut spare = (0..).map(Rgba::category);
    let has_models = map.legend().iter().any(|entry| entry.voxels.is_some());
    map.legend().iter().map(move |entry| match (entry.known_color(), entry.known_cost()) {
        // Among models, a tile that has none is air.
        (None, _) if has_models => Some(Rgba::CLEAR),
        (None, None) => spare.next(),
        (color, _) => color,
    })
}

/// The pixels that a PNG's header declares.
fn png_pixels(png: &Bytes) -> usize {
    let length = |at: usize| {
        let bytes = png.0.get(at..at + 4).and_then(|bytes| bytes.try_into().ok());
        bytes.map_or(0, u32::from_be_bytes) as usize
    };
    length(16).saturating_mul(length(20))
}

/// A map's files, and how to read them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    files: Vec<File>,
    /// The name of the map among them, if another could be taken for it.
    map: Option<String>,
    /// Whether a map from an editor comes with its outline.
    #[serde(default)]
    preview: bool,
    #[serde(flatten)]
    reading: Reading,
    #[serde(flatten)]
    terrain: TerrainOptions,
}

#[derive(Serialize)]
pub(super) struct Read {
    level: Level,
    original: Option<Outline>,
    notes: Vec<String>,
}

/// `POST /grid/read`.
pub(super) fn read(request: Opening, work: &Work) -> Result<Read> {
    let (upload, terrain) = (Upload { files: request.files }, request.terrain);
    let name = match &request.map {
        Some(name) => name,
        None => &upload.only()?.name,
    };
    let files = Dropped::new(&upload.files);
    let context = work.context(&files);
    let mut map = request.reading.read(name.as_ref(), &context)?;
    let known = terrain.shown(&map, &context)?;
    if let Some(known) = known.as_ref().filter(|_| !terrain.is_empty()) {
        map = map.with_terrain(known);
    }
    let mut level = Level::of(&map)?;
    let mut notes = work.take_notes();
    if known.is_none() {
        // Numbers in doubt may be ids, so none of them is made a wall or a cost.
        for (tile, entry) in level.legend.iter_mut().zip(map.legend()) {
            if matches!(entry.value, Value::Number(_)) && entry.cost.is_none() {
                tile.cost = Some(1.0);
            }
        }
        let free = level.legend.iter().filter(|tile| tile.cost == Some(1.0));
        let free = listed(free.map(|tile| &tile.name));
        notes.push(format!("the file does not say which values are walls: {free} cost 1 for now"));
    }
    let has_outline = request.preview && map.is_from_editor();
    if map.origin() != Point::default() && !has_outline {
        notes.push(format!("cell {} of the file is 0,0 here", map.origin()));
    }
    let original = has_outline.then(|| Outline::of(&map, name, files)).transpose()?;
    Ok(Read { level, original, notes })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Neighbors {
    size: Size,
    #[serde(default)]
    layout: Layout,
    #[serde(default)]
    wrap: Wrap,
    #[serde(default)]
    sides_only: bool,
    cell: usize,
}

/// `POST /grid/neighbors`.
pub(super) fn neighbors(request: Neighbors, _: &Work) -> Result<Json> {
    let lattice =
        request.layout.topology(request.size.into(), request.wrap, !request.sides_only)?;
    let around = Neighborhood::of(cell(request.cell, request.size.area())?, &lattice).around;
    let neighbors =
        around.iter().map(|(direction, cell)| json!({"direction": direction, "cell": cell}));
    Ok(json!({ "neighbors": Json::from_iter(neighbors) }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WindowOn {
    level: Level,
    #[serde(flatten)]
    window: Window,
}

/// `POST /grid/window`.
pub(super) fn window(request: WindowOn, work: &Work) -> Result<Json> {
    let window = request.window.run(request.level.into_map()?, &work.context(&Bundle::new()))?;
    Ok(json!({ "level": Level::of(&window)? }))
}
