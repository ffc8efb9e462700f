//! The keys that Tiled always writes. Old files and XML leave many out, and other loaders need them.

use gridwise_map::tiled::json::{self, list, list_mut};
use gridwise_map::tiled::{Document, Linked, Tileset};
use serde_json::{Value as Json, json};

/// The release of the editor whose files ours are modelled on.
const EDITOR: &str = "1.8.2";

pub(super) fn map(document: &mut Document) {
    let Document { json: map, linked, .. } = document;
    // Older files have been upgraded, and a loader picks its way of reading by the version.
    let version = map["version"].as_str().and_then(|it| it.strip_prefix("1.")?.parse::<u32>().ok());
    if version.is_none_or(|minor| minor < 5) {
        (map["version"], map["tiledversion"]) = ("1.8".into(), EDITOR.into());
    }
    add(map, json!({"tiledversion": EDITOR, "renderorder": "right-down", "tilesets": []}));
    add(map, json!({"tilewidth": 1, "tileheight": 1}));

    let mut ids = Ids::after(map);
    list_mut(map, "layers").for_each(|json| layer(json, &mut ids, linked));
    (map["nextlayerid"], map["nextobjectid"]) = (ids.layer.into(), ids.object.into());
    for json in list_mut(map, "tilesets").filter(|json| json["source"].is_null()) {
        tileset(json, linked);
    }
}

/// The next free ids.
struct Ids {
    layer: u64,
    object: u64,
}

impl Ids {
    fn after(parent: &Json) -> Self {
        let next = |key: &str| json::id(parent, key).map_or(1, u64::from);
        let after = |json: &Json| json::id(json, "id").map_or(1, |id| u64::from(id) + 1);
        let object = list(parent, "objects").iter().map(after).fold(next("nextobjectid"), u64::max);
        let mut ids = Self { layer: next("nextlayerid").max(after(parent)), object };
        for within in list(parent, "layers").iter().map(Self::after) {
            ids =
                Self { layer: ids.layer.max(within.layer), object: ids.object.max(within.object) };
        }
        ids
    }
}

fn number(json: &mut Json, next: &mut u64) {
    if json::id(json, "id").is_none_or(|id| id == 0) {
        json["id"] = (*next).into();
        *next += 1;
    }
}

fn layer(json: &mut Json, ids: &mut Ids, linked: &Linked) {
    number(json, &mut ids.layer);
    contents(json, ids, linked);
}

/// Completes a layer, or the collision shapes of a tile, which need no id as a whole.
fn contents(json: &mut Json, ids: &mut Ids, linked: &Linked) {
    add(json, json!({"name": "", "x": 0, "y": 0, "opacity": 1, "visible": true}));
    match json["type"].as_str() {
        Some("group") => add(json, json!({"layers": []})),
        Some("imagelayer") => add(json, json!({"image": ""})),
        Some("objectgroup") => add(json, json!({"draworder": "topdown", "objects": []})),
        _ if json["encoding"] == "base64" => add(json, json!({"compression": ""})),
        _ => ["encoding", "compression"].into_iter().for_each(|key| _ = json::remove(json, key)),
    }
    list_mut(json, "layers").for_each(|within| layer(within, ids, linked));
    for object in list_mut(json, "objects") {
        number(object, &mut ids.object);
        add(object, json!({"x": 0, "y": 0}));
        // What an instance of a template says outranks the template.
        if object["template"].is_null() {
            add(
                object,
                json!({"name": "", "width": 0, "height": 0, "rotation": 0, "visible": true}),
            );
            let tile = json::id(object, "gid").and_then(|id| linked.tile_size(id));
            for (key, length) in ["width", "height"].into_iter().zip(tile.into_iter().flatten()) {
                if object[key] == 0 {
                    object[key] = length.into();
                }
            }
            if object["class"].is_null() {
                add(object, json!({"type": ""}));
            }
        }
    }
}

fn tileset(json: &mut Json, linked: &Linked) {
    image_size(json, linked);
    add(json, json!({"name": "", "margin": 0, "spacing": 0, "tilewidth": 1, "tileheight": 1}));
    match Tileset::new(1, None, json.clone()).sheet_size(linked) {
        Some([columns, rows]) => {
            add(json, json!({"columns": columns, "tilecount": columns.saturating_mul(rows)}));
        }
        None => {
            add(json, json!({"columns": 0, "tilecount": list(json, "tiles").len(), "tiles": []}))
        }
    }
    let parts = [
        ("tileoffset", json!({"x": 0, "y": 0})),
        (
            "grid",
            json!({"orientation": "orthogonal", "width": json["tilewidth"], "height": json["tileheight"]}),
        ),
        (
            "transformations",
            json!({"hflip": false, "vflip": false, "rotate": false, "preferuntransformed": false}),
        ),
    ];
    for (key, defaults) in parts {
        json.get_mut(key).into_iter().for_each(|part| add(part, defaults.clone()));
    }
    for tile in list_mut(json, "tiles") {
        image_size(tile, linked);
        if let Some(shapes) = tile.get_mut("objectgroup").filter(|shapes| shapes.is_object()) {
            shapes["type"] = "objectgroup".into();
            let mut ids = Ids::after(shapes);
            contents(shapes, &mut ids, linked);
        }
    }
    for set in list_mut(json, "wangsets") {
        add(set, json!({"name": "", "type": "mixed", "tile": -1, "colors": [], "wangtiles": []}));
        for color in list_mut(set, "colors") {
            add(color, json!({"name": "", "color": "#ff0000", "tile": -1, "probability": 1}));
        }
    }
}

fn image_size(owner: &mut Json, linked: &Linked) {
    if let Some(size) = linked.image(owner).map(|image| image.size()) {
        add(owner, json!({"imagewidth": size.width(), "imageheight": size.height()}));
    }
}

/// Adds those of the `defaults` that `json` lacks.
pub(super) fn add(json: &mut Json, defaults: Json) {
    if let (Json::Object(own), Json::Object(defaults)) = (json, defaults) {
        for (key, default) in defaults {
            let value = own.entry(key).or_insert(Json::Null);
            if value.is_null() {
                *value = default;
            }
        }
    }
}
