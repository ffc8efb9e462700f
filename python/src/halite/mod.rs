//! The native half of `gridwise.halite`.

/// A dict of these fields of a struct, for the dataclass that has the same.
macro_rules! fields {
    ($py:expr, $value:expr; $($field:ident),* $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(stringify!($field), &$value.$field)?;)*
        dict
    }};
}

mod bots;
mod dataset;
mod game;
mod network;
mod play;
mod reader;
mod replay;
mod setup;
mod state;
mod tournament;

use pyo3::prelude::*;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<game::Game>()?;
    module.add_class::<network::Network>()?;
    module.add_class::<reader::Dataset>()?;
    module.add_class::<reader::Shard>()?;
    module.add_class::<replay::Replay>()?;
    module.add_class::<state::State>()?;
    module.add_function(wrap_pyfunction!(dataset::fetch_games, module)?)?;
    module.add_function(wrap_pyfunction!(dataset::make_dataset, module)?)?;
    module.add_function(wrap_pyfunction!(play::ask, module)?)?;
    module.add_function(wrap_pyfunction!(play::feed, module)?)?;
    module.add_function(wrap_pyfunction!(play::play, module)?)?;
    module.add_function(wrap_pyfunction!(play::scores, module)?)?;
    module.add_function(wrap_pyfunction!(play::serve, module)?)?;
    module.add_function(wrap_pyfunction!(setup::constants, module)?)?;
    module.add_function(wrap_pyfunction!(setup::presets, module)?)?;
    module.add_function(wrap_pyfunction!(tournament::load_results, module)?)?;
    module.add_function(wrap_pyfunction!(tournament::play_fixtures, module)?)?;
    module.add_function(wrap_pyfunction!(tournament::seed_of, module)?)?;
    module.add_function(wrap_pyfunction!(tournament::tournament, module)?)
}
