//! The native half of `gridwise.envs`.

use pyo3::prelude::*;

pub(crate) fn register(_module: &Bound<PyModule>) -> PyResult<()> {
    Ok(())
}
