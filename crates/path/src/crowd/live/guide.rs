//! Distances to a goal, for the units that share it.
//!
//! A guide may be older than the map. Its units then still walk only legal steps, each of which
//! leads closer, until they are lost and the guide is made again.

use gridwise_grid::Cell;

use crate::crowd::blocks::Slot;
use crate::crowd::detours::Detours;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Guide {
    pub(super) size: u32,
    pub(super) goal: Cell,
    /// Whether a place near the goal will do.
    pub(super) is_for_group: bool,
    /// Where its distances are 0: the goal, or a place near it.
    pub(super) source: Cell,
    /// The state of the map for which it has the best ways.
    pub(super) version: u64,
    /// It has these if it `is_plain`, and else a band. The other keeps its memory for later.
    pub(super) is_plain: bool,
    pub(super) detours: Detours,
    pub(super) band: Band,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) users: u32,
}

/// Distances in the blocks along some routes, so that memory follows the routes and not the map.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Band {
    /// Sorted.
    pub(super) blocks: Vec<u32>,
    /// 64 for each block, and negative where there is none.
    pub(super) distances: Vec<f32>,
}

impl Band {
    /// Room for the way home of a unit that has stepped aside.
    const FEW_BLOCKS: usize = 16;

    /// A function that gives a cell's distance. It is quickest for cells of one block.
    #[inline]
    pub(super) fn reader(&self) -> impl FnMut(Slot) -> Option<f32> {
        let mut page = 0;
        move |slot| {
            if self.blocks.get(page) != Some(&(slot.block as u32)) {
                page = self.blocks.binary_search(&(slot.block as u32)).ok()?;
            }
            Some(self.distances[64 * page + slot.bit as usize]).filter(|&distance| distance >= 0.0)
        }
    }

    /// Keeps room for so many blocks.
    pub(super) fn reserve(&mut self, blocks: usize) {
        let blocks = blocks.max(Self::FEW_BLOCKS);
        self.blocks.reserve(blocks.saturating_sub(self.blocks.len()));
        self.distances.reserve((64 * blocks).saturating_sub(self.distances.len()));
    }
}

/// A pool with a guide for each unit, so that a tick always finds a free one.
#[derive(Clone, Debug, Default)]
pub(super) struct Guides {
    pub(super) all: Vec<Guide>,
    pub(super) free: Vec<u32>,
}

impl Guides {
    pub(super) fn add(&mut self) {
        let mut band = Band::default();
        band.reserve(0);
        self.free.push(self.all.len() as u32);
        self.all.push(Guide {
            size: 1,
            goal: Cell::new(0),
            is_for_group: false,
            source: Cell::new(0),
            version: 0,
            is_plain: false,
            detours: Detours::default(),
            band,
            users: 0,
        });
        self.free.reserve(self.all.len() - self.free.len());
    }

    /// An empty guide, as yet without users.
    pub(super) fn take(&mut self, size: u32, goal: Cell, is_for_group: bool) -> u32 {
        let id = self.free.pop().expect("there are as many guides as units");
        let guide = &mut self.all[id as usize];
        (guide.size, guide.goal, guide.source) = (size, goal, goal);
        (guide.is_for_group, guide.is_plain, guide.version) = (is_for_group, false, 0);
        guide.band.blocks.clear();
        guide.band.distances.clear();
        id
    }

    #[inline]
    pub(super) fn of(&self, id: Option<u32>) -> Option<&Guide> {
        id.map(|id| &self.all[id as usize])
    }
}
