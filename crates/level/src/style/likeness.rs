//! How like its sample some terrain is, to choose the best of several drafts.
//!
//! It should have the sample's shares, features of its size and boundaries as straight, and yet not
//! be made of pieces of it.

use std::collections::HashMap;

use gridwise_grid::{Grid, Point};
use gridwise_wfc::guide::{Field, Flip};

/// Kinds are compared at these distances.
const LAGS: [i32; 4] = [1, 2, 4, 8];
/// A sample with more of its boundaries running straight than this was drawn with a ruler.
const STRAIGHT: f32 = 0.45;
/// The side of a block that counts as copied, and the share of a map that may lie under such.
const BLOCK: i32 = 8;
const FAIR_USE: f32 = 0.5;
/// A block that the sample has more often, such as a straight edge, belongs to nobody.
const COMMONPLACE: usize = 2;
/// With this share of other ground, a map is not in the style at all.
const UNRECOGNISABLE: f32 = 0.35;
/// How far a map may go from chance towards the very layout of its sample.
const FAIR_OVERLAP: f32 = 0.4;
/// Larger maps are not searched for copies.
const MOST_SEARCHED: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Likeness {
    sample: Statistics,
    maps: Vec<Grid<u8>>,
    /// How often the sample has each varied block, in any flip, by its fingerprint.
    blocks: HashMap<u64, usize>,
}

/// Whether guides show boundaries that were drawn with a ruler.
pub(super) fn is_ruled(fields: &[Field], kinds: usize) -> bool {
    let maps: Vec<Grid<u8>> = fields.iter().map(|field| field.leaders(kinds)).collect();
    Statistics::new(&maps).straightness > STRAIGHT
}

impl Likeness {
    /// Maps are given as the tone of each cell's terrain.
    pub(super) fn new(maps: Vec<Grid<u8>>) -> Self {
        let mut blocks = HashMap::new();
        for map in &maps {
            for corner in varied_blocks(map) {
                Flip::all().for_each(|flip| {
                    *blocks.entry(fingerprint(map, corner, flip)).or_default() += 1
                });
            }
        }
        Self { sample: Statistics::new(&maps), maps, blocks }
    }

    /// Why a map is no new one in the sample's style, if it is large enough to tell.
    pub(super) fn fault(&self, map: &Grid<u8>) -> Option<String> {
        let shares = Statistics::new(std::slice::from_ref(map)).shares;
        let wrong =
            shares.iter().zip(&self.sample.shares).map(|(a, b)| (a - b).abs()).sum::<f32>() / 2.0;
        (wrong > UNRECOGNISABLE && map.size().area() >= self.maps[0].size().area()).then(|| {
            let percent = (100.0 * wrong) as u32;
            format!("its tiles fit together in too few ways, so that {percent}% of the best new map was other ground")
        })
    }

    /// 0 at best, and about 0.1 where one can just tell that it is not the designer's.
    pub(super) fn distance(&self, map: &Grid<u8>) -> f32 {
        let (mut is_varied, mut is_copied) = (map.map(|_| false), map.map(|_| false));
        for corner in varied_blocks(map) {
            let count =
                self.blocks.get(&fingerprint(map, corner, Flip::default())).copied().unwrap_or(0);
            for at in block().map(|offset| corner + offset).filter(|_| count <= COMMONPLACE) {
                is_varied[at] = true;
                is_copied[at] |= count > 0;
            }
        }
        let count = |cells: &Grid<bool>| cells.values().iter().filter(|&&is| is).count() as f32;
        let copied = count(&is_copied) / count(&is_varied).max(1.0);
        let plagiarism = (copied - FAIR_USE).max(0.0);
        let overlaps = self.maps.iter().map(|sample| self.overlap(sample, map));
        let imitation = (overlaps.fold(0.0, f32::max) - FAIR_OVERLAP).max(0.0);
        self.sample.distance(&Statistics::new(std::slice::from_ref(map)))
            + plagiarism
            + imitation / 2.0
    }

    /// How much more than by chance a map has the kinds of a sample, or of its mirror image, in the
    /// same places.
    fn overlap(&self, sample: &Grid<u8>, map: &Grid<u8>) -> f32 {
        let chance: f32 = self.sample.shares.iter().map(|share| share * share).sum();
        let same = |sample: &Grid<u8>| {
            map.iter().filter(|&(at, kind)| sample.get(at) == Some(kind)).count()
        };
        let same = same(sample).max(same(&sample.mirrored())) as f32 / map.size().area() as f32;
        (same - chance) / (1.0 - chance).max(0.01)
    }
}

fn block() -> impl Iterator<Item = Point> {
    (0..BLOCK * BLOCK).map(|at| Point::new(at % BLOCK, at / BLOCK))
}

/// The corners of the blocks that are not nearly all of one kind.
fn varied_blocks(map: &Grid<u8>) -> impl Iterator<Item = Point> {
    let is_varied = move |&corner: &Point| {
        let others = |like: Point| {
            block().filter(|&offset| map[corner + offset] != map[corner + like]).count()
        };
        let far = Point::new(BLOCK - 1, BLOCK - 1);
        map.get(corner + far).is_some()
            && others(Point::default()).min(others(far)) > BLOCK as usize
    };
    map.size().points().filter(|_| map.size().area() <= MOST_SEARCHED).filter(is_varied)
}

fn fingerprint(map: &Grid<u8>, corner: Point, flip: Flip) -> u64 {
    let kinds = block().map(|offset| u64::from(map[corner + flip.apply(offset, BLOCK - 1)]));
    kinds.fold(1, |hash, kind| hash.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(kind))
}

#[derive(Clone, Debug)]
struct Statistics {
    shares: Vec<f32>,
    /// By lag: how often two points that far apart are of different kinds.
    changes: [f32; LAGS.len()],
    /// The share of the boundary that runs on straight along a row or a column.
    straightness: f32,
}

impl Statistics {
    fn new(maps: &[Grid<u8>]) -> Self {
        let mut counts = [0_usize; 256];
        let mut changes = [Ratio::default(); LAGS.len()];
        let mut straightness = Ratio::default();
        for map in maps {
            for (at, kind) in map.iter() {
                counts[usize::from(*kind)] += 1;
                for step in [Point::new(1, 0), Point::new(0, 1)] {
                    let changes_at = |at: Point, lag: i32| {
                        Some(map.get(at)? != map.get(at + Point::new(step.x * lag, step.y * lag))?)
                    };
                    changes
                        .iter_mut()
                        .zip(LAGS)
                        .for_each(|(ratio, lag)| ratio.add(changes_at(at, lag)));
                    if changes_at(at, 1) == Some(true) {
                        let along =
                            |by: i32| changes_at(at + Point::new(step.y * by, step.x * by), 1);
                        straightness.add((1..4).map(along).min().flatten());
                    }
                }
            }
        }
        let total: usize = counts.iter().sum();
        Self {
            shares: counts.iter().map(|&count| count as f32 / total as f32).collect(),
            changes: changes.map(Ratio::value),
            straightness: straightness.value(),
        }
    }

    fn distance(&self, other: &Self) -> f32 {
        // Square roots make a rare kind that is missing count.
        let shares: f32 = self
            .shares
            .iter()
            .zip(&other.shares)
            .map(|(a, b)| (a - b).abs() + (a.sqrt() - b.sqrt()).abs() / 2.0)
            .sum();
        let changes =
            self.changes.iter().zip(other.changes).map(|(a, b)| (a - b).abs() / (a + b + 1e-3));
        shares / 3.0
            + changes.sum::<f32>() / LAGS.len() as f32
            + (self.straightness - other.straightness).abs() / 3.0
    }
}

#[derive(Clone, Copy, Default)]
struct Ratio {
    hits: usize,
    tries: usize,
}

impl Ratio {
    fn add(&mut self, outcome: Option<bool>) {
        self.tries += usize::from(outcome.is_some());
        self.hits += usize::from(outcome == Some(true));
    }

    fn value(self) -> f32 {
        self.hits as f32 / self.tries.max(1) as f32
    }
}
