//! Rules learned from samples on the square grid.
//!
//! Every N by N window of a sample is a tile, weighted by how often it occurs. One may sit beside
//! another when they agree wherever they overlap:
//!
//! ```text
//!   a b c     b c x
//!   d e f  +  e f y     the second, one cell to the east of the first
//!   g h i     h i z
//! ```

use std::collections::HashMap;
use std::sync::Arc;

use gridwise_grid::{Budget, Dir, Grid, Point, Square, Wrap};

use super::{Ground, Legend, MAX_TILES, Model, Rules, Side, Tiles, Value, opposites};
use crate::Error;
use crate::tile_set::TileSet;
use crate::wave::padded_words;

pub(super) const MAX_PATTERN_SIZE: usize = 32;
/// The first two variants, the sample and its mirror image, have the ground at the bottom.
const UPRIGHT_VARIANTS: usize = 2;

/// Learns rules from samples: by default, the 3x3 patterns of the wrapped sample, turned and
/// mirrored every way.
///
/// ```
/// use gridwise_grid::{Grid, Size};
/// use gridwise_wfc::Rules;
///
/// let sample = Grid::from_rows(["....", ".##.", ".##.", "...."].map(str::chars))?;
/// let rules = Rules::learn(&sample).pattern(2).build()?;
/// assert_eq!(rules.tile_count(), 10);
/// assert_eq!(rules.generate(Size::new(20, 10)?, 7)?.rows().len(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Learner<'a, V> {
    samples: Vec<&'a Grid<V>>,
    gaps: Vec<V>,
    size: usize,
    symmetry: usize,
    wrap: Wrap,
    budget: Budget,
}

impl<'a, V: Value> Learner<'a, V> {
    pub(super) fn new(sample: &'a Grid<V>) -> Self {
        let (samples, gaps, budget) = (vec![sample], Vec::new(), Budget::new());
        Self { samples, gaps, size: 3, symmetry: 8, wrap: Wrap::XY, budget }
    }

    /// Learns from one more sample.
    pub fn sample(mut self, sample: &'a Grid<V>) -> Self {
        self.samples.push(sample);
        self
    }

    /// The side of a pattern, up to 32. With 1, only which values touch is learned.
    pub fn pattern(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// How many variants of each pattern count, from 1 to 8: the pattern, its mirror image, and
    /// then the same two after each quarter turn anticlockwise.
    pub fn symmetry(self, symmetry: usize) -> Self {
        Self { symmetry, ..self }
    }

    /// The axes on which the samples wrap.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// A value that separates drawings in a sample. No pattern that holds it is learned.
    pub fn gap(mut self, value: V) -> Self {
        self.gaps.push(value);
        self
    }

    /// When to give up. A limit on work counts the cells of every window, in every variant.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The rules.
    pub fn build(self) -> Result<Rules<V>, Error> {
        let limits =
            [("the pattern size", self.size, MAX_PATTERN_SIZE), ("symmetry", self.symmetry, 8)];
        for (option, given, most) in limits {
            if !(1..=most).contains(&given) {
                return Err(Error::invalid(option, format!("must be 1 to {most}, not {given}")));
            }
        }
        if self.size == 1 { self.adjacency() } else { self.overlapping() }
    }

    fn overlapping(&self) -> Result<Rules<V>, Error> {
        let mut legend = Legend::new();
        let mut id = |value: &V| (!self.gaps.contains(value)).then(|| legend.add(value));
        let samples: Vec<_> = self.samples.iter().map(|sample| sample.map(&mut id)).collect();
        let mut census = Census::new(self.size, self.symmetry);
        let mut meter = self.budget.meter();
        for sample in &samples {
            for origin in sample.size().points() {
                meter.spend((self.size * self.size * self.symmetry) as u64)?;
                let Some(window) = self.window(sample, origin) else { continue };
                census.add(&window, (sample.size().height() as i32 - 1 - origin.y) as usize);
                if census.seen.len() > MAX_TILES {
                    let values = legend.values.len();
                    return Err(Error::TooManyPatterns { values, pattern: self.size });
                }
            }
        }
        if census.seen.is_empty() {
            return Err(Error::NoPatterns { pattern: self.size });
        }
        let tiles = census.into_tiles(legend.values.len());
        let opposites = opposites(&Square::four(self.samples[0].size()));
        let sides = (0..4).map(|dir| overlap_side(&tiles, Dir::new(dir))).collect();
        Ok(Rules { model: Arc::new(Model::new(tiles, opposites, sides)), legend: Arc::new(legend) })
    }

    fn window(&self, sample: &Grid<Option<u32>>, origin: Point) -> Option<Vec<u32>> {
        let points = offsets(self.size).map(|offset| origin + offset);
        points.map(|point| sample[self.wrap.resolve(point, sample.size())?]).collect()
    }

    fn adjacency(&self) -> Result<Rules<V>, Error> {
        let mut builder = Rules::builder(&Square::four(self.samples[0].size()));
        let mut meter = self.budget.meter();
        for &sample in &self.samples {
            let (mut turned, mut wrap) = (sample.clone(), self.wrap);
            for variant in 0..self.symmetry {
                meter.spend(sample.size().area() as u64)?;
                let mirrored = (variant % 2 == 1).then(|| turned.mirrored());
                let grid = mirrored.as_ref().unwrap_or(&turned);
                let value_at = |cell| Some(&grid[cell]).filter(|v| !self.gaps.contains(v)).cloned();
                builder = builder.sample(&Square::four(grid.size()).wrapped(wrap), value_at);
                if mirrored.is_some() {
                    // Mirroring and then transposing makes a quarter turn anticlockwise.
                    (turned, wrap) = (grid.transposed(), Wrap { x: wrap.y, y: wrap.x, ..wrap });
                }
            }
        }
        builder.build_with_ground(|legend, words| {
            let tiles = |values: &mut dyn Iterator<Item = &V>| {
                TileSet::of(
                    words,
                    values.filter_map(|value| Some(*legend.ids.get(value)? as usize)),
                )
            };
            let upwards = || self.samples.iter().map(|sample| sample.rows().rev());
            Some(Ground {
                by_row: vec![tiles(&mut upwards().flat_map(|rows| rows.take(1)).flatten())],
                aloft: tiles(&mut upwards().flat_map(|rows| rows.skip(1)).flatten()),
            })
        })
    }
}

/// The patterns seen so far.
struct Census {
    size: usize,
    /// For each variant, the offset in a window that each of its cells comes from.
    variants: Vec<Vec<usize>>,
    ids: HashMap<Vec<u32>, usize>,
    seen: Vec<Seen>,
    patterns: Vec<u32>,
}

#[derive(Default)]
struct Seen {
    count: f64,
    /// One bit for each row that was seen on the sample's bottom row.
    grounded_rows: u32,
    aloft: bool,
}

impl Census {
    fn new(size: usize, symmetry: usize) -> Self {
        let last = size as i32 - 1;
        let source = |variant: usize, point: Point| {
            let mirrored =
                if variant % 2 == 1 { Point::new(last - point.x, point.y) } else { point };
            let point = (0..variant / 2).fold(mirrored, |at, _| Point::new(last - at.y, at.x));
            point.y as usize * size + point.x as usize
        };
        let variants = (0..symmetry).map(|k| offsets(size).map(|at| source(k, at)).collect());
        let variants = variants.collect();
        Self { size, variants, ids: HashMap::new(), seen: Vec::new(), patterns: Vec::new() }
    }

    /// Counts the variants of a window whose top row is `height` rows above the sample's bottom.
    fn add(&mut self, window: &[u32], height: usize) {
        let mut pattern = Vec::with_capacity(window.len());
        for (variant, sources) in self.variants.iter().enumerate() {
            pattern.clear();
            pattern.extend(sources.iter().map(|&source| window[source]));
            let tile = self.ids.get(&pattern).copied().unwrap_or_else(|| {
                self.ids.insert(pattern.clone(), self.seen.len());
                self.patterns.extend(&pattern);
                self.seen.push(Seen::default());
                self.seen.len() - 1
            });
            let seen = &mut self.seen[tile];
            seen.count += 1.0;
            if variant < UPRIGHT_VARIANTS && height < self.size {
                seen.grounded_rows |= 1 << height;
            } else {
                seen.aloft = true;
            }
        }
    }

    fn into_tiles(self, value_count: usize) -> Tiles {
        let count = self.seen.len();
        let tiles = |test: &dyn Fn(&Seen) -> bool| {
            TileSet::of(padded_words(count), (0..count).filter(|&tile| test(&self.seen[tile])))
        };
        let by_row = (0..self.size).map(|row| tiles(&|seen| seen.grounded_rows >> row & 1 == 1));
        Tiles {
            is_sampled: true,
            ground: Some(Ground { by_row: by_row.collect(), aloft: tiles(&|seen| seen.aloft) }),
            weights: self.seen.iter().map(|seen| seen.count).collect(),
            value_count,
            pattern_size: self.size,
            patterns: self.patterns,
            fused: Vec::new(),
        }
    }
}

pub(super) fn overlap_side(tiles: &Tiles, dir: Dir) -> Side {
    let size = tiles.pattern_size;
    // The part of each pattern that a neighbour, `step` away, covers too.
    let strips = |step: Point| {
        let inside = move |at: Point| [at.x, at.y].iter().all(|at| (0..size as i32).contains(at));
        tiles.patterns.chunks(size * size).map(move |pattern| {
            let shared = pattern.iter().zip(offsets(size)).filter(|&(_, at)| inside(at - step));
            shared.map(|(&value, _)| value).collect::<Vec<u32>>()
        })
    };
    let step = Square::delta(dir);
    Side::from_keys(
        padded_words(tiles.weights.len()),
        strips(step),
        strips(Point::new(0, 0) - step),
    )
}

/// The cells of a pattern, row by row.
fn offsets(size: usize) -> impl Iterator<Item = Point> {
    (0..size as i32).flat_map(move |y| (0..size as i32).map(move |x| Point::new(x, y)))
}
