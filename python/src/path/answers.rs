//! Routes and views, which become arrays only as Python asks for them.

use std::sync::Arc;

use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::{Found, Seen, reason};
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;

use super::frame::Places;
use super::scene::Scene;
use crate::convert::{Array, array};
use crate::error::Result;
use crate::grid::Map;
use crate::keywords::Keywords;
use crate::pickle;
use crate::picture::Picture;

pub(super) type Reduced<'py> = (Bound<'py, PyAny>, (Vec<u8>,));

/// A pickle from which `T.unpack` gets `state`.
pub(super) fn reduce<'py, T: PyTypeInfo>(
    py: Python<'py>,
    state: &impl Serialize,
) -> Result<Reduced<'py>> {
    Ok((py.get_type::<T>().getattr("unpack")?, (pickle::save(state)?,)))
}

#[pyclass(frozen, module = "gridwise._native.path")]
pub(super) struct Route {
    pub(super) found: Found,
    pub(super) scene: Arc<Scene>,
}

#[pymethods]
impl Route {
    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        pickle::load(bytes).map(|(found, scene)| Self { found, scene })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(&self.found, &self.scene))
    }

    /// The status, any reason for giving up, the cost, and the cost when smoothed.
    fn outcome(&self) -> (String, Option<String>, Option<f64>, Option<f64>) {
        let Found { status, cost, smooth_cost, .. } = self.found;
        (status.to_string(), reason(status), cost, smooth_cost)
    }

    /// The method, whether it is optimal, and the nodes that it expanded.
    fn effort(&self) -> (String, bool, u64) {
        let Found { algorithm, expanded, .. } = self.found;
        (algorithm.to_string(), algorithm.is_optimal(), expanded)
    }

    fn path<'py>(&self, py: Python<'py>) -> Result<Places<'py>> {
        self.scene.frame.list(py, &self.found.path)
    }

    fn waypoints<'py>(&self, py: Python<'py>) -> Result<Places<'py>> {
        self.scene.frame.list(py, &self.found.waypoints)
    }

    fn seen<'py>(&self, py: Python<'py>, closed: bool) -> Result<Option<Places<'py>>> {
        let cells = self.found.seen.as_ref().map(|seen| &seen[usize::from(closed)]);
        cells.map(|cells| self.scene.frame.list(py, cells)).transpose()
    }

    fn verdict(&self) -> String {
        self.found.verdict()
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        self.scene.picture(&map.0, &terrain.0, |backdrop| self.found.figure(backdrop))
    }
}

#[pyclass(frozen, module = "gridwise._native.path")]
pub(super) struct View {
    pub(super) seen: Seen,
    pub(super) scene: Arc<Scene>,
}

#[pymethods]
impl View {
    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        pickle::load(bytes).map(|(seen, scene)| Self { seen, scene })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(&self.seen, &self.scene))
    }

    fn visible<'py>(&self, py: Python<'py>) -> Result<Places<'py>> {
        self.scene.frame.list(py, &self.seen.sorted())
    }

    fn mask<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let shape = self.scene.frame.shape();
        let mut mask = vec![false; shape.iter().product()];
        self.seen.cells.iter().for_each(|cell| mask[cell.index()] = true);
        array(py, &shape, mask)
    }

    fn verdict(&self) -> String {
        self.seen.verdict()
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        self.scene.picture(&map.0, &terrain.0, |backdrop| self.seen.figure(backdrop))
    }
}
