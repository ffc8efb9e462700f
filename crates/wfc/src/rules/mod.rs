//! Rules: the tiles, their weights, and who may sit beside whom.

mod builder;
mod entropy;
mod learn;
mod model;
mod side;
#[cfg(feature = "serde")]
mod stored;

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use gridwise_grid::{Dir, Grid, Size, Square, Topology};

pub use self::builder::RulesBuilder;
pub use self::learn::Learner;
pub(crate) use self::model::{Ground, Model, Tiles, ZERO_WEIGHT};
pub(crate) use self::side::Side;
use crate::{Error, Generator, tile_set};

/// The most tiles, or patterns, in one rule set.
pub const MAX_TILES: usize = 1 << 14;

/// What a cell can hold: a character, a colour, a name, an id.
pub trait Value: Clone + Eq + Hash + Debug {}

impl<V: Clone + Eq + Hash + Debug> Value for V {}

/// The tiles that a map may be made of, and who may sit beside whom. Cheap to clone.
///
/// The solver puts one *tile* in each cell, and the output shows *values*. In rules from
/// [`Rules::builder`] each tile is a value. In overlapping rules from [`Rules::learn`] a tile is a
/// square pattern of values, which overlaps its neighbours. Tiles are numbered from 0 in the order
/// in which they first appeared.
///
/// With the feature `serde`, rules can be saved. Loaded again, they give the same map for each seed.
#[derive(Clone, Debug)]
pub struct Rules<V> {
    pub(crate) model: Arc<Model>,
    pub(crate) legend: Arc<Legend<V>>,
}

impl<V: Value> Rules<V> {
    /// Starts rules written tile by tile, for any topology with the directions of this one.
    pub fn builder(topology: &impl Topology) -> RulesBuilder<V> {
        RulesBuilder::new(topology)
    }

    /// Starts rules learned from a sample on the square grid.
    pub fn learn(sample: &Grid<V>) -> Learner<'_, V> {
        Learner::new(sample)
    }

    /// A square grid that obeys the rules. [`Generator`] does the same with every control.
    pub fn generate(&self, size: Size, seed: u64) -> Result<Grid<V>, Error> {
        Generator::new(self, &Square::four(size)).seed(seed).run()?.solution()?.to_grid(size)
    }

    /// Every value, in the order of first appearance.
    pub fn values(&self) -> &[V] {
        &self.legend.values
    }

    /// The number of tiles.
    pub fn tile_count(&self) -> usize {
        self.model.tile_count()
    }

    /// The side of a pattern: 1 unless the rules are overlapping.
    pub fn pattern_size(&self) -> usize {
        self.model.tiles.pattern_size
    }

    /// The values of a tile, row by row. None for a tile that does not exist.
    pub fn pattern(&self, tile: usize) -> impl Iterator<Item = &V> {
        let ids = (tile < self.tile_count()).then(|| self.model.pattern(tile));
        ids.into_iter().flatten().map(|&id| self.legend.value(id))
    }

    /// The weight of each tile.
    pub fn weights(&self) -> &[f64] {
        &self.model.tiles.weights
    }

    /// The tiles that may sit one step from `tile` in direction `dir`, in ascending order.
    pub fn neighbors(&self, tile: usize, dir: Dir) -> impl Iterator<Item = usize> {
        let side = self.model.sides.get(dir.index()).filter(|_| tile < self.tile_count());
        side.into_iter().flat_map(move |side| side.class(tile).accepts.tiles())
    }

    /// The tiles that cannot appear far from every border, nor anywhere on a wrapped map, each with
    /// a side on which it runs out of neighbours.
    ///
    /// Such a tile accepts nothing on that side, or only other tiles of this list.
    pub fn dead_ends(&self) -> Vec<(usize, Dir)> {
        let model = &self.model;
        let mut alive = model.all.clone();
        let mut dead = Vec::new();
        loop {
            let known = dead.len();
            // Judging all sides against the same survivors blames the most direct cause.
            let survivors = alive.clone();
            for (dir, back) in (0..=u8::MAX).map(Dir::new).zip(&model.opposites) {
                let lost = alive.without(&model.sides[back.index()].support(&survivors));
                dead.extend(tile_set::tiles(&lost).map(|tile| (tile, dir)));
                alive = alive.without(&lost);
            }
            if dead.len() == known {
                dead.sort();
                return dead;
            }
        }
    }
}

/// Values, numbered by first appearance.
#[derive(Clone, Debug)]
pub(crate) struct Legend<V> {
    values: Vec<V>,
    ids: HashMap<V, u32>,
}

impl<V: Value> Legend<V> {
    fn new() -> Self {
        Self { values: Vec::new(), ids: HashMap::new() }
    }

    fn add(&mut self, value: &V) -> u32 {
        self.ids.get(value).copied().unwrap_or_else(|| {
            self.ids.insert(value.clone(), self.values.len() as u32);
            self.values.push(value.clone());
            self.values.len() as u32 - 1
        })
    }

    /// The ids of some values, sorted, each once.
    pub(crate) fn ids(&self, values: &[V]) -> Result<Vec<u32>, Error> {
        let unknown = |value: &V| Error::UnknownValue { value: format!("{value:?}") };
        let ids =
            values.iter().map(|value| self.ids.get(value).copied().ok_or_else(|| unknown(value)));
        ids.collect::<Result<_, _>>().map(sorted)
    }

    pub(crate) fn value(&self, id: u32) -> &V {
        &self.values[id as usize]
    }
}

/// Sorted, each once.
pub(crate) fn sorted(mut ids: Vec<u32>) -> Vec<u32> {
    ids.sort_unstable();
    ids.dedup();
    ids
}

/// The opposite of each direction: all that rules need to know of a topology.
pub(crate) fn opposites(topology: &impl Topology) -> Vec<Dir> {
    topology.dirs().map(|dir| topology.opposite(dir)).collect()
}
