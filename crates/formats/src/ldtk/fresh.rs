//! A project for a map that has none: an IntGrid for its terrain, tiles for its pictures, and entities
//! for its marks.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use gridwise_grid::{Cell, Size};
use gridwise_map::ldtk::{IntValue, NewValue, Texts, Tile, fingerprint};
use serde_json::{Value as Json, json};

use super::draft::{Draft, Ids, identifier};
use super::text::pretty;
use super::{entities, layers, templates};
use crate::tiled::sheet;
use crate::{Encoded, Entry, Error, Map, Result, Sides, Thing, Value, image, limits, paths};

/// The side of a cell that has no picture, in pixels.
const SIDE: u32 = 16;

/// The project of `map` and the `things` on it, which is to lie at `path`.
pub(super) fn project(
    map: &Map,
    things: &[Thing],
    path: &Path,
    encoded: &mut Encoded,
) -> Result<Draft> {
    let has_pictures = map.legend().iter().any(|entry| entry.picture.is_some());
    let side = map
        .tile_size()
        .filter(|_| has_pictures)
        .map_or(SIDE, |it| it.width().max(it.height()).min(1024));
    let size = map.size().layer();
    let pixels = [size.width(), size.height()].map(|cells| i64::from(cells) * i64::from(side));
    if pixels.iter().any(|&length| length > i32::MAX.into()) {
        return Err(Error::new(format!("{size} is too long for a level")));
    }
    let mut ids = Ids::new(fingerprint(map.cells().iter().map(|&index| index.into())));
    let mut project = templates::project(&ids.iid(), &ids.iid(), side);
    let level_uid = ids.uid();
    let mut level = templates::level(level_uid, &ids.iid(), pixels);
    // For each layer from the top: its definition, and the key and the text of what it holds.
    let mut layers = Vec::new();

    let (costs, marks) = (sheet::costs(map), map.thing_marks());
    if !has_pictures || costs.iter().any(Option::is_some) {
        let (values, by_entry) = values(map, &costs, &marks, has_pictures)?;
        let mut def = templates::layer_def(ids.uid(), "Terrain", "IntGrid", side.into());
        // 0 is the empty cell, which has no definition.
        let defined = values.iter().filter(|value| value.def.value != 0);
        def["intGridValues"] = defined.map(|value| json!(value.def)).collect();
        def["doc"] =
            documentation(values, by_entry.iter().zip(&costs).any(|it| it == (&0, &Some(1.0))))
                .into();
        let numbers: Vec<_> = map.cells().iter().map(|&index| by_entry[index as usize]).collect();
        layers.push((def, "intGridCsv", layers::numbers(&numbers)));
    }
    if has_pictures {
        let (tileset, tiles) = tiles(map, side, ids.uid(), path, encoded)?;
        let mut def = templates::layer_def(ids.uid(), "Tiles", "Tiles", side.into());
        def["tilesetDefUid"] = tileset["uid"].clone();
        project["defs"]["tilesets"] = json!([tileset]);
        layers.insert(0, (def, "gridTiles", layers::tiles(&tiles)));
    }
    let mut instance = |def: &Json| {
        let mut layer = templates::layer(def, &ids.iid(), level_uid, pixels);
        if def["type"] == "Tiles" {
            layer["__tilesetRelPath"] = project["defs"]["tilesets"][0]["relPath"].clone();
        }
        layer["visible"] = (def["type"] == "Tiles" || !has_pictures).into();
        layer
    };
    level["layerInstances"] = layers.iter().map(|(def, ..)| instance(def)).collect();
    project["defs"]["layers"] = layers.iter().map(|(def, ..)| def.clone()).collect();
    project["levels"] = json!([level]);

    let folder = paths::written(&paths::absolute(path.parent().unwrap_or(path)));
    let texts = Texts { folder, project: pretty(&project) + "\n", ..Texts::default() };
    let mut draft = Draft { texts, index: 0 };
    draft.edit_levels(|_, level, edits| {
        for (object, (_, key, text)) in level.list("layerInstances")?.iter().zip(&layers) {
            edits.set(object, key, text);
        }
        Ok(())
    })?;
    let things: Vec<_> = marked(map, &marks).chain(things.iter().cloned()).collect();
    let grid = entities::Grid { width: size.width(), side: side.into(), corner: [0; 2] };
    entities::add(&mut draft, &things, grid, &mut ids, &mut encoded.notes)?;
    draft.count(&ids)?;
    Ok(draft)
}

/// The values of the IntGrid, and the number of each entry of the legend. Plain ground is 0, and ids
/// stay as they are. Where tiles show the cells, those of one terrain share a number.
fn values(
    map: &Map,
    costs: &[Option<f64>],
    marks: &[Option<char>],
    has_pictures: bool,
) -> Result<(Vec<NewValue>, Vec<u32>)> {
    let id = |index: usize, entry: &Entry| match entry.value {
        Value::Number(id) if entry.is_id || costs[index].is_none() => {
            id.to_string().parse().ok().filter(|&id| id <= IntValue::MAX)
        }
        _ => None,
    };
    let own_ids = map.each(id);
    let (mut values, mut by_entry) = (Vec::<NewValue>::new(), Vec::new());
    let (mut numbers, mut names) = (HashMap::new(), HashSet::new());
    for ((index, entry), count) in map.legend().iter().enumerate().zip(map.counts()) {
        let cost = costs[index];
        let is_terrain = has_pictures
            || marks[index].is_some()
            || matches!(entry.value, Value::Number(_)) && cost.is_some();
        let spelling = Some(entry.value.to_string()).filter(|it| {
            own_ids.is_some() || !is_terrain && !matches!(it.as_str(), "." | " " | "#")
        });
        let is_ground = (cost, entry.open_sides, &spelling) == (Some(1.0), Sides::ALL, &None);
        if count == 0 || is_ground {
            by_entry.push(0);
            continue;
        }
        let next = own_ids.as_ref().map_or(values.len() as u32 + 1, |ids| ids[index]);
        let key = (cost.map(f64::to_bits), entry.open_sides, spelling.clone());
        let is_new = !numbers.contains_key(&key);
        by_entry.push(*numbers.entry(key).or_insert(next));
        if is_new {
            let plain = Entry { open_sides: entry.open_sides, ..Entry::new(Value::Number(0.0)) };
            let like = if is_terrain && own_ids.is_none() { &plain } else { entry };
            let mut value = NewValue::new(next, &next.to_string(), like, cost, map)?;
            let name = match (&entry.value, cost) {
                (Value::Name(name), _) if spelling.is_some() => identifier(name),
                (_, Some(f64::INFINITY)) => Some("wall".into()),
                _ => None,
            };
            value.def.identifier = name.filter(|name| names.insert(name.to_lowercase()));
            values.push(value);
        }
    }
    values.sort_by_key(|value| value.def.value);
    Ok((values, by_entry))
}

/// What the IntGrid's documentation has to say of these values, and of 0 if that `is_ground`.
fn documentation(values: Vec<NewValue>, is_ground: bool) -> String {
    let of_ground = ["terrain: 0=1", "symbol: 0=."].into_iter().filter(|_| is_ground);
    let clauses = of_ground.map(str::to_owned).chain(values.into_iter().flat_map(|it| it.clauses));
    let mut clauses: Vec<_> = clauses.collect();
    // Terrain is not known unless some is given, and text has its own symbols for walls and costs.
    for (key, is_usual) in [
        ("terrain:", (|clause| clause.ends_with("=unknown")) as fn(&str) -> bool),
        ("symbol:", |clause| clause.ends_with(|symbol| ".#23456789".contains(symbol))),
    ] {
        if clauses.iter().all(|clause| !clause.starts_with(key) || is_usual(clause)) {
            clauses.retain(|clause| !clause.starts_with(key));
        }
    }
    clauses.join("; ")
}

/// A tileset with a tile for each entry that has a picture, and the tiles on the map's cells. The
/// image goes beside the project.
fn tiles(
    map: &Map,
    side: u32,
    uid: i64,
    path: &Path,
    encoded: &mut Encoded,
) -> Result<(Json, Vec<Tile>)> {
    limits::AUTO_TILES.check(map.cells().len())?;
    let entries: Vec<_> =
        (0..map.legend().len()).filter(|&index| map.legend()[index].picture.is_some()).collect();
    let columns = entries.len().isqrt();
    let picture = sheet::sheet(map, &entries, Size::new(side, side)?, columns)?;
    let file = path.with_extension("tiles.png");
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut tileset =
        templates::tileset(uid, &name, side, [columns as u32, picture.size().height() / side]);
    let names = entries.iter().map(|&index| map.legend()[index].value.to_string());
    tileset["customData"] =
        names.zip(0..).map(|(name, id): (_, u32)| json!({"tileId": id, "data": name})).collect();
    encoded.beside.push((file.clone(), image::encode(&picture)));

    let (width, mut tiles) = (map.size().layer().width(), Vec::new());
    let pixel =
        |index: u32, width: u32| [index % width, index / width].map(|at| (at * side) as i32);
    for (cell, &index) in (0..).zip(map.cells()) {
        if let Ok(id) = entries.binary_search(&(index as usize)).map(|id| id as u32) {
            let (px, src) = (pixel(cell, width), pixel(id, columns as u32));
            tiles.push(Tile { px, src, flips: 0, id, alpha: 1.0, rule: None, cell });
        }
    }
    Ok((tileset, tiles))
}

/// A thing for each cell that has a mark.
fn marked(map: &Map, marks: &[Option<char>]) -> impl Iterator<Item = Thing> {
    (0..).map(Cell::new).zip(map.cells()).filter_map(move |(cell, &index)| {
        Some(Thing::of_mark(marks[index as usize]?, map.entry(cell), cell))
    })
}
