//! Layouts counted by square and ship length.

use gridwise_grid::Grid;

use crate::belief::Weighed;
use crate::{Odds, Rules, Ship};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    pub(crate) layouts: u128,
    /// For each length, longest first: the layouts that have such a ship on each square.
    pub(crate) ships: Vec<(usize, Grid<u128>)>,
}

impl Tally {
    pub(crate) fn new(rules: &Rules) -> Self {
        let blank = |length| (length, Grid::filled(rules.size(), 0));
        Self { layouts: 0, ships: rules.lengths().into_iter().map(blank).collect() }
    }

    /// The chances in [`Odds::PARTS`]. A square's running sum is what is rounded, so a certain
    /// square has all the parts.
    pub(crate) fn of_weights(rules: &Rules, weighed: &Weighed) -> Self {
        let mut tally = Self::new(rules);
        if weighed.total == 0.0 {
            return tally;
        }
        tally.layouts = Odds::PARTS;
        let parts = |chance: f64| Odds::PARTS.min((chance * Odds::PARTS as f64).round() as u128);
        let (mut chances, mut given) = (Grid::filled(rules.size(), 0.0), tally.cells());
        for (length, counts) in &mut tally.ships {
            for (ship, chance) in weighed.chances().filter(|(ship, _)| ship.length() == *length) {
                ship.squares().for_each(|square| chances[square.point()] += chance);
            }
            *counts = Grid::from_fn(rules.size(), |point| parts(chances[point]) - given[point]);
            given = chances.map(|&chance| parts(chance));
        }
        tally
    }

    /// Notes that `layouts` more layouts contain the ship.
    pub(crate) fn add(&mut self, ship: Ship, layouts: u128) {
        if let Some((_, counts)) = self.ships.iter_mut().find(|entry| entry.0 == ship.length()) {
            ship.squares().for_each(|square| counts[square.point()] += layouts);
        }
    }

    pub(crate) fn add_layout(&mut self, ships: &[Ship]) {
        self.layouts += 1;
        ships.iter().for_each(|&ship| self.add(ship, 1));
    }

    /// The layouts that have any ship on each square.
    pub(crate) fn cells(&self) -> Grid<u128> {
        let size = self.ships[0].1.size();
        Grid::from_fn(size, |point| self.ships.iter().map(|(_, counts)| counts[point]).sum())
    }
}
