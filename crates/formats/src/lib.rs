//! The files that Gridwise reads and writes: bytes to values, and back.
//!
//! A reader gets its file, and any that it names, from [`Files`]: the [`Disk`], a [`Bundle`] in
//! memory, or a game's own archive. Only the feature `disk` touches the file system.
//!
//! ```
//! use gridwise_formats::{Format, Map, MapFile};
//!
//! let map = Map::decode(b".#\n3.\n", Format::Text)?;
//! assert_eq!(map.encode(Format::Text)?.bytes, b".#\n3.\n");
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

#[cfg(feature = "battleship")]
pub mod battleship;
#[cfg(feature = "path")]
pub mod path;

#[cfg(feature = "disk")]
pub mod disk;
pub mod files;
pub mod image;
pub mod json;
mod ldtk;
mod map;
pub mod npy;
mod paths;
mod table;
pub mod text;
pub mod tiled;
pub mod vox;
#[cfg(feature = "clap")]
pub mod words;
pub mod xml;
pub mod zstd;

#[cfg(feature = "disk")]
pub use disk::Disk;
pub use files::{Bundle, Files};
pub use gridwise_map::{
    Document, Entry, Error, ErrorKind, Image, Layout, Map, Message, Place, Result, Rgba, Setting,
    Sides, Terrain, TerrainRules, Thing, Value, Voxels, limits,
};
pub use map::{Encoded, Format, Labels, Level, MapFile, ReadOptions};
