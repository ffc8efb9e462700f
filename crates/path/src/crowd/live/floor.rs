//! What a crowd keeps of its map: where units may walk, and whether that has changed.

use gridwise_grid::{Cell, Rng};

use crate::crowd::blocks::Blocks;
use crate::crowd::detours::Floods;
use crate::crowd::steps::{all_under, for_each_under};
use crate::map::{Revision, Shape};
use crate::{Error, PathMap};

/// The cells that share a digest.
const RUN: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Floor {
    pub(super) shape: Shape,
    pub(super) floods: Floods,
    /// In blocks: the map's open cells, and those under units that hold.
    unwalled: Vec<u64>,
    held: Vec<u64>,
    /// Rises whenever the best ways may have changed.
    pub(super) version: u64,
    /// Of the map's content. Unlike a revision, it means the same after the map was saved and loaded.
    pub(super) digest: u64,
    run_digests: Vec<u64>,
    revision: Option<Revision>,
}

impl Floor {
    pub(super) fn new(shape: Shape) -> Self {
        let blocks = Blocks::new(&shape);
        Self {
            floods: Floods::new(blocks),
            unwalled: vec![0; blocks.count],
            held: vec![0; blocks.count],
            version: 1,
            digest: 0,
            run_digests: vec![0; shape.cell_count().div_ceil(RUN)],
            revision: None,
            shape,
        }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> &Blocks {
        &self.floods.blocks
    }

    /// Follows the edits of the map since the last call.
    pub(super) fn catch_up(&mut self, map: &PathMap) -> Result<(), Error> {
        if self.revision == Some(map.journal.revision()) {
            return Ok(());
        }
        if let Some(edits) = self.revision.and_then(|revision| map.journal.since(revision)) {
            for cell in edits {
                self.run_digests[cell.index() / RUN] = digest_run(map, cell.index() / RUN);
                let slot = self.blocks().slot(cell);
                set(&mut self.unwalled[slot.block], slot.mask(), map.terrain.is_open(cell));
                self.floods.open[slot.block] = self.unwalled[slot.block] & !self.held[slot.block];
            }
        } else {
            self.check(map)?;
            for (run, digest) in self.run_digests.iter_mut().enumerate() {
                *digest = digest_run(map, run);
            }
            self.floods.blocks.mark_open(map, &mut self.unwalled);
            for (block, open) in self.floods.open.iter_mut().enumerate() {
                *open = self.unwalled[block] & !self.held[block];
            }
        }
        let mut digest = Rng::item_seed(map.diagonal() as u64, map.diagonal_cost().to_bits());
        for portal in map.portals() {
            let ends = (portal.from.index() as u64) << 32 | portal.to.index() as u64;
            digest = Rng::item_seed(digest ^ ends, portal.cost.to_bits());
        }
        digest = self.run_digests.iter().fold(digest, |sum, &run| sum.wrapping_add(run));
        self.version += u64::from(digest != self.digest);
        (self.digest, self.revision) = (digest, Some(map.journal.revision()));
        Ok(())
    }

    /// Marks the cells under a unit as held, or as free.
    pub(super) fn set_held(&mut self, size: u32, place: Cell, is_held: bool) {
        let Self { shape, floods, unwalled, held, .. } = self;
        for_each_under(shape, size, place, |cell| {
            let slot = floods.blocks.slot(cell);
            set(&mut held[slot.block], slot.mask(), is_held);
            floods.open[slot.block] = unwalled[slot.block] & !held[slot.block];
        });
    }

    /// Whether a unit at this place would overlap one that holds.
    #[inline(always)]
    pub(super) fn is_held(&self, size: u32, place: Cell) -> bool {
        !all_under(&self.shape, size, place, |cell| {
            let slot = self.blocks().slot(cell);
            !slot.is_in(self.held[slot.block])
        })
    }

    /// Refuses a map whose cells are not those of the crowd's. Its diagonal rule may differ.
    fn check(&self, map: &PathMap) -> Result<(), Error> {
        let sides = |shape: &Shape| shape.with_corners(false).unwrap_or_else(|| shape.clone());
        let is_same = self.shape.topology() == map.topology()
            || sides(&self.shape).topology() == sides(&map.shape).topology();
        if is_same {
            return Ok(());
        }
        Err(Error::Unsupported { what: "a crowd", needs: "the map that it was made for" })
    }
}

fn set(cells: &mut u64, mask: u64, is_in: bool) {
    *cells = if is_in { *cells | mask } else { *cells & !mask };
}

fn digest_run(map: &PathMap, run: usize) -> u64 {
    let PathMap { shape, terrain, .. } = map;
    let mut digest = run as u64;
    for cell in (run * RUN..shape.cell_count().min((run + 1) * RUN)).map(Cell::new) {
        let mut content = if terrain.is_open(cell) { terrain.cost(cell).to_bits() } else { 0 };
        for side in (0..shape.sides()).filter(|_| terrain.has_closed_sides()) {
            content ^= u64::from(terrain.is_closed(cell, side)) << side;
        }
        digest = (digest.rotate_left(23) ^ content).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    Rng::item_seed(digest, run as u64)
}
