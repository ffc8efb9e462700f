//! The odds of a position, and their heat map.

use std::time::Instant;

use gridwise_battleship::{self as battleship, Method, Sampling, Solver, Square};
use gridwise_grid::Grid;
use gridwise_render::battleship::{heat_map, odds_caption, pointing_at, ship_heat_map};
use pyo3::prelude::*;

use super::position::Position;
use super::written;
use crate::convert::{self, Word};
use crate::error::Result;
use crate::interrupt::interruptible;
use crate::picture::Picture;

/// Odds as plain values, which pickle. Each list of squares is in reading order.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Counts {
    method: String,
    layouts: Option<u128>,
    ships: Vec<(usize, Vec<u128>)>,
    standard_errors: Option<Vec<f64>>,
}

/// The counts, the best squares, and the seconds in the engine.
#[pyfunction]
pub(super) fn odds(
    py: Python,
    position: &Position,
    solver: (Word<Method>, Word<Sampling>, u64, u64),
    budget: Option<i64>,
    time_limit: Option<f64>,
) -> Result<(Counts, Vec<String>, f64)> {
    let (method, sampling, trials, seed) = solver;
    let solver = Solver::new().method(method.0).sampling(sampling.0).trials(trials).seed(seed);
    let budget = convert::budget(budget, time_limit)?;
    let (odds, seconds) = interruptible(py, |cancel| {
        let started = Instant::now();
        let odds = solver.budget(budget.cancel(cancel)).odds(&position.inner);
        odds.map(|odds| (odds, started.elapsed().as_secs_f64()))
    })?;
    let counts = Counts {
        method: odds.method().to_string(),
        layouts: odds.layouts(),
        ships: odds.ships().map(|(length, cells)| (length, cells.values().to_vec())).collect(),
        standard_errors: odds.standard_errors().map(|errors| errors.values().to_vec()),
    };
    Ok((counts, written(odds.best()), seconds))
}

/// The heat map of all ships or of those of one length, with any `suggested` square framed.
#[pyfunction]
pub(super) fn odds_picture(
    position: &Position,
    counts: Counts,
    sampling: Word<Sampling>,
    ship: Option<usize>,
    suggested: Option<Word<Square>>,
) -> Result<Picture> {
    let position = &position.inner;
    let odds = counts.restored(position)?;
    let figure = ship.and_then(|length| ship_heat_map(position, &odds, length));
    let figure = figure.unwrap_or_else(|| heat_map(position, &odds));
    let figure = figure.caption(odds_caption(position, &odds, sampling.0));
    Ok(suggested.into_iter().fold(figure, |it, at| pointing_at(it, [at.0], "suggested")).into())
}

impl Counts {
    fn restored(self, position: &battleship::Position) -> Result<battleship::Odds> {
        let size = position.rules().size();
        let ships = (self.ships.into_iter())
            .map(|(length, cells)| Ok((length, Grid::from_vec(size, cells)?)))
            .collect::<Result<_>>()?;
        let errors = self.standard_errors.map(|errors| Grid::from_vec(size, errors)).transpose()?;
        Ok(battleship::Odds::restored(position, self.method.parse()?, self.layouts, ships, errors))
    }
}
