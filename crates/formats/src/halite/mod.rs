//! Files for Halite III: the official engine's replays, constants, snapshots and results, and our
//! own datasets for learning.

mod constants;
pub mod dataset;
pub mod replay;
mod results;
pub mod snapshot;
pub mod tournament;

pub use constants::{Greeting, constants_to_json, load_constants};
pub use results::{ErrorLog, results_to_json};
