//! A Tiled file in either syntax, and the paths within it.

use std::path::{Component, Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::from_xml;
use crate::{Error, Result, xml};

/// The two ways in which Tiled writes the same things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Xml,
    Json,
}

/// A map with one tileset and one tile layer, and as yet no size. `tile` is in pixels.
pub(super) fn empty(orientation: &str, tile: [Json; 2], tileset: Json) -> Json {
    let layer =
        json!({"type": "tilelayer", "id": 1, "name": "Level", "visible": true, "opacity": 1});
    json!({
        "type": "map",
        "version": "1.8",
        "orientation": orientation,
        "renderorder": "right-down",
        "nextlayerid": 2,
        "nextobjectid": 1,
        "tilewidth": tile[0],
        "tileheight": tile[1],
        "tilesets": [tileset],
        "layers": [layer],
    })
}

/// Parses a `map` or a `tileset`, as `kind` says, whose relative paths start at `folder`.
pub(super) fn parse(text: &str, kind: &str, folder: &Path) -> Result<Json> {
    let mut json = match text.trim_start().starts_with('<') {
        true => from_xml::element(xml::parse(text, kind)?.root_element())?,
        false => crate::json::parse(text)?,
    };
    if !json.is_object() || json.get("type").is_some_and(|found| found != kind) {
        return Err(Error::new(format!("this is not a Tiled {kind}")));
    }
    json["type"] = kind.into();
    let folder = resolved(folder);
    rewrite_paths(&mut json, &|path| resolved(&folder.join(path)));
    Ok(json)
}

/// Makes every path relative to `folder`, where the file is to be.
pub(super) fn relocate(json: &mut Json, folder: &Path) {
    let folder = resolved(folder);
    rewrite_paths(json, &|path| {
        let pairs = path.components().zip(folder.components());
        match pairs.take_while(|(a, b)| a == b).count() {
            // There is no relative way to another drive.
            0 => path.to_owned(),
            shared => {
                let up = folder.components().skip(shared).map(|_| Component::ParentDir);
                up.chain(path.components().skip(shared)).collect()
            }
        }
    });
}

fn rewrite_paths(json: &mut Json, rewrite: &impl Fn(&Path) -> PathBuf) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| rewrite_paths(item, rewrite)),
        Json::Object(entries) => {
            let is_file = entries.get("type").is_some_and(|kind| kind == "file");
            for (key, value) in entries {
                match (key.as_str(), value) {
                    ("value" | "data", _) if !is_file => {}
                    ("image" | "source" | "template" | "value", Json::String(path)) => {
                        // Tiled names its built-in tilesets like `:/automap-tiles.tsx`.
                        if !path.is_empty() && !path.contains(":/") || Path::new(path).is_absolute()
                        {
                            *path = rewrite(Path::new(path)).to_string_lossy().replace('\\', "/");
                        }
                    }
                    (_, value) => rewrite_paths(value, rewrite),
                }
            }
        }
        _ => {}
    }
}

/// The absolute path without `.` and `..`, worked out by its words, as Tiled does.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let absolute =
        std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    absolute.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => _ = path.pop(),
            part => path.push(part),
        }
        path
    })
}

/// The items of the list at `key`, or none.
pub(super) fn list<'a>(json: &'a Json, key: &str) -> &'a [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

/// The value at `key`, which must be there.
pub(super) fn field<T: DeserializeOwned>(json: &Json, key: &str) -> Result<T> {
    match &json[key] {
        Json::Null => Err(Error::new(format!("`{key}` is missing"))),
        value => T::deserialize(value).map_err(|error| Error::new(format!("`{key}`: {error}"))),
    }
}

/// A tile layer, and the groups that it is in, from the outermost.
pub(super) struct TileLayer<'a> {
    pub(super) json: &'a Json,
    pub(super) groups: Vec<&'a Json>,
}

impl<'a> TileLayer<'a> {
    /// The tile layers of a map or a group, from the bottom.
    pub(super) fn all(parent: &'a Json) -> Vec<Self> {
        let within = |json: &'a Json| match json["type"] == "tilelayer" {
            true => vec![Self { json, groups: Vec::new() }],
            false => {
                let mut layers = Self::all(json);
                layers.iter_mut().for_each(|layer| layer.groups.insert(0, json));
                layers
            }
        };
        list(parent, "layers").iter().flat_map(within).collect()
    }

    /// The layer's groups, and then the layer itself.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &'a Json> {
        self.groups.iter().copied().chain([self.json])
    }
}

/// Visits the layers of [`TileLayer::all`] in the same order, to change them.
pub(super) fn edit_tile_layers(parent: &mut Json, edit: &mut impl FnMut(&mut Json)) {
    for layer in parent.get_mut("layers").and_then(Json::as_array_mut).into_iter().flatten() {
        if layer["type"] == "tilelayer" { edit(layer) } else { edit_tile_layers(layer, edit) }
    }
}
