//! The native half of `gridwise.wfc`.

mod generate;
mod source;

use pyo3::prelude::*;
pub(crate) use source::Source;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<source::Source>()?;
    module.add_class::<generate::World>()?;
    module.add_function(wrap_pyfunction!(generate::batch, module)?)?;
    module.add_function(wrap_pyfunction!(generate::contact_sheet, module)?)?;
    module.add_function(wrap_pyfunction!(generate::controls, module)?)?;
    module.add_function(wrap_pyfunction!(generate::film, module)?)?;
    module.add_function(wrap_pyfunction!(generate::generate, module)?)?;
    module.add_function(wrap_pyfunction!(generate::level_picture, module)?)?;
    module.add_function(wrap_pyfunction!(generate::level_pixels, module)?)?;
    module.add_function(wrap_pyfunction!(source::built_ins, module)?)?;
    module.add_function(wrap_pyfunction!(source::is_sample, module)?)?;
    module.add("WORLD_VERSION", gridwise_wfc::WORLD_VERSION)
}
