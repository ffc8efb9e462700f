//! Rules as the solver reads them: values are numbers, and the tables are built.

use gridwise_grid::Dir;

use super::Side;
use super::entropy::EntropyTables;
use crate::tile_set::TileSet;
use crate::wave::{SupportTables, padded_words};

/// Stands for a weight of 0. It is never drawn against a real weight, yet tiles that all have it
/// still have an entropy and a fair draw.
pub(crate) const ZERO_WEIGHT: f64 = 1e-30;
/// The least that a real weight counts for, against the greatest.
const LEAST_WEIGHT: f64 = 1e-12;

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) tiles: Tiles,
    pub(crate) opposites: Vec<Dir>,
    /// By direction.
    pub(crate) sides: Vec<Side>,
    pub(crate) all: TileSet,
    /// The weights as drawn: positive, and at most 1.
    pub(crate) odds: Vec<f64>,
    pub(crate) entropy: EntropyTables,
    pub(crate) tables: Option<SupportTables>,
}

/// What the tiles are, apart from their neighbours.
#[derive(Debug)]
pub(crate) struct Tiles {
    pub(crate) weights: Vec<f64>,
    /// The weights are how often a sample has each tile.
    pub(crate) is_sampled: bool,
    pub(crate) value_count: usize,
    pub(crate) pattern_size: usize,
    /// The values of each tile in turn, row by row.
    pub(crate) patterns: Vec<u32>,
    /// For each direction that has some, the tiles that go on into the next cell that way.
    pub(crate) fused: Vec<(Dir, TileSet)>,
    pub(crate) ground: Option<Ground>,
}

/// Where the tiles were seen, against the bottom row of their sample.
#[derive(Debug)]
pub(crate) struct Ground {
    /// By row of a pattern: the tiles seen with that row on the bottom.
    pub(crate) by_row: Vec<TileSet>,
    /// The tiles seen clear of the bottom.
    pub(crate) aloft: TileSet,
}

impl Model {
    pub(crate) fn new(tiles: Tiles, opposites: Vec<Dir>, sides: Vec<Side>) -> Self {
        let count = tiles.weights.len();
        let greatest = tiles.weights.iter().fold(0.0, |greatest, &weight| weight.max(greatest));
        let scale = |&weight: &f64| match weight > 0.0 {
            true => (weight / greatest).max(LEAST_WEIGHT),
            false => ZERO_WEIGHT,
        };
        let odds: Vec<f64> = tiles.weights.iter().map(scale).collect();
        Self {
            all: TileSet::of(padded_words(count), 0..count),
            entropy: EntropyTables::new(&odds),
            tables: SupportTables::new(&sides, count),
            tiles,
            opposites,
            sides,
            odds,
        }
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.odds.len()
    }

    /// The number of cells that a tile covers.
    pub(crate) fn area(&self) -> usize {
        self.tiles.pattern_size * self.tiles.pattern_size
    }

    pub(crate) fn pattern(&self, tile: usize) -> &[u32] {
        &self.tiles.patterns[tile * self.area()..][..self.area()]
    }

    /// The tiles whose value at `offset` passes a test.
    pub(crate) fn showing(&self, offset: usize, test: impl Fn(u32) -> bool) -> TileSet {
        let tiles = (0..self.tile_count()).filter(|&tile| test(self.pattern(tile)[offset]));
        TileSet::of(self.all.len(), tiles)
    }
}
