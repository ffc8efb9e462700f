//! The core of Gridwise: a cell and its neighbours.
//!
//! Shape is kept apart from content. A [`Topology`] numbers its cells densely and says which are
//! neighbours, and whatever the cells hold lives in a plain array beside it, such as a [`Grid`].
//! So an algorithm written once runs on squares, hexagons, cubes and graphs, wrapped or not.
//!
//! `x` grows to the right, `y` grows down, and `0,0` is the top left cell. Wherever a [`Point`] is
//! taken, so is a tuple, and with the feature `glam` one of its integer vectors. The feature `serde`
//! saves and loads grids, points, sizes, topologies and the [`Rng`].
//!
//! ```
//! use gridwise_grid::{Lattice, Size, Square, Topology, Wrap};
//!
//! let torus = Square::four(Size::new(5, 5)?).wrapped(Wrap::XY);
//! let corner = torus.cell((0, 0)).unwrap();
//! let around: Vec<String> = torus
//!     .neighbors(corner)
//!     .map(|(dir, cell)| format!("{} {}", torus.dir_name(dir), torus.point(cell)))
//!     .collect();
//! assert_eq!(around, ["north 0,4", "east 1,0", "south 0,1", "west 4,0"]);
//! # Ok::<(), gridwise_grid::Error>(())
//! ```

mod budget;
mod clock;
mod error;
#[cfg(feature = "glam")]
mod glam;
mod grid;
pub mod parallel;
mod place;
mod point;
mod regions;
mod rng;
#[cfg(feature = "serde")]
mod saving;
mod size;
mod topology;
mod window;
mod wrap;

pub use budget::{Budget, Cancel, GaveUp, Meter};
pub use clock::Stopwatch;
pub use error::Error;
pub use grid::Grid;
pub use place::Place;
pub use point::{Axial, Point, Point3};
pub use regions::Regions;
pub use rng::Rng;
pub use size::{Size, Size3};
pub use topology::{
    AnyTopology, Cell, Cube, Diamond, Dir, Edge, Graph, GraphBuilder, Hex, Lattice, Metric, Square,
    Stagger, Topology,
};
pub use wrap::Wrap;
