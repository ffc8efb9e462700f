//! Maps in a game's own terms. Nothing here reads or writes a file.
//!
//! Every map format is read into one [`Map`]: a legend of the distinct values, and an index into it
//! for each cell. Engines work on the indices or on the map's [`Terrain`], so none of them knows a
//! format, and a result can be saved in the terms of the file that it came from.
//!
//! ```
//! use gridwise_grid::Size;
//! use gridwise_map::{Entry, Map, TerrainRules, Value};
//!
//! let map = Map::from_values(Size::new(2, 2)?, ".#3.".chars(), |&c| Entry::new(Value::Char(c)))?;
//! let terrain = TerrainRules::new().apply(&map)?;
//! assert_eq!(terrain.costs(&map), [1.0, f64::INFINITY, 3.0, 1.0]);
//! # Ok::<(), gridwise_map::Error>(())
//! ```
//!
//! The [`Error`] of this crate is that of every layer above it.

mod cells;
mod color;
mod convert;
mod edit;
mod entry;
mod error;
pub mod image;
mod layout;
pub mod ldtk;
pub mod limits;
mod map;
mod marks;
mod message;
#[cfg(feature = "path")]
mod path;
mod picture;
mod saving;
mod solid;
mod terrain;
mod things;
pub mod tiled;
mod voxels;
mod window;
pub mod words;

pub use color::Rgba;
pub use entry::{Entry, Sides, Value};
pub use error::{Error, ErrorKind, Place, Result};
pub use image::Image;
pub use layout::Layout;
pub use map::Map;
pub use message::{Hint, Message, Setting};
pub use terrain::{Terrain, TerrainRules};
pub use things::Thing;
pub use tiled::Document;
pub use voxels::Voxels;
