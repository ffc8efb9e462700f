//! Files for Halite III: the official engine's replays, constants, snapshots and results, and our
//! own datasets for learning.
//!
//! Readers take bytes, or a path among [`Files`](gridwise_formats::Files). What must lock or rename
//! on a disk is behind the feature `disk`.

mod constants;
pub mod dataset;
pub mod replay;
mod results;
pub mod snapshot;
pub mod tournament;

pub use constants::{
    changed_constants, constants_to_json, greeting_to_json, load_constants, read_greeting,
};
pub use results::{ErrorLog, results_to_json};
