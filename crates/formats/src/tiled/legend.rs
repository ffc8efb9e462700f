//! What tilesets and layers say about each stack of tiles: its names, its terrain and its picture.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use gridwise_grid::{AnyTopology, Dir, Point, Size, Topology, Wrap};
use serde_json::Value as Json;

use super::document::{TileLayer, list};
use super::flip;
use super::tileset::{Tileset, pixels};
use crate::Document;
use crate::Files;
use crate::text::quoted;
use crate::{Entry, Error, Image, Layout, Map, Place, Result, Rgba, Sides, Value, image, limits};

/// Past this many pixels in all entries' pictures, entries get a colour alone.
const MAX_PICTURE_PIXELS: usize = 1 << 25;

/// Fills in the legend of a map of tile stacks from its document, and attaches that.
pub(super) fn describe(mut map: Map, json: Json, files: &dyn Files) -> Result<Map> {
    let (tilesets, layers) = (Tileset::all(&json, files)?, TileLayer::all(&json));
    let lattice = map.topology(Wrap::NONE, false)?;
    let tile = cell_box(&json, map.layout())?;
    let (mut art, mut pixels) = (HashMap::new(), 0);
    for entry in map.legend_mut() {
        for (id, layer) in stack(entry).into_iter().zip(&layers).filter(|&(id, _)| id != 0) {
            let (tileset, local) = locate(&tilesets, id)?;
            add_names(entry, layer, tileset, local);
            let at_tile =
                |error: Error| error.at(Place::Part(format!("tile {}", id & Value::TILE_ID)));
            add_terrain(entry, tileset.tile(local), id, &lattice).map_err(at_tile)?;
            if let Slot::Vacant(slot) = art.entry(id) {
                let placed = slot.insert(placed_picture(tileset, local, id, tile, &lattice));
                let area = placed.as_ref().map_or(0, |(_, picture)| picture.size().area());
                limits::TILE_PIXELS.add(&mut pixels, area)?;
            }
        }
        entry.aliases.sort();
        entry.aliases.dedup();
    }
    let overhang = add_pictures(map.legend_mut(), &layers, &art, tile);
    Ok(map.with_document(Document { json, tile, overhang }))
}

fn stack(entry: &Entry) -> Vec<u32> {
    if let Value::Tiles(ids) = &entry.value { ids.clone() } else { Vec::new() }
}

/// The tileset of a global id, and the id within it.
fn locate<'a>(tilesets: &'a [Tileset<'a>], id: u32) -> Result<(&'a Tileset<'a>, u32)> {
    let id = id & Value::TILE_ID;
    let tileset = tilesets.iter().rfind(|tileset| tileset.first_id <= id);
    let found = tileset.map(|tileset| (tileset, id - tileset.first_id));
    found.ok_or_else(|| Error::new(format!("tile {id} is in none of the map's tilesets")))
}

/// The box around a cell. That of a hexagon is a third longer than the step between its lines.
fn cell_box(map: &Json, layout: Layout) -> Result<Size> {
    let [width, height, side] =
        ["tilewidth", "tileheight", "hexsidelength"].map(|key| pixels(map, key).max(1));
    let boxed = |length: u32| ((length + side) * 2).div_ceil(3);
    Ok(match layout {
        Layout::Hex(stagger) if stagger.is_rows() => Size::new(width, boxed(height))?,
        Layout::Hex(_) => Size::new(boxed(width), height)?,
        _ => Size::new(width, height)?,
    })
}

fn add_names(entry: &mut Entry, layer: &TileLayer, tileset: &Tileset, local: u32) {
    let tile = tileset.tile(local);
    let mut add = |kind: &str, name: &Json| {
        let name = name.as_str().filter(|name| !name.is_empty());
        entry.aliases.extend(name.map(|name| format!("{kind}:{name}")));
    };
    layer.lineage().for_each(|layer| add("layer", &layer["name"]));
    ["type", "class"].into_iter().for_each(|key| add("class", &tile[key]));
    tileset.terrains(local).iter().for_each(|name| add("terrain", name));
    for property in layer.lineage().chain([tile]).flat_map(|owner| list(owner, "properties")) {
        let (name, value) =
            (property["name"].as_str().unwrap_or_default(), text_of(&property["value"]));
        match name {
            "names" => entry.aliases.extend(value.split(';').map(str::to_owned)),
            "symbol" => entry.symbol = value.parse().ok(),
            "open_sides" => {}
            _ => {
                entry.aliases.extend(is_true(&value).then(|| format!("property:{name}")));
                entry.aliases.extend((value != "true").then(|| format!("property:{name}={value}")));
            }
        }
    }
}

/// Adds the properties `cost`, `wall` and `open_sides` of one tile of the stack. A wall in any layer
/// counts, and else the cost of the highest.
fn add_terrain(entry: &mut Entry, tile: &Json, id: u32, lattice: &AnyTopology) -> Result<()> {
    for property in list(tile, "properties") {
        let value = text_of(&property["value"]);
        let cost = match property["name"].as_str().unwrap_or_default() {
            "wall" if is_true(&value) => Some(f64::INFINITY),
            "cost" => value.parse().ok().filter(|&cost: &f64| cost > 0.0),
            "open_sides" => {
                let side = |name: &str| {
                    let unknown =
                        || Error::new(format!("{} is not a side of its cell", quoted(name)));
                    lattice.dir_named(name).map(|dir| turned(dir, id, lattice)).ok_or_else(unknown)
                };
                let names = value.split([',', ' ']).filter(|name| !name.is_empty());
                entry.open_sides =
                    entry.open_sides.and(names.map(side).collect::<Result<Sides>>()?);
                None
            }
            _ => None,
        };
        if entry.cost != Some(f64::INFINITY) {
            entry.cost = cost.or(entry.cost);
        }
    }
    Ok(())
}

/// Where a side of a tile lies once the flips in its global id are applied.
fn turned(side: Dir, id: u32, lattice: &AnyTopology) -> Dir {
    let set = |bit: u32| usize::from(id & bit != 0);
    let side = side.index();
    let turned = match lattice {
        AnyTopology::Hex(hex) => {
            let (across, down) = if hex.stagger().is_rows() { (3, 0) } else { (2, 5) };
            let reflect = |side: usize, (bit, twice_axis): (u32, usize)| {
                if id & bit != 0 { (6 + twice_axis - side) % 6 } else { side }
            };
            let flipped =
                [(flip::ACROSS, across), (flip::DOWN, down)].into_iter().fold(side, reflect);
            (flipped + set(flip::TRANSPOSED) + 2 * set(flip::THIRD_TURN)) % 6
        }
        AnyTopology::Diamond(_) => flip::eighth(id, 2 * side + 1) / 2,
        _ => flip::eighth(id, 2 * side) / 2,
    };
    Dir::new(turned as u8)
}

fn text_of(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn is_true(value: &str) -> bool {
    !matches!(value, "" | "0" | "0.0" | "false")
}

/// A tile's picture, flipped, and where it lies from the top left of its cell's box.
fn placed_picture(
    tileset: &Tileset,
    local: u32,
    id: u32,
    cell: Size,
    lattice: &AnyTopology,
) -> Option<(Point, Image)> {
    let is_hex = matches!(lattice, AnyTopology::Hex(_));
    let mut picture = tileset.picture(local)?;
    if id & flip::TRANSPOSED != 0 && !is_hex {
        picture = picture.transposed();
    }
    if id & flip::ACROSS != 0 {
        picture = picture.mirrored();
    }
    if id & flip::DOWN != 0 {
        picture = picture.turned().turned().mirrored();
    }
    let sixths = u32::from(id & flip::TRANSPOSED != 0) + 2 * u32::from(id & flip::THIRD_TURN != 0);
    if is_hex && sixths > 0 {
        picture = image::turned_by_sixths(&picture, sixths);
    }
    // Tiled stands a picture on the bottom left corner of its cell.
    let rise = cell.height() as i32 - picture.size().height() as i32;
    Some((tileset.offset() + Point::new(0, rise), picture))
}

/// Gives each entry the picture of its visible tiles, all of one size, and returns their overhang.
fn add_pictures(
    legend: &mut [Entry],
    layers: &[TileLayer],
    art: &HashMap<u32, Option<(Point, Image)>>,
    cell: Size,
) -> Point {
    let far_corner =
        |corner: Point, size: Size| corner + Point::new(size.width() as i32, size.height() as i32);
    let (mut low, mut high) = (Point::default(), far_corner(Point::default(), cell));
    for (corner, picture) in art.values().flatten() {
        let far = far_corner(*corner, picture.size());
        low = Point::new(low.x.min(corner.x), low.y.min(corner.y));
        high = Point::new(high.x.max(far.x), high.y.max(far.y));
    }
    let size = Size::new(high.x.abs_diff(low.x), high.y.abs_diff(low.y)).ok();
    let size = size.filter(|size| size.area() * legend.len() <= MAX_PICTURE_PIXELS);

    let is_visible = |layer: &TileLayer| layer.lineage().all(|json| json["visible"] != false);
    let has_art = art.values().any(Option::is_some);
    for entry in legend.iter_mut().filter(|_| has_art) {
        let shown = stack(entry).into_iter().zip(layers).filter(|(_, layer)| is_visible(layer));
        let pictures: Vec<_> = shown.filter_map(|(id, _)| art.get(&id)?.as_ref()).collect();
        match size {
            Some(size) => {
                let mut canvas = Image::filled(size, Rgba::CLEAR);
                pictures.iter().for_each(|(corner, picture)| {
                    image::paint(&mut canvas, picture, *corner - low)
                });
                entry.picture = Some(Arc::new(canvas));
            }
            None => {
                let pixels = pictures.iter().flat_map(|(_, picture)| picture.values());
                entry.color = Some(Rgba::mean(pixels.copied()));
            }
        }
    }
    low
}
