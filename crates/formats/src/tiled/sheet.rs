//! Tiles for values that are none: an image beside the map, and a tile for each value.
//!
//! The tiles' properties keep their names and terrain, so that the map reads back the same.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gridwise_grid::{Point, Size};
use gridwise_map::tiled::json::{self, list, property, property_value};
use gridwise_map::tiled::{Document, Linked, Tileset};
use gridwise_map::{Entry, Image, Layout, Map, Rgba, TerrainRules, Value};
use serde_json::{Value as Json, json};

use super::write::Beside;
use crate::{Error, Result, image};

const MAX_TILES: usize = 1 << 16;

/// A map with one tile layer, and as yet no size or tileset. `tile` is in pixels.
pub(super) fn empty_map(orientation: &str, [width, height]: [Json; 2]) -> Json {
    json!({
        "type": "map",
        "orientation": orientation,
        "tilewidth": width,
        "tileheight": height,
        "layers": [tile_layer()],
    })
}

pub(super) fn tile_layer() -> Json {
    json!({"type": "tilelayer", "name": "Level"})
}

/// The document of a map that did not come from Tiled.
pub(super) fn empty_document(map: &Map) -> Result<Document> {
    let tile = match (map.tile_size(), map.layout()) {
        (Some(size), _) => size,
        (None, Layout::Square) => Size::new(16, 16)?,
        (None, Layout::Diamond(_)) => Size::new(32, 16)?,
        (None, Layout::Hex(stagger)) if stagger.is_rows() => Size::new(28, 32)?,
        (None, Layout::Hex(_)) => Size::new(32, 28)?,
    };
    let json = empty_map("orthogonal", [tile.width(), tile.height()].map(Json::from));
    Ok(Document::new(json, Linked::default()))
}

/// The stack of tiles for each entry of the legend. A value that is not of the document's own tiles
/// gets the tile that has its name, or else one of a new tileset.
pub(super) fn stacks(
    map: &Map,
    document: &mut Document,
    beside: &mut Beside,
) -> Result<Vec<Vec<u32>>> {
    let mut named = HashMap::new();
    for tileset in &document.linked.tilesets {
        for tile in list(&tileset.json, "tiles") {
            let names = property_value(tile, "names").as_str().map(|names| names.split(';'));
            let id = json::id(tile, "id").and_then(|id| id.checked_add(tileset.first_id));
            named.extend(names.and_then(|mut names| names.next()).map(str::to_owned).zip(id));
        }
    }
    let kept = document.kept.iter().flatten().map(|stack| (&stack[..], 1));
    let named_ids: HashSet<_> = named.values().collect();
    let layer = fullest_layer(kept, |id| named_ids.contains(&id));

    let (first_id, mut new) = (document.linked.next_id(), Vec::new());
    let mut stacks = Vec::new();
    for ((index, entry), count) in map.legend().iter().enumerate().zip(map.counts()) {
        let id = match (&entry.value, named.get(&entry.value.to_string())) {
            (Value::Tiles(ids), _) if map.document().is_some() => {
                stacks.push(ids.clone());
                continue;
            }
            (_, Some(&id)) => id,
            // A new map has the whole legend to paint with. A designer's gains only what it needs.
            _ if count == 0 && map.document().is_some() => 0,
            _ => {
                new.push(index);
                first_id.saturating_add(new.len() as u32 - 1)
            }
        };
        stacks.push([vec![0; layer], vec![id]].concat());
    }
    if !new.is_empty() {
        add_tileset(map, &new, document, beside)?;
    }
    Ok(stacks)
}

/// The tile layer in which most cells of `map` have a tile that `counts`, or else the lowest.
pub(super) fn layer_with_most(map: &Map, counts: impl Fn(u32) -> bool) -> usize {
    let stacks =
        map.legend().iter().zip(map.counts()).filter_map(|(entry, count)| match &entry.value {
            Value::Tiles(ids) => Some((&ids[..], count)),
            _ => None,
        });
    fullest_layer(stacks, counts)
}

fn fullest_layer<'a>(
    stacks: impl Iterator<Item = (&'a [u32], usize)>,
    counts: impl Fn(u32) -> bool,
) -> usize {
    let mut totals = Vec::new();
    for (stack, cells) in stacks {
        totals.resize(totals.len().max(stack.len()), 0);
        totals
            .iter_mut()
            .zip(stack)
            .filter(|(_, id)| counts(**id))
            .for_each(|(total, _)| *total += cells);
    }
    (0..totals.len()).rev().max_by_key(|&layer| totals[layer]).unwrap_or(0)
}

/// Adds a tileset with a tile for each of these `entries` of the legend.
fn add_tileset(
    map: &Map,
    entries: &[usize],
    document: &mut Document,
    beside: &mut Beside,
) -> Result<()> {
    let (count, first_id) = (entries.len(), document.linked.next_id());
    if count > MAX_TILES || first_id > Value::TILE_ID - MAX_TILES as u32 {
        let cause = format!("{count} values are past the limit of {MAX_TILES} for a tileset");
        return Err(Error::new(cause));
    }
    let [width, height] =
        ["tilewidth", "tileheight"].map(|key| json::pixels(&document.json, key).max(1));
    let tile = Size::new(width, height)?;
    let columns = count.isqrt();
    let sheet = sheet(map, entries, tile, columns)?;

    let costs = costs(map);
    let has_walls = entries.iter().any(|&index| costs[index] == Some(f64::INFINITY));
    let mut tiles = Vec::new();
    for (id, &index) in entries.iter().enumerate() {
        let entry = &map.legend()[index];
        let names = [&[entry.value.to_string()], &entry.aliases[..]].concat();
        let mut tile = json!({"id": id, "properties": Document::properties(map, entry, &names, costs[index])?});
        // Beside a wall, a tile that said nothing would be taken to cost 1.
        if has_walls && costs[index].is_none() {
            json::set_property(&mut tile, property("cost", "string", "unknown"));
        }
        tiles.push(tile);
    }
    let name = if first_id == 1 { "tiles".to_owned() } else { format!("tiles{first_id}") };
    let tileset = json!({
        "firstgid": first_id, "name": name, "tilewidth": width, "tileheight": height,
        "image": beside.add("tiles", "png", image::encode(&sheet)),
        "imagewidth": sheet.size().width(), "imageheight": sheet.size().height(),
        "tiles": tiles,
    });
    Arc::make_mut(&mut document.linked).tilesets.push(Tileset::new(
        first_id,
        None,
        tileset.clone(),
    ));
    json::push(&mut document.json, "tilesets", tileset);
    Ok(())
}

/// The cost of each entry, as far as it is known.
pub(crate) fn costs(map: &Map) -> Vec<Option<f64>> {
    // A number may be an id, while `#` is a wall whatever else the map holds.
    let sure = |entry: &Entry| match entry.value {
        Value::Char(_) => entry.known_cost(),
        _ => entry.cost,
    };
    match TerrainRules::new().apply(map) {
        Ok(terrain) => terrain.by_entry().iter().copied().map(Some).collect(),
        Err(_) => map.legend().iter().map(sure).collect(),
    }
}

/// The pictures or the colours of these `entries` of the legend, in rows.
pub(crate) fn sheet(map: &Map, entries: &[usize], tile: Size, columns: usize) -> Result<Image> {
    let (width, height) = (tile.width() as usize, tile.height() as usize);
    let size = image::size(columns * width, entries.len().div_ceil(columns) * height)?;
    let mut sheet = Image::filled(size, Rgba::CLEAR);
    let colors = map.colors(&mut Vec::new());
    for (id, &index) in entries.iter().enumerate() {
        let picture = match &map.legend()[index].picture {
            Some(picture) => {
                let scaled = |at: i32, from: u32, to: u32| {
                    (at as u64 * u64::from(from) / u64::from(to)) as i32
                };
                let size = picture.size();
                Image::from_fn(tile, |at| {
                    picture[Point::new(
                        scaled(at.x, size.width(), tile.width()),
                        scaled(at.y, size.height(), tile.height()),
                    )]
                })
            }
            None => map.layout().plain_tile(tile, colors[index]),
        };
        let corner = Point::new((id % columns * width) as i32, (id / columns * height) as i32);
        image::paint(&mut sheet, &picture, corner);
    }
    Ok(sheet)
}
