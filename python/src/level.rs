//! The native half of `gridwise.level`.

use std::sync::Arc;

use gridwise_api::{Context, level};
use gridwise_formats as formats;
use gridwise_grid::Cell;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{Array, array, point_tuple};
use crate::error::Result;
use crate::grid::{Map, shape_of};
use crate::host;
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::wfc::Source;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Inspected>()?;
    module.add_class::<Furnished>()?;
    module.add_function(wrap_pyfunction!(sketch, module)?)
}

/// The level, its bare plan, its seed and its share of ground.
#[pyfunction]
fn sketch(
    py: Python,
    request: Keywords<level::Sketch>,
    source: Option<Py<Source>>,
) -> Result<(Map, Map, u64, f64)> {
    let source = source.as_ref().map(|source| &source.get().0);
    let run = |context: &Context| request.0.run(source, context);
    let answer = match source {
        Some(_) => host::long(py, None, |context, _| run(context))?,
        None => host::short(py, run)?,
    };
    let share = answer.share();
    Ok((answer.map.into(), answer.plan.into(), answer.seed, share))
}

#[pyclass(frozen, module = "gridwise._native.level")]
struct Inspected(Places, level::Inspected);

#[pymethods]
impl Inspected {
    #[new]
    fn new(py: Python, map: &Map, request: Keywords<level::Inspect>) -> Result<Self> {
        let answer = host::long(py, None, |context, _| request.0.run(&map.0, context))?;
        Ok(Self(Places(map.0.clone()), answer))
    }

    /// The sizes of the regions, and the number of loops.
    fn counts(&self) -> (Vec<usize>, usize) {
        (self.1.structure.regions.clone(), self.1.structure.loops)
    }

    /// The fields of each `Room`.
    fn rooms<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut rooms = Vec::new();
        for room in &self.1.structure.rooms {
            let corners = (self.0.one(py, room.corners[0])?, self.0.one(py, room.corners[1])?);
            let fields = (self.0.one(py, room.center)?, corners, room.cells, room.joins);
            rooms.push(fields.into_bound_py_any(py)?);
        }
        Ok(rooms)
    }

    /// The fields of each `Join`.
    fn joins<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let mut joins = Vec::new();
        for join in &self.1.structure.joins {
            let fields = (PyTuple::new(py, &join.rooms)?, self.0.one(py, join.at)?, join.cells);
            joins.push(fields.into_bound_py_any(py)?);
        }
        Ok(joins)
    }

    /// The fields of `Farthest`.
    fn farthest<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(pair) = self.1.structure.farthest else { return Ok(None) };
        let ends = (self.0.one(py, pair.ends[0])?, self.0.one(py, pair.ends[1])?);
        (ends, pair.steps, pair.is_exact).into_bound_py_any(py).map(Some)
    }

    /// The chokepoints, the dead ends, and the route between the farthest cells.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Vec<Array<'py, i64>>> {
        let found = &self.1.structure;
        let lists = [&found.chokepoints, &found.dead_ends, &found.route];
        lists.into_iter().map(|cells| self.0.rows(py, cells)).collect()
    }

    fn labels<'py>(&self, py: Python<'py>) -> Result<Array<'py, i32>> {
        array(py, &shape_of(self.0.0.size()), self.1.labels())
    }

    fn verdict(&self) -> String {
        self.1.verdict()
    }

    fn picture(&self, shows_route: bool) -> Picture {
        self.1.figure(shows_route).into()
    }
}

#[pyclass(frozen, module = "gridwise._native.level")]
struct Furnished(Places, level::Furnished);

#[pymethods]
impl Furnished {
    #[new]
    fn new(py: Python, map: &Map, request: Keywords<level::Furnish>) -> Result<Self> {
        let answer = host::long(py, None, |context, _| request.0.run(&map.0, context))?;
        Ok(Self(Places(map.0.clone()), answer))
    }

    fn map(&self) -> Map {
        self.1.level.map.clone().into()
    }

    /// The seed, the steps from the start to the exit, and the cells that are out of reach.
    fn counts(&self) -> (u64, u32, usize) {
        (self.1.seed, self.1.level.distance, self.1.level.out_of_reach)
    }

    /// The start, each key and its door, and the exit.
    fn stops<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let level = &self.1.level;
        let locks = level.locks.iter().flat_map(|lock| [lock.key, lock.door]);
        let stops = [level.start].into_iter().chain(locks).chain([level.exit]);
        stops.map(|cell| self.0.one(py, cell)).collect()
    }

    /// The fields of each `Thing`.
    fn things<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let fields = |thing: &formats::Thing| {
            let at = self.0.one(py, thing.cell)?;
            (&thing.name, &thing.kind, thing.mark, at).into_bound_py_any(py)
        };
        self.1.level.things.iter().map(fields).collect()
    }

    fn route<'py>(&self, py: Python<'py>) -> Result<Array<'py, i64>> {
        self.0.rows(py, &self.1.level.route)
    }

    fn picture(&self) -> Picture {
        self.1.figure(true).into()
    }
}

/// Gives the cells of a map their coordinates.
struct Places(Arc<formats::Map>);

impl Places {
    fn is_layered(&self) -> bool {
        self.0.size().depth() > 1
    }

    fn one<'py>(&self, py: Python<'py>, cell: Cell) -> PyResult<Bound<'py, PyTuple>> {
        point_tuple(py, self.0.point(cell), self.is_layered())
    }

    fn rows<'py>(&self, py: Python<'py>, cells: &[Cell]) -> Result<Array<'py, i64>> {
        let axes = 2 + usize::from(self.is_layered());
        let points = cells.iter().map(|&cell| self.0.point(cell));
        let numbers = points.flat_map(|at| [at.x, at.y, at.z].into_iter().take(axes));
        array(py, &[cells.len(), axes], numbers.map(i64::from).collect())
    }
}
