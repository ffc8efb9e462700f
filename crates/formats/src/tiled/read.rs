//! A Tiled map as a [`Map`].

use std::collections::HashSet;
use std::path::Path;

use gridwise_grid::{Grid, Point, Size, Stagger};
use gridwise_map::tiled::json::{self, field, list, list_mut};
use gridwise_map::tiled::{Layer, WangSet};
use gridwise_map::{Layout, Map, Value, limits};
use serde_json::{Value as Json, json};

use super::link::{self, Linker};
use super::{data, paths, sheet};
use crate::text::quoted;
use crate::{Error, Files, Result, files};

/// Reads either syntax. What it refers to is looked for from `folder`.
pub(crate) fn decode(text: &str, folder: &Path, files: &dyn Files) -> Result<Map> {
    let mut json = link::parse(text, "map", folder)?;
    if list_mut(&mut json, "layers").next().is_none() {
        return Err(Error::new("the map has no layer"));
    }
    let layers = Layer::of_tiles(&json);
    let (origin, size) = extent(&json, &layers)?;
    let depth = layers.len().max(1);
    limits::CELLS.check(size.area().saturating_mul(depth))?;
    // Chunks may overlap, and a layer may say that it is larger than its map.
    let mut unpacked = 0;
    for layer in &layers {
        for holder in holders(&json, layer.json) {
            let size = self::size(holder).map_err(|error| error.at(layer.place()))?;
            limits::CELLS.add(&mut unpacked, size.area())?;
        }
    }

    // Cell by cell, so that each cell's stack of tiles is one slice.
    let mut stacks = vec![0; size.area() * depth];
    for (height, layer) in layers.iter().enumerate() {
        for holder in holders(&json, layer.json) {
            let ids = read_ids(holder, layer.json).map_err(|error| error.at(layer.place()))?;
            let corner = corner(holder, layer)? - origin;
            // An erased cell may still have flips.
            for (at, &id) in ids.iter().filter(|(_, id)| *id & Value::TILE_ID != 0) {
                if let Some(cell) = size.cell(corner + at) {
                    stacks[cell.index() * depth + height] = id;
                }
            }
        }
    }

    let layout = layout(&json)?.seen_from(origin);
    Layer::edit_tile_layers(&mut json, &mut |layer| {
        ["data", "chunks", "startx", "starty"]
            .into_iter()
            .for_each(|key| _ = json::remove(layer, key));
    });
    let used: HashSet<_> = stacks.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
    let document = Linker::new(files, folder).link(json, used.into_iter())?;
    document.into_map(size, &stacks, layout, origin)
}

/// Reads the Wang set called `name`, or else the first that has tiles, from a tileset or from the
/// tilesets of a map. The legend of the map that comes with it has an entry for each of its tiles,
/// in the same order.
pub fn load_wang_set(files: &dyn Files, path: &Path, name: Option<&str>) -> Result<(WangSet, Map)> {
    let load = || {
        let folder = path.parent().unwrap_or(path);
        let map = match files::extension(path).as_str() {
            "tsx" | "tsj" => map_of_tileset(files, path)?,
            _ => files.parse_text(path, |text| decode(text, folder, files))?,
        };
        let document = map.document().ok_or_else(|| Error::new("it is not from Tiled"))?;
        if matches!(map.layout(), Layout::Hex(_)) {
            return Err(Error::new(
                "the tiles of a Wang set have four sides, and the map's have six",
            ));
        }
        let set = document.wang_set(name)?;
        // The tiles go to the layer that has most of them already.
        let ids: HashSet<_> = set.tiles.iter().map(|tile| tile.id).collect();
        let layer = sheet::layer_with_most(&map, |id| ids.contains(&id));
        let mut stacks = vec![0; set.tiles.len() * document.depth()];
        for (stack, tile) in stacks.chunks_mut(document.depth()).zip(&set.tiles) {
            stack[layer] = tile.id;
        }
        let tiles = map.with_stacks(Size::from_lengths(set.tiles.len(), 1)?, &stacks)?;
        Ok((set, tiles.trimmed()?))
    };
    load().map_err(|error: Error| error.in_file(path))
}

/// An empty map of one layer that uses the tileset at `path`.
fn map_of_tileset(files: &dyn Files, path: &Path) -> Result<Map> {
    let folder = path.parent().unwrap_or(path);
    let source = paths::written(&paths::absolute(path));
    let tileset = Linker::new(files, folder).read(&source, "tileset")?;
    let mut map = match &tileset["grid"] {
        grid if grid["orientation"] == "isometric" => {
            sheet::empty_map("isometric", [&grid["width"], &grid["height"]].map(Json::clone))
        }
        _ => sheet::empty_map(
            "orthogonal",
            ["tilewidth", "tileheight"].map(|it| tileset[it].clone()),
        ),
    };
    map["tilesets"] = json!([{"firstgid": 1, "source": source}]);
    let document = Linker::new(files, folder).link(map, std::iter::empty())?;
    document.into_map(Size::new(1, 1)?, &[0], Layout::Square, Point::default())
}

/// What holds a layer's data: its chunks on an infinite map, and else the layer itself.
fn holders<'a>(map: &Json, layer: &'a Json) -> &'a [Json] {
    if map["infinite"] == true { list(layer, "chunks") } else { std::slice::from_ref(layer) }
}

fn read_ids(holder: &Json, layer: &Json) -> Result<Grid<u32>> {
    let size = size(holder)?;
    Ok(Grid::from_vec(size, data::decode(holder, layer, size.area())?)?)
}

/// The top left cell and the size of the map. An infinite one ends where its chunks do.
fn extent(map: &Json, layers: &[Layer]) -> Result<(Point, Size)> {
    let mut corners = Vec::new();
    for layer in layers.iter().filter(|_| map["infinite"] == true) {
        for chunk in list(layer.json, "chunks") {
            let size = size(chunk).map_err(|error| error.at(layer.place()))?;
            let corner = corner(chunk, layer)?;
            corners
                .extend([corner, corner + Point::new(size.width() as i32, size.height() as i32)]);
        }
    }
    let Some(&first) = corners.first() else { return Ok((Point::default(), size(map)?)) };
    let (low, high) = corners.iter().fold((first, first), |(low, high), at| {
        (
            Point::new(low.x.min(at.x), low.y.min(at.y)),
            Point::new(high.x.max(at.x), high.y.max(at.y)),
        )
    });
    Ok((low, checked_size(high.x.abs_diff(low.x), high.y.abs_diff(low.y))?))
}

fn corner(holder: &Json, layer: &Layer) -> Result<Point> {
    let coordinate = |key| if holder[key].is_null() { Ok(0) } else { field(holder, key) };
    let corner = coordinate("x").and_then(|x| Ok(Point::new(x, coordinate("y")?)));
    corner.map_err(|error| error.at(layer.place()))
}

fn size(json: &Json) -> Result<Size> {
    checked_size(field(json, "width")?, field(json, "height")?)
}

fn checked_size(width: u32, height: u32) -> Result<Size> {
    limits::CELLS.check((width as usize).saturating_mul(height as usize))?;
    Ok(Size::new(width, height)?)
}

/// The layout in the editor's coordinates.
fn layout(map: &Json) -> Result<Layout> {
    let stagger = match (map["staggeraxis"] == "x", map["staggerindex"] == "even") {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    match map["orientation"].as_str().unwrap_or("orthogonal") {
        "orthogonal" | "isometric" | "oblique" => Ok(Layout::Square),
        "hexagonal" => Ok(Layout::Hex(stagger)),
        "staggered" => Ok(Layout::Diamond(stagger)),
        other => Err(Error::new(format!("{} is not an orientation of Tiled's", quoted(other)))),
    }
}
