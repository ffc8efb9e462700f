//! The native half of `gridwise.path`.

mod answers;
mod files;
mod frame;
mod ground;
mod scene;
mod search;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<answers::Flow>()?;
    module.add_class::<answers::Route>()?;
    module.add_class::<ground::Ground>()?;
    module.add_function(wrap_pyfunction!(files::load_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(files::run_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(search::distances, module)?)?;
    module.add_function(wrap_pyfunction!(search::field, module)?)?;
    module.add_function(wrap_pyfunction!(search::find, module)?)?;
    module.add_function(wrap_pyfunction!(search::find_all, module)?)?;
    module.add_function(wrap_pyfunction!(search::prepare, module)?)?;
    module.add_function(wrap_pyfunction!(frame::named_cell, module)?)
}
