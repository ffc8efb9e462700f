//! A level as its file has it, as far as Gridwise needs it.

use std::num::NonZeroU16;

use gridwise_grid::{Point, Size};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::Kind;
use crate::words::quoted;
use crate::{Error, Place, Result, limits};

/// A level.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// Its width in pixels.
    pub px_wid: u32,
    /// Its height in pixels.
    pub px_hei: u32,
    /// The path to its background image.
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgColor")]
    pub(super) color: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) background: Option<Background>,
    #[serde(default, rename = "fieldInstances")]
    pub(super) fields: Vec<Field>,
    /// From the top one down.
    #[serde(default, rename = "layerInstances", deserialize_with = "nullable")]
    pub layers: Vec<Layer>,
}

impl Level {
    /// Refuses layers that are too large, or whose numbers do not fill them.
    pub(super) fn check(&self) -> Result<()> {
        limits::LDTK_LAYERS.check(self.layers.len())?;
        self.layers.iter().try_for_each(|it| it.check().map_err(|error| error.at(it.place())))
    }

    pub(super) fn layer(&self, def_uid: Option<i32>) -> Option<&Layer> {
        self.layers.iter().find(|layer| Some(layer.def_uid) == def_uid)
    }
}

/// Where a level's background image is drawn.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Background {
    pub(super) top_left_px: [f64; 2],
    pub(super) scale: [f64; 2],
    pub(super) crop_rect: [f64; 4],
}

/// A layer of a level.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    /// What it holds.
    #[serde(rename = "__type")]
    pub kind: Kind,
    /// The uid of its definition.
    #[serde(rename = "layerDefUid")]
    pub def_uid: i32,
    /// Its number of columns.
    #[serde(rename = "__cWid")]
    pub width: u32,
    /// Its number of rows.
    #[serde(rename = "__cHei")]
    pub height: u32,
    /// The side of a cell in pixels.
    #[serde(rename = "__gridSize")]
    pub grid: NonZeroU16,
    /// How far right of the level's edge it starts, in pixels.
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub left: i32,
    /// How far below the level's edge it starts, in pixels.
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub top: i32,
    #[serde(default = "opaque", rename = "__opacity")]
    pub(super) opacity: f64,
    pub(super) visible: Option<bool>,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i32>,
    /// What its rules draw their chances from.
    #[serde(default)]
    pub seed: i32,
    #[serde(default)]
    pub(super) optional_rules: Vec<i32>,
    /// An IntGrid's numbers, row by row.
    #[serde(default, rename = "intGridCsv")]
    pub numbers: Vec<u32>,
    /// What its rules give, from the lowest tile up.
    #[serde(default, deserialize_with = "nullable")]
    pub auto_layer_tiles: Vec<Tile>,
    /// What was painted, from the lowest tile up.
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default, rename = "entityInstances")]
    pub(super) entities: Vec<Entity>,
    /// Whether its numbers or tiles are no longer those in the file.
    #[serde(skip)]
    pub is_changed: bool,
}

impl Layer {
    pub(super) fn size(&self) -> Result<Size> {
        limits::CELLS.check((self.width as usize).saturating_mul(self.height as usize))?;
        Ok(Size::new(self.width, self.height)?)
    }

    fn check(&self) -> Result<()> {
        let (size, count) = (self.size()?, self.numbers.len());
        if self.kind == Kind::IntGrid && count != size.area() {
            return Err(Error::new(format!("it is {size}, but its IntGrid has {count} values")));
        }
        Ok(())
    }

    pub(super) fn place(&self) -> Place {
        Place::Part(format!("layer {}", quoted(&self.name)))
    }

    /// The side of a cell in pixels.
    pub fn side(&self) -> i64 {
        self.grid.get().into()
    }

    /// The cell that a painted tile is on.
    pub(super) fn point_of(&self, tile: &Tile) -> Point {
        let [x, y] = tile.px.map(|at| at.div_euclid(self.grid.get().into()));
        Point::new(x, y)
    }

    /// Whether its cells are those of `other`.
    pub(super) fn is_aligned_with(&self, other: &Self) -> bool {
        let frame = |it: &Self| (it.grid, it.width, it.height, it.left, it.top);
        frame(self) == frame(other)
    }
}

/// A tile in a layer.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Tile {
    /// Its top left pixel in the layer.
    pub px: [i32; 2],
    /// Its top left pixel in the tileset's image.
    pub src: [i32; 2],
    /// 1 flips it across, and 2 down.
    #[serde(default, rename = "f")]
    pub flips: u8,
    /// Its id in the tileset.
    #[serde(rename = "t")]
    pub id: u32,
    /// Its opacity, from 0 to 1.
    #[serde(default = "opaque", rename = "a")]
    pub alpha: f64,
    /// Of a tile that was not read: the uid of the rule that gave it.
    #[serde(skip)]
    pub rule: Option<i32>,
    /// Of a tile that was not read: the index of the cell that it belongs to.
    #[serde(skip)]
    pub cell: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "defUid")]
    pub(super) def_uid: i32,
    /// The pixel that its pivot is on.
    pub(super) px: [f64; 2],
    #[serde(default, rename = "__pivot")]
    pub(super) pivot: [f64; 2],
    pub(super) width: f64,
    pub(super) height: f64,
    #[serde(default, rename = "__tags")]
    pub(super) tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    #[serde(rename = "__smartColor")]
    pub(super) color: Option<String>,
    #[serde(default, rename = "fieldInstances")]
    pub(super) fields: Vec<Field>,
}

impl Entity {
    /// Its box in the level, given its layer.
    pub(super) fn rect(&self, layer: &Layer) -> Rect {
        Rect {
            x: f64::from(layer.left) + self.px[0] - self.pivot[0] * self.width,
            y: f64::from(layer.top) + self.px[1] - self.pivot[1] * self.height,
            width: self.width,
            height: self.height,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TileRect {
    pub(super) tileset_uid: i32,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) w: f64,
    pub(super) h: f64,
}

/// A box in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Rect {
    pub(super) fn square([x, y]: [f64; 2], side: f64) -> Self {
        Self { x, y, width: side, height: side }
    }

    /// The cells of a grid whose centres it covers. Those cells are `side` wide, from 0,0.
    pub(super) fn centers(self, size: Size, side: f64) -> impl Iterator<Item = Point> {
        let range = |start: f64, length: f64, most: u32| {
            let line = |at: f64| (at / side - 0.5).ceil().clamp(0.0, most.into()) as i32;
            line(start)..line(start + length)
        };
        let columns = range(self.x, self.width, size.width());
        let rows =
            if columns.is_empty() { 0..0 } else { range(self.y, self.height, size.height()) };
        rows.flat_map(move |y| columns.clone().map(move |x| Point::new(x, y)))
    }
}

/// A field of a level or an entity.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "defUid")]
    pub(super) def_uid: Option<i32>,
    #[serde(rename = "__value")]
    value: Option<Box<RawValue>>,
}

impl Field {
    /// Its value, or each in its array, as far as those are words, numbers or booleans. Long texts
    /// and lists name nothing, and give none.
    pub(super) fn words(&self) -> Vec<String> {
        const LONGEST: usize = 1 << 12;
        let text = self.value.as_deref().map(RawValue::get).filter(|text| text.len() <= LONGEST);
        let items = match text.and_then(|text| serde_json::from_str(text).ok()) {
            Some(Json::Array(items)) => items,
            other => other.into_iter().collect(),
        };
        let word = |item| match item {
            Json::String(word) => Some(word),
            Json::Number(_) | Json::Bool(_) => Some(item.to_string()),
            _ => None,
        };
        items.into_iter().filter_map(word).collect()
    }
}

const fn opaque() -> f64 {
    1.0
}

fn nullable<'de, T: Deserialize<'de>, D: Deserializer<'de>>(list: D) -> Result<Vec<T>, D::Error> {
    Ok(Option::deserialize(list)?.unwrap_or_default())
}
