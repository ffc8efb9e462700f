//! The answer to "where are the ships?".

use gridwise_grid::Grid;

use crate::tally::Tally;
use crate::{Method, Position, Square};

/// How many layouts cover each square.
///
/// | Method | [`layouts`](Self::layouts) | [`cells`](Self::cells) |
/// | --- | --- | --- |
/// | exact | all that fit | those that cover the square |
/// | exact, under a belief | [`PARTS`](Self::PARTS) | the square's share of those |
/// | sample | the trials | those that cover the square |
/// | density | none | the windows over the square |
///
/// By every method, an impossible position has 0 layouts, and 0 on every square.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub(crate) method: Method,
    pub(crate) layouts: Option<u128>,
    pub(crate) cells: Grid<u128>,
    pub(crate) ships: Vec<(usize, Grid<u128>)>,
    pub(crate) standard_errors: Option<Grid<f64>>,
    pub(crate) best: Vec<Square>,
    pub(crate) is_weighted: bool,
}

impl Odds {
    /// Weights are no whole numbers, so exact odds under a belief are given in this many parts.
    pub const PARTS: u128 = 1_000_000_000_000;

    pub(crate) fn new(position: &Position, method: Method, tally: Tally) -> Self {
        let cells = tally.cells();
        let count = |square: &Square| cells[square.point()];
        let unknown = || position.unknown().squares();
        let most = unknown().map(|square| count(&square)).max().filter(|&most| most > 0);
        let best = unknown().filter(|square| Some(count(square)) == most).collect();
        let layouts = Some(tally.layouts);
        let ships = tally.ships;
        Self { method, layouts, cells, ships, standard_errors: None, best, is_weighted: false }
    }

    /// Whether a [`Belief`](crate::Belief) other than the uniform one weighed the layouts.
    pub fn is_weighted(&self) -> bool {
        self.is_weighted
    }

    pub(crate) fn without_layouts(self) -> Self {
        Self { layouts: None, ..self }
    }

    pub(crate) fn with_standard_errors(self, errors: Grid<f64>) -> Self {
        Self { standard_errors: Some(errors), ..self }
    }

    /// The method that gave these odds, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether some layout fits the position.
    pub fn is_possible(&self) -> bool {
        self.layouts != Some(0)
    }

    /// The number of layouts counted. Ships of equal length are not told apart.
    pub fn layouts(&self) -> Option<u128> {
        self.layouts
    }

    /// The count on each square.
    pub fn cells(&self) -> &Grid<u128> {
        &self.cells
    }

    /// For each length of ship, longest first, its part of the count on each square.
    pub fn ships(&self) -> impl ExactSizeIterator<Item = (usize, &Grid<u128>)> {
        self.ships.iter().map(|(length, counts)| (*length, counts))
    }

    /// The chance of a ship on each square, unless the method is density or no layout fits.
    pub fn chances(&self) -> Option<Grid<f64>> {
        let layouts = self.layouts.filter(|&layouts| layouts > 0)?;
        Some(self.cells.map(|&count| count as f64 / layouts as f64))
    }

    /// The standard error of each chance, if they were sampled.
    pub fn standard_errors(&self) -> Option<&Grid<f64>> {
        self.standard_errors.as_ref()
    }

    /// The unknown squares with the highest count, in reading order.
    /// There are none when no unknown square can hold a ship.
    pub fn best(&self) -> &[Square] {
        &self.best
    }
}
