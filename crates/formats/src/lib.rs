//! The files that Gridwise reads and writes.
//!
//! Every map format is read into one [`Map`]: a legend of the distinct values, and an index into it
//! for each cell. Engines work on the indices or on the map's [`Terrain`], so none of them knows a
//! format, and a result can be saved in the terms of the file that it came from.
//!
//! ```
//! use gridwise_formats::{Format, Map, TerrainRules};
//!
//! let map = Map::decode(b".#\n3.\n", Format::Text)?;
//! let terrain = TerrainRules::new().apply(&map)?;
//! assert_eq!(terrain.costs(&map), [1.0, f64::INFINITY, 3.0, 1.0]);
//! assert_eq!(map.encode(Format::Csv)?.bytes, b"1,-1\n3,1\n");
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

#[cfg(feature = "battleship")]
pub mod battleship;
#[cfg(feature = "halite")]
pub mod halite;
#[cfg(feature = "path")]
pub mod path;
#[cfg(feature = "wfc")]
pub mod wfc;

mod bundle;
mod color;
mod error;
pub mod file;
pub mod image;
mod json;
mod limits;
mod map;
pub mod npy;
mod table;
pub mod text;
pub mod tiled;
mod voxels;
pub mod xml;
pub mod zstd;

pub use bundle::Bundle;
pub use color::Rgba;
pub use error::{Error, Place, Result};
pub use image::Image;
pub use map::{Encoded, Entry, Format, Labels, Layout, Map, Sides, Terrain, TerrainRules, Value};
pub use voxels::Voxels;
