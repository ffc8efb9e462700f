//! The native half of the `gridwise` Python package.
//!
//! It is private and thin: it converts values and calls the engines. Names, defaults, docstrings
//! and result types are in `python/gridwise`, and each area here is a submodule of
//! `gridwise._native` with a stub in `python/gridwise/_native/`.

mod callback;
mod convert;
mod error;
mod host;
mod interrupt;
mod keywords;
mod pickle;
mod picture;

mod battleship;
mod envs;
mod grid;
mod halite;
mod level;
mod path;
mod wfc;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<picture::Picture>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    add_area(module, "battleship", battleship::register)?;
    add_area(module, "envs", envs::register)?;
    add_area(module, "grid", grid::register)?;
    add_area(module, "halite", halite::register)?;
    add_area(module, "level", level::register)?;
    add_area(module, "path", path::register)?;
    add_area(module, "wfc", wfc::register)
}

/// Adds a submodule that `import`, and so `pickle`, can find by its name.
fn add_area(
    parent: &Bound<PyModule>,
    name: &str,
    register: fn(&Bound<PyModule>) -> PyResult<()>,
) -> PyResult<()> {
    let (py, full_name) = (parent.py(), format!("gridwise._native.{name}"));
    let area = PyModule::new(py, &full_name)?;
    register(&area)?;
    py.import("sys")?.getattr("modules")?.set_item(full_name, &area)?;
    parent.setattr(name, area)
}

/// Runs a `gridwise` command line, and returns its exit code.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = gridwise_cli::run(arguments);
        // Only a Rust `main` does this by itself.
        _ = io::stdout().flush();
        code
    })
}
