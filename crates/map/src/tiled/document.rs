//! A Tiled file, and the files that it refers to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::json::{self, list, list_mut, text};
use super::tileset::Tile;
use super::{Layer, Tileset};
use crate::{Error, Image, Map, Result, Value};

/// All of a Tiled map but its tile layers' data. Its paths are absolute.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Document {
    /// The map's own file.
    #[serde(with = "crate::saving::json")]
    pub json: Json,
    /// What it refers to.
    pub linked: Arc<Linked>,
    /// On a map that was [filled](Self::filled) with other values than its own tiles: the stack
    /// that each cell keeps, or nothing for a hole.
    pub kept: Option<Vec<Vec<u32>>>,
}

/// What a [`Document`] refers to.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Linked {
    /// Its tilesets, embedded or not, by rising first id.
    pub tilesets: Vec<Tileset>,
    /// The object of each template, by its path. Its `gid` is in the map's terms.
    #[serde(with = "crate::saving::json")]
    pub templates: BTreeMap<String, Json>,
    /// The project's classes that the map uses, by name. Their `members` are properties.
    #[serde(with = "crate::saving::json")]
    pub classes: BTreeMap<String, Json>,
    /// The project file, if any of its classes are used.
    pub project: Option<String>,
    /// The images that could be read, by [`image_key`](Self::image_key).
    pub images: BTreeMap<String, Arc<Image>>,
}

impl Linked {
    /// What tells apart the images of tilesets, tiles and image layers.
    pub fn image_key(owner: &Json) -> Option<String> {
        let clear = text(owner, "transparentcolor").unwrap_or_default();
        Some(format!("{}{clear}", text(owner, "image")?))
    }

    /// The image of a tileset, a tile or an image layer.
    pub fn image(&self, owner: &Json) -> Option<&Image> {
        self.images.get(&Self::image_key(owner)?).map(Arc::as_ref)
    }

    /// The first id of a tileset that is added after the others.
    pub fn next_id(&self) -> u32 {
        self.tilesets.last().map_or(1, |last| last.first_id.saturating_add(last.length(self)))
    }

    /// The default properties of a class, if it may be used as a `tile`, a `layer` or an `object`.
    pub fn defaults(&self, class: Option<&str>, usage: &str) -> &[Json] {
        match class.and_then(|class| self.classes.get(class)) {
            Some(class) if class["useAs"].is_null() => list(class, "members"),
            Some(class) if list(class, "useAs").iter().any(|it| it == usage) => {
                list(class, "members")
            }
            _ => &[],
        }
    }

    /// The width and height of the tile with this global id, in pixels.
    pub fn tile_size(&self, id: u32) -> Option<[u32; 2]> {
        let size = self.tile(id).ok()?.size();
        Some([size.x as u32, size.y as u32])
    }

    /// The tile of a global id.
    pub(super) fn tile(&self, id: u32) -> Result<Tile<'_>> {
        let plain = id & Value::TILE_ID;
        let before = self.tilesets.partition_point(|tileset| tileset.first_id <= plain);
        match self.tilesets[..before].last() {
            Some(tileset) => Ok(Tile::new(self, tileset, id)),
            None => Err(Error::new(format!("tile {plain} is in none of the map's tilesets"))),
        }
    }
}

impl Document {
    /// The document of a file that has just been read.
    pub fn new(json: Json, linked: Linked) -> Self {
        Self { json, linked: Arc::new(linked), kept: None }
    }

    /// How many ids the stack of a cell has: one for each tile layer, and at least one.
    pub fn depth(&self) -> usize {
        Layer::of_tiles(&self.json).len().max(1)
    }

    /// Whether its squares are drawn slanted without being staggered: isometric or oblique.
    pub fn is_slanted(&self) -> bool {
        let is_skewed = ["skewx", "skewy"]
            .iter()
            .any(|key| self.json[key].as_f64().is_some_and(|skew| skew != 0.0));
        self.json["orientation"] == "isometric"
            || self.json["orientation"] == "oblique" && is_skewed
    }

    /// Whether each tile id of `other` means the same here.
    pub fn has_tilesets_of(&self, other: &Self) -> bool {
        // A tileset is the same whether it is embedded or not, and in either syntax.
        let names = |tileset: &Tileset| {
            let file =
                tileset.source.as_ref().and_then(|path| Path::new(path).file_stem()?.to_str());
            [file, text(&tileset.json, "name")].map(|name| name.map(str::to_lowercase))
        };
        let is_same = |own: &Tileset, other: &Tileset| {
            let ([own_file, own_name], [file, name]) = (names(own), names(other));
            own.first_id == other.first_id
                && match (&own_file, &file) {
                    (Some(_), Some(_)) => own_file == file,
                    _ => own_name == name || own_file.or(own_name) == file.or(name),
                }
        };
        let own = &self.linked.tilesets;
        other.linked.tilesets.iter().all(|other| own.iter().any(|own| is_same(own, other)))
    }

    /// The document of a new map with the same tile layers and tilesets, and no objects or images.
    pub fn emptied(&self) -> Self {
        fn keep_tile_layers(parent: &mut Json) {
            if let Some(layers) = parent.get_mut("layers").and_then(Json::as_array_mut) {
                layers.retain(|layer| layer["type"] == "tilelayer" || layer["type"] == "group");
            }
            list_mut(parent, "layers").for_each(keep_tile_layers);
        }
        let mut json = self.json.clone();
        keep_tile_layers(&mut json);
        json["infinite"] = false.into();
        // A new level must not be exported over its sample's export.
        if let Some(settings) = json.get_mut("editorsettings") {
            json::remove(settings, "export");
        }
        Self { json, linked: Arc::clone(&self.linked), kept: None }
    }

    /// The document of `drawn` once its holes are filled with values that are not its own tiles,
    /// such as those of a rule file. Its other cells keep their tiles in every layer.
    pub fn filled(drawn: &Map, is_hole: impl Fn(usize) -> bool) -> Option<Self> {
        let document = drawn.document()?;
        let stack = |(cell, &index): (usize, &u32)| match &drawn.legend()[index as usize].value {
            Value::Tiles(ids) if !is_hole(cell) => ids.clone(),
            _ => Vec::new(),
        };
        let kept = drawn.cells().iter().enumerate().map(stack).collect();
        Some(Self { kept: Some(kept), ..document.clone() })
    }
}
