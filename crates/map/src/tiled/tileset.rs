//! Tilesets and their tiles: each tile's facts, picture and collision shapes.

use std::collections::BTreeMap;

use gridwise_grid::{Point, Size, Wrap};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::geometry::{Affine, Vector};
use super::json::{self, list, pixels, text};
use super::object::Object;
use super::projection::{self, Projection};
use super::shape::Shape;
use super::{Linked, flip, wang};
use crate::{Image, Rgba, Value};

/// A tileset as one map uses it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Tileset {
    /// The global id of its first tile.
    pub first_id: u32,
    /// Its file, unless it is embedded.
    pub source: Option<String>,
    /// Its content.
    #[serde(with = "crate::saving::json")]
    pub json: Json,
    /// Where each tile that has facts of its own is in the list `tiles`.
    listed: BTreeMap<u32, usize>,
    /// The names of the Wang colours that each tile is wholly of.
    terrains: BTreeMap<u32, Vec<String>>,
}

impl Tileset {
    /// A tileset with this content.
    pub fn new(first_id: u32, source: Option<String>, json: Json) -> Self {
        let ids = list(&json, "tiles").iter().map(|tile| json::id(tile, "id"));
        let listed = ids.zip(0..).filter_map(|(id, index)| Some((id?, index))).collect();
        Self { first_id, source, listed, terrains: wang::terrains(&json), json }
    }

    /// The facts of a tile, by its id within the tileset. Null if it has none.
    pub fn tile(&self, id: u32) -> &Json {
        self.listed.get(&id).map_or(&Json::Null, |&index| &self.json["tiles"][index])
    }

    /// The columns and rows of tiles in its image, if that is one sheet of a known size.
    pub fn sheet_size(&self, linked: &Linked) -> Option<[u32; 2]> {
        let [margin, spacing] = ["margin", "spacing"].map(|key| pixels(&self.json, key));
        let [width, height] = match linked.image(&self.json) {
            Some(image) => [image.size().width(), image.size().height()],
            None => [json::id(&self.json, "imagewidth")?, json::id(&self.json, "imageheight")?],
        };
        let count = |length: u32, key: &str| {
            let room = length.checked_sub(margin)?.saturating_add(spacing);
            room.checked_div(pixels(&self.json, key) + spacing)
        };
        Some([count(width, "tilewidth")?, count(height, "tileheight")?])
    }

    /// How many global ids it takes.
    pub(super) fn length(&self, linked: &Linked) -> u32 {
        let in_sheet = self.sheet_size(linked).map(|[columns, rows]| columns.saturating_mul(rows));
        let listed = self.listed.last_key_value().map(|(id, _)| id.saturating_add(1));
        in_sheet.max(listed).max(json::id(&self.json, "tilecount")).unwrap_or(0).max(1)
    }
}

/// A tile of a tileset, with the flips that it is placed with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile<'a> {
    /// Its global id.
    pub(super) id: u32,
    /// Its facts. Null if it has none.
    pub(super) json: &'a Json,
    pub(super) tileset: &'a Tileset,
    linked: &'a Linked,
}

impl<'a> Tile<'a> {
    pub(super) fn new(linked: &'a Linked, tileset: &'a Tileset, id: u32) -> Self {
        let json = tileset.tile((id & Value::TILE_ID).wrapping_sub(tileset.first_id));
        Self { id, json, tileset, linked }
    }

    fn local_id(&self) -> u32 {
        (self.id & Value::TILE_ID).wrapping_sub(self.tileset.first_id)
    }

    /// The names of the Wang colours that it is wholly of.
    pub(super) fn terrains(&self) -> &'a [String] {
        self.tileset.terrains.get(&self.local_id()).map_or(&[], Vec::as_slice)
    }

    /// The tile that a still picture shows of it: the first frame of its animation, or itself.
    pub(super) fn still(self) -> Self {
        let frame = json::id(&self.json["animation"][0], "tileid");
        match frame.and_then(|frame| frame.checked_add(self.tileset.first_id)) {
            Some(id) if id <= Value::TILE_ID => {
                Self::new(self.linked, self.tileset, id | self.id & !Value::TILE_ID)
            }
            _ => self,
        }
    }

    /// Its size in pixels, before any flip.
    pub(super) fn size(&self) -> Vector {
        let loaded = self.linked.image(self.json).map(Image::size);
        let length = |own: &str, loaded: Option<u32>, image: &str, tileset: &str| {
            let said = [pixels(self.json, own), loaded.unwrap_or(0), pixels(self.json, image)];
            let own = said.into_iter().find(|&length| length > 0 && self.json["image"].is_string());
            f64::from(own.unwrap_or(pixels(&self.tileset.json, tileset).max(1)))
        };
        Vector::new(
            length("width", loaded.map(Size::width), "imagewidth", "tilewidth"),
            length("height", loaded.map(Size::height), "imageheight", "tileheight"),
        )
    }

    /// Its picture before any flip, if that can be had.
    pub(super) fn picture(&self) -> Option<Image> {
        let size = Size::new(self.size().x as u32, self.size().y as u32).ok()?;
        let (image, corner) = match self.linked.image(self.json) {
            Some(image) => (image, [pixels(self.json, "x"), pixels(self.json, "y")]),
            None => {
                let [columns, rows] = self.tileset.sheet_size(self.linked)?;
                let (column, row) =
                    (self.local_id().checked_rem(columns)?, self.local_id() / columns);
                let [margin, spacing] =
                    ["margin", "spacing"].map(|key| pixels(&self.tileset.json, key));
                let sheet = self.linked.image(&self.tileset.json).filter(|_| row < rows)?;
                let start = |index: u32, length: u32| {
                    margin.saturating_add(index.saturating_mul(length + spacing))
                };
                (sheet, [start(column, size.width()), start(row, size.height())])
            }
        };
        let corner = Point::new(corner[0].try_into().ok()?, corner[1].try_into().ok()?);
        image.get(corner)?;
        image.get(corner + Point::new(size.width() as i32 - 1, size.height() as i32 - 1))?;
        Some(image.part(corner, size, Wrap::NONE, Rgba::CLEAR))
    }

    /// From its own pixels to the screen, when it is in a tile layer and its cell's centre is 0,0.
    pub(super) fn in_cell(&self, projection: &Projection) -> Affine {
        let fits_grid = self.tileset.json["tilerendersize"] == "grid";
        let size = if fits_grid { projection.tile } else { self.size() };
        let corner = projection.to_foot() - Vector::new(0.0, size.y);
        self.in_box(size, projection.is_hexagonal()).shifted(corner)
    }

    /// From its own pixels to a box of `size` whose top left is 0,0, with its flips and its offset.
    pub(super) fn in_box(&self, size: Vector, is_hexagonal: bool) -> Affine {
        let own = self.size();
        let mut scale = Vector::new(size.x / own.x, size.y / own.y);
        if text(&self.tileset.json, "fillmode") == Some("preserve-aspect-fit") {
            scale = Vector::new(scale.x.min(scale.y), scale.x.min(scale.y));
        }
        let scaling = Affine::scaling(scale.x, scale.y);
        let offset = scaling.apply(Vector::read(&self.tileset.json["tileoffset"], "x", "y"));
        let mut middle = size * 0.5 + offset;
        let mut map = Affine::IDENTITY.shifted(own * -0.5).then(scaling);

        let has = |bit: u32| self.id & bit != 0;
        if has(flip::TRANSPOSED) && !is_hexagonal {
            map = map.then(Affine::scaling(1.0, -1.0)).turned(90.0);
            // Its bottom left corner stays where it was.
            middle = middle + Vector::new(1.0, 1.0) * ((size.y - size.x) / 2.0);
        }
        let sign = |bit: u32| if has(bit) { -1.0 } else { 1.0 };
        map = map.then(Affine::scaling(sign(flip::ACROSS), sign(flip::DOWN)));
        if is_hexagonal {
            let sixths = u8::from(has(flip::TRANSPOSED)) + 2 * u8::from(has(flip::THIRD_TURN));
            map = map.turned(60.0 * f64::from(sixths));
        }
        map.shifted(middle)
    }

    /// Its collision shapes in its own pixels, but for those that say that they are no wall.
    pub(super) fn shapes(&self) -> Vec<Shape> {
        let grid = &self.tileset.json["grid"];
        let cell = Vector::read(grid, "width", "height");
        let pixels_to_tile = match grid["orientation"] == "isometric" && cell.y > 0.0 {
            true => {
                projection::isometric(cell, 1.0).shifted(Vector::new(0.0, self.size().y - cell.y))
            }
            false => Affine::IDENTITY,
        };
        let objects = list(&self.json["objectgroup"], "objects").iter();
        let objects = objects.map(|json| Object::new(self.linked, json));
        let solid = objects.filter(|object| object.facts().wall != Some(false));
        solid.filter_map(|object| object.outline(pixels_to_tile)).collect()
    }
}
