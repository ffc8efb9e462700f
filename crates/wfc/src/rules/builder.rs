//! Rules written tile by tile.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gridwise_grid::{Cell, Dir, Topology};

use super::{Ground, Legend, MAX_TILES, Model, Rules, Side, Tiles, Value, opposites};
use crate::Error;
use crate::tile_set::{self, TileSet};
use crate::wave::padded_words;

/// Collects tiles and the pairs that may touch. What is never allowed is forbidden.
///
/// Naming a value anywhere makes it a tile, of weight 1 unless it is given another. Every pair is
/// read from both ends, so allowing `b` east of `a` allows `a` west of `b`.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_wfc::Rules;
///
/// let size = Size::new(8, 8)?;
/// let rules = Rules::builder(&Square::four(size))
///     .neighbors("sea", ["sea", "coast"])
///     .neighbors("coast", ["coast", "land"])
///     .neighbors("land", ["land"])
///     .build()?;
/// let map = rules.generate(size, 7)?;
/// assert!(map.rows().all(|row| !row.windows(2).any(|pair| pair == ["sea", "land"])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder<V> {
    opposites: Vec<Dir>,
    legend: Legend<V>,
    weights: HashMap<u32, f64>,
    /// How often each tile was seen in samples.
    counts: HashMap<u32, f64>,
    pairs: HashSet<(u32, Dir, u32)>,
    fusions: Vec<(u32, Dir, u32)>,
    /// The tiles that show each socket in each direction.
    sockets: HashMap<(Dir, String), Vec<u32>>,
    /// The sockets that fit each one, unless only its like does.
    mates: HashMap<String, HashSet<String>>,
    error: Option<Error>,
}

impl<V: Value> RulesBuilder<V> {
    pub(super) fn new(topology: &impl Topology) -> Self {
        Self {
            opposites: opposites(topology),
            legend: Legend::new(),
            weights: HashMap::new(),
            counts: HashMap::new(),
            pairs: HashSet::new(),
            fusions: Vec::new(),
            sockets: HashMap::new(),
            mates: HashMap::new(),
            error: None,
        }
    }

    /// Adds a tile, or sets its weight. A tile of weight 0 appears only where it is forced.
    pub fn tile(mut self, value: V, weight: f64) -> Self {
        let tile = self.legend.add(&value);
        self.weights.insert(tile, weight);
        self.check(Error::check_weight(weight).map(drop))
    }

    /// Lets each of `others` touch `value` on any side.
    pub fn neighbors(mut self, value: V, others: impl IntoIterator<Item = V>) -> Self {
        let tile = self.legend.add(&value);
        for other in others {
            let other = self.legend.add(&other);
            let dirs = self.opposites.iter();
            self.pairs.extend(dirs.map(|&dir| (tile, dir, other)));
        }
        self
    }

    /// Lets `other` sit one step from `value` in direction `dir`.
    pub fn pair(mut self, value: V, dir: Dir, other: V) -> Self {
        self.pairs.insert((self.legend.add(&value), dir, self.legend.add(&other)));
        self.check_dir(dir)
    }

    /// Gives one side of a tile a socket. Facing sides fit when their sockets have the same name,
    /// unless [`socket_pair`](Self::socket_pair) mentions it. A side may have several.
    pub fn socket(mut self, value: V, dir: Dir, socket: impl Into<String>) -> Self {
        self.sockets.entry((dir, socket.into())).or_default().push(self.legend.add(&value));
        self.check_dir(dir)
    }

    /// Makes two sockets fit each other. A socket named here fits only what it is paired with.
    pub fn socket_pair(mut self, socket: impl Into<String>, other: impl Into<String>) -> Self {
        let (socket, other) = (socket.into(), other.into());
        self.mates.entry(other.clone()).or_default().insert(socket.clone());
        self.mates.entry(socket).or_default().insert(other);
        self
    }

    /// Joins two parts of a tile that is larger than a cell: `other` always lies one step from
    /// `value` in direction `dir`. Nothing else fits those two sides, whatever other rules say,
    /// and no border cuts between them.
    pub fn fuse(mut self, value: V, dir: Dir, other: V) -> Self {
        self.fusions.push((self.legend.add(&value), dir, self.legend.add(&other)));
        self.check_dir(dir)
    }

    /// Learns from a painted map: allows every pair that touches in it, and weights each tile by
    /// how often it appears. Where `value_at` gives `None` there is a gap, which teaches nothing.
    pub fn sample(
        mut self,
        topology: &impl Topology,
        value_at: impl FnMut(Cell) -> Option<V>,
    ) -> Self {
        if opposites(topology) != self.opposites {
            let (rules, grid) = (self.opposites.len(), topology.dir_count());
            return self.check(Err(Error::WrongTopology { rules, grid }));
        }
        let values = topology.cells().map(value_at);
        let tiles: Vec<_> = values.map(|value| Some(self.legend.add(&value?))).collect();
        for (cell, tile) in topology.cells().zip(&tiles) {
            let &Some(tile) = tile else { continue };
            *self.counts.entry(tile).or_default() += 1.0;
            let around = topology.neighbors(cell);
            self.pairs.extend(around.filter_map(|(dir, to)| Some((tile, dir, tiles[to.index()]?))));
        }
        self
    }

    /// The rules, or the first thing that was wrong.
    pub fn build(self) -> Result<Rules<V>, Error> {
        self.build_with_ground(|_, _| None)
    }

    pub(super) fn build_with_ground(
        mut self,
        ground: impl FnOnce(&Legend<V>, usize) -> Option<Ground>,
    ) -> Result<Rules<V>, Error> {
        let count = self.legend.values.len();
        match self.error.take() {
            Some(error) => return Err(error),
            None if count == 0 => return Err(Error::NoTiles),
            None if count > MAX_TILES => return Err(Error::TooManyTiles { count }),
            None => {}
        }
        let words = padded_words(count);
        let dirs = (0..=u8::MAX).map(Dir::new).take(self.opposites.len());
        let fused = dirs.clone().map(|dir| (dir, self.fused(dir, words)));
        let weight = |tile| *self.weights.get(&tile).or(self.counts.get(&tile)).unwrap_or(&1.0);
        let tiles = Tiles {
            is_sampled: self.weights.is_empty() && !self.counts.is_empty(),
            weights: (0..count as u32).map(weight).collect(),
            value_count: count,
            pattern_size: 1,
            patterns: (0..count as u32).collect(),
            fused: fused.filter(|(_, tiles)| tile_set::count(tiles) > 0).collect(),
            ground: ground(&self.legend, words),
        };
        let sides = dirs.map(|dir| Side::from_lists(words, &self.accepted(dir, words))).collect();
        let model = Arc::new(Model::new(tiles, self.opposites, sides));
        Ok(Rules { model, legend: Arc::new(self.legend) })
    }

    /// What each tile accepts in one direction.
    fn accepted(&self, dir: Dir, words: usize) -> Vec<TileSet> {
        let back = self.opposites[dir.index()];
        let mut accepted = vec![TileSet::empty(words); self.legend.values.len()];
        for (tile, other) in self.facing(&self.pairs, dir) {
            accepted[tile].insert(other);
        }
        for ((_, socket), tiles) in self.sockets.iter().filter(|((side, _), _)| *side == dir) {
            let fitting = self.mates(socket).into_iter();
            let fitting = fitting.filter_map(|mate| self.sockets.get(&(back, mate)));
            let fitting = TileSet::of(words, fitting.flatten().map(|&tile| tile as usize));
            tiles.iter().for_each(|&tile| accepted[tile as usize].add_all(&fitting));
        }
        let taken = self.fused(back, words);
        accepted.iter_mut().for_each(|others| *others = others.without(&taken));
        for tile in tile_set::tiles(&self.fused(dir, words)) {
            accepted[tile] = TileSet::empty(words);
        }
        for (tile, other) in self.facing(&self.fusions, dir) {
            accepted[tile].insert(other);
        }
        accepted
    }

    /// The pairs whose second tile lies in direction `dir`, whichever way they were written.
    fn facing<'a>(
        &self,
        pairs: impl IntoIterator<Item = &'a (u32, Dir, u32)>,
        dir: Dir,
    ) -> impl Iterator<Item = (usize, usize)> {
        let back = self.opposites[dir.index()];
        let both_ways = pairs.into_iter().flat_map(move |&(tile, written, other)| {
            let (tile, other) = (tile as usize, other as usize);
            [(written == dir).then_some((tile, other)), (written == back).then_some((other, tile))]
        });
        both_ways.flatten()
    }

    fn fused(&self, dir: Dir, words: usize) -> TileSet {
        TileSet::of(words, self.facing(&self.fusions, dir).map(|(tile, _)| tile))
    }

    fn mates(&self, socket: &str) -> Vec<String> {
        let paired = self.mates.get(socket);
        paired.map_or_else(|| vec![socket.to_owned()], |mates| mates.iter().cloned().collect())
    }

    fn check_dir(self, dir: Dir) -> Self {
        let (dir, dir_count) = (dir.index(), self.opposites.len());
        self.check(if dir < dir_count {
            Ok(())
        } else {
            Err(Error::NoSuchDirection { dir, dir_count })
        })
    }

    fn check(mut self, result: Result<(), Error>) -> Self {
        self.error = self.error.or(result.err());
        self
    }
}
