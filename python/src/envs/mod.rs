//! The native half of `gridwise.envs`.

mod arrays;
mod batch;
mod games;
mod making;
mod players;
mod snapshot;

use pyo3::import_exception;
use pyo3::prelude::*;

use crate::error::Error;

import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<batch::Batch>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<games::Teacher>()?;
    module.add_class::<snapshot::Snapshot>()?;
    module.add_function(wrap_pyfunction!(making::battleship_batch, module)?)?;
    module.add_function(wrap_pyfunction!(making::halite, module)?)?;
    module.add_function(wrap_pyfunction!(making::halite_games, module)?)?;
    module.add_function(wrap_pyfunction!(making::maze, module)?)
}

impl From<gridwise_envs::Error> for Error {
    fn from(error: gridwise_envs::Error) -> Self {
        use gridwise_envs::Error as Cause;
        match error {
            Cause::Invalid(message) => Self::input(message),
            Cause::ResetNeeded(message) => ResetNeeded::new_err(message).into(),
            Cause::Caller(error) => {
                error.downcast::<PyErr>().map_or_else(Self::input, |it| (*it).into())
            }
            Cause::Opponent { .. } => Self::input(error),
            // A fleet that does not fit is a wrong option here, and no answer to a question.
            Cause::Battleship(error @ gridwise_battleship::Error::Impossible) => Self::input(error),
            Cause::Battleship(error) => error.into(),
            Cause::Formats(error) => error.into(),
            Cause::GaveUp(error) => error.into(),
            Cause::Grid(error) => error.into(),
            Cause::Halite(error) => error.into(),
            Cause::Wfc(error) => error.into(),
        }
    }
}
