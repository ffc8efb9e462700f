//! Routes, fields and sight, on a map or a graph.
//!
//! [`GroundOptions`] make a [`Ground`], which is the handle that is searched. A request such as
//! [`Find`] names its cells as users do. A caller that has them as numbers already asks the ground
//! itself, with no parsing in between.
//!
//! ```
//! use gridwise_api::{Context, path};
//! use gridwise_formats::Bundle;
//!
//! let files = Bundle::new().with("roads.edges", "a b 2\nb c 3\n");
//! let (context, reading, terrain) = (Context::new(&files), Default::default(), Default::default());
//! let options = path::GroundOptions::default();
//! let ground = options.read("roads.edges".as_ref(), &reading, &terrain, &context)?;
//! let request: path::Find = serde_json::from_str(r#"{"from": "a", "to": "c"}"#)?;
//! assert_eq!(request.run(&ground, &context)?.cost, Some(5.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backdrop;
mod crowd;
mod cut;
mod ends;
mod field;
mod field_table;
mod find;
mod flow;
mod found;
mod ground;
mod json;
mod moves;
mod places;
mod saved;
mod scen;
mod sight;
mod survey;
mod trace;
mod unit;
mod verify;

pub use backdrop::Backdrop;
pub use crowd::{Crowd, Planned};
pub use cut::{Cut, Cutting};
pub use ends::Ends;
pub use field::{Field, FieldQuestion, Sources};
pub use field_table::{FieldJson, FieldTable, Steps};
pub use find::{Find, RouteOptions, RouteQuestion};
pub use flow::Flow;
pub use found::{Found, RouteJson};
use gridwise_path::Status;
pub use ground::{Ground, GroundOptions};
pub use json::CellStyle;
pub use moves::{Move, Moves};
pub use places::{Place, Portal, cell_named};
pub use saved::save_crowd;
pub use scen::{Scen, Trials, read_scenario};
pub use sight::{Opacity, Seen, Sight, Sighting, View, ViewOptions};
pub use survey::{Survey, Surveyed};
pub use trace::Trace;
pub use unit::{UnitOptions, climbing};
pub use verify::{Verified, Verify};

/// The nodes that a search expands between two pauses: some milliseconds' worth.
const SLICE: u64 = 50_000;

/// Why a search gave up, if it did.
pub fn reason(status: Status) -> Option<String> {
    match status {
        Status::GaveUp(reason) => Some(reason.to_string()),
        _ => None,
    }
}

/// A cost for people: three decimals at most, unless that would show nothing.
pub fn rounded(cost: f64) -> String {
    if cost == 0.0 {
        "0".into()
    } else if (0.01..1e15).contains(&cost.abs()) {
        format!("{cost:.3}").trim_end_matches('0').trim_end_matches('.').into()
    } else {
        format!("{cost:.3e}")
    }
}

#[cfg(feature = "clap")]
fn algorithms() -> crate::words::Words<gridwise_path::Method> {
    crate::words::Words::new("auto index jps astar dijkstra bfs greedy weighted:1.5".split(' '))
}
