//! A model in the runtime that plays it, for `gridwise.train.export` to compare with PyTorch.

use std::sync::{Mutex, PoisonError};

use gridwise_halite::PlayerId;
use pyo3::prelude::*;

use super::state::State;
use crate::convert::{Array, array};
use crate::error::Result;

#[pyclass(frozen, module = "gridwise._native.halite")]
pub(super) struct Network(Mutex<gridwise_network::Network>);

#[pymethods]
impl Network {
    #[new]
    fn new(py: Python, model: &[u8]) -> Result<Self> {
        Ok(Self(py.detach(|| gridwise_network::Network::from_bytes("model", model))?.into()))
    }

    fn value<'py>(
        &self,
        py: Python<'py>,
        state: &State,
        player: PlayerId,
        name: &str,
    ) -> Result<Array<'py, f32>> {
        let values = py.detach(|| {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).value(&state.0, player, name)
        })?;
        array(py, &[values.len()], values)
    }
}

#[pyfunction]
pub(super) fn cnn_model() -> Result<&'static [u8]> {
    Ok(gridwise_network::built_in::model()?)
}
