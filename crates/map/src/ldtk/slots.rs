//! Which layers of a level make up the value of a cell.
//!
//! A cell is a stack of numbers, with a slot for each such layer from the lowest up. A tile layer has
//! as many slots as it has tiles on any one cell.

use gridwise_grid::Grid;
use serde::{Deserialize, Serialize};

use super::defs::Defs;
use super::{IntValue, Kind, Layer, Level, Tile};
use crate::{Error, Result, Value, limits};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Slots {
    /// The layer that gives the grid. It and the others are indices into the level's.
    pub(super) main: usize,
    grids: Vec<usize>,
    /// These follow the IntGrids.
    tiles: Vec<usize>,
    /// Those of the tile layers, from the lowest up.
    tilesets: Vec<Option<i32>>,
}

/// The tiles of each further tileset have numbers that are so much higher.
const TILESET_PITCH: u32 = 1_000_000;

impl Slots {
    /// The IntGrid that covers the most, and the others in use that have its cells. If none is in
    /// use, the same goes for tile layers.
    pub(super) fn of(level: &Level) -> Result<Self> {
        let rank = |&index: &usize| {
            let layer = &level.layers[index];
            let is_grid = layer.kind == Kind::IntGrid;
            let area = used(layer) as i64 * layer.side().pow(2);
            (area > 0, is_grid, layer.kind == Kind::Tiles, area)
        };
        let main = (0..level.layers.len()).rev().max_by_key(rank);
        let main = main.ok_or_else(|| Error::new("the level has no layer"))?;
        let mut slots = Self { main, grids: Vec::new(), tiles: Vec::new(), tilesets: Vec::new() };
        match level.layers[main].kind {
            Kind::IntGrid => slots.grids = slots.aligned(level, Kind::IntGrid).collect(),
            Kind::Tiles => slots = slots.with_tiles(level)?,
            Kind::Entities | Kind::AutoLayer => {}
        }
        Ok(slots)
    }

    /// The same slots, and those of the tile layers in use.
    pub(super) fn with_tiles(&self, level: &Level) -> Result<Self> {
        let (mut tiles, mut tilesets, mut cells) = (Vec::new(), Vec::new(), 0);
        for index in self.aligned(level, Kind::Tiles) {
            let layer = &level.layers[index];
            limits::CELLS.add(&mut cells, layer.size()?.area())?;
            let mut heights = Grid::filled(layer.size()?, 0_u32);
            for tile in &layer.grid_tiles {
                heights.get_mut(layer.point_of(tile)).into_iter().for_each(|height| *height += 1);
            }
            let highest = heights.values().iter().fold(1, |most, &height| height.max(most));
            tiles.extend(std::iter::repeat_n(index, highest as usize));
            if !tilesets.contains(&layer.tileset_uid) {
                tilesets.push(layer.tileset_uid);
                limits::LDTK_TILESETS.check(tilesets.len())?;
            }
        }
        Ok(Self { tiles, tilesets, ..self.clone() })
    }

    fn aligned(&self, level: &Level, kind: Kind) -> impl Iterator<Item = usize> {
        (0..level.layers.len()).rev().filter(move |&index| {
            let layer = &level.layers[index];
            let is_in_use = index == self.main || used(layer) > 0;
            layer.kind == kind && is_in_use && layer.is_aligned_with(&level.layers[self.main])
        })
    }

    /// How many numbers a stack has: at least one.
    pub(super) fn depth(&self) -> usize {
        (self.grids.len() + self.tiles.len()).max(1)
    }

    /// The layer of each slot, as an index into the level's.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.grids.iter().chain(&self.tiles).copied()
    }

    pub(super) fn layers<'a>(&self, level: &'a Level) -> impl Iterator<Item = &'a Layer> {
        self.indices().map(|index| &level.layers[index])
    }

    /// The number of a layer's tile 0. Beside an IntGrid it is past all of that one's values.
    fn first_tile(&self, layer: &Layer) -> u32 {
        let earlier = self.tilesets.iter().position(|&uid| uid == layer.tileset_uid).unwrap_or(0);
        earlier as u32 * TILESET_PITCH + if self.grids.is_empty() { 1 } else { IntValue::MAX + 1 }
    }

    /// A tile's flips are the high bits of its number, as in Tiled.
    fn number(&self, layer: &Layer, tile: &Tile) -> u32 {
        let flips = u32::from(tile.flips & 3).reverse_bits();
        tile.id.wrapping_add(self.first_tile(layer)) & Value::TILE_ID | flips
    }

    /// The id and the flips of the tile that a number stands for.
    pub(super) fn tile(&self, layer: &Layer, number: u32) -> Option<(u32, u8)> {
        let id = (number & Value::TILE_ID).checked_sub(self.first_tile(layer))?;
        Some((id, number.reverse_bits() as u8 & 3))
    }

    /// The value of a cell with this stack: a number, a name such as `1+2`, or tiles.
    pub(super) fn value(&self, stack: &[u32]) -> Value {
        match stack {
            _ if !self.tiles.is_empty() => Value::Tiles(stack.to_vec()),
            [first, rest @ ..] if rest.iter().all(|&it| it == 0) => {
                Value::Number(f64::from(*first))
            }
            _ => Value::Name(Value::Tiles(stack.to_vec()).to_string()),
        }
    }

    /// The stack that has this value, if there is one.
    pub(super) fn stack(&self, value: &Value) -> Option<Vec<u32>> {
        let spelled = match value {
            Value::Tiles(_) if !self.tiles.is_empty() => value.clone(),
            Value::Number(_) | Value::Char(_) | Value::Name(_) if self.tiles.is_empty() => {
                Value::Tiles(vec![0; self.depth()]).parse_alike(&value.to_string())?
            }
            _ => return None,
        };
        let Value::Tiles(stack) = spelled else { return None };
        (stack.len() == self.depth()).then_some(stack)
    }

    /// The stack of each cell in turn.
    pub(super) fn read(&self, level: &Level) -> Result<Vec<u32>> {
        let (size, depth) = (level.layers[self.main].size()?, self.depth());
        limits::CELLS.check(size.area().saturating_mul(depth))?;
        let mut stacks = vec![0; size.area() * depth];
        for (slot, &index) in self.grids.iter().enumerate() {
            let numbers = &level.layers[index].numbers;
            stacks.chunks_mut(depth).zip(numbers).for_each(|(stack, &number)| stack[slot] = number);
        }
        let mut first = self.grids.len();
        for run in self.tiles.chunk_by(PartialEq::eq) {
            let layer = &level.layers[run[0]];
            for tile in &layer.grid_tiles {
                let Some(cell) = size.cell(layer.point_of(tile)) else { continue };
                let own = &mut stacks[cell.index() * depth + first..][..run.len()];
                if let Some(free) = own.get_mut(own.partition_point(|&number| number != 0)) {
                    *free = self.number(layer, tile);
                }
            }
            first += run.len();
        }
        Ok(stacks)
    }

    /// Puts `stacks` in those layers that had other numbers `before`, and marks them as changed.
    pub(super) fn write(&self, stacks: &[u32], before: &[u32], level: &mut Level, defs: &Defs) {
        let (depth, indices) = (self.depth(), self.indices().collect::<Vec<_>>());
        let mut first = 0;
        for run in indices.chunk_by(PartialEq::eq) {
            let (layer, slots) = (&mut level.layers[run[0]], first..first + run.len());
            first = slots.end;
            let [now, before] =
                [stacks, before].map(|all| all.chunks(depth).map(|it| &it[slots.clone()]));
            if now.clone().eq(before) {
                continue;
            }
            layer.is_changed = true;
            if layer.kind == Kind::IntGrid {
                layer.numbers = now.flatten().copied().collect();
                continue;
            }
            let tileset = layer.tileset_uid.and_then(|uid| defs.tileset(uid));
            let mut tiles = Vec::new();
            for (cell, own) in (0..).zip(now) {
                let place = [cell % layer.width, cell / layer.width];
                let px = place.map(|at| (i64::from(at) * layer.side()) as i32);
                for (id, flips) in own.iter().filter_map(|&number| self.tile(layer, number)) {
                    let src = tileset.map_or([-1; 2], |tileset| tileset.source(id));
                    tiles.push(Tile { px, src, flips, id, alpha: 1.0, rule: None, cell });
                }
            }
            layer.grid_tiles = tiles;
        }
    }
}

/// How many numbers or painted tiles a layer holds.
fn used(layer: &Layer) -> usize {
    match layer.kind {
        Kind::IntGrid => layer.numbers.iter().filter(|&&number| number != 0).count(),
        Kind::Tiles => layer.grid_tiles.len(),
        Kind::Entities | Kind::AutoLayer => 0,
    }
}
