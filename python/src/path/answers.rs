//! Routes and fields, which become arrays only as Python asks for them.

use std::sync::{Arc, OnceLock};

use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::{self as api, FieldTable, Found, reason};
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
pub(super) struct Flow {
    state: State,
    scene: Arc<Scene>,
}

enum State {
    /// The engine's field, and its table once that is needed.
    Computed(Box<api::Flow>, OnceLock<FieldTable>),
    Unpickled(FieldTable),
}

type Facing<'py> = (Vec<String>, Array<'py, f64>, Places<'py>, Array<'py, i8>);

#[pymethods]
impl Flow {
    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        pickle::load(bytes).map(|(table, scene)| Self { state: State::Unpickled(table), scene })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(self.table(), &self.scene))
    }

    /// The status, any reason for giving up, and the costs, whose memory NumPy takes over.
    fn outcome<'py>(&self, py: Python<'py>) -> Result<(String, Option<String>, Array<'py, f64>)> {
        let (status, costs) = match &self.state {
            State::Computed(flow, _) => {
                (flow.field.status(), py.detach(|| flow.field.costs().collect()))
            }
            State::Unpickled(table) => (table.status, table.first.costs.clone()),
        };
        Ok((status.to_string(), reason(status), array(py, &self.scene.frame.shape(), costs)?))
    }

    fn next<'py>(&self, py: Python<'py>) -> Result<Places<'py>> {
        let frame = self.scene.frame;
        frame.places(py, frame.shape(), self.table().first.next.iter().copied())
    }

    /// The names of the headings, and the steps for each and then for any.
    fn facing<'py>(&self, py: Python<'py>) -> Result<Facing<'py>> {
        let (table, frame) = (self.table(), self.scene.frame);
        let layers = || table.facing.iter().map(|(_, steps)| steps).chain([&table.first]);
        let shape = [vec![table.facing.len() + 1], frame.shape()].concat();
        let headings = layers().flat_map(|steps| &steps.heading);
        Ok((
            table.facing.iter().map(|(name, _)| name.clone()).collect(),
            array(py, &shape, layers().flat_map(|steps| &steps.costs).copied().collect())?,
            frame.places(py, shape.clone(), layers().flat_map(|steps| &steps.next).copied())?,
            array(
                py,
                &shape,
                headings.map(|dir| dir.map_or(-1, |dir| dir.index() as i8)).collect(),
            )?,
        ))
    }

    fn path<'py>(&self, cell: &Bound<'py, PyAny>) -> Result<Places<'py>> {
        let (py, cell) = (cell.py(), self.scene.frame.one(cell)?);
        let cells = match &self.state {
            State::Computed(flow, _) => flow.field.path(cell),
            State::Unpickled(table) => table.path(cell),
        };
        self.scene.frame.list(py, &cells)
    }

    fn verdict(&self) -> String {
        self.table().verdict()
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        self.scene.picture(&map.0, &terrain.0, |backdrop| self.table().figure(backdrop))
    }
}

impl Flow {
    pub(super) fn new(flow: api::Flow, scene: Arc<Scene>) -> Self {
        Self { state: State::Computed(flow.into(), OnceLock::new()), scene }
    }

    fn table(&self) -> &FieldTable {
        match &self.state {
            State::Computed(flow, table) => table.get_or_init(|| flow.table()),
            State::Unpickled(table) => table,
        }
    }
}
