//! Files of old versions of Tiled, brought to today's form as the editor does when it opens them.

use gridwise_map::Rgba;
use gridwise_map::tiled::json::{self, list, list_mut, push, remove};
use serde_json::{Value as Json, json};

use super::from_xml;
use super::schema::NUMBERS;
use crate::text::quoted;
use crate::{Error, Result};

/// Upgrades a map, a tileset or a template.
pub(super) fn document(json: &mut Json) -> Result<()> {
    if json["type"] == "tileset" {
        tileset(json);
    }
    list_mut(json, "tilesets").for_each(tileset);
    let mut result = Ok(());
    json::visit(json, &mut |owner| {
        properties(owner);
        if result.is_ok() {
            result = numbers(owner);
        }
    });
    result
}

/// Other programs write `16.0` or `"16"` for 16, which the editor takes too.
fn numbers(owner: &mut Json) -> Result<()> {
    for (key, value) in owner.as_object_mut().into_iter().flatten() {
        if (value.is_string() || value.is_f64()) && NUMBERS.contains(&key.as_str()) {
            if let Json::String(text) = &value {
                let invalid = || Error::new(format!("{} is not a valid `{key}`", quoted(text)));
                *value = from_xml::number(text).ok_or_else(invalid)?;
            }
            if let Some(number) = value.as_f64().filter(|&it| it == (it as i64) as f64) {
                *value = (number as i64).into();
            }
        }
    }
    Ok(())
}

/// Before 1.2, JSON had properties by name, and their types apart.
pub(super) fn properties(owner: &mut Json) {
    if let Some(Json::Object(values)) = owner.get("properties").cloned() {
        let types = remove(owner, "propertytypes");
        let property = |(name, value): (String, Json)| json!({"type": types[&name], "name": name, "value": value});
        owner["properties"] = values.into_iter().map(property).collect();
    }
    for property in list_mut(owner, "properties") {
        list_members(property);
        property["type"] = type_of(property).into();
    }
}

/// Makes a list of a class's members. JSON does not record their types, so those are left open.
fn list_members(property: &mut Json) {
    match (property["type"].as_str(), &property["value"]) {
        (None | Some("class"), Json::Object(members)) => {
            let member = |(name, value)| json!({"name": name, "value": value});
            property["value"] = members.iter().map(member).collect();
            property["type"] = "class".into();
        }
        (None, Json::Array(_)) => property["type"] = "list".into(),
        _ => {}
    }
    list_mut(property, "value").for_each(list_members);
}

/// A property's type: as it says, or else as its value shows.
pub(super) fn type_of(property: &Json) -> &str {
    property["type"].as_str().unwrap_or(match &property["value"] {
        Json::Bool(_) => "bool",
        Json::Number(number) if number.is_f64() => "float",
        Json::Number(_) => "int",
        _ => "string",
    })
}

fn tileset(tileset: &mut Json) {
    list_tiles(tileset);
    list_mut(tileset, "wangsets").for_each(unite_colors);
}

/// Before 1.2, JSON had tiles by id, and their properties apart.
fn list_tiles(tileset: &mut Json) {
    let (values, types) = (remove(tileset, "tileproperties"), remove(tileset, "tilepropertytypes"));
    if tileset["tiles"].is_array() || tileset["tiles"].is_null() && values.is_null() {
        return;
    }
    let by_id = remove(tileset, "tiles");
    let keys = [&by_id, &values].into_iter().filter_map(Json::as_object).flat_map(|it| it.keys());
    let mut ids: Vec<u32> = keys.filter_map(|key| key.parse().ok()).collect();
    ids.sort_unstable();
    ids.dedup();
    for id in ids {
        let key = id.to_string();
        let mut tile = Json::Object(by_id[&key].as_object().cloned().unwrap_or_default());
        tile["id"] = id.into();
        if values[&key].is_object() {
            (tile["properties"], tile["propertytypes"]) =
                (values[&key].clone(), types[&key].clone());
        }
        push(tileset, "tiles", tile);
    }
}

/// Before 1.5, a Wang set numbered its colours of edges and of corners apart, gave a tile's
/// colours as hexadecimal digits in XML, and could list a tile again, flipped.
fn unite_colors(set: &mut Json) {
    let [edges, corners] = ["edgecolors", "cornercolors"].map(|key| match remove(set, key) {
        Json::Array(colors) => colors,
        _ => Vec::new(),
    });
    if let Some(tiles) = set.get_mut("wangtiles").and_then(Json::as_array_mut) {
        tiles.retain(|tile| ["hflip", "vflip", "dflip"].iter().all(|key| tile[key] != true));
    }
    for tile in list_mut(set, "wangtiles") {
        ["hflip", "vflip", "dflip"].into_iter().for_each(|key| _ = remove(tile, key));
        let digits = tile["wangid"].as_str().map(|text| text.trim_start_matches("0x"));
        if let Some(digits) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            tile["wangid"] = (0..8).map(|place| digits >> (4 * place) & 0xf).collect();
        }
        for corner in tile["wangid"].as_array_mut().into_iter().flatten().skip(1).step_by(2) {
            if let Some(color @ 1..=0xff) = corner.as_u64() {
                *corner = (color + edges.len() as u64).into();
            }
        }
    }
    set["type"] = match (edges.is_empty(), corners.is_empty()) {
        (true, true) => return,
        (true, false) => "corner",
        (false, true) => "edge",
        (false, false) => "mixed",
    }
    .into();
    set["colors"] = [edges, corners].concat().into();
}

/// Before 1.5, terrains were another way to colour the corners of tiles. A map is written back
/// with its terrains as they were, since the editor still reads them and picks their colours.
pub(super) fn terrains_to_wang_set(tileset: &mut Json) {
    let mut set = json!({"name": "Terrains", "type": "corner", "tile": -1});
    set["colors"] = remove(tileset, "terrains");
    for (index, color) in list_mut(&mut set, "colors").enumerate() {
        color["color"] = Rgba::category(index).to_string().into();
    }
    if list(&set, "colors").is_empty() {
        return;
    }
    for tile in list_mut(tileset, "tiles") {
        let corners = remove(tile, "terrain");
        let [top_left, top_right, bottom_left, bottom_right] = [0, 1, 2, 3]
            .map(|corner| corners[corner].as_u64().map_or(0, |it| it.saturating_add(1)));
        let colors = [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left];
        if colors != [0; 8] {
            push(&mut set, "wangtiles", json!({"tileid": tile["id"], "wangid": colors}));
        }
    }
    tileset["wangsets"] = [&[set], list(tileset, "wangsets")].concat().into();
}
