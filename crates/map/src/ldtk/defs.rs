//! What a project defines for all of its levels, as far as Gridwise needs it.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// A project's `defs`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Defs {
    pub(super) layers: Vec<LayerDef>,
    #[serde(default)]
    pub(super) tilesets: Vec<Tileset>,
    #[serde(default)]
    pub(super) entities: Vec<EntityDef>,
}

impl Defs {
    /// Puts them in the order in which they are looked up.
    pub(super) fn sort(&mut self) {
        self.layers.sort_by_key(|layer| layer.uid);
        self.layers.iter_mut().for_each(|it| it.int_grid_values.sort_by_key(|it| it.value));
        self.tilesets.sort_by_key(|tileset| tileset.uid);
        self.entities.sort_by_key(|entity| entity.uid);
    }

    pub(super) fn layer(&self, uid: i32) -> Option<&LayerDef> {
        Some(&self.layers[self.layers.binary_search_by_key(&uid, |it| it.uid).ok()?])
    }

    pub(super) fn tileset(&self, uid: i32) -> Option<&Tileset> {
        Some(&self.tilesets[self.tilesets.binary_search_by_key(&uid, |it| it.uid).ok()?])
    }

    pub(super) fn entity(&self, uid: i32) -> Option<&EntityDef> {
        Some(&self.entities[self.entities.binary_search_by_key(&uid, |it| it.uid).ok()?])
    }

    /// The uid of each tileset that has an image, and the path to that.
    pub fn images(&self) -> impl Iterator<Item = (i32, &str)> {
        self.tilesets.iter().filter_map(|it| Some((it.uid, it.rel_path.as_deref()?)))
    }
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Kind {
    /// A number in each cell, and the tiles that its own rules give.
    IntGrid,
    /// Entities.
    Entities,
    /// Tiles that were painted.
    Tiles,
    /// The tiles that rules give for the numbers of another layer.
    AutoLayer,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub(super) uid: i32,
    pub(super) doc: Option<String>,
    pub(super) px_offset_x: i32,
    pub(super) px_offset_y: i32,
    pub(super) int_grid_values: Vec<IntValue>,
    pub(super) int_grid_values_groups: Vec<ValueGroup>,
    pub(super) auto_rule_groups: Vec<RuleGroup>,
    pub(super) auto_source_layer_def_uid: Option<i32>,
    pub(super) auto_tiles_killed_by_other_layer_uid: Option<i32>,
    pub(super) biome_field_uid: Option<i32>,
    pub(super) tile_pivot_x: f64,
    pub(super) tile_pivot_y: f64,
}

impl LayerDef {
    pub(super) fn value(&self, value: u32) -> Option<&IntValue> {
        let values = &self.int_grid_values;
        Some(&values[values.binary_search_by_key(&value, |it| it.value).ok()?])
    }
}

/// A number that an IntGrid may hold.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntValue {
    /// The number, from 1.
    pub value: u32,
    /// Its name.
    pub identifier: Option<String>,
    /// As `#rrggbb`.
    pub color: String,
    /// Its group, or 0 for none.
    pub group_uid: i32,
}

impl IntValue {
    /// Rules take higher numbers for groups.
    pub const MAX: u32 = 999;
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct ValueGroup {
    pub(super) uid: i32,
    pub(super) identifier: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct RuleGroup {
    pub(super) uid: i32,
    pub(super) active: bool,
    pub(super) is_optional: bool,
    pub(super) rules: Vec<Rule>,
    pub(super) required_biome_values: Vec<String>,
    /// 0 asks for any of those values, and 1 for all.
    pub(super) biome_requirement_mode: u8,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rule {
    pub(super) uid: i32,
    pub(super) active: bool,
    pub(super) size: u8,
    pub(super) pattern: Vec<i32>,
    pub(super) out_of_bounds_value: Option<u32>,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) break_on_match: bool,
    pub(super) chance: Option<f64>,
    pub(super) alpha: Option<f64>,

    pub(super) tile_rects_ids: Vec<Vec<u32>>,
    /// In place of the rectangles, before LDtk 1.5.
    pub(super) tile_ids: Option<Vec<u32>>,
    pub(super) tile_mode: TileMode,
    pub(super) pivot_x: f64,
    pub(super) pivot_y: f64,
    pub(super) tile_x_offset: i16,
    pub(super) tile_y_offset: i16,
    pub(super) tile_random_x_min: i16,
    pub(super) tile_random_x_max: i16,
    pub(super) tile_random_y_min: i16,
    pub(super) tile_random_y_max: i16,

    pub(super) checker: Checker,
    pub(super) x_modulo: u16,
    pub(super) y_modulo: u16,
    pub(super) x_offset: i16,
    pub(super) y_offset: i16,

    pub(super) perlin_active: bool,
    pub(super) perlin_seed: f64,
    pub(super) perlin_scale: f64,
    pub(super) perlin_octaves: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum TileMode {
    #[default]
    Single,
    Stamp,
}

/// Which lines of a rule's modulo are shifted in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) uid: i32,
    pub(super) rel_path: Option<String>,
    px_wid: u32,
    pub(super) tile_grid_size: NonZeroU16,
    #[serde(default)]
    spacing: u16,
    #[serde(default)]
    padding: u16,
    #[serde(default)]
    pub(super) enum_tags: Vec<TileTag>,
    pub(super) cached_pixel_data: Option<PixelData>,
}

impl Tileset {
    /// The column and the row of a tile.
    pub(super) fn place(&self, tile: u32) -> [u32; 2] {
        let width = self.px_wid.saturating_sub(2 * u32::from(self.padding));
        let columns = width.div_ceil(self.pitch()).max(1);
        [tile % columns, tile / columns]
    }

    /// The top left pixel of a tile in the image.
    pub(super) fn source(&self, tile: u32) -> [i32; 2] {
        let pixel = |at: u32| u64::from(self.padding) + u64::from(at) * u64::from(self.pitch());
        self.place(tile).map(|at| i32::try_from(pixel(at)).unwrap_or(i32::MAX))
    }

    fn pitch(&self) -> u32 {
        u32::from(self.tile_grid_size.get()) + u32::from(self.spacing)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PixelData {
    /// A `1` for each tile that has no clear pixel, and else a `0`.
    pub(super) opaque_tiles: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub(super) uid: i32,
    pub(super) identifier: String,
    pub(super) resizable_x: bool,
    pub(super) resizable_y: bool,
}
