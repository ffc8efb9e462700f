//! What a picture shows of a map at one moment.
//!
//! A route keeps its scene, and so draws the map as it was, however that is edited later. Sharing the
//! map itself would make the next edit copy all of it. A scene has only the costs around edits, in
//! blocks, and an edit copies no block but its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridwise_api::Context;
use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::{Backdrop, Ground};
use gridwise_formats::{Bundle, Entry, Map, TerrainRules, Value};
use gridwise_grid::Cell;
use gridwise_render::Figure;
use serde::{Deserialize, Serialize};

use super::frame::Frame;
use crate::error::Result;
use crate::picture::Picture;

const BLOCK: usize = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scene {
    pub(super) frame: Frame,
    /// The costs in each block of cells that has been edited, by its first cell.
    blocks: BTreeMap<usize, Arc<Vec<f64>>>,
    pub(super) portals: Arc<BTreeSet<[Cell; 2]>>,
}

impl Scene {
    pub(super) fn new(frame: Frame, ground: &Ground) -> Self {
        let is_drawn = matches!(frame, Frame::Map(..));
        let portals = ground.paths.portals().filter(|_| is_drawn).map(|it| [it.from, it.to]);
        Self { frame, blocks: BTreeMap::new(), portals: Arc::new(portals.collect()) }
    }

    /// Takes note of what `cells` cost now.
    pub(super) fn update(&mut self, ground: &Ground, cells: &[Cell]) {
        for run in cells.chunk_by(|a, b| a.index() / BLOCK == b.index() / BLOCK) {
            let first = run[0].index() / BLOCK * BLOCK;
            let block = self.blocks.entry(first).or_insert_with(|| {
                let cells = first..ground.cell_count().min(first + BLOCK);
                Arc::new(cells.map(|index| cost(ground, index)).collect())
            });
            let block = Arc::make_mut(block);
            for cell in run {
                block[cell.index() - first] = cost(ground, cell.index());
            }
        }
    }

    pub(super) fn picture(
        &self,
        map: &Map,
        options: &TerrainOptions,
        draw: impl FnOnce(&Backdrop) -> Figure,
    ) -> Result<Picture> {
        Ok(self.draw(map, options, draw)?.into())
    }

    /// Draws on the `map` that the ground was made from, or once that is edited, on its costs.
    pub(super) fn draw<T>(
        &self,
        map: &Map,
        options: &TerrainOptions,
        draw: impl FnOnce(&Backdrop) -> T,
    ) -> Result<T> {
        let terrain = options.terrain(map, &Context::new(&Bundle::new()))?;
        let portals = self.portals.iter().flatten().copied().collect();
        let backdrop = Backdrop { map, terrain: &terrain, portals, name: None };
        let mut costs = terrain.costs(map);
        if self.blocks.iter().all(|(&first, block)| costs[first..].starts_with(block)) {
            return Ok(draw(&backdrop));
        }
        for (&first, block) in &self.blocks {
            costs[first..][..block.len()].copy_from_slice(block);
        }
        let entry = |&bits: &u64| {
            let cost = f64::from_bits(bits);
            Entry { cost: Some(cost), ..Entry::new(Value::Number(cost)) }
        };
        let edited = Map::from_values(map.size(), costs.into_iter().map(f64::to_bits), entry)?;
        let edited = edited.with_layout(map.layout()).with_origin(map.origin());
        let terrain = TerrainRules::new().apply(&edited)?;
        Ok(draw(&Backdrop { map: &edited, terrain: &terrain, ..backdrop }))
    }
}

/// What entering a cell costs, or infinity for a wall.
pub(super) fn cost(ground: &Ground, index: usize) -> f64 {
    ground.paths.cost(Cell::new(index)).unwrap_or(f64::INFINITY)
}
