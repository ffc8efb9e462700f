//! From stacks of tile ids to a map whose legend has their names, terrain and pictures.
//!
//! The legend starts with an entry for each distinct stack. A cell that a shape covers has a copy
//! of its stack's entry, further on, with what the shape adds.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use gridwise_grid::{Point, Size, Wrap};

use super::cover::Covers;
use super::facts::Facts;
use super::json::list;
use super::{Document, Layer, draw};
use crate::{Entry, Error, Layout, Map, Place, Result, Value, limits};

impl Document {
    /// The map of these `stacks`, which hold [`depth`](Self::depth) global ids for each cell in
    /// turn. `layout` counts lines from the top left cell, which the editor has at `origin`.
    pub fn into_map(
        self,
        size: Size,
        stacks: &[u32],
        layout: Layout,
        origin: Point,
    ) -> Result<Map> {
        let entry = |stack: &&[u32]| Entry::new(Value::Tiles(stack.to_vec()));
        let map = Map::from_values(size, stacks.chunks(self.depth()), entry)?;
        let mut map = map.with_layout(layout).with_origin(origin);
        draw::add_pictures(&self, &mut map)?;
        self.describe(&mut map)?;
        Ok(map.with_document(self))
    }

    /// `map` as the content of this document, which was that of the map before it was filled.
    pub fn around(self, map: Map) -> Result<Map> {
        if self.kept.is_some() {
            return Ok(map.with_document(self));
        }
        // Its layers and its objects may say other things of the same tiles than the source's did.
        let depth = self.depth();
        let stack = |&index: &u32| {
            let entry = &map.legend()[index as usize];
            (0..depth).map(move |depth| tile_at(entry, depth))
        };
        let stacks: Vec<_> = map.cells().iter().flat_map(stack).collect();
        self.into_map(map.size().layer(), &stacks, map.layout(), map.origin())
    }

    /// Gives names and terrain to a map whose legend has the bare stacks.
    pub(super) fn describe(&self, map: &mut Map) -> Result<()> {
        let layers = Layer::of_tiles(&self.json);
        let of_layers: Vec<_> = layers.iter().map(|it| Facts::of_layer(it, &self.linked)).collect();
        let lattice = map.topology(Wrap::NONE, false)?;
        let (mut known, mut name_bytes) = (HashMap::new(), 0);
        for entry in map.legend_mut() {
            for (depth, id) in tiles(entry).into_iter().filter(|&(depth, _)| depth < layers.len()) {
                let (facts, open_sides) = match known.entry((depth, id)) {
                    Slot::Occupied(slot) => slot.into_mut(),
                    Slot::Vacant(slot) => {
                        let tile = Facts::of_tile(self.linked.tile(id)?, &self.linked);
                        let place = || Place::Part(format!("tile {}", id & Value::TILE_ID));
                        let sides = tile.open_sides(id, &lattice).map_err(|it| it.at(place()))?;
                        slot.insert((tile.within(&of_layers[depth]), sides))
                    }
                };
                add_names(entry, &facts.names, &mut name_bytes)?;
                entry.symbol = facts.symbol.or(entry.symbol);
                entry.open_sides = entry.open_sides.and(*open_sides);
                // A wall in any layer counts, and else the cost of the highest.
                entry.cost = match (entry.cost, facts.cost) {
                    _ if facts.wall == Some(true) => Some(f64::INFINITY),
                    (Some(f64::INFINITY), _) | (_, None) => entry.cost,
                    (Some(lower), Some(higher)) if higher.is_nan() => Some(lower),
                    (_, higher) => higher,
                };
            }
        }

        let mut covers = Covers::new(self, map, name_bytes);
        for (depth, layer) in layers.iter().enumerate() {
            covers.add_collisions(layer, depth, |id| known[&(depth, id)].0.wall != Some(false))?;
        }
        covers.add_objects()?;
        let has_walls = covers.finish()
            || of_layers.iter().any(|facts| facts.wall == Some(true))
            || self.has_wall_tiles();
        self.apply_rules(map, has_walls)
    }

    fn has_wall_tiles(&self) -> bool {
        let mut tiles = self.linked.tilesets.iter().flat_map(|it| list(&it.json, "tiles"));
        tiles.any(|tile| {
            let defaults = self.linked.defaults(super::json::class(tile), "tile");
            Facts::new(None, defaults, &[&tile["objectgroup"], tile]).wall == Some(true)
        })
    }
}

impl Map {
    /// A new map with the tile layers and tilesets of this Tiled map or LDtk level. `stacks` holds a
    /// global id for each tile layer, for each cell in turn.
    pub fn with_stacks(&self, size: Size, stacks: &[u32]) -> Result<Self> {
        if let Some(project) = self.project() {
            return Ok(project.with_stacks(size, stacks)?.with_layout(self.layout()));
        }
        let document = self.document().ok_or_else(|| Error::new("the map is not from Tiled"))?;
        document.emptied().into_map(size, stacks, self.layout(), Point::default())
    }

    /// The map with each stack of tiles as it is alone, whatever shapes covered its cells.
    pub(crate) fn without_shapes(&self) -> Self {
        let (mut first, mut legend) = (HashMap::new(), Vec::new());
        let mut index_of = |entry: &'_ Entry| {
            let next = legend.len() as u32;
            let index = match &entry.value {
                Value::Tiles(ids) => *first.entry(ids.clone()).or_insert(next),
                _ => next,
            };
            legend.extend((index == next).then(|| entry.clone()));
            index
        };
        let indices: Vec<_> = self.legend().iter().map(&mut index_of).collect();
        let mut map = self.clone();
        map.cells.iter_mut().for_each(|index| *index = indices[*index as usize]);
        map.legend = legend;
        map
    }
}

/// The depth and the global id of each tile in an entry's stack.
pub(super) fn tiles(entry: &Entry) -> Vec<(usize, u32)> {
    match &entry.value {
        Value::Tiles(ids) => ids.iter().copied().enumerate().filter(|&(_, id)| id != 0).collect(),
        _ => Vec::new(),
    }
}

/// The global id of an entry's tile in the tile layer at `depth`, or 0.
pub(super) fn tile_at(entry: &Entry, depth: usize) -> u32 {
    if let Value::Tiles(ids) = &entry.value { ids.get(depth).copied().unwrap_or(0) } else { 0 }
}

/// Adds to an entry's aliases, which stay sorted, and counts their memory in `bytes`.
pub(super) fn add_names(entry: &mut Entry, names: &[String], bytes: &mut usize) -> Result<()> {
    limits::NAME_BYTES.add(bytes, name_bytes(names))?;
    entry.aliases.extend_from_slice(names);
    entry.aliases.sort();
    entry.aliases.dedup();
    Ok(())
}

pub(super) fn name_bytes(names: &[String]) -> usize {
    names.iter().map(|name| size_of::<String>() + name.len()).sum()
}
