//! How like its sample some terrain is, to choose the best of several drafts.
//!
//! It should have the sample's shares, features of its size and boundaries as straight, and yet not
//! be made of pieces of it.

use std::collections::HashMap;

use gridwise_grid::{Grid, Point, Size};
use gridwise_map::Result;
use gridwise_wfc::guide::{Field, Flip};

use super::terrain::Terrain;

/// Kinds are compared at these distances.
const LAGS: [i32; 4] = [1, 2, 4, 8];
/// A sample with more of its boundaries running straight than this was drawn with a ruler.
const STRAIGHT: f32 = 0.45;
/// The side of a block that counts as copied, and the share of a map that may lie under such.
const BLOCK: i32 = 8;
const FAIR_USE: f32 = 0.5;
/// A block that the sample has more often, such as a straight edge, belongs to nobody.
const COMMONPLACE: usize = 2;
/// This share of other ground goes unnoticed.
const FAIR_SHARES: f32 = 0.06;
/// With this share of other ground, a map is not in the style at all.
const UNRECOGNISABLE: f32 = 0.35;
/// How far a map may go from chance towards the very layout of its sample.
const FAIR_OVERLAP: f32 = 0.4;
/// A tile is overused beyond so many times its share, and so many cells more.
const OVERUSE: f32 = 3.0;
const SPARE_CELLS: f32 = 8.0;
/// So small a share of layered cells hardly matters.
const FEW_LAYERED: f32 = 0.05;
/// Larger maps are not searched for copies.
const MOST_SEARCHED: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Likeness {
    /// By terrain tile: its share of the sample, and whether it has tiles above the ground.
    shares: Vec<f32>,
    is_layered: Vec<bool>,
    /// The sample with all its layers, and then with its ground alone if that differs.
    views: Vec<View>,
}

/// The sample as tones.
#[derive(Clone, Debug)]
struct View {
    /// By terrain tile.
    tones: Vec<u8>,
    maps: Vec<Grid<u8>>,
    statistics: Statistics,
    /// How often the sample has each varied block, in any flip, by its fingerprint.
    blocks: HashMap<u64, usize>,
}

/// Whether guides show boundaries that were drawn with a ruler.
pub(super) fn is_ruled(fields: &[Field], kinds: usize) -> bool {
    let maps: Vec<Grid<u8>> = fields.iter().map(|field| field.leaders(kinds)).collect();
    Statistics::new(&maps).straightness > STRAIGHT
}

impl Likeness {
    /// `sizes` are those of the sample's maps.
    pub(super) fn new(sizes: &[Size], terrain: &Terrain) -> Result<Self> {
        let mut tones = Vec::from(
            [0, 1].map(|which| Vec::from_iter(terrain.tiles.iter().map(|tile| tile.tones[which]))),
        );
        tones.dedup();
        let views = tones
            .into_iter()
            .map(|tones| View::new(sizes, &terrain.tile_of, tones))
            .collect::<Result<Vec<_>>>()?;
        let shares =
            terrain.tiles.iter().map(|tile| tile.count as f32 / terrain.tile_of.len() as f32);
        let is_layered = terrain.tiles.iter().map(|tile| tile.is_layered).collect();
        Ok(Self { shares: shares.collect(), is_layered, views })
    }

    /// Why a map is no new one in the sample's style, if it is large enough to tell.
    pub(super) fn fault(&self, size: Size, tiles: &[usize]) -> Option<String> {
        let view = &self.views[0];
        let wrong = Statistics::new(&[view.of(size, tiles)]).other_ground(&view.statistics);
        (wrong > UNRECOGNISABLE && size.area() >= self.views[0].maps[0].size().area()).then(|| {
            let percent = (100.0 * wrong) as u32;
            format!("its tiles fit together in too few ways, so that {percent}% of the best new map was other ground")
        })
    }

    /// 0 at best, and about 0.1 where one can just tell that it is not the designer's.
    pub(super) fn distance(&self, size: Size, tiles: &[usize]) -> f32 {
        let (mut unlikeness, mut copied) = (0.0, 0.0_f32);
        for view in &self.views {
            let map = view.of(size, tiles);
            copied = copied.max(view.copied(&map));
            unlikeness +=
                view.statistics.distance(&Statistics::new(&[map])) / self.views.len() as f32;
        }
        let plagiarism = (copied - FAIR_USE).max(0.0);
        let map = self.views[0].of(size, tiles);
        let overlaps = self.views[0].maps.iter().map(|sample| self.overlap(sample, &map));
        let imitation = (overlaps.fold(0.0, f32::max) - FAIR_OVERLAP).max(0.0);
        unlikeness
            + 2.0 * (plagiarism + self.overuse(tiles))
            + (imitation + self.layering(tiles).abs()) / 2.0
    }

    /// By terrain tile: how far some terrain has too much of its look, from -1 to 1.
    pub(super) fn surpluses(&self, tiles: &[usize]) -> Vec<f32> {
        let layering = self.layering(tiles);
        let mut surpluses: Vec<f32> =
            self.is_layered.iter().map(|&is| f32::from(is) * layering).collect();
        for view in &self.views {
            let mut counts = [0_usize; 256];
            tiles.iter().for_each(|&tile| counts[usize::from(view.tones[tile])] += 1);
            for (surplus, tone) in
                surpluses.iter_mut().zip(view.tones.iter().map(|&it| usize::from(it)))
            {
                let (own, sample) =
                    (counts[tone] as f32 / tiles.len() as f32, view.statistics.shares[tone]);
                *surplus +=
                    (own - sample) / (own + sample + 0.01).sqrt() * 2.0 / self.views.len() as f32;
            }
        }
        surpluses.into_iter().map(|surplus| surplus.clamp(-1.0, 1.0)).collect()
    }

    /// How far the share of the cells with forests, fences and the like is above the sample's, from
    /// -1 to 1.
    fn layering(&self, tiles: &[usize]) -> f32 {
        let sample: f32 =
            self.shares.iter().zip(&self.is_layered).filter(|it| *it.1).map(|it| it.0).sum();
        let own =
            tiles.iter().filter(|&&tile| self.is_layered[tile]).count() as f32 / tiles.len() as f32;
        (own - sample) / (own + sample + FEW_LAYERED)
    }

    /// The share of the cells that repeat a tile far more than the sample does, as when one row of a
    /// hedge is laid over a whole field.
    fn overuse(&self, tiles: &[usize]) -> f32 {
        let area = tiles.len() as f32;
        let mut left: Vec<f32> =
            self.shares.iter().map(|share| OVERUSE * share * area + SPARE_CELLS).collect();
        tiles.iter().for_each(|&tile| left[tile] -= 1.0);
        left.iter().map(|left| (-left).max(0.0)).sum::<f32>() / area
    }

    /// How much more than by chance a map has the kinds of a sample, or of its mirror image, in the
    /// same places.
    fn overlap(&self, sample: &Grid<u8>, map: &Grid<u8>) -> f32 {
        let chance: f32 = self.views[0].statistics.shares.iter().map(|share| share * share).sum();
        let same = |sample: &Grid<u8>| {
            map.iter().filter(|&(at, kind)| sample.get(at) == Some(kind)).count()
        };
        let same = same(sample).max(same(&sample.mirrored())) as f32 / map.size().area() as f32;
        (same - chance) / (1.0 - chance).max(0.01)
    }
}

impl View {
    fn new(sizes: &[Size], tiles: &[usize], tones: Vec<u8>) -> Result<Self> {
        let mut cells = tiles.iter().map(|&tile| tones[tile]);
        let maps = sizes
            .iter()
            .map(|&size| Ok(Grid::from_vec(size, cells.by_ref().take(size.area()).collect())?));
        let (maps, mut blocks) = (maps.collect::<Result<Vec<_>>>()?, HashMap::new());
        for map in &maps {
            for corner in varied_blocks(map) {
                Flip::all().for_each(|flip| {
                    *blocks.entry(fingerprint(map, corner, flip)).or_default() += 1
                });
            }
        }
        Ok(Self { tones, statistics: Statistics::new(&maps), maps, blocks })
    }

    /// New terrain in the same tones.
    fn of(&self, size: Size, tiles: &[usize]) -> Grid<u8> {
        let mut map = Grid::filled(size, 0);
        map.values_mut().iter_mut().zip(tiles).for_each(|(tone, &tile)| *tone = self.tones[tile]);
        map
    }

    /// The share of a map's varied part that lies under blocks of the sample.
    fn copied(&self, map: &Grid<u8>) -> f32 {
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
        count(&is_copied) / count(&is_varied).max(1.0)
    }
}

fn block() -> impl Iterator<Item = Point> {
    (0..BLOCK * BLOCK).map(|at| Point::new(at % BLOCK, at / BLOCK))
}

/// The corners of the blocks that are not nearly all of one kind.
fn varied_blocks(map: &Grid<u8>) -> impl Iterator<Item = Point> {
    let is_varied = move |&corner: &Point| {
        let others = |like: Point| -> usize {
            let (kind, rows) =
                (map[corner + like], map.values().chunks(map.size().width() as usize));
            let rows = rows.skip(corner.y as usize).take(BLOCK as usize);
            let rows = rows.map(|row| &row[corner.x as usize..][..BLOCK as usize]);
            rows.map(|row| row.iter().filter(|&&own| own != kind).count()).sum()
        };
        let far = Point::new(BLOCK - 1, BLOCK - 1);
        map.get(corner + far).is_some()
            && others(Point::default()).min(others(far)) > BLOCK as usize
    };
    map.size().points().filter(|_| map.size().area() <= MOST_SEARCHED).filter(is_varied)
}

fn fingerprint(map: &Grid<u8>, corner: Point, flip: Flip) -> u64 {
    let row = |y: i32| {
        let kind = |x: usize| map[corner + flip.apply(Point::new(x as i32, y), BLOCK - 1)];
        u64::from_le_bytes(std::array::from_fn(kind))
    };
    (0..BLOCK)
        .fold(1, |hash: u64, y| (hash.rotate_left(29) ^ row(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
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

    /// The share of the ground that would have to change to give the other's shares.
    fn other_ground(&self, other: &Self) -> f32 {
        self.shares.iter().zip(&other.shares).map(|(a, b)| (a - b).abs()).sum::<f32>() / 2.0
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
            + 2.0 * (self.other_ground(other) - FAIR_SHARES).max(0.0)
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
