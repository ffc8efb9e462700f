//! What a project of the LDtk editor means: a level's cells, names and terrain, its picture, and the
//! tiles that its auto-layer rules give.
//!
//! A [`Project`] keeps the text of its files, and knows one of their levels. A cell of the
//! [`Map`](crate::Map) holds the level's IntGrid values or, if it has none, its tiles.

mod chance;
mod content;
mod defs;
mod draw;
mod gradients;
mod legend;
mod level;
mod names;
mod project;
mod roles;
mod rules;
mod slots;
mod terrain;

pub use chance::fingerprint;
pub use content::Content;
pub use defs::{Defs, IntValue, Kind};
pub use level::{Layer, Level, Tile};
pub use project::{Art, Project, Texts};
pub use roles::entity_for;
pub use terrain::NewValue;
