//! Files for the pathfinder: lists of edges, and Moving AI scenarios.

mod edge_columns;
mod edge_list;
mod scenario;

pub use edge_list::{EdgeList, EdgeOptions, Link, graph_map};
pub use scenario::{Scenario, Trial};
