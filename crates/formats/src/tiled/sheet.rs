//! A tileset for a map that has none: an image beside the map, and a tile for each value.
//!
//! The tiles' properties keep their names and terrain, so that the map reads back the same.

use std::path::Path;

use gridwise_grid::{Point, Size, Topology, Wrap};
use serde_json::{Value as Json, json};

use super::document;
use crate::{Encoded, Entry, Error, Image, Layout, Map, Result, Rgba, Sides, TerrainRules, image};

const MAX_TILES: usize = 1 << 16;

/// The document of a map that is to lie at `path`, and the stack of tiles for each of its entries.
pub(super) fn document_for(
    map: &Map,
    path: &Path,
    encoded: &mut Encoded,
) -> Result<(Json, Vec<Vec<u32>>)> {
    let count = map.legend().len();
    if count > MAX_TILES {
        return Err(Error::new(format!(
            "{count} values are past the limit of {MAX_TILES} for a tileset"
        )));
    }
    let tile = match (map.tile_size(), map.layout()) {
        (Some(size), _) => size,
        (None, Layout::Square) => Size::new(16, 16)?,
        (None, Layout::Diamond(_)) => Size::new(32, 16)?,
        (None, Layout::Hex(stagger)) if stagger.is_rows() => Size::new(28, 32)?,
        (None, Layout::Hex(_)) => Size::new(32, 28)?,
    };
    let columns = count.isqrt();
    let sheet = sheet(map, tile, columns)?;
    let image_path = path.with_extension("tiles.png");

    let has_terrain = TerrainRules::new().apply(map).is_ok();
    let tile_json = |(id, entry): (usize, &Entry)| {
        Ok(json!({"id": id, "properties": properties(map, entry, has_terrain)?}))
    };
    let tileset = json!({
        "firstgid": 1, "name": "tiles", "tilewidth": tile.width(), "tileheight": tile.height(),
        "margin": 0, "spacing": 0, "columns": columns, "tilecount": count.next_multiple_of(columns),
        "image": document::resolved(&image_path).to_string_lossy(),
        "imagewidth": sheet.size().width(), "imageheight": sheet.size().height(),
        "tiles": map.legend().iter().enumerate().map(tile_json).collect::<Result<Json>>()?,
    });
    let mut document =
        document::empty("orthogonal", [tile.width(), tile.height()].map(Json::from), tileset);
    if let Layout::Hex(stagger) = map.layout() {
        document["hexsidelength"] =
            (if stagger.is_rows() { tile.height() } else { tile.width() } / 2).into();
    }
    encoded.beside.push((image_path, image::encode(&sheet)));
    Ok((document, (1..=count as u32).map(|id| vec![id]).collect()))
}

fn sheet(map: &Map, tile: Size, columns: usize) -> Result<Image> {
    let (width, height) = (tile.width() as usize, tile.height() as usize);
    let size = image::size(columns * width, map.legend().len().div_ceil(columns) * height)?;
    let mut sheet = Image::filled(size, Rgba::CLEAR);
    for (index, (entry, color)) in map.legend().iter().zip(map.colors(&mut Vec::new())).enumerate()
    {
        let corner =
            Point::new((index % columns * width) as i32, (index / columns * height) as i32);
        match &entry.picture {
            Some(picture) => image::paint(&mut sheet, picture, corner),
            None => image::paint(&mut sheet, &map.layout().plain_tile(tile, color), corner),
        }
    }
    Ok(sheet)
}

fn properties(map: &Map, entry: &Entry, has_terrain: bool) -> Result<Json> {
    let property =
        |name: &str, kind: &str, value: Json| json!({"name": name, "type": kind, "value": value});
    let names = [&[entry.value.to_string()], &entry.aliases[..]].concat().join(";");
    let mut properties = vec![property("names", "string", names.into())];
    properties
        .extend(entry.known_symbol().map(|symbol| property("symbol", "string", json!(symbol))));
    properties.extend(entry.known_cost().filter(|_| has_terrain || entry.cost.is_some()).map(
        |cost| match cost {
            f64::INFINITY => property("wall", "bool", true.into()),
            cost => property("cost", "float", cost.into()),
        },
    ));
    if entry.open_sides != Sides::ALL {
        let lattice = map.topology(Wrap::NONE, false)?;
        let open = lattice.dirs().filter(|&dir| entry.open_sides.contains(dir));
        let names: Vec<_> = open.map(|dir| lattice.dir_name(dir)).collect();
        properties.push(property("open_sides", "string", names.join(",").into()));
    }
    Ok(properties.into())
}
