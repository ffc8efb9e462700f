//! What each cell holds: a wall or not, a cost, and closed sides.

use std::sync::OnceLock;

use gridwise_grid::{Cell, Dir};

use crate::error::MAX_COST;

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    open: Vec<bool>,
    costs: Vec<f64>,
    /// A set of directions for each cell.
    closed_sides: Vec<u8>,
    closed_side_count: usize,
    /// Counted when first needed, and again after the last of the cheapest cells has gone.
    tally: OnceLock<Tally>,
}

/// The least cost of an open cell, how many have it, and how many are open.
#[derive(Clone, Copy, Debug)]
struct Tally {
    least: f64,
    cheapest: usize,
    open: usize,
}

impl Tally {
    fn add(&mut self, cost: f64) {
        if cost < self.least {
            (self.least, self.cheapest) = (cost, 0);
        }
        self.cheapest += usize::from(cost == self.least);
        self.open += 1;
    }

    fn remove(&mut self, cost: f64) {
        self.cheapest -= usize::from(cost == self.least);
        self.open -= 1;
    }
}

impl Terrain {
    pub(super) fn accepts(cost: f64) -> bool {
        cost > 0.0 && (cost <= MAX_COST || cost == f64::INFINITY)
    }

    /// Every cell costs 1.
    pub(super) fn level(open: Vec<bool>) -> Self {
        let count = open.iter().filter(|&&open| open).count();
        let tally = Tally { least: 1.0, cheapest: count, open: count };
        Self::with(vec![1.0; open.len()], open, tally.into())
    }

    /// Infinity is a wall, over ground that costs 1.
    pub(super) fn priced(mut costs: Vec<f64>) -> Self {
        let open = costs.iter().map(|cost| cost.is_finite()).collect();
        costs.iter_mut().for_each(|cost| *cost = if cost.is_finite() { *cost } else { 1.0 });
        Self::with(costs, open, OnceLock::new())
    }

    fn with(costs: Vec<f64>, open: Vec<bool>, tally: OnceLock<Tally>) -> Self {
        Self { closed_sides: vec![0; open.len()], closed_side_count: 0, open, costs, tally }
    }

    pub(crate) fn open(&self) -> &[bool] {
        &self.open
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open[cell.index()]
    }

    /// The cost of a cell, or of the ground under a wall.
    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> f64 {
        self.costs[cell.index()]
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

    /// Whether all open cells cost the same.
    pub(crate) fn is_uniform(&self) -> bool {
        self.tally().cheapest == self.tally().open
    }

    pub(crate) fn open_count(&self) -> usize {
        self.tally().open
    }

    pub(super) fn set(&mut self, cell: Cell, open: bool, cost: f64) {
        let before = self.is_open(cell).then(|| self.cost(cell));
        (self.open[cell.index()], self.costs[cell.index()]) = (open, cost);
        let Some(tally) = self.tally.get_mut() else { return };
        if let Some(before) = before {
            tally.remove(before);
        }
        if open {
            tally.add(cost);
        }
        if tally.cheapest == 0 {
            self.tally.take();
        }
    }

    pub(super) fn toggle_side(&mut self, cell: Cell, side: Dir) {
        let sides = &mut self.closed_sides[cell.index()];
        self.closed_side_count -= sides.count_ones() as usize;
        *sides ^= 1 << side.index();
        self.closed_side_count += sides.count_ones() as usize;
    }

    fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| {
            let mut tally = Tally { least: f64::INFINITY, cheapest: 0, open: 0 };
            let cells = (0..self.open.len()).map(Cell::new);
            cells.filter(|&cell| self.is_open(cell)).for_each(|cell| tally.add(self.cost(cell)));
            tally
        })
    }
}
