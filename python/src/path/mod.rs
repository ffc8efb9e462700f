//! The native half of `gridwise.path`.

mod answers;
mod crowd;
mod files;
mod flow;
mod frame;
mod ground;
mod plan;
mod scene;
mod search;
mod unit;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<crowd::Crowd>()?;
    module.add_class::<plan::Plan>()?;
    module.add_function(wrap_pyfunction!(plan::verify, module)?)?;
    module.add_class::<flow::Flow>()?;
    module.add_class::<answers::View>()?;
    module.add_class::<answers::Route>()?;
    module.add_class::<ground::Ground>()?;
    module.add_function(wrap_pyfunction!(files::load_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(files::run_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(search::distances, module)?)?;
    module.add_function(wrap_pyfunction!(search::view, module)?)?;
    module.add_function(wrap_pyfunction!(search::would_cut, module)?)?;
    module.add_function(wrap_pyfunction!(search::find, module)?)?;
    module.add_function(wrap_pyfunction!(search::find_all, module)?)?;
    module.add_function(wrap_pyfunction!(search::prepare, module)?)?;
    module.add_function(wrap_pyfunction!(frame::named_cell, module)?)
}
