//! The odds of a position, and their heat map.

use gridwise_api::battleship::{OddsAnswer, OddsRequest};
use gridwise_render::battleship::pointing_at;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::position::{Explanation, Position};
use super::{Place, place};
use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::host::long;
use crate::keywords::Keywords;
use crate::picture::Picture;

/// The method, the layouts, the best squares, the sampling, its seed, and the seconds.
type Summary = (&'static str, Option<u128>, Vec<Place>, Option<&'static str>, Option<u64>, f64);

/// Each list of counts is in reading order.
///
/// Large results are boxed here: copies of them on a new thread's stack cost more than small odds.
#[pyclass(frozen, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Odds(Box<OddsAnswer>);

#[pymethods]
impl Odds {
    #[staticmethod]
    fn of(py: Python, position: &Position, request: Keywords<OddsRequest>) -> Result<Self> {
        long(py, None, |context, _| request.0.run(position.0.clone(), context).map(Box::new))
            .map(Self)
    }

    fn explanation(&self) -> Option<Explanation> {
        self.0.explanation.clone().map(Explanation)
    }

    fn summary(&self) -> Summary {
        let OddsAnswer { position, odds, sampling, seed, seconds, .. } = &*self.0;
        let best = odds.best().iter().map(|&it| place(position.rules().axes(), it)).collect();
        (odds.method().name(), odds.layouts(), best, sampling.map(|it| it.name()), *seed, *seconds)
    }

    fn is_weighted(&self) -> bool {
        self.0.odds.is_weighted()
    }

    fn cells(&self) -> &[u128] {
        self.0.odds.cells().values()
    }

    fn chances<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        let refusal = || Error::input("density counts windows, which are not chances: see cells");
        let (rules, chances) =
            (self.0.position.rules(), self.0.odds.chances().ok_or_else(refusal)?);
        array(py, &[rules.height(), rules.width()], chances.into_values())
    }

    fn ships(&self) -> Vec<(usize, &[u128])> {
        self.0.odds.ships().map(|(length, counts)| (length, counts.values())).collect()
    }

    fn standard_errors(&self) -> Option<&[f64]> {
        self.0.odds.standard_errors().map(|errors| errors.values())
    }

    /// The heat map, or that of another `ship`, with any `suggested` square framed.
    fn picture(&self, ship: Option<usize>, suggested: Option<(i32, i32)>) -> Result<Picture> {
        let figure = OddsAnswer { ship: ship.or(self.0.ship), ..*self.0.clone() }.figure();
        Ok(match suggested {
            Some(square) => pointing_at(figure, [square.try_into()?], "suggested").into(),
            None => figure.into(),
        })
    }
}
