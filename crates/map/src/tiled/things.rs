//! Things as the objects of a layer of their own.

use serde_json::{Value as Json, json};

use super::Document;
use super::json::{self, list, property};
use super::projection::Projection;
use super::terrain::rectangle;
use crate::{Map, Thing};

impl Document {
    /// Adds a layer with an object over the cell of each of the `things` that are on `map`.
    pub fn add_things(&mut self, map: &Map, things: &[Thing]) {
        if things.is_empty() {
            return;
        }
        let (projection, first_id) = (Projection::new(&self.json, map), next_id(&self.json));
        let mut objects = Vec::new();
        for ((thing, key), id) in things.iter().zip(Thing::keys(things)).zip(first_id..) {
            let point = map.point(thing.cell).flat();
            let mut object = rectangle(&projection, point, point);
            object["id"] = id.into();
            object["name"] = thing.name.as_str().into();
            object["type"] = thing.kind.as_str().into();
            let symbol = property("symbol", "string", thing.mark.to_string());
            let key = key.map(|key| property("key", "object", first_id + key as u64));
            object["properties"] = [symbol].into_iter().chain(key).collect();
            objects.push(object);
        }
        let layer = json!({"type": "objectgroup", "name": "Things", "objects": objects});
        json::push(&mut self.json, "layers", layer);
    }
}

/// The first id that no object of a map or a layer has had.
fn next_id(parent: &Json) -> u64 {
    let ids = list(parent, "objects").iter().filter_map(|object| json::id(object, "id"));
    let own = json::id(parent, "nextobjectid").map_or(1, u64::from);
    let within = list(parent, "layers").iter().map(next_id);
    ids.map(|id| u64::from(id) + 1).chain(within).fold(own, u64::max)
}
