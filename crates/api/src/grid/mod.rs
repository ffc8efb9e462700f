//! Reading a map, and looking at it.

mod json;
mod look;
mod reading;

pub use json::{MapJson, cell_json, value_json};
pub use look::{Neighborhood, Neighbors, Window, figure};
pub use reading::{Reading, TerrainOptions};
