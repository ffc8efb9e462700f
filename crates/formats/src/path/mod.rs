//! From files to the pathfinder: any [`Map`], lists of edges, and Moving AI scenarios.
//!
//! ```
//! use gridwise_formats::{Format, Map, TerrainRules, path};
//! use gridwise_grid::Wrap;
//!
//! let map = Map::decode(b".#.\n.3.\n", Format::Text)?;
//! let ground = path::path_map(&map, &TerrainRules::new().apply(&map)?, Wrap::NONE)?;
//! assert_eq!(ground.find_path((0, 0), (2, 0))?.cost(), Some(6.0));
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

mod edge_columns;
mod edge_list;
mod scenario;
mod trials;

pub use edge_list::{EdgeList, EdgeOptions, Link, graph_map};
use gridwise_grid::{Cell, Topology, Wrap};
use gridwise_path::{PathMap, Unit};
pub use scenario::{Scenario, Trial};
pub use trials::Trials;

use crate::{Error, Map, Result, Sides, Terrain};

/// A map with its terrain and its tiles' open sides, ready to be searched. Both number their cells
/// alike. Squares start with the rule [`NoWalls`](gridwise_path::Diagonal::NoWalls).
pub fn path_map(map: &Map, terrain: &Terrain, wrap: Wrap) -> Result<PathMap> {
    let mut ground = PathMap::from_costs(map.topology(wrap, true)?, terrain.costs(map))?;
    if map.legend().iter().any(|entry| entry.open_sides != Sides::ALL) {
        let sides = map.topology(wrap, false)?;
        for cell in sides.cells() {
            for side in sides.dirs().filter(|&side| !map.entry(cell).open_sides.contains(side)) {
                ground.set_side(cell, side, true)?;
            }
        }
    }
    Ok(ground)
}

/// `unit`, which now also pays for the height that each step climbs. `heights` has one for each cell.
pub fn climbing(unit: Unit<'static>, ground: &PathMap, heights: Vec<f64>) -> Unit<'static> {
    // The ground under a wall costs 1.
    let costs = (0..heights.len()).filter_map(|index| ground.cost(Cell::new(index)));
    unit.edge_cost(costs.fold(1.0, f64::min), move |step| {
        let climb = heights[step.to.index()] - heights[step.from.index()];
        Some(step.cost + if step.dir.is_some() { climb.max(0.0) } else { 0.0 })
    })
}

impl From<gridwise_path::Error> for Error {
    fn from(error: gridwise_path::Error) -> Self {
        Self::new(error)
    }
}

#[cfg(test)]
mod tests {
    use gridwise_grid::{Size, Square};

    use super::*;
    use crate::{Entry, TerrainRules, Value};

    #[test]
    fn a_tile_is_entered_and_left_only_by_its_open_sides() {
        let ground = Entry::new(Value::Char('.'));
        let bend =
            Entry { open_sides: Sides::from_iter([Square::WEST, Square::SOUTH]), ..ground.clone() };
        let map =
            Map::new(Size::new(3, 2).unwrap(), vec![0, 1, 0, 0, 0, 0], vec![ground, bend]).unwrap();
        let map = path_map(&map, &TerrainRules::new().apply(&map).unwrap(), Wrap::NONE).unwrap();
        let cost = |from, to| map.find_path(from, to).unwrap().cost();
        assert_eq!(
            [cost((0, 0), (1, 0)), cost((1, 0), (2, 0)), cost((2, 0), (1, 0))],
            [1.0, 3.0, 3.0].map(Some)
        );
    }
}
