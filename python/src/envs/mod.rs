//! The native half of `gridwise.envs`.

mod batch;
mod games;

use pyo3::import_exception;
use pyo3::prelude::*;

use crate::error::Error;

import_exception!(gymnasium.error, ResetNeeded);

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<batch::Batch>()?;
    module.add_function(wrap_pyfunction!(games::battleship_batch, module)?)?;
    module.add_function(wrap_pyfunction!(games::halite, module)?)?;
    module.add_function(wrap_pyfunction!(games::maze, module)?)
}

impl From<gridwise_envs::Error> for Error {
    fn from(error: gridwise_envs::Error) -> Self {
        use gridwise_envs::Error as Cause;
        match error {
            Cause::Invalid(message) => Self::input(message),
            Cause::ResetNeeded(message) => ResetNeeded::new_err(message).into(),
            Cause::Opponent { .. } => Self::input(error),
            // A fleet that does not fit is a wrong option here, and no answer to a question.
            Cause::Battleship(error @ gridwise_battleship::Error::Impossible) => Self::input(error),
            Cause::Battleship(error) => error.into(),
            Cause::Formats(error) => error.into(),
            Cause::GaveUp(error) => error.into(),
            Cause::Grid(error) => error.into(),
            Cause::Halite(error) => error.into(),
            Cause::Path(error) => error.into(),
            Cause::Wfc(error) => error.into(),
        }
    }
}
