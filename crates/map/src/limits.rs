//! How much a file may ask for. `docs/limits.md` lists these for users.
//!
//! Each is checked before the memory for it is taken, so a small file that claims a vast size costs
//! no more to refuse than any other.

use crate::{Error, Result};

/// The most that there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    most: usize,
    things: &'static str,
}

/// Also of a picture that is read, and of all tile layers of a Tiled map together.
pub const CELLS: Limit = Limit { most: 1 << 26, things: "cells" };
/// Of a text file.
pub const LINES: Limit = Limit { most: 1 << 24, things: "lines" };
/// Of a table.
pub const ROW_BYTES: Limit = Limit { most: 1 << 24, things: "bytes in a row" };
/// Of the files that people write by hand, whose parsers take many times their size.
pub const HANDWRITTEN_BYTES: Limit = Limit { most: 1 << 23, things: "bytes" };
/// Of a dataset's shard.
pub const SHARD_VALUES: Limit = Limit { most: 1 << 28, things: "values in an array" };
/// Of a ROS map, whose parser takes quadratic time over nesting.
pub const YAML_BYTES: Limit = Limit { most: 1 << 14, things: "bytes of YAML" };
/// Of one Tiled map.
pub const TILESET_BYTES: Limit = Limit { most: 1 << 25, things: "bytes of tilesets" };
/// Of all tiles of one map or rule file.
pub const TILE_PIXELS: Limit = Limit { most: 1 << 27, things: "pixels or voxels in tiles" };
/// Of the names that a Tiled map's layers, tiles and objects give to its values.
pub(crate) const NAME_BYTES: Limit = Limit { most: 1 << 30, things: "bytes of names for cells" };
/// Of a Tiled map: each is one cell against one edge of a shape, or one name against one rule.
pub(crate) const SHAPE_TESTS: Limit = Limit { most: 1 << 28, things: "tests of cells" };
/// Of one picture of a Tiled map, in which tiles may overlap any number of times.
pub(crate) const PAINTED_PIXELS: Limit =
    Limit { most: 1 << 28, things: "blocks of 16 pixels to paint" };
/// Of an LDtk project and the files of its levels.
pub const LDTK_BYTES: Limit = Limit { most: 1 << 29, things: "bytes in a project" };
/// Of the same.
pub const LDTK_COMMAS: Limit = Limit { most: 1 << 26, things: "listed values in a project" };
/// Of an LDtk level.
pub(crate) const LDTK_LAYERS: Limit = Limit { most: 1 << 10, things: "layers" };
/// Of an LDtk level.
pub(crate) const LDTK_VALUES: Limit = Limit { most: 1 << 20, things: "different values" };
/// The tilesets that the painted layers of one LDtk level use.
pub(crate) const LDTK_TILESETS: Limit = Limit { most: 1 << 8, things: "tilesets in a level" };
/// Of an LDtk level: each is one cell against one cell of a rule's pattern.
pub(crate) const RULE_TESTS: Limit = Limit { most: 1 << 31, things: "tests of auto-layer rules" };
/// Of an LDtk level that is made.
pub const AUTO_TILES: Limit = Limit { most: 1 << 22, things: "tiles in a level" };
/// Of a solid that is built.
pub(crate) const VOXELS: Limit = Limit { most: 1 << 28, things: "voxels" };
/// Counted by their commas.
pub const VALUES: Limit = Limit { most: 1 << 25, things: "listed values" };
/// Of an XML or JSON file.
pub const OBJECTS: Limit = Limit { most: 1 << 22, things: "elements or objects" };
/// Of an XML file.
pub const ATTRIBUTES: Limit = Limit { most: 256, things: "attributes of an element" };
/// Of an XML file.
pub const DEPTH: Limit = Limit { most: 128, things: "levels of nesting" };

impl Limit {
    /// Refuses a `count` that is past the limit.
    pub fn check(self, count: usize) -> Result<()> {
        let Self { most, things } = self;
        match count <= most {
            true => Ok(()),
            false => Err(Error::new(format!("{count} {things} are past the limit of {most}"))),
        }
    }

    /// Adds `more` to a running `total`, and checks that.
    pub fn add(self, total: &mut usize, more: usize) -> Result<()> {
        *total = total.saturating_add(more);
        self.check(*total)
    }

    /// Checks how many of the bytes are among `marks`.
    pub fn check_marks(self, bytes: &[u8], marks: &[u8]) -> Result<()> {
        if bytes.len() <= self.most {
            return Ok(());
        }
        self.check(marks.iter().map(|mark| bytes.iter().filter(|&byte| byte == mark).count()).sum())
    }
}
