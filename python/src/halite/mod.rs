//! The native half of `gridwise.halite`.

mod bots;
mod game;
mod games;
mod network;
mod options;
mod play;
mod reader;
mod replay;
mod state;

pub(crate) use bots::Orders;
use pyo3::prelude::*;
pub(crate) use state::State;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<game::Game>()?;
    module.add_class::<network::Network>()?;
    module.add_class::<reader::Dataset>()?;
    module.add_class::<reader::Shard>()?;
    module.add_class::<replay::Replay>()?;
    module.add_class::<state::State>()?;
    module.add_function(wrap_pyfunction!(games::make_dataset, module)?)?;
    module.add_function(wrap_pyfunction!(games::play_fixtures, module)?)?;
    module.add_function(wrap_pyfunction!(games::scores, module)?)?;
    module.add_function(wrap_pyfunction!(games::tournament, module)?)?;
    module.add_function(wrap_pyfunction!(network::cnn_model, module)?)?;
    module.add_function(wrap_pyfunction!(options::channels, module)?)?;
    module.add_function(wrap_pyfunction!(options::constants, module)?)?;
    module.add_function(wrap_pyfunction!(play::ask, module)?)?;
    module.add_function(wrap_pyfunction!(play::feed, module)?)?;
    module.add_function(wrap_pyfunction!(play::play, module)?)?;
    module.add_function(wrap_pyfunction!(play::serve, module)?)?;
    module.add_function(wrap_pyfunction!(replay::verify, module)?)
}
