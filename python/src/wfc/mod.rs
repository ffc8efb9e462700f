//! The native half of `gridwise.wfc`.

mod batch;
mod generate;
mod request;
mod source;
mod world;

use pyo3::import_exception;
use pyo3::prelude::*;
pub(crate) use source::Source;

import_exception!(gridwise.wfc._level, UnsolvableError);

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<source::Source>()?;
    module.add_class::<generate::Run>()?;
    module.add_class::<world::World>()?;
    module.add_function(wrap_pyfunction!(batch::batch, module)?)?;
    module.add_function(wrap_pyfunction!(generate::level_picture, module)?)?;
    module.add_function(wrap_pyfunction!(generate::level_pixels, module)?)?;
    module.add_function(wrap_pyfunction!(source::built_ins, module)?)?;
    module.add("WORLD_VERSION", gridwise_wfc::WORLD_VERSION)
}
