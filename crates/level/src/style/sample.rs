//! What learning needs to know of some Tiled maps, in plain values.

use std::collections::{BTreeMap, BTreeSet};

use gridwise_grid::{Dir, Point, Size};
use gridwise_map::Layout;

use super::thumbnail::Thumbnail;

/// A cell's global tile id in each tile layer, or 0 for none.
pub(crate) type Stack = Vec<u32>;

pub(super) struct Sample {
    pub(super) layout: Layout,
    pub(super) sizes: Vec<Size>,
    /// The cells of each map in turn.
    pub(super) cells: Vec<SampleCell>,
    pub(super) tiles: Tiles,
    /// The lowest layer that is drawn and has a tile.
    pub(super) ground: usize,
}

pub(super) struct SampleCell {
    pub(super) stack: Stack,
    pub(super) is_wall: bool,
    /// It is one because a shape in a layer of collisions covers it.
    pub(super) is_fenced: bool,
    pub(super) map: usize,
    pub(super) point: Point,
    pub(super) neighbors: Vec<(Dir, usize)>,
}

/// What the layers and the tilesets say.
pub(super) struct Tiles {
    /// By layer: it is drawn, unlike a layer of collisions.
    pub(super) is_shown: Vec<bool>,
    /// Pictures are squares that meet at their sides, unlike those of isometric maps and hexagons.
    pub(super) is_upright: bool,
    pub(super) pictures: BTreeMap<u32, Thumbnail>,
    /// The tiles that are wider than a cell, so that their pictures do not tell what they fit.
    pub(super) wide: BTreeSet<u32>,
    pub(super) wang_sets: Vec<Corners>,
}

/// A Wang set.
pub(super) struct Corners {
    /// Of the colours from 1.
    pub(super) names: Vec<String>,
    /// Each tile's colours, clockwise from the top edge, edges and corners by turns.
    pub(super) colors: BTreeMap<u32, [u8; 8]>,
    /// The tiles that may be used although the sample lacks them.
    pub(super) spare: Vec<u32>,
}

impl Sample {
    /// The cell at a point of one of the maps.
    pub(super) fn cell(&self, map: usize, point: Point) -> Option<usize> {
        let first: usize = self.sizes[..map].iter().map(|size| size.area()).sum();
        Some(first + self.sizes[map].cell(point)?.index())
    }

    pub(super) fn dir_count(&self) -> usize {
        if matches!(self.layout, Layout::Hex(_)) { 6 } else { 4 }
    }
}

impl Tiles {
    pub(super) fn shown_layers(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.is_shown.len()).filter(|&layer| self.is_shown[layer])
    }

    pub(super) fn picture(&self, id: u32) -> &Thumbnail {
        self.pictures.get(&id).unwrap_or(&Thumbnail::CLEAR)
    }

    /// The picture of a whole stack.
    pub(super) fn flattened(&self, stack: &[u32]) -> Thumbnail {
        self.shown_layers()
            .fold(Thumbnail::CLEAR, |below, layer| self.picture(stack[layer]).over(&below))
    }
}
