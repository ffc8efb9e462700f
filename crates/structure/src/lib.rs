//! Levels with a structure.
//!
//! A [`Sketch`] draws rooms, caves, a maze or islands. An [`Inspection`] finds the rooms, loops and
//! chokepoints of any map, and a [`Furnishing`] puts a start, an exit, locks and things on one.
//!
//! ```
//! use gridwise_grid::Size;
//! use gridwise_map::TerrainRules;
//! use gridwise_structure::{Furnishing, Inspection, Kind, Scatter, Sketch};
//!
//! let mut sketch = Sketch::new(Kind::Rooms, Size::new(60, 40)?);
//! (sketch.rooms, sketch.loops) = (Some(12), Some(2));
//! let map = sketch.draw(7)?;
//! let terrain = TerrainRules::new().apply(&map)?;
//!
//! let structure = Inspection::default().run(&map, &terrain)?;
//! assert_eq!((structure.rooms.len(), structure.loops), (12, 2));
//!
//! let mut furnishing = Furnishing::default();
//! furnishing.locks = 2;
//! furnishing.scatter.push(Scatter::new("chest", 5));
//! let level = furnishing.place(&map, &terrain, 7)?;
//! assert_eq!(level.map.marked("exit")?, level.exit);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every distance here counts steps through the sides of cells, whatever they cost.

mod cuts;
mod farthest;
mod flood;
mod furnish;
mod ground;
mod inspect;
mod sets;
mod sketch;
mod span;
mod strips;

use gridwise_map::{Error, ErrorKind};

pub use farthest::Farthest;
pub use furnish::{Furnished, Furnishing, Lock, Scatter};
pub use inspect::{Inspection, Join, Room, Structure};
pub use sketch::{Kind, Sketch};
pub use span::Span;

/// The error for a sound request that cannot be met.
fn unmet(cause: String) -> Error {
    Error::of_kind(ErrorKind::NoAnswer, cause)
}

/// `1 room` or `2 rooms`.
fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
