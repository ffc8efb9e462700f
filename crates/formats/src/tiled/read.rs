//! A Tiled map as a [`Map`].

use std::path::Path;

use gridwise_grid::{Grid, Point, Size, Stagger};
use serde_json::Value as Json;

use super::document::{self, TileLayer, edit_tile_layers, field, list};
use super::{data, legend};
use crate::Files;
use crate::text::quoted;
use crate::{Entry, Error, Layout, Map, Place, Result, Value, limits};

/// Reads either syntax. Tilesets and images are looked for from `folder`.
pub(crate) fn decode(text: &str, folder: &Path, files: &dyn Files) -> Result<Map> {
    let mut json = document::parse(text, "map", folder)?;
    let layers = TileLayer::all(&json);
    if layers.is_empty() {
        return Err(Error::new("the map has no tile layer"));
    }
    let (origin, size) = extent(&json, &layers)?;
    limits::CELLS.check(size.area().saturating_mul(layers.len()))?;
    // Chunks may overlap, and a layer may say that it is larger than its map.
    let mut unpacked = 0;
    for layer in &layers {
        for holder in holders(&json, layer.json) {
            let size = self::size(holder).map_err(|error| error.at(place(layer.json)))?;
            limits::CELLS.add(&mut unpacked, size.area())?;
        }
    }

    // Cell by cell, so that each cell's stack of tiles is one slice.
    let mut stacks = vec![0; size.area() * layers.len()];
    for (depth, layer) in layers.iter().enumerate() {
        for holder in holders(&json, layer.json) {
            let ids = read_ids(holder, layer.json).map_err(|error| error.at(place(layer.json)))?;
            let corner = corner(holder, layer.json)? - origin;
            for (cell, &id) in ids.iter().filter_map(|(at, id)| Some((size.cell(corner + at)?, id)))
            {
                stacks[cell.index() * layers.len() + depth] = id;
            }
        }
    }
    let entry = |stack: &&[u32]| Entry::new(Value::Tiles(stack.to_vec()));
    let map = Map::from_values(size, stacks.chunks(layers.len()), entry)?;
    let map = map.with_layout(layout(&json)?.seen_from(origin)).with_origin(origin);

    edit_tile_layers(&mut json, &mut |layer| {
        let stale = ["data", "chunks", "startx", "starty"];
        layer
            .as_object_mut()
            .into_iter()
            .for_each(|keys| keys.retain(|key, _| !stale.contains(&&**key)));
    });
    legend::describe(map, json, files)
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
fn extent(map: &Json, layers: &[TileLayer]) -> Result<(Point, Size)> {
    let mut corners = Vec::new();
    for layer in layers.iter().filter(|_| map["infinite"] == true) {
        for chunk in list(layer.json, "chunks") {
            let size = size(chunk).map_err(|error| error.at(place(layer.json)))?;
            let corner = corner(chunk, layer.json)?;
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

fn corner(holder: &Json, layer: &Json) -> Result<Point> {
    let coordinate = |key| if holder[key].is_null() { Ok(0) } else { field(holder, key) };
    let corner = coordinate("x").and_then(|x| Ok(Point::new(x, coordinate("y")?)));
    corner.map_err(|error| error.at(place(layer)))
}

fn size(json: &Json) -> Result<Size> {
    checked_size(field(json, "width")?, field(json, "height")?)
}

fn checked_size(width: u32, height: u32) -> Result<Size> {
    limits::CELLS.check((width as usize).saturating_mul(height as usize))?;
    Ok(Size::new(width, height)?)
}

fn place(layer: &Json) -> Place {
    Place::Part(format!("layer {}", quoted(layer["name"].as_str().unwrap_or_default())))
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
