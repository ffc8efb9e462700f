//! Which terrain tiles may touch.
//!
//! A sample shows few of the pairs that would look right, and with only those the solver could do
//! little but copy it. So tiles also touch where a Wang set says so, or where each layer of the one
//! runs on into the other without a seam, and tiles of their kinds were seen to touch.

use std::collections::{BTreeMap, HashSet};

use gridwise_grid::Dir;
use gridwise_map::Layout;

use super::sample::Sample;
use super::terrain::Terrain;
use super::thumbnail::Thumbnail;
use crate::frame::Quarters;

/// A tile is a variant of a commoner one if it fits this share of that one's neighbours.
const VARIANT_SHARE: f32 = 0.75;

pub(super) struct Touching {
    /// By direction and tile: how often each other tile was seen there.
    seen: Vec<Vec<BTreeMap<usize, usize>>>,
    /// By direction, tile and other tile.
    allowed: Vec<Vec<Vec<bool>>>,
}

impl Touching {
    pub(super) fn new(sample: &Sample, terrain: &Terrain) -> Self {
        let (dirs, count) = (sample.dir_count(), terrain.tiles.len());
        let mut seen = vec![vec![BTreeMap::new(); count]; dirs];
        let mut allowed = vec![vec![vec![false; count]; count]; dirs];
        for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
            for &(dir, next) in &cell.neighbors {
                *seen[dir.index()][tile].entry(terrain.tile_of[next]).or_default() += 1;
                allowed[dir.index()][tile][terrain.tile_of[next]] = true;
            }
        }
        let mut touching = Self { seen, allowed };
        match sample.layout {
            Layout::Hex(_) => touching.turn_hexagons(),
            _ => touching.widen(sample, terrain),
        }
        touching
    }

    /// Every pair that may touch, from both ends.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, Dir, usize)> {
        (0..).map(Dir::new).zip(&self.allowed).flat_map(|(dir, tiles)| {
            tiles.iter().enumerate().flat_map(move |(tile, others)| {
                (0..others.len())
                    .filter(|&other| others[other])
                    .map(move |other| (tile, dir, other))
            })
        })
    }

    /// By tile: the commonest of its variants, which look alike and fit alike.
    pub(super) fn leaders(&self, terrain: &Terrain) -> Vec<usize> {
        let tiles = &terrain.tiles;
        let mut by_count: Vec<usize> = (0..tiles.len()).collect();
        by_count.sort_by_key(|&tile| std::cmp::Reverse(tiles[tile].count));
        let mut leaders: Vec<usize> = (0..tiles.len()).collect();
        for (rank, &tile) in by_count.iter().enumerate() {
            let stands_for = |&&other: &&usize| {
                let look = |tile: usize| (tiles[tile].quarters, tiles[tile].is_wall);
                leaders[other] == other
                    && look(other) == look(tile)
                    && self.can_replace(tile, other)
            };
            leaders[tile] = *by_count[..rank].iter().find(stands_for).unwrap_or(&tile);
        }
        leaders
    }

    /// Whether a tile could stand in for another nearly everywhere.
    fn can_replace(&self, tile: usize, common: usize) -> bool {
        self.seen.iter().zip(&self.allowed).all(|(seen, allowed)| {
            let fitting = seen[common].iter().filter(|&(&other, _)| allowed[tile][other]);
            let fitting: usize = fitting.map(|(_, count)| count).sum();
            fitting as f32 >= VARIANT_SHARE * seen[common].values().sum::<usize>() as f32
        })
    }

    /// A hexagon that lies in patches has no way up, unlike a piece of a river, so what touches it
    /// on one side may touch it on any.
    fn turn_hexagons(&mut self) {
        let count = self.seen[0].len();
        let lies_in_patches = |tile: usize| {
            let axes = self.seen[..3].iter().filter(|seen| seen[tile].contains_key(&tile));
            axes.count() >= 2
        };
        let is_round: Vec<bool> = (0..count).map(lies_in_patches).collect();
        for (tile, _, other) in self.pairs().collect::<Vec<_>>() {
            if is_round[tile] && is_round[other] {
                self.allowed.iter_mut().for_each(|allowed| allowed[tile][other] = true);
            }
        }
    }

    fn widen(&mut self, sample: &Sample, terrain: &Terrain) {
        let layers = Layers::new(sample, terrain, self);
        for (dir, back) in [(1, 3), (2, 0)] {
            let bound_ahead: Vec<bool> =
                (0..terrain.tiles.len()).map(|tile| self.is_bound(tile, dir, back)).collect();
            let bound_behind: Vec<bool> =
                (0..terrain.tiles.len()).map(|tile| self.is_bound(tile, back, dir)).collect();
            for (tile, &is_bound) in bound_ahead.iter().enumerate() {
                for (other, &is_other_bound) in bound_behind.iter().enumerate() {
                    if layers.fit(tile, Dir::new(dir as u8), other, !is_bound && !is_other_bound) {
                        self.allowed[dir][tile][other] = true;
                        self.allowed[back][other][tile] = true;
                    }
                }
            }
        }
    }

    /// Whether a tile and its neighbour were seen several times, and only together: two parts of
    /// one picture.
    fn is_bound(&self, tile: usize, dir: usize, back: usize) -> bool {
        match Vec::from_iter(&self.seen[dir][tile])[..] {
            [(&other, &count)] => other != tile && count > 1 && self.seen[back][other].len() == 1,
            _ => false,
        }
    }
}

/// Judges pairs of stacks a layer at a time.
struct Layers<'a> {
    sample: &'a Sample,
    terrain: &'a Terrain,
    flattened: Vec<Thumbnail>,
    /// A layer, a tile id, a direction, and the id seen there.
    seen: HashSet<(usize, u32, Dir, u32)>,
    /// Likewise for the kinds that tiles show.
    seen_kinds: HashSet<(Quarters, Dir, Quarters)>,
}

impl<'a> Layers<'a> {
    fn new(sample: &'a Sample, terrain: &'a Terrain, touching: &Touching) -> Self {
        let (mut seen, mut seen_kinds) = (HashSet::new(), HashSet::new());
        for (tile, dir, other) in touching.pairs() {
            seen_kinds.insert((terrain.tiles[tile].quarters, dir, terrain.tiles[other].quarters));
            let [own, other] = [tile, other].map(|tile| &terrain.tiles[tile].stack);
            seen.extend(
                sample.tiles.shown_layers().map(|layer| (layer, own[layer], dir, other[layer])),
            );
        }
        let flattened =
            terrain.tiles.iter().map(|tile| sample.tiles.flattened(&tile.stack)).collect();
        Self { sample, terrain, flattened, seen, seen_kinds }
    }

    fn fit(&self, tile: usize, dir: Dir, other: usize, may_go_by_looks: bool) -> bool {
        let tiles = &self.sample.tiles;
        let [own, next] = [tile, other].map(|tile| &self.terrain.tiles[tile].stack);
        let mut layers = tiles.shown_layers().filter(|&layer| own[layer] != 0 || next[layer] != 0);
        if layers.clone().all(|layer| self.wang_verdict(own[layer], dir, next[layer]) == Some(true))
        {
            return true;
        }
        let layer_fits = |layer: usize| {
            let (own, next) = (own[layer], next[layer]);
            let is_known = |id: u32| {
                id == 0 || (tiles.pictures.contains_key(&id) && !tiles.wide.contains(&id))
            };
            let by_looks = || {
                is_known(own) && is_known(next) && tiles.picture(own).fits(dir, tiles.picture(next))
            };
            self.seen.contains(&(layer, own, dir, next))
                || self.wang_verdict(own, dir, next).unwrap_or_else(by_looks)
        };
        may_go_by_looks
            && tiles.is_upright
            && self.seen_kinds.contains(&(
                self.terrain.tiles[tile].quarters,
                dir,
                self.terrain.tiles[other].quarters,
            ))
            && self.flattened[tile].fits(dir, &self.flattened[other])
            && layers.all(layer_fits)
    }

    /// Whether two tiles' colours agree, if a Wang set has both.
    fn wang_verdict(&self, id: u32, dir: Dir, next: u32) -> Option<bool> {
        // Clockwise along one side is anticlockwise along the other.
        let first = 2 * dir.index() + 7;
        let agree = |own: &[u8; 8], next: &[u8; 8]| {
            (0..3).all(|at| own[(first + at) % 8] == next[(first + 6 - at) % 8])
        };
        let sets = self.sample.tiles.wang_sets.iter();
        sets.filter_map(|set| Some(agree(set.colors.get(&id)?, set.colors.get(&next)?))).max()
    }
}
