//! The AI toolbox for grid games: generate, navigate, infer and learn.
//!
//! Four engines share one [`grid`] core, so what one makes goes into another as it is. Each is a
//! feature, and all are on by default. None depends on another or does any I/O, so a game can take
//! just the one that it needs.
//!
//! | Feature and module | For |
//! | --- | --- |
//! | `wfc` | Generating levels by wave function collapse |
//! | `path` | Optimal routes, ranges and flow fields |
//! | `battleship` | The exact odds of hidden ships |
//! | `halite` | Halite III, with windows for neural networks |
//!
//! More features, which are off by default, bring what the `gridwise` command has around them.
//!
//! | Feature | For |
//! | --- | --- |
//! | `map` | Maps in a game's own terms, with terrain, and a `PathMap` from one |
//! | `files` | Reading and writing maps: text, tables, pictures, NumPy and Tiled |
//! | `structure` | Sketching rooms, caves, mazes and islands; inspecting and furnishing any map |
//! | `level` | New levels from a sample, a Tiled file, a rule file or a built-in |
//! | `serde` | Saving and loading grids, rules, a `PathMap` and a game in mid-play |
//! | `glam` | glam's integer vectors wherever a point is taken |
//!
//! ```
//! # #[cfg(all(feature = "wfc", feature = "path"))] {
//! use gridwise::grid::{Grid, Size, Square};
//! use gridwise::path::{PathMap, Status};
//! use gridwise::wfc::{Generator, Rules};
//!
//! let sample = Grid::from_rows(["#####", "#...#", "#....", "#...#", "##.##"].map(str::chars))?;
//! let rules = Rules::learn(&sample).pattern(2).build()?;
//! let size = Size::new(40, 20)?;
//! let generator = Generator::new(&rules, &Square::four(size)).connect(['.']).seed(7);
//! let level = generator.run()?.solution()?.to_grid(size)?;
//!
//! let floor: Vec<_> = size.points().filter(|&point| level[point] == '.').collect();
//! let map = PathMap::from_open(&level.map(|&tile| tile == '.'));
//! assert_eq!(map.find_path(floor[0], floor[floor.len() - 1])?.status(), Status::Found);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What the engines have in common
//!
//! - **Options** are set on a builder, under the same names: `size`, `seed`, `method`, `budget`.
//! - **A seed** is 0 unless it is given, and gives the same result on every platform and number of
//!   threads. It is a `u64`, except in Halite, whose seeds are the contest's.
//! - **A [`Budget`](grid::Budget)** limits work or time, and carries the token that cancels. A long
//!   call that has no builder has a twin for that, whose name ends in `_within`.
//! - **An `Error`** is each engine's own, and says what was wrong with the input. "No answer exists"
//!   is never confused with [`GaveUp`](grid::GaveUp), which all engines share.
//!
//! | Engine | Work counts | No answer | Gave up | To watch |
//! | --- | --- | --- | --- | --- |
//! | `wfc` | Visits to cells | `Outcome::Unsolvable` | `Outcome::GaveUp` | `Solver::advance`, `step` |
//! | `path` | Nodes expanded | `Status::Unreachable` | `Status::GaveUp` | `Search::advance` |
//! | `battleship` | Inner steps | `Odds::is_possible` | `Error::GaveUp` | `Arena::play_observed` |
//! | `halite` | Turns | | `GaveUp` | `Game::step` |
//!
//! The crates behind this one, such as `gridwise-formats`, may change in any release.

#[cfg(feature = "battleship")]
#[doc(inline)]
pub use gridwise_battleship as battleship;
#[doc(inline)]
pub use gridwise_grid as grid;
#[cfg(feature = "halite")]
#[doc(inline)]
pub use gridwise_halite as halite;
#[cfg(feature = "level")]
#[doc(inline)]
pub use gridwise_level as level;
#[cfg(feature = "path")]
#[doc(inline)]
pub use gridwise_path as path;
#[cfg(feature = "structure")]
#[doc(inline)]
pub use gridwise_structure as structure;
#[cfg(feature = "wfc")]
#[doc(inline)]
pub use gridwise_wfc as wfc;

/// Maps in a game's own terms: a legend of values, an index into it for each cell, and terrain.
#[cfg(feature = "map")]
pub mod map {
    pub use gridwise_map::{
        Entry, Error, ErrorKind, Hint, Image, Layout, Map, Message, Place, Result, Rgba, Setting,
        Sides, Terrain, TerrainRules, Thing, Value, Voxels,
    };
}

/// Reading and writing maps, on the disk or in memory. [`MapFile`](files::MapFile) has the methods.
#[cfg(feature = "files")]
pub mod files {
    #[cfg(not(target_family = "wasm"))]
    pub use gridwise_formats::Disk;
    pub use gridwise_formats::{
        Bundle, Encoded, Files, Format, Labels, Level, MapFile, ReadOptions,
    };
}

// The manual's Rust blocks run as doctests.
#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "its other blocks have marks of their own")]
mod manual {
    #[cfg(feature = "battleship")]
    #[doc = include_str!("../../../docs/battleship.md")]
    mod battleship {}
    #[cfg(feature = "halite")]
    #[doc = include_str!("../../../docs/halite.md")]
    mod halite {}
    #[cfg(feature = "level")]
    #[doc = include_str!("../../../docs/levels.md")]
    mod levels {}
    #[cfg(feature = "path")]
    #[doc = include_str!("../../../docs/pathfinding.md")]
    mod pathfinding {}
    #[cfg(feature = "path")]
    #[doc = include_str!("../../../docs/crowds.md")]
    mod crowds {}
    #[cfg(all(feature = "level", feature = "serde", feature = "glam"))]
    #[doc = include_str!("../../../docs/rust.md")]
    mod rust {}
}
