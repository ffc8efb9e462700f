//! The layers of a map, with what their groups pass down to them.

use serde_json::Value as Json;

use super::geometry::Vector;
use super::json::{list, list_mut};
use crate::Place;
use crate::words::quoted;

/// A layer that is not a group.
#[derive(Clone, Debug)]
pub struct Layer<'a> {
    /// The layer itself.
    pub json: &'a Json,
    /// The groups that it is in, from the outermost.
    groups: Vec<&'a Json>,
}

impl<'a> Layer<'a> {
    /// The layers of a map, from the bottom.
    pub fn all(map: &'a Json) -> Vec<Self> {
        fn gather<'a>(parent: &'a Json, groups: &[&'a Json], layers: &mut Vec<Layer<'a>>) {
            for json in list(parent, "layers") {
                match json["type"] == "group" {
                    true => gather(json, &[groups, &[json]].concat(), layers),
                    false => layers.push(Layer { json, groups: groups.to_vec() }),
                }
            }
        }
        let mut layers = Vec::new();
        gather(map, &[], &mut layers);
        layers
    }

    /// The tile layers of a map, from the bottom.
    pub fn of_tiles(map: &'a Json) -> Vec<Self> {
        Self::all(map).into_iter().filter(Self::has_tiles).collect()
    }

    /// Visits the layers of [`of_tiles`](Self::of_tiles) in the same order, to change them.
    pub fn edit_tile_layers(parent: &mut Json, edit: &mut impl FnMut(&mut Json)) {
        for layer in list_mut(parent, "layers") {
            if layer["type"] == "tilelayer" {
                edit(layer);
            } else if layer["type"] == "group" {
                Self::edit_tile_layers(layer, edit);
            }
        }
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        self.json["name"].as_str().unwrap_or_default()
    }

    /// The layer as the place of a fault.
    pub fn place(&self) -> Place {
        Place::Part(format!("layer {}", quoted(self.name())))
    }

    pub(super) fn has_tiles(&self) -> bool {
        self.json["type"] == "tilelayer"
    }

    /// Its groups, and then the layer itself.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &'a Json> {
        self.groups.iter().copied().chain([self.json])
    }

    /// Whether it and all its groups are shown.
    pub fn is_visible(&self) -> bool {
        self.lineage().all(|json| json["visible"] != false)
    }

    /// How far it is drawn from the grid, in pixels.
    pub(super) fn offset(&self) -> Vector {
        let offsets = self.lineage().map(|json| Vector::read(json, "offsetx", "offsety"));
        offsets.fold(Vector::ZERO, |sum, offset| sum + offset)
    }
}
