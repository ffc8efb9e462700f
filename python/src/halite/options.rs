//! What the options that several requests share come to.

use gridwise_api::halite::{Rules, View};
use gridwise_halite_io::constants_to_json;
use pyo3::prelude::*;

use crate::error::Result;
use crate::host;
use crate::keywords::Keywords;

/// All constants, as JSON.
#[pyfunction]
pub(super) fn constants(py: Python, rules: Keywords<Rules>) -> Result<String> {
    Ok(constants_to_json(&host::short(py, |context| rules.0.constants(context))?))
}

/// The names of the channels.
#[pyfunction]
pub(super) fn channels(view: Keywords<View>) -> Result<Vec<&'static str>> {
    Ok(view.0.channels()?.iter().map(|channel| channel.name()).collect())
}
