//! Reading a dataset.

use std::path::PathBuf;

use gridwise_halite_io::dataset::{self, Pair};
use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;

use crate::convert::{Array, array};
use crate::error::{Error, Result};

#[pyclass(frozen, module = "gridwise._native.halite")]
pub(super) struct Dataset(dataset::Dataset<'static>);

#[pymethods]
impl Dataset {
    #[new]
    fn new(folder: PathBuf) -> Result<Self> {
        Ok(Self(dataset::Dataset::open(&gridwise_formats::Disk, &folder)?))
    }

    /// What `dataset.json` says.
    fn manifest(&self) -> Result<String> {
        serde_json::to_string(self.0.manifest()).map_err(Error::input)
    }

    fn shard(&self, py: Python, number: usize) -> Result<Shard> {
        let entry = self.0.manifest().shards.get(number);
        let entry = entry.ok_or_else(|| Error::input(format!("there is no shard {number}")))?;
        Ok(Shard(py.detach(|| self.0.shard(entry))?))
    }
}

#[pyclass(frozen, module = "gridwise._native.halite")]
pub(super) struct Shard(dataset::Shard);

#[pymethods]
impl Shard {
    /// A row for each pair, in the order of the fields of `gridwise.halite.Batch`.
    fn pairs<'py>(&self, py: Python<'py>) -> Result<Array<'py, i64>> {
        let row = |pair: &Pair| {
            [
                pair.action.index() as i64,
                pair.spawn.into(),
                pair.game as i64,
                pair.turn.into(),
                pair.player as i64,
                pair.ship.into(),
                pair.position.x.into(),
                pair.position.y.into(),
                pair.symmetry.index() as i64,
            ]
        };
        array(py, &[self.0.pairs().len(), 9], self.0.pairs().iter().flat_map(row).collect())
    }

    /// Fills `out` with the windows of the pairs at these places.
    fn windows(
        &self,
        py: Python,
        places: Vec<usize>,
        mut out: PyReadwriteArrayDyn<f32>,
    ) -> Result<()> {
        let mut rest = out.as_slice_mut().map_err(Error::input)?;
        py.detach(|| {
            self.0.for_each_of(places, |_, window| {
                let slot = rest.split_off_mut(..window.len());
                slot.expect("the caller makes room for every window").copy_from_slice(window);
            });
        });
        Ok(())
    }
}
