//! A map in one file, for engines such as Phaser, which follow no link to a tileset or a template.

use gridwise_map::tiled::Document;
use gridwise_map::tiled::json::{self, list, remove, text};
use serde_json::Value as Json;

use super::complete;
use super::schema::{LAYERS, PATHS, SHAPES};

/// Puts the tilesets and the templates into the map itself.
pub(super) fn embed(document: &mut Document) {
    let Document { json: map, linked, .. } = document;
    let embedded = linked.tilesets.iter().map(|tileset| {
        let mut json = tileset.json.clone();
        for key in ["type", "version", "tiledversion", "editorsettings"] {
            remove(&mut json, key);
        }
        json["firstgid"] = tileset.first_id.into();
        json
    });
    map["tilesets"] = embedded.collect();
    json::visit(map, &mut |json| {
        if let Some(template) = text(json, "template").and_then(|path| linked.templates.get(path)) {
            detach(json, template.clone());
        }
        // Only version 1.9 called the `type` of a tile or an object its `class`.
        let is_layer = LAYERS.iter().any(|layer| json["type"] == layer.0);
        let is_tile_or_object = !is_layer && (json["id"].is_number() || json["x"].is_number());
        if is_tile_or_object && json["class"].is_string() {
            json["type"] = remove(json, "class");
        }
    });
}

fn detach(object: &mut Json, mut template: Json) {
    remove(object, "template");
    remove(&mut template, "id");
    let kinds = || SHAPES.iter().chain(PATHS).chain(&["text"]);
    if kinds().any(|kind| !object[kind].is_null()) {
        kinds().for_each(|kind| _ = remove(&mut template, kind));
    }
    // Old versions wrote these into an instance even where it had none of its own.
    for key in ["name", "type", "class", "width", "height"] {
        if object[key] == "" || object[key] == 0 {
            remove(object, key);
        }
    }
    if json::class(object).is_some() {
        ["type", "class"].into_iter().for_each(|key| _ = remove(&mut template, key));
    }
    for property in list(object, "properties") {
        json::set_property(&mut template, property.clone());
    }
    remove(object, "properties");
    complete::add(object, template);
}
