//! The native half of `gridwise.battleship`. Squares, shots and ships cross as they are written.

mod arena;
mod game;
mod odds;
mod position;
mod rules;

use gridwise_battleship::{self as battleship, Square};
use pyo3::import_exception;
use pyo3::prelude::*;
pub(crate) use rules::Rules;

use crate::convert::Word;
use crate::error::Error;

import_exception!(gridwise.battleship._diagnosis, ImpossibleError);

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<rules::Rules>()?;
    module.add_class::<position::Position>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::Duel>()?;
    module.add_class::<arena::Arena>()?;
    module.add_function(wrap_pyfunction!(odds::odds, module)?)?;
    module.add_function(wrap_pyfunction!(odds::odds_picture, module)?)?;
    module.add_function(wrap_pyfunction!(arena::scores_picture, module)?)?;
    module.add_function(wrap_pyfunction!(arena::shooters, module)?)?;
    module.add_function(wrap_pyfunction!(locate, module)?)
}

/// The `(x, y)` of a square such as `B7`.
#[pyfunction]
fn locate(square: Word<Square>) -> (usize, usize) {
    (square.0.x(), square.0.y())
}

/// The exception for a call that needs a layout, to which having none is no fault of the input.
fn unanswered(error: battleship::Error) -> Error {
    match error {
        battleship::Error::Impossible => ImpossibleError::new_err(error.to_string()).into(),
        error => error.into(),
    }
}

fn written(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
