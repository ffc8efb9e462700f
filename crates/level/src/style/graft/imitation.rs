//! How much a map has the very layout of its sample: the same things in about the same places.
//!
//! What holds all along an edge, such as a frame of trees or the sea round an island, does not count.

use std::collections::BTreeMap;

use gridwise_grid::{Point, Size, Wrap};

use super::stock::{Stock, View};
use crate::style::character::depth;

/// A thing is in about the same place within so many cells.
const NEAR: i32 = 2;
/// How far a map may go from chance towards the sample itself, and what each cell costs beyond that.
const FAIR_OVERLAP: f32 = 0.25;
const IMITATING: f32 = 3.0;
/// Beyond this it is becoming a copy, which costs so much for each cell on a boundary. That is more
/// than the sample's very patterns gain.
const MOST_OVERLAP: f32 = 0.5;
const COPYING: f32 = 12.0;

pub(super) struct Imitation {
    pub(super) view: View,
    /// By code and cell: how much more of it the sample has around there than in all its band.
    likeness: BTreeMap<u32, Vec<f32>>,
    /// The sum of that over the map, and over the sample itself.
    total: f32,
    whole: f32,
    /// How many cells of the sample differ from the next.
    detail: f32,
}

impl Imitation {
    /// `sample` and `codes` are the cells of two maps of one size.
    fn new(view: View, size: Size, sample: &[u32], codes: &[u32]) -> Self {
        let bands = bands(size, sample);
        let mut likeness = BTreeMap::<u32, Vec<f32>>::new();
        let share = 1.0 / (2 * NEAR + 1).pow(2) as f32;
        for (cell, point) in size.points().enumerate() {
            for (x, y) in (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| (x, y))) {
                let near = size.cell(point + Point::new(x, y)).map_or(cell, |near| near.index());
                likeness.entry(sample[near]).or_insert_with(|| vec![0.0; sample.len()])[cell] +=
                    share;
            }
        }
        for shares in likeness.values_mut() {
            let mut sums = vec![(0.0, 0.0); size.width().max(size.height()) as usize];
            for (share, &band) in shares.iter().zip(&bands) {
                sums[band] = (sums[band].0 + share, sums[band].1 + 1.0);
            }
            shares
                .iter_mut()
                .zip(&bands)
                .for_each(|(share, &band)| *share -= sums[band].0 / sums[band].1);
        }
        let detail = sample.windows(2).filter(|pair| pair[0] != pair[1]).count() as f32;
        let imitation = Self { view, likeness, total: 0.0, whole: 0.0, detail };
        let total = |codes: &[u32]| {
            (0..).zip(codes).map(|(cell, &code)| imitation.of(cell, code)).sum::<f32>()
        };
        Self { total: total(codes), whole: total(sample).max(1.0), ..imitation }
    }

    /// One for each map of the sample that has this size.
    pub(super) fn all(view: View, stock: &Stock, size: Size, codes: &[u32]) -> Vec<Self> {
        let (all, maps) = (stock.codes(view), stock.maps().filter(|map| map.0 == size));
        maps.map(|(_, cells)| Self::new(view, size, &all[cells], codes)).collect()
    }

    pub(super) fn of(&self, cell: u32, code: u32) -> f32 {
        self.likeness.get(&code).map_or(0.0, |shares| shares[cell as usize])
    }

    /// What it would add to the cost to be so much more like the sample.
    pub(super) fn cost_of(&self, more: f32) -> f32 {
        let cost = |total: f32| {
            let copying = (total / self.whole - MOST_OVERLAP).max(0.0) / (1.0 - MOST_OVERLAP);
            IMITATING * (total - FAIR_OVERLAP * self.whole).max(0.0)
                + COPYING * self.detail * copying
        };
        cost(self.total + more) - cost(self.total)
    }

    pub(super) fn add(&mut self, more: f32) {
        self.total += more;
    }
}

/// By cell: its row if the sample has one thing along the top and another along the bottom, such as
/// sky and earth, or likewise its column, or else how far it is from the edge.
fn bands(size: Size, sample: &[u32]) -> Vec<usize> {
    let (width, height) = (size.width() as usize, size.height() as usize);
    let differ = |length: usize, step: usize, across: usize| {
        let pairs = (0..length).map(|at| (sample[at * step], sample[at * step + across]));
        4 * pairs.filter(|(one, other)| one != other).count() > 3 * length
    };
    let (by_rows, by_columns) =
        (differ(width, 1, (height - 1) * width), differ(height, width, width - 1));
    let band = |at: Point| match (by_rows, by_columns) {
        (true, _) => at.y,
        (_, true) => at.x,
        _ => depth(at, size, Wrap::NONE),
    };
    size.points().map(|at| band(at) as usize).collect()
}
