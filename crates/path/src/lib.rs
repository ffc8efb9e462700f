//! Optimal pathfinding on grids and graphs.
//!
//! There is one call, and it picks the fastest method that is still optimal for the map and the
//! unit at hand: a prepared index if there is one, jump point search where all open squares cost
//! the same, and A* everywhere else. The [`Route`] says which it was.
//!
//! ```
//! use gridwise_grid::Grid;
//! use gridwise_path::{Method, PathMap, Status};
//!
//! let level = Grid::from_rows(["..#..", ".....", "..#.."].map(str::chars))?;
//! let mut map = PathMap::from_open(&level.map(|&tile| tile != '#'));
//!
//! let route = map.find_path((0, 1), (4, 1))?;
//! assert_eq!((route.cost(), route.method()), (Some(4.0), Method::JumpPoint));
//!
//! map.set_wall((2, 1), true)?;
//! assert_eq!(map.find_path((0, 1), (4, 1))?.status(), Status::Unreachable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Describe and edit the world | [`PathMap`] |
//! | Ask for more than two cells can say | [`Query`], [`Unit`], [`Method`] |
//! | Search often, without allocating | [`Searcher`] |
//! | Spread a search over frames, or watch it | [`Search`] |
//! | Get a movement range, steer a crowd, or flee | [`Field`] |
//! | Move many units that never collide | [`Crowd`], [`PathMap::plan`], [`PathMap::check_plan`] |
//! | Know what can be seen | [`View`], [`PathMap::line_of_sight`] |
//! | Ask before a move or a wall | [`PathMap::steps`], [`PathMap::would_cut`] |
//! | Answer many queries on a fixed map | [`PathMap::prepare`], [`PathMap::find_all`] |
//!
//! The feature `serde` saves and loads a [`PathMap`] and a [`Crowd`].

mod board;
mod cache;
mod check;
mod crowd;
mod error;
mod field;
mod index;
mod map;
mod method;
mod moves;
mod place;
mod pose;
mod query;
mod route;
mod search;
mod sight;
mod smooth;
mod unit;
mod view;

pub use check::Check;
pub use crowd::{Activity, Crowd, Fault, FaultKind, Member, Plan, PlanQuery, PlanStatus, Walker};
pub use error::Error;
pub use field::{Field, FieldQuery};
pub use gridwise_grid::Place;
pub use map::{Diagonal, PathMap, Portal};
pub use method::Method;
pub use pose::Pose;
pub use query::Query;
pub use route::{Route, Status};
pub use search::{Search, Searcher};
pub use unit::{Step, Unit};
pub use view::{View, ViewQuery};

/// What two ways of working out the same cost may differ by.
const ROUNDING: f64 = 1.0 + 1e-12;
