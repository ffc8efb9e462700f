//! The native half of `gridwise.halite`.

use pyo3::prelude::*;

pub(crate) fn register(_module: &Bound<PyModule>) -> PyResult<()> {
    Ok(())
}
