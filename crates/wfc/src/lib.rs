//! Level generation by wave function collapse, on any topology.
//!
//! [`Rules`] say who may sit beside whom; they are learned from a sample or written tile by tile.
//! A [`Generator`] lays them over a topology with the designer's controls, and a [`World`] makes an
//! endless map of them. A contradiction does not start the map again: it is repaired where it
//! happened, so large maps finish, and a complete search proves when nothing can.
//!
//! ```
//! use gridwise_grid::{Grid, Size, Square};
//! use gridwise_wfc::{Generator, Rules};
//!
//! let rows = ["#####", "#...#", "#....", "#...#", "##.##"];
//! let rules = Rules::learn(&Grid::from_rows(rows.map(str::chars))?).pattern(2).build()?;
//!
//! let size = Size::new(40, 20)?;
//! let generator = Generator::new(&rules, &Square::four(size)).connect(['.']).seed(7);
//! let level = generator.run()?.solution()?.to_grid(size)?;
//! assert!(level.values().contains(&'.'));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod constraints;
mod costs;
mod error;
mod generator;
pub mod guide;
mod layout;
mod outcome;
mod rules;
mod search;
mod solver;
mod tile_set;
mod wave;
mod world;

pub use costs::Costs;
pub use error::Error;
pub use generator::{Cells, DEFAULT_MEMORY_LIMIT, Generator};
pub use outcome::{Cause, Obstacle, Outcome, Solution, Unsolvable};
pub use rules::{Learner, MAX_TILES, Rules, RulesBuilder, Value};
pub use search::{Event, Method, Order, Stats};
pub use solver::Solver;
pub use world::{WORLD_VERSION, World, WorldBuilder};

#[cfg(feature = "serde")]
gridwise_grid::serde_as_text!(Order);
#[cfg(feature = "serde")]
gridwise_grid::serde_as_text!(Method);
