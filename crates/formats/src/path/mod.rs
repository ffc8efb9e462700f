//! Files for the pathfinder: lists of edges, and Moving AI scenarios.

mod edge_columns;
mod edge_list;
mod scenario;
mod trials;

pub use edge_list::{EdgeList, EdgeOptions, Link, graph_map};
use gridwise_grid::Cell;
use gridwise_path::{PathMap, Unit};
pub use scenario::{Scenario, Trial};
pub use trials::Trials;

/// `unit`, which now also pays for the height that each step climbs. `heights` has one for each cell.
pub fn climbing(unit: Unit<'static>, ground: &PathMap, heights: Vec<f64>) -> Unit<'static> {
    // The ground under a wall costs 1.
    let costs = (0..heights.len()).filter_map(|index| ground.cost(Cell::new(index)));
    unit.edge_cost(costs.fold(1.0, f64::min), move |step| {
        let climb = heights[step.to.index()] - heights[step.from.index()];
        Some(step.cost + if step.dir.is_some() { climb.max(0.0) } else { 0.0 })
    })
}
