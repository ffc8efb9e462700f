//! What a map of the Tiled editor means: its cells' names and terrain, its picture, its Wang sets.
//!
//! A [`Document`] is the whole file in the shape of Tiled's JSON, with the tilesets, templates,
//! classes and images that it refers to. Only the tile layers' data is taken out: a cell of the
//! [`Map`](crate::Map) is the stack of its tiles in all tile layers.

mod canvas;
mod collisions;
mod cover;
mod document;
mod draw;
mod facts;
mod geometry;
pub mod json;
mod layer;
mod legend;
mod object;
mod projection;
mod shape;
mod terrain;
mod things;
mod tileset;
mod wang;

pub use collisions::CollisionLayer;
pub use document::{Document, Linked};
pub use layer::Layer;
pub(crate) use terrain::parse_rule;
pub use tileset::Tileset;
pub use wang::{WangSet, WangTile};

/// The bits of a global tile id that turn or flip the tile. The transposition comes first.
mod flip {
    pub(super) const ACROSS: u32 = 1 << 31;
    pub(super) const DOWN: u32 = 1 << 30;
    /// On a hexagonal map it is a sixth of a turn clockwise instead.
    pub(super) const TRANSPOSED: u32 = 1 << 29;
    /// A third of a turn clockwise, on a hexagonal map.
    pub(super) const THIRD_TURN: u32 = 1 << 28;

    /// Where a place on a square tile's rim goes. Places count eighths clockwise from the top.
    pub(super) fn eighth(id: u32, place: usize) -> usize {
        // Each flip is a reflection: it takes `place` to `twice_axis - place`.
        let reflections = [(TRANSPOSED, 6), (ACROSS, 0), (DOWN, 4)];
        let applied = reflections.into_iter().filter(|(bit, _)| id & bit != 0);
        applied.fold(place, |place, (_, twice_axis)| (8 + twice_axis - place) % 8)
    }
}
