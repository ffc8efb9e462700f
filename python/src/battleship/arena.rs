//! Measuring shooters, built in or written in Python.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridwise_battleship::{self as battleship, Scores, Shooter, Spread, Square, Strategy};
use gridwise_grid::{Budget, Cancel, GaveUp, Rng};
use gridwise_render::battleship::{arena_title, scores_chart};
use pyo3::prelude::*;

use super::position::Position;
use super::rules::Rules;
use super::unanswered;
use crate::callback::{Callback, Progress};
use crate::convert::{self, Word};
use crate::error::{Error, Result};
use crate::interrupt::with_caller;
use crate::picture::Picture;

/// The names of the built-in shooters, weakest first.
#[pyfunction]
pub(super) fn shooters() -> Vec<&'static str> {
    Strategy::ALL.iter().map(|strategy| strategy.name()).collect()
}

/// The mean, its standard error, the median, best and worst, the games by shots, and the seconds.
type Summary = (f64, Option<f64>, usize, usize, usize, Vec<u64>, f64);

#[pyclass(frozen, module = "gridwise._native.battleship")]
pub(super) struct Arena {
    arena: battleship::Arena,
    games: u64,
    budget: Budget,
    #[pyo3(get)]
    title: String,
}

#[pymethods]
impl Arena {
    #[new]
    fn new(
        rules: &Rules,
        games: u64,
        spread: Word<Spread>,
        seed: u64,
        budget: Option<i64>,
        time_limit: Option<f64>,
    ) -> Result<Self> {
        let rules = rules.0.rules()?;
        Ok(Self {
            title: arena_title(games, spread.0, &rules),
            arena: battleship::Arena::new(rules).games(games).spread(spread.0).seed(seed),
            games,
            budget: convert::budget(budget, time_limit)?,
        })
    }

    fn play(
        &self,
        py: Python,
        shooter: Word<Strategy>,
        threads: usize,
        progress: Option<Callback>,
    ) -> Result<Summary> {
        let scores = with_caller(py, |caller| {
            let progress = Progress::new(progress.as_ref(), caller, self.games);
            let budget = self.budget.clone().cancel(caller.cancel());
            let arena = self.arena.clone().budget(budget).threads(threads);
            let shooter = || shooter.0.shooter_within(&Budget::new().cancel(caller.cancel()));
            arena.play_observed(shooter, |_| progress.advance()).map_err(unanswered)
        });
        Ok(summary(&scores?))
    }

    /// Plays on the caller's thread, where Python itself notices Ctrl-C.
    fn play_function(
        &self,
        py: Python,
        aim: Py<PyAny>,
        progress: Option<Py<PyAny>>,
    ) -> Result<Summary> {
        let (cancel, raised) = (Cancel::new(), OnceLock::new());
        let arena = self.arena.clone().budget(self.budget.clone().cancel(&cancel)).threads(1);
        let on_error = |error: Error| {
            _ = raised.set(error);
            cancel.cancel();
        };
        let done = AtomicU64::new(0);
        let count = |_: &battleship::Game| {
            let Some(progress) = &progress else { return };
            let counts = (done.fetch_add(1, Ordering::Relaxed) + 1, self.games);
            if let Err(error) = Python::attach(|py| progress.call1(py, counts).map(drop)) {
                on_error(error.into());
            }
        };
        let shooter = || Function { aim: &aim, on_error: &on_error };
        let scores = py.detach(|| arena.play_observed(shooter, count));
        match raised.into_inner() {
            Some(error) => Err(error),
            None => Ok(summary(&scores.map_err(unanswered)?)),
        }
    }
}

/// A Python function from a position to the name of a square.
struct Function<'a> {
    aim: &'a Py<PyAny>,
    on_error: &'a dyn Fn(Error),
}

impl Function<'_> {
    fn ask(&self, py: Python, position: &battleship::Position) -> Result<Square> {
        let Word(square) = self.aim.bind(py).call1((Position::from(position),))?.extract()?;
        position.check_target(square)?;
        Ok(square)
    }
}

impl Shooter for Function<'_> {
    fn aim(
        &mut self,
        position: &battleship::Position,
        _: &mut Rng,
    ) -> Result<Square, battleship::Error> {
        Python::attach(|py| self.ask(py, position)).map_err(|error| {
            (self.on_error)(error);
            GaveUp::Cancelled.into()
        })
    }
}

/// A line for each shooter's name and games by shots.
#[pyfunction]
pub(super) fn scores_picture(title: &str, shooters: Vec<(String, Vec<u64>)>) -> Picture {
    let restored = |(name, games)| (name, Scores::restored(games, Duration::ZERO));
    let shooters: Vec<(String, Scores)> = shooters.into_iter().map(restored).collect();
    let named: Vec<_> = shooters.iter().map(|(name, scores)| (name.as_str(), scores)).collect();
    scores_chart(title, &named).drawing().into()
}

fn summary(scores: &Scores) -> Summary {
    let (games, seconds) = (scores.games_by_shots().to_vec(), scores.time().as_secs_f64());
    let (mean, error) = (scores.mean(), scores.standard_error());
    (mean, error, scores.median(), scores.best(), scores.worst(), games, seconds)
}
