//! Measuring shooters, built in or written in Python.

use gridwise_api::battleship::{self as api, ArenaRequest, Entrant};
use gridwise_grid::GaveUp;
use pyo3::prelude::*;

use super::position::Position;
use super::unanswered;
use crate::callback::Callback;
use crate::error::Result;
use crate::host::long;
use crate::keywords::Keywords;
use crate::pickle;
use crate::picture::Picture;

/// The name of a built-in shooter, or a function from a position to `(x, y)`.
#[derive(FromPyObject)]
enum Shooter {
    BuiltIn(String),
    Own(Callback),
}

#[pyclass(frozen, module = "gridwise._native.battleship")]
pub(super) struct Standings(api::Standings);

#[pymethods]
impl Standings {
    #[new]
    fn new(saved: &[u8]) -> Result<Self> {
        pickle::load(saved).map(Self)
    }

    fn __getnewargs__(&self) -> Result<(Vec<u8>,)> {
        Ok((pickle::save(&self.0)?,))
    }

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

    fn title(&self) -> &str {
        &self.0.title
    }

    fn json(&self) -> String {
        self.0.json().to_string()
    }

    fn picture(&self) -> Picture {
        self.0.chart().drawing().into()
    }
}
