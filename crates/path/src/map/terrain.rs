//! What each cell holds: a wall or not, a cost, closed sides, and whether it can be seen through.

use std::sync::OnceLock;

use gridwise_grid::{Cell, Dir};

use crate::error::MAX_COST;

/// What most maps never use takes no memory until it is first set.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    open: Vec<bool>,
    /// One for each cell, or a single 1 for them all.
    costs: Vec<f64>,
    /// A set of directions for each cell.
    closed_sides: Vec<u8>,
    closed_side_count: usize,
    /// For each cell, its opacity if that does not follow its wall.
    opaque: Vec<Option<bool>>,
    transparent: Vec<bool>,
    /// Counted again after the last of the cheapest cells has gone.
    tally: OnceLock<Tally>,
}

/// A cost for each cell, or one for them all.
#[derive(Clone, Copy)]
pub(crate) struct Costs<'a> {
    values: &'a [f64],
    mask: usize,
}

impl<'a> Costs<'a> {
    #[inline]
    pub(crate) fn new(values: &'a [f64]) -> Self {
        Self { values, mask: if values.len() == 1 { 0 } else { usize::MAX } }
    }

    /// The costs, if each cell has its own.
    #[inline(always)]
    pub(crate) fn each(self) -> Option<&'a [f64]> {
        (self.mask != 0).then_some(self.values)
    }

    #[inline(always)]
    pub(crate) fn at(self, index: usize) -> f64 {
        self.values[index & self.mask]
    }
}

/// The least cost of an open cell, how many have it, and how many are open.
#[derive(Clone, Copy, Debug)]
struct Tally {
    least: f64,
    cheapest: usize,
    open: usize,
}

impl Tally {
    const EMPTY: Self = Self { least: f64::INFINITY, cheapest: 0, open: 0 };

    fn add(&mut self, other: Self) {
        if other.least < self.least {
            (self.least, self.cheapest) = (other.least, 0);
        }
        self.cheapest += if other.least == self.least { other.cheapest } else { 0 };
        self.open += other.open;
    }

    fn one(cost: f64) -> Self {
        Self { least: cost, cheapest: 1, open: 1 }
    }

    fn remove(&mut self, cost: f64) {
        self.cheapest -= usize::from(cost == self.least);
        self.open -= 1;
    }
}

impl Terrain {
    #[inline]
    pub(super) fn accepts(cost: f64) -> bool {
        (cost > 0.0) & ((cost <= MAX_COST) | (cost == f64::INFINITY))
    }

    /// Every cell costs 1.
    pub(super) fn level(open: Vec<bool>) -> Self {
        let count = count_open(&open);
        Self::with(vec![1.0], open, Tally { least: 1.0, cheapest: count, open: count })
    }

    /// Infinity is a wall, over ground that costs 1. The error is the position of a bad cost.
    pub(super) fn priced<T: Copy + Into<f64>>(costs: &[T]) -> Result<Self, usize> {
        let (mut open, mut tally) = (Vec::with_capacity(costs.len()), Tally::EMPTY);
        // Several simple passes vectorise where one would not, and a chunk stays in the cache.
        for chunk in costs.chunks(1024) {
            let (first, values) = (open.len(), || chunk.iter().map(|&cost| cost.into()));
            open.extend(values().map(|cost: f64| cost != f64::INFINITY));
            let (open, ones) = (count_open(&open[first..]), count_equal(values(), 1.0));
            if ones == open {
                tally.add(if open > 0 {
                    Tally { least: 1.0, cheapest: open, open }
                } else {
                    Tally::EMPTY
                });
                continue;
            }
            if !values().fold(true, |all, cost| all & Self::accepts(cost)) {
                return Err(first + values().take_while(|&cost| Self::accepts(cost)).count());
            }
            let is_lower = values().fold(false, |any, cost| any | (cost < tally.least));
            let least = if is_lower { values().fold(tally.least, f64::min) } else { tally.least };
            tally.add(Tally { least, cheapest: count_equal(values(), least), open });
        }
        if tally.cheapest == tally.open && (tally.least == 1.0 || tally.open == 0) {
            return Ok(Self::with(vec![1.0], open, tally));
        }
        let ground = |cost: f64| if cost == f64::INFINITY { 1.0 } else { cost };
        Ok(Self::with(costs.iter().map(|&cost| ground(cost.into())).collect(), open, tally))
    }

    fn with(costs: Vec<f64>, open: Vec<bool>, tally: Tally) -> Self {
        Self {
            open,
            costs,
            closed_sides: Vec::new(),
            closed_side_count: 0,
            opaque: Vec::new(),
            transparent: Vec::new(),
            tally: tally.into(),
        }
    }

    pub(crate) fn open(&self) -> &[bool] {
        &self.open
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open[cell.index()]
    }

    #[inline]
    pub(crate) fn costs(&self) -> Costs<'_> {
        Costs::new(&self.costs)
    }

    /// The cost of a cell, or of the ground under a wall.
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        self.costs().at(cell.index())
    }

    /// For each cell, whether sight passes it.
    pub(crate) fn transparent(&self) -> &[bool] {
        if self.opaque.is_empty() { &self.open } else { &self.transparent }
    }

    /// A cell's opacity, unless that follows its wall.
    #[cfg(feature = "serde")]
    pub(super) fn opacity(&self, cell: Cell) -> Option<bool> {
        self.opaque.get(cell.index()).copied().flatten()
    }

    #[inline]
    pub(crate) fn is_closed(&self, cell: Cell, side: u8) -> bool {
        self.has_closed_sides() && self.closed_sides[cell.index()] >> side & 1 != 0
    }

    #[inline]
    pub(crate) fn has_closed_sides(&self) -> bool {
        self.closed_side_count > 0
    }

    /// The cost of the cheapest open cell, or 1 if there is none.
    pub(crate) fn least_cost(&self) -> f64 {
        if self.tally().open == 0 { 1.0 } else { self.tally().least }
    }

    /// About how many times the least cost a cell has, from 1 to 4: the harmonic mean of a sample.
    pub(crate) fn roughness(&self) -> f64 {
        const SAMPLES: usize = 64;
        let (least, mut count, mut sum) = (self.least_cost(), 1.0, 0.5);
        if self.is_uniform() {
            return 1.0;
        }
        // Steps of the golden ratio fall on no row or column more than another.
        for sample in 0..SAMPLES as u32 {
            let share = u64::from(sample.wrapping_mul(0x9e37_79b9));
            let cell = Cell::new(((share * self.open.len() as u64) >> 32) as usize);
            let weight = f64::from(self.is_open(cell));
            (count, sum) = (count + weight, sum + weight * (least / self.cost(cell)).min(1.0));
        }
        (count / sum).clamp(1.0, 4.0)
    }

    /// Whether all open cells cost the same.
    pub(crate) fn is_uniform(&self) -> bool {
        self.tally().cheapest == self.tally().open
    }

    pub(crate) fn open_count(&self) -> usize {
        self.tally().open
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, open: bool, cost: f64) {
        let (was_open, before) = (self.is_open(cell), self.cost(cell));
        self.open[cell.index()] = open;
        if cost != before {
            self.costs.resize(self.open.len(), 1.0);
            self.costs[cell.index()] = cost;
        }
        if self.opaque.get(cell.index()) == Some(&None) {
            self.transparent[cell.index()] = open;
        }
        let Some(tally) = self.tally.get_mut() else { return };
        if was_open {
            tally.remove(before);
        }
        if open {
            tally.add(Tally::one(cost));
        }
        if tally.cheapest == 0 {
            self.tally.take();
        }
    }

    pub(super) fn set_opacity(&mut self, cell: Cell, opaque: Option<bool>) {
        if self.opaque.is_empty() {
            (self.opaque, self.transparent) = (vec![None; self.open.len()], self.open.clone());
        }
        self.opaque[cell.index()] = opaque;
        self.transparent[cell.index()] = opaque.map_or(self.is_open(cell), |opaque| !opaque);
    }

    pub(super) fn toggle_side(&mut self, cell: Cell, side: Dir) {
        self.closed_sides.resize(self.open.len(), 0);
        let sides = &mut self.closed_sides[cell.index()];
        self.closed_side_count -= sides.count_ones() as usize;
        *sides ^= 1 << side.index();
        self.closed_side_count += sides.count_ones() as usize;
    }

    fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| {
            let mut tally = Tally::EMPTY;
            for cell in (0..self.open.len()).map(Cell::new).filter(|&cell| self.is_open(cell)) {
                tally.add(Tally::one(self.cost(cell)));
            }
            tally
        })
    }
}

fn count_open(open: &[bool]) -> usize {
    let count = |chunk: &[bool]| chunk.iter().map(|&open| u8::from(open)).fold(0, u8::wrapping_add);
    open.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

#[inline]
fn count_equal(costs: impl Iterator<Item = f64>, value: f64) -> usize {
    costs.map(|cost| u32::from(cost == value)).fold(0, u32::wrapping_add) as usize
}
