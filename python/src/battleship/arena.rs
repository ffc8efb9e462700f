//! Measuring shooters, built in or written in Python.

use gridwise_api::battleship::{self as api, ArenaRequest, Entrant};
use gridwise_grid::GaveUp;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::position::Position;
use super::unanswered;
use crate::callback::Callback;
use crate::error::Result;
use crate::host::long;
use crate::keywords::Keywords;
use crate::picture::Picture;

/// The name of a built-in shooter, or a function from a position to `(x, y)`.
#[derive(FromPyObject)]
enum Shooter {
    BuiltIn(String),
    Own(Callback),
}

/// The mean, its standard error, the median, best and worst, the games by shots, and the seconds.
type Summary<'a> = (f64, Option<f64>, usize, usize, usize, &'a [u64], f64);

#[pyclass(frozen, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Standings(api::Standings);

#[pymethods]
impl Standings {
    #[staticmethod]
    fn play(
        py: Python,
        empty: &Position,
        shooters: Vec<(String, Shooter)>,
        request: Keywords<ArenaRequest>,
        progress: Option<Py<PyAny>>,
    ) -> Result<Self> {
        long(py, progress, |context, caller| -> Result<_> {
            let mut entrants = Vec::new();
            for (name, shooter) in shooters {
                let entrant = match shooter {
                    Shooter::BuiltIn(strategy) => Entrant::BuiltIn(strategy.parse()?),
                    Shooter::Own(aim) => Entrant::Own(Box::new(move |position| {
                        let point: Option<(i32, i32)> =
                            aim.call(caller, (Position(position.clone()),));
                        point.ok_or(GaveUp::Cancelled)?.try_into()
                    })),
                };
                entrants.push((name, entrant));
            }
            request.0.run_with(entrants, empty.0.rules(), context).map(Self).map_err(unanswered)
        })
    }

    /// The seed, and each shooter's name and scores.
    fn summary(&self) -> (u64, Vec<(&str, Summary<'_>)>) {
        let scores = self.0.scores.iter().map(|(name, it)| {
            let (games, seconds) = (it.games_by_shots(), it.time().as_secs_f64());
            let (mean, error) = (it.mean(), it.standard_error());
            (name.as_str(), (mean, error, it.median(), it.best(), it.worst(), games, seconds))
        });
        (self.0.seed, scores.collect())
    }

    fn text(&self) -> String {
        format!("{}\n{}", self.0.title, self.0.table(false))
    }

    fn picture(&self) -> Picture {
        self.0.chart().drawing().into()
    }
}
