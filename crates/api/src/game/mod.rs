//! Handles for a running game, which the web and C front ends share.
//!
//! A cell is a [`Point`](gridwise_grid::Point) here, and a list of cells is lent as [`Points`], so a
//! query allocates nothing once its handle is warm. Each handle locks itself, so any thread may call
//! it. A field or a crowd keeps its map alive, and follows its edits.
//!
//! ```
//! use gridwise_api::game::{CostOptions, Navigator, Routing};
//! use gridwise_grid::{Point, Size};
//!
//! let costs = [1.0, f32::INFINITY, 1.0, 1.0, 2.0, 1.0];
//! let map = Navigator::of_costs(Size::new(3, 2)?, &costs, &CostOptions::default())?;
//! let (from, to) = ([Point::new(0, 0)], [Point::new(2, 0)]);
//! assert_eq!(map.find(&from, &to, &Routing::default(), |route| route.cost)?, 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crowd;
mod field;
mod navigator;
mod plane;
mod route;

use std::sync::{Mutex, MutexGuard};

pub use crowd::{Crowd, Member, MemberOptions};
pub use field::Field;
pub use navigator::{CostOptions, LevelOptions, Navigator};
pub use plane::{Plane, Points};
pub use route::{Route, Routing, RoutingOptions, Search};

use crate::{Error, Result};

fn locked<T>(mutex: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    mutex.lock().map_err(|_| Error::new("an earlier fault has left this object unusable"))
}
