//! Saving and loading a map with serde. Loading makes the edits again, so it passes the same checks.

use gridwise_grid::{AnyTopology, Cell, Dir};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Diagonal, Error, Method, PathMap};

gridwise_grid::serde_as_text!(Diagonal);
gridwise_grid::serde_as_text!(Method);

#[derive(Deserialize, Serialize)]
#[serde(rename = "PathMap", deny_unknown_fields)]
struct Saved {
    topology: AnyTopology,
    diagonal: Diagonal,
    diagonal_cost: f64,
    open: Vec<bool>,
    /// For each cell, walls too, or none if all are 1. Not every format can hold infinity.
    costs: Vec<f64>,
    closed_sides: Vec<(Cell, Dir)>,
    opaque: Vec<(Cell, bool)>,
    portals: Vec<(Cell, Cell, f64)>,
}

impl Saved {
    fn of(map: &PathMap) -> Self {
        let terrain = &map.terrain;
        let is_level = map.cells().all(|cell| terrain.cost(cell) == 1.0);
        let mut closed_sides = Vec::new();
        for cell in map.cells().filter(|_| terrain.has_closed_sides()) {
            let sides = (0..map.shape.sides()).filter(|&side| terrain.is_closed(cell, side));
            closed_sides.extend(sides.map(|side| (cell, Dir::new(side))));
        }
        Self {
            topology: map.topology().clone(),
            diagonal: map.diagonal,
            diagonal_cost: map.diagonal_cost,
            open: terrain.open().to_vec(),
            costs: map.cells().filter(|_| !is_level).map(|cell| terrain.cost(cell)).collect(),
            closed_sides,
            opaque: map.cells().filter_map(|cell| Some((cell, terrain.opacity(cell)?))).collect(),
            portals: map.portals().map(|portal| (portal.from, portal.to, portal.cost)).collect(),
        }
    }

    fn build(self) -> Result<PathMap, Error> {
        let mut map = PathMap::from_mask(self.topology, &self.open[..])?;
        if !self.costs.is_empty() {
            map = PathMap::from_array(map.topology().clone(), &self.costs)?;
            map.set_walls(map.cells().filter(|cell| !self.open[cell.index()]), true)?;
        }
        map.set_diagonal(self.diagonal)?;
        if self.diagonal_cost != map.diagonal_cost {
            map.set_diagonal_cost(self.diagonal_cost)?;
        }
        for (cell, side) in self.closed_sides {
            map.set_side(cell, side, true)?;
        }
        for (cell, opaque) in self.opaque {
            map.set_opaque(cell, opaque)?;
        }
        for (from, to, cost) in self.portals {
            map.add_portal(from, to, cost)?;
        }
        Ok(map)
    }
}

/// All but its index, which [`PathMap::prepare`] builds again.
impl Serialize for PathMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PathMap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}
