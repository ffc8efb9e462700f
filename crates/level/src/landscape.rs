//! Guides from noise, for rules that have no sample to say how their ground lies.

use std::num::NonZeroUsize;

use gridwise_grid::{Cell, Grid, Rng, Topology};
use gridwise_map::{Error, Result};
use gridwise_wfc::Costs;
use gridwise_wfc::guide::heights;
use serde::Deserialize;

use crate::frame::Frame;
use crate::prices::Prices;
use crate::sketch::Autotiler;
use crate::{Region, Source, Zone, rivers};

/// The cells that lie this near a band's height may hold its tiles too, in cells.
const OVERLAP: f32 = 1.0;
/// What it costs to leave a cell of a river dry.
const DRY: f32 = 3.0;
/// The cells between an area and the edge of the colour that it lies in.
const GAP: f32 = 2.0;

/// How many cells across the largest features are. They grow with the map, but more slowly.
fn scale(frame: &Frame) -> f32 {
    9.0 + (frame.size.area() as f32).sqrt().min(512.0) / 5.0
}

/// A rule file's `[landscape]`: which tiles lie at which heights.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Landscape {
    /// From the lowest.
    bands: Vec<Band>,
    /// Where the ground sinks to the lowest band.
    #[serde(default)]
    low: Vec<Region>,
    /// Smaller maps are left to the weights alone.
    #[serde(default)]
    pub(crate) least_area: usize,
    rivers: Option<Rivers>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rivers {
    /// The tiles of a river's first cell, and of the rest.
    spring: String,
    course: String,
    /// There is up to one river for so many cells of the map.
    every: NonZeroUsize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    tiles: String,
    share: f32,
}

/// A landscape on one frame.
#[derive(Clone, Debug)]
pub(crate) struct Bands {
    /// For each band: the height at which it ends, and by value whether it has that.
    bands: Vec<(f32, Vec<bool>)>,
    /// By cell: how many steps it is from a low one.
    steps: Vec<f32>,
    /// How many rivers there are, and by value whether it may be a spring, and a course.
    rivers: Option<(usize, [Vec<bool>; 2])>,
}

impl Landscape {
    pub(crate) fn check(&self, source: &Source) -> Result<()> {
        if self.bands.is_empty() || self.bands.len() > 64 || source.is_cubic() {
            return Err(Error::new("a landscape has from 1 to 64 bands, on a flat grid"));
        }
        if let Some(band) = self.bands.iter().find(|band| !(band.share > 0.0 && band.share < 1e9)) {
            return Err(Error::new(format!(
                "a band's share is a number above 0, not {}",
                band.share
            )));
        }
        let rivers = self.rivers.iter().flat_map(|rivers| [&rivers.spring, &rivers.course]);
        let mut words = self.bands.iter().map(|band| &band.tiles).chain(rivers);
        words.try_for_each(|word| named(source, word).map(drop))
    }

    pub(crate) fn on(
        &self,
        frame: &Frame,
        source: &Source,
        cells: impl Fn(&Region) -> Result<Vec<Cell>>,
    ) -> Result<Bands> {
        let (total, mut top) = (self.bands.iter().map(|band| band.share).sum::<f32>(), 0.0);
        let mut bands = Vec::new();
        for band in &self.bands {
            top += band.share / total;
            bands.push((top, named(source, &band.tiles)?));
        }
        let rivers = match &self.rivers {
            Some(Rivers { spring, course, every }) => {
                Some((frame.size.area() / *every, [named(source, spring)?, named(source, course)?]))
            }
            None => None,
        };
        let mut steps = vec![f32::MAX; frame.size.area()];
        let mut queue = std::collections::VecDeque::new();
        for region in &self.low {
            queue.extend(cells(region)?);
        }
        queue.iter().for_each(|cell| steps[cell.index()] = 0.0);
        while let Some(cell) = queue.pop_front().filter(|cell| steps[cell.index()] < scale(frame)) {
            for (_, next) in frame.lattice.neighbors(cell) {
                if steps[next.index()] == f32::MAX {
                    steps[next.index()] = steps[cell.index()] + 1.0;
                    queue.push_back(next);
                }
            }
        }
        Ok(Bands { bands, steps, rivers })
    }
}

/// By value: whether a word names it.
fn named(source: &Source, word: &str) -> Result<Vec<bool>> {
    let values = source.select(&[word.to_owned()])?;
    Ok(source.rules().values().iter().map(|value| values.contains(value)).collect())
}

impl Bands {
    /// A tile costs nothing within its band.
    pub(crate) fn costs(&self, frame: &Frame, rng: &mut Rng) -> Costs {
        let scale = scale(frame);
        let mut heights = heights(frame.size, frame.wrap, scale, rng).into_values();
        for (height, steps) in heights.iter_mut().zip(&self.steps) {
            *height -= (1.0 - 2.0 * steps / scale).max(0.0);
        }
        let key = |height: &f32, bands: &mut Vec<u8>| {
            let band = |height: f32| {
                self.bands
                    .iter()
                    .take_while(|(top, _)| *top < height)
                    .count()
                    .min(self.bands.len() - 1)
            };
            bands.extend([-OVERLAP, OVERLAP].map(|by| band(height + by / scale) as u8));
        };
        let row = |bands: &[u8]| {
            let is_in =
                |value: usize| bands.iter().any(|&band| self.bands[usize::from(band)].1[value]);
            (0..self.bands[0].1.len()).map(|value| f32::from(!is_in(value))).collect()
        };
        let mut prices = Prices::by_key(heights.iter(), key, row);
        if let Some((count, tiles)) = &self.rivers {
            let dry =
                |tiles: &Vec<bool>| tiles.iter().map(|&is| if is { 0.0 } else { DRY }).collect();
            let [spring, course] = tiles.each_ref().map(|tiles| prices.add_row(dry(tiles)));
            for river in rivers::trace(frame, &heights, self.bands[0].0, *count, rng) {
                river.iter().for_each(|cell| prices.row_of[cell.index()] = course);
                prices.row_of[river[0].index()] = spring;
            }
        }
        prices.costs().sweeps(1)
    }
}

/// The colours of a Wang set as a tree, in which each lies in patches within its parent.
#[derive(Clone, Debug)]
pub(crate) struct Patches {
    root: u8,
    /// Parents come first.
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    parent: u8,
    color: u8,
    /// Of what is left of its parent.
    share: f32,
}

impl Patches {
    /// There are none unless two colours that touch can each fill an area. Bans and weights for all
    /// cells count.
    pub(crate) fn new(
        wang: &Autotiler,
        source: &Source,
        controls: &crate::Controls,
    ) -> Result<Option<Self>> {
        let mut weights: Vec<f64> =
            (0..wang.color_count()).map(|color| wang.probability(color)).collect();
        let bans = controls.ban.iter().map(|ban| (&ban.region, &ban.values, 0.0));
        for (region, words, factor) in
            bans.chain(controls.weight.iter().map(|it| (&it.region, &it.values, it.factor)))
        {
            let values = source.select(words)?;
            for (color, weight) in (0..).zip(&mut weights).filter(|_| *region == Zone::All.into()) {
                *weight *=
                    if wang.pure_tile(color).is_some_and(|tile| values.contains(&(tile as u32))) {
                        factor
                    } else {
                        1.0
                    };
            }
        }
        let weight = |color: u8| weights[usize::from(color)];
        let touching = |color: u8| wang.touching(color).filter(|&other| weight(other) > 0.0);
        let colors = (0..wang.color_count()).rev().filter(|&color| weight(color) > 0.0);
        let Some(root) = colors.max_by_key(|&color| touching(color).count()) else {
            return Ok(None);
        };

        let (mut order, mut branches, mut next) = (vec![root], Vec::new(), 0);
        while let Some(&parent) = order.get(next) {
            let children: Vec<u8> =
                touching(parent).filter(|color| !order.contains(color)).collect();
            // A parent keeps about half of its area, however many children it has.
            let mut left = weight(parent) * (children.len() as f64).max(1.5)
                + children.iter().map(|&color| weight(color)).sum::<f64>();
            for &color in &children {
                branches.push(Branch { parent, color, share: (weight(color) / left) as f32 });
                left -= weight(color);
            }
            order.extend(children);
            next += 1;
        }
        Ok((!branches.is_empty()).then_some(Self { root, branches }))
    }

    /// Each cell's colour.
    pub(crate) fn colors(&self, frame: &Frame, rng: &mut Rng) -> Grid<u8> {
        let (scale, mut colors) = (scale(frame), Grid::filled(frame.size, self.root));
        // By cell: how deep it lies within its colour, as a height.
        let mut depths = vec![1.0_f32; frame.size.area()];
        let gap = 2.0 * GAP / scale;
        for branch in &self.branches {
            let heights = heights(frame.size, frame.wrap, scale, rng);
            for ((color, depth), height) in
                colors.values_mut().iter_mut().zip(&mut depths).zip(heights.values())
            {
                if *color == branch.parent {
                    let inside = (height - (1.0 - branch.share)).min(*depth - gap);
                    (*color, *depth) = if inside > 0.0 {
                        (branch.color, inside)
                    } else {
                        (*color, depth.min(gap - inside))
                    };
                }
            }
        }
        colors
    }
}
