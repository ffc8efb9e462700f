//! What a map keeps of the editor's file that it came from, so as to be written back whole.

use gridwise_grid::{Point, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// All of a Tiled map but its tile layers' data. Its paths are absolute.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Document {
    /// The map in the JSON syntax.
    #[serde(with = "crate::saving::json")]
    pub json: Json,
    /// The box around a cell, in pixels.
    pub tile: Size,
    /// Where an entry's picture lies from the top left of that box, since tiles may overhang.
    pub overhang: Point,
}

impl Document {
    /// Whether its squares are drawn as diamonds, without being staggered.
    pub fn is_isometric(&self) -> bool {
        self.json["orientation"] == "isometric"
    }

    fn tilesets(&self) -> &[Json] {
        self.json["tilesets"].as_array().map_or(&[], Vec::as_slice)
    }

    /// Whether each tile id of `other` means the same here.
    pub fn has_tilesets_of(&self, other: &Self) -> bool {
        let key = |tileset: &Json| {
            let file = tileset["source"]
                .as_str()
                .and_then(|path| std::path::Path::new(path).file_stem()?.to_str());
            (tileset["firstgid"].as_u64(), file.or(tileset["name"].as_str()).map(str::to_lowercase))
        };
        let own: Vec<_> = self.tilesets().iter().map(key).collect();
        other.tilesets().iter().all(|tileset| own.contains(&key(tileset)))
    }

    /// The document of a new map with the same tile layers and tilesets, and no objects or images.
    pub fn emptied(&self) -> Self {
        fn keep_tile_layers(parent: &mut Json) {
            if let Some(layers) = parent.get_mut("layers").and_then(Json::as_array_mut) {
                layers.retain(|layer| layer["type"] == "tilelayer" || layer["type"] == "group");
                layers.iter_mut().for_each(keep_tile_layers);
            }
        }
        let mut emptied = self.clone();
        keep_tile_layers(&mut emptied.json);
        emptied.json["infinite"] = false.into();
        emptied
    }
}
