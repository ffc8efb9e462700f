//! From a map to the pathfinder.

use gridwise_grid::{Topology, Wrap};
use gridwise_path::PathMap;

use crate::{Map, Result, Sides, Terrain};

impl Map {
    /// The map with its terrain and its tiles' open sides, ready to be searched. Both number their cells
    /// alike. Squares start with the rule [`NoWalls`](gridwise_path::Diagonal::NoWalls).
    pub fn path_map(&self, terrain: &Terrain, wrap: Wrap) -> Result<PathMap> {
        let mut ground = PathMap::from_costs(self.topology(wrap, true)?, terrain.costs(self))?;
        if self.legend().iter().any(|entry| entry.open_sides != Sides::ALL) {
            let sides = self.topology(wrap, false)?;
            for cell in sides.cells() {
                for side in sides.dirs().filter(|&side| !self.entry(cell).open_sides.contains(side))
                {
                    ground.set_side(cell, side, true)?;
                }
            }
        }
        Ok(ground)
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
        let map = map.path_map(&TerrainRules::new().apply(&map).unwrap(), Wrap::NONE).unwrap();
        let cost = |from, to| map.find_path(from, to).unwrap().cost();
        assert_eq!(
            [cost((0, 0), (1, 0)), cost((1, 0), (2, 0)), cost((2, 0), (1, 0))],
            [1.0, 3.0, 3.0].map(Some)
        );
    }
}
