//! Splitting a sample into terrain and objects.
//!
//! Tiles above the ground are joined where their ink runs from one into the other, and usually does.
//! A piece that is small, or that hardly repeats a tile, is an object: a tree, a pier, a house. The
//! rest, such as a forest or a line of cliffs, has no one shape, and stays with the ground.
//!
//! ```text
//!   . . A A . F F F F F F F F F F F F F F
//!   . . A A . . . . . . B . . F F F F F F      A and B are objects, and F is terrain
//! ```

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gridwise_grid::{Dir, Point};

use super::baked;
use super::sample::{Sample, Stack};

/// A piece up to this many cells across is an object.
const WIDEST_OBJECT: i32 = 12;
/// So is a larger one, with at least this share of distinct tiles, on at most this share of its map.
const DISTINCT_TILES: f32 = 0.6;
const LARGEST_SHARE: f32 = 0.15;

pub(super) struct Split {
    /// By cell: its stack without any object.
    pub(super) terrain: Vec<Stack>,
    /// The cells of each object.
    pub(super) objects: Vec<Vec<usize>>,
}

impl Split {
    pub(super) fn new(sample: &Sample) -> Self {
        let ground = sample.ground;
        let upper: Vec<usize> =
            sample.tiles.shown_layers().filter(|&layer| layer > ground).collect();
        let bonds = Bonds::new(sample, &upper);
        let mut terrain: Vec<Stack> = sample.cells.iter().map(|cell| cell.stack.clone()).collect();
        let decorated = (0..sample.cells.len()).filter(|&cell| bonds.tiles(cell).next().is_some());
        let (mut objects, sprawling): (Vec<_>, Vec<_>) =
            bonds.pieces(decorated.collect()).into_iter().partition(|piece| bonds.is_object(piece));
        objects.extend(bonds.buildings(&sprawling.into_iter().flatten().collect()));
        for &cell in objects.iter().flatten() {
            upper.iter().for_each(|&layer| terrain[cell][layer] = 0);
        }
        let objects = merged(sample, &objects, &baked::lift(sample, &mut terrain));
        settle_hidden_layers(sample, &objects, &mut terrain);
        close_holes(sample, &objects, &mut terrain);
        Self { terrain, objects }
    }
}

/// Which tiles above the ground belong together.
struct Bonds<'a> {
    sample: &'a Sample,
    upper: &'a [usize],
    counts: HashMap<u32, usize>,
    /// How often a tile's ink ran on in a direction, less how often it did not.
    runs_on: HashMap<(u32, Dir), i32>,
    pairs: HashMap<(u32, Dir, u32), usize>,
}

impl<'a> Bonds<'a> {
    fn new(sample: &'a Sample, upper: &'a [usize]) -> Self {
        let (mut counts, mut runs_on, mut pairs) = (HashMap::new(), HashMap::new(), HashMap::new());
        let mut bonds = Self {
            sample,
            upper,
            counts: HashMap::new(),
            runs_on: HashMap::new(),
            pairs: HashMap::new(),
        };
        for (index, cell) in sample.cells.iter().enumerate() {
            for tile in bonds.tiles(index) {
                *counts.entry(tile).or_default() += 1;
                for &(dir, next) in &cell.neighbors {
                    let goes_on = bonds.tiles(next).any(|other| bonds.touches(tile, dir, other));
                    *runs_on.entry((tile, dir)).or_default() += if goes_on { 1 } else { -1 };
                    bonds
                        .tiles(next)
                        .for_each(|other| *pairs.entry((tile, dir, other)).or_default() += 1);
                }
            }
        }
        (bonds.counts, bonds.runs_on, bonds.pairs) = (counts, runs_on, pairs);
        bonds
    }

    fn tiles(&self, cell: usize) -> impl Iterator<Item = u32> + use<'a> {
        let stack = &self.sample.cells[cell].stack;
        self.upper.iter().map(|&layer| stack[layer]).filter(|&tile| tile != 0)
    }

    /// Where pictures cannot tell, all neighbours touch.
    fn touches(&self, tile: u32, dir: Dir, other: u32) -> bool {
        let tiles = &self.sample.tiles;
        match (tiles.pictures.get(&tile), tiles.pictures.get(&other)) {
            (Some(own), Some(other)) if tiles.is_upright => own.joins(dir, other),
            _ => true,
        }
    }

    fn joins(&self, cell: usize, dir: Dir, next: usize) -> bool {
        let dirs = self.sample.dir_count();
        let back = Dir::new(((dir.index() + dirs / 2) % dirs) as u8);
        let are_bound = |tile: u32, other: u32| {
            let together = self.pairs[&(tile, dir, other)];
            let are_inseparable =
                together > 1 && together == self.counts[&tile].max(self.counts[&other]);
            let is_usual = self.runs_on[&(tile, dir)].max(self.runs_on[&(other, back)]) > 0;
            are_inseparable || (is_usual && self.touches(tile, dir, other))
        };
        self.tiles(cell).any(|tile| self.tiles(next).any(|other| are_bound(tile, other)))
    }

    fn is_object(&self, piece: &[usize]) -> bool {
        let cells = || piece.iter().map(|&cell| &self.sample.cells[cell]);
        let extent = |along: Vec<i32>| {
            along.iter().max().unwrap_or(&0) - along.iter().min().unwrap_or(&0) + 1
        };
        let width = extent(cells().map(|cell| cell.point.x).collect());
        let height = extent(cells().map(|cell| cell.point.y).collect());
        let tiles: Vec<u32> = piece.iter().flat_map(|&cell| self.tiles(cell)).collect();
        let distinct = BTreeSet::from_iter(&tiles).len() as f32 / tiles.len() as f32;
        let share =
            piece.len() as f32 / self.sample.sizes[self.sample.cells[piece[0]].map].area() as f32;
        let mending = piece.iter().filter(|&&cell| self.mends_ground(cell)).count();
        share <= LARGEST_SHARE
            && (width.max(height) <= WIDEST_OBJECT || distinct >= DISTINCT_TILES)
            && 4 * mending < piece.len()
    }

    /// Whether a cell's tiles carry on the ground beside it, as the top of a wall does that hangs
    /// over a floor.
    fn mends_ground(&self, cell: usize) -> bool {
        let Sample { cells, tiles, ground, .. } = self.sample;
        let bare = |cell: usize| tiles.picture(cells[cell].stack[*ground]);
        let mends = |&(dir, next): &(Dir, usize)| {
            let runs_on = |tile: u32| {
                tiles.picture(tile).covers(dir) && tiles.picture(tile).fits(dir, bare(next))
            };
            self.tiles(next).next().is_none()
                && self.tiles(cell).any(runs_on)
                && !bare(cell).fits(dir, bare(next))
        };
        tiles.is_upright && cells[cell].neighbors.iter().any(mends)
    }

    fn pieces(&self, cells: BTreeSet<usize>) -> Vec<Vec<usize>> {
        pieces(self.sample, cells, |cell, dir, next| self.joins(cell, dir, next))
    }

    /// The objects that only something thin, such as a fence, joins to the terrain in `cells`.
    fn buildings(&self, cells: &BTreeSet<usize>) -> Vec<Vec<usize>> {
        let block = |&first: &usize| -> Option<Vec<usize>> {
            let first = &self.sample.cells[first];
            let cell =
                |at: i32| self.sample.cell(first.map, first.point + Point::new(at % 3, at / 3));
            (0..9).map(|at| cell(at).filter(|cell| cells.contains(cell))).collect()
        };
        let mut bodies = self.pieces(cells.iter().filter_map(block).flatten().collect());
        let is_varied = |body: &[usize]| {
            2 * BTreeSet::from_iter(body.iter().flat_map(|&cell| self.tiles(cell))).len()
                > body.len()
        };
        bodies.retain(|body| self.is_object(body) && is_varied(body));
        let within: BTreeSet<usize> = bodies.iter().flatten().copied().collect();
        let elsewhere: BTreeSet<u32> =
            cells.difference(&within).flat_map(|&cell| self.tiles(cell)).collect();
        bodies.retain(|body| {
            !body.iter().flat_map(|&cell| self.tiles(cell)).any(|tile| elsewhere.contains(&tile))
        });
        bodies
    }
}

/// The objects of two lists, where those that share a cell are one.
fn merged(sample: &Sample, upper: &[Vec<usize>], baked: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let owners = [upper, baked].map(|objects| -> HashMap<usize, usize> {
        (0..)
            .zip(objects)
            .flat_map(|(object, cells)| cells.iter().map(move |&cell| (cell, object)))
            .collect()
    });
    let cells = upper.iter().chain(baked).flatten().copied().collect();
    pieces(sample, cells, |cell, _, next| {
        owners.iter().any(|of| of.contains_key(&cell) && of.get(&cell) == of.get(&next))
    })
}

/// The connected pieces of some cells, each sorted.
pub(super) fn pieces(
    sample: &Sample,
    mut left: BTreeSet<usize>,
    joins: impl Fn(usize, Dir, usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut pieces = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut piece, mut frontier) = (Vec::new(), vec![first]);
        while let Some(cell) = frontier.pop() {
            piece.push(cell);
            for &(dir, next) in &sample.cells[cell].neighbors {
                if left.contains(&next) && joins(cell, dir, next) {
                    left.remove(&next);
                    frontier.push(next);
                }
            }
        }
        piece.sort_unstable();
        pieces.push(piece);
    }
    pieces
}

/// Lays the ground beside an object under it, where the designer left none, so that new maps do not
/// show such holes in the open.
fn close_holes(sample: &Sample, objects: &[Vec<usize>], terrain: &mut [Stack]) {
    let is_empty = |stack: &Stack| sample.tiles.shown_layers().all(|layer| stack[layer] == 0);
    if sample.cells.iter().any(|cell| is_empty(&cell.stack)) {
        return;
    }
    for object in objects {
        let mut beside = BTreeMap::<&Stack, usize>::new();
        for &(_, next) in object.iter().flat_map(|&cell| &sample.cells[cell].neighbors) {
            *beside.entry(&terrain[next]).or_default() += 1;
        }
        let ground = beside.into_iter().filter(|it| !is_empty(it.0)).max_by_key(|it| it.1);
        let Some(ground) = ground.map(|it| it.0.clone()) else { continue };
        for &cell in object {
            if is_empty(&terrain[cell]) {
                terrain[cell].clone_from(&ground);
            }
        }
    }
}

/// Gives each terrain tile the hidden tiles, such as collisions, that it mostly has in the open.
fn settle_hidden_layers(sample: &Sample, objects: &[Vec<usize>], terrain: &mut [Stack]) {
    let shown = |stack: &Stack| -> Stack {
        stack
            .iter()
            .zip(&sample.tiles.is_shown)
            .map(|(&id, &is_shown)| if is_shown { id } else { 0 })
            .collect()
    };
    let covered: BTreeSet<usize> = objects.iter().flatten().copied().collect();
    let mut votes: HashMap<Stack, BTreeMap<Stack, usize>> = HashMap::new();
    for (_, stack) in terrain.iter().enumerate().filter(|(cell, _)| !covered.contains(cell)) {
        *votes.entry(shown(stack)).or_default().entry(stack.clone()).or_default() += 1;
    }
    for stack in terrain {
        let usual =
            votes.get(&shown(stack)).and_then(|votes| votes.iter().max_by_key(|vote| vote.1));
        *stack = usual.map_or_else(|| shown(stack), |(usual, _)| usual.clone());
    }
}
