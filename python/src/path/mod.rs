//! The native half of `gridwise.path`.
//!
//! Cells come in as ids, from [`Ground::cell`] and [`Ground::cells`]. They go out as coordinates
//! on a map, and as ids on a graph.

mod files;
mod picture;
mod queries;

use std::sync::Arc;

use gridwise_formats::path::{Link, graph_map};
use gridwise_formats::text::{listed, quoted};
use gridwise_formats::{self as formats, Terrain};
use gridwise_grid::{Cell, Point3, Topology, Wrap};
use gridwise_path::{Diagonal, PathMap, Search};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::convert::{Array, At, Word, array, budget};
use crate::error::{Error, Result};
use crate::grid::{Map, Rules, shape_of};
use crate::interrupt::interruptible;

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<Ground>()?;
    module.add_function(wrap_pyfunction!(files::load_edges, module)?)?;
    module.add_function(wrap_pyfunction!(files::load_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(files::run_scenario, module)?)?;
    module.add_function(wrap_pyfunction!(picture::draw_field, module)?)?;
    module.add_function(wrap_pyfunction!(picture::draw_route, module)?)?;
    queries::register(module)
}

/// A map or a graph that is searched and edited.
///
/// A search takes a share of `paths` and lets go of the object before it lets go of the GIL. An
/// edit during a search then goes to a copy. So no thread waits, and a fork finds no lock held.
#[pyclass(module = "gridwise._native.path")]
struct Ground {
    paths: Arc<PathMap>,
    /// What it was made from, unless it is a graph.
    source: Option<(Arc<formats::Map>, Terrain)>,
    /// Finished searches, kept for their memory.
    spare: Vec<Search<'static>>,
}

/// Two nodes, a cost, and whether it leads one way.
type Edge = (u32, u32, f64, bool);

#[pymethods]
impl Ground {
    #[staticmethod]
    fn of_map(
        py: Python,
        map: &Map,
        rules: Rules,
        wrap: Word<Wrap>,
        diagonal: Option<Word<Diagonal>>,
        diagonal_cost: Option<f64>,
    ) -> Result<Self> {
        py.detach(|| {
            let terrain = rules.get().apply(&map.0)?;
            let mut paths = map.0.path_map(&terrain, wrap.0)?;
            diagonal.map(|rule| paths.set_diagonal(rule.0)).transpose()?;
            diagonal_cost.map(|cost| paths.set_diagonal_cost(cost)).transpose()?;
            let source = Some((map.0.clone(), terrain));
            Ok(Self { paths: paths.into(), source, spare: Vec::new() })
        })
    }

    #[staticmethod]
    fn of_graph(py: Python, node_count: usize, edges: Vec<Edge>) -> Result<Self> {
        let link = |(from, to, cost, one_way)| Link { from: id(from), to: id(to), cost, one_way };
        let links: Vec<_> = edges.into_iter().map(link).collect();
        let paths = py.detach(|| graph_map(node_count, &links))?;
        Ok(Self { paths: paths.into(), source: None, spare: Vec::new() })
    }

    fn cell(&self, at: At) -> Result<usize> {
        Ok(self.map()?.cell(at.0)?.index())
    }

    /// The ids of rows of `x, y` or `x, y, z`.
    fn cells(&self, points: PyReadonlyArray2<i64>) -> Result<Vec<usize>> {
        let cell = |row: numpy::ndarray::ArrayView1<i64>| {
            let [x, y, z] = [0, 1, 2].map(|axis| row.get(axis).map_or(0, |&at| at as i32));
            self.cell(At(Point3::new(x, y, z)))
        };
        points.as_array().rows().into_iter().map(cell).collect()
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        array(py, &self.shape(), self.cell_costs().collect())
    }

    #[getter]
    fn index_bytes(&self) -> Option<usize> {
        self.paths.index_bytes()
    }

    fn line_of_sight(&self, start: u32, goal: u32) -> Result<bool> {
        Ok(self.paths.line_of_sight(id(start), id(goal))?)
    }

    fn set_wall(&mut self, cell: u32, wall: bool) -> Result<()> {
        Ok(self.edit().set_wall(id(cell), wall)?)
    }

    fn set_cost(&mut self, cell: u32, cost: f64) -> Result<()> {
        Ok(self.edit().set_cost(id(cell), cost)?)
    }

    fn set_side(&mut self, cell: u32, side: &str, closed: bool) -> Result<()> {
        let sides = self.map()?.topology(Wrap::NONE, false)?;
        let dir = sides.dir_named(side).ok_or_else(|| {
            let names = listed(sides.dirs().map(|dir| sides.dir_name(dir)));
            Error::input(format!("{} is not a side of a cell: they are {names}", quoted(side)))
        })?;
        Ok(self.edit().set_side(id(cell), dir, closed)?)
    }

    /// Adds a portal, or without a cost removes it.
    fn set_portal(&mut self, start: u32, goal: u32, cost: Option<f64>) -> Result<()> {
        match cost {
            Some(cost) => Ok(self.edit().add_portal(id(start), id(goal), cost)?),
            None => Ok(self.edit().remove_portal(id(start), id(goal)).map(drop)?),
        }
    }

    fn prepare(this: &Bound<Self>, work: Option<i64>, seconds: Option<f64>) -> Result<()> {
        let (before, budget) = (this.borrow().paths.clone(), budget(work, seconds)?);
        let prepared = interruptible(this.py(), |cancel| {
            let mut paths = PathMap::clone(&before);
            paths.prepare_within(&budget.cancel(cancel)).map(|()| paths)
        })?;
        // Another thread's edit drops the index, as it would a moment later.
        let paths = &mut this.borrow_mut().paths;
        if Arc::ptr_eq(paths, &before) {
            *paths = prepared.into();
        }
        Ok(())
    }
}

impl Ground {
    fn edit(&mut self) -> &mut PathMap {
        Arc::make_mut(&mut self.paths)
    }

    fn source(&self) -> Result<(&formats::Map, &Terrain)> {
        let source = self.source.as_ref().map(|(map, terrain)| (&**map, terrain));
        source.ok_or_else(|| Error::input("a graph has no coordinates, and so no picture"))
    }

    fn map(&self) -> Result<&formats::Map> {
        Ok(self.source()?.0)
    }

    /// The cost of each cell, with infinity for a wall.
    fn cell_costs(&self) -> impl Iterator<Item = f64> {
        self.paths.topology().cells().map(|cell| self.paths.cost(cell).unwrap_or(f64::INFINITY))
    }

    /// The shape of an array with an item for each cell.
    fn shape(&self) -> Vec<usize> {
        match &self.source {
            Some((map, _)) => shape_of(map.size()),
            None => vec![self.paths.topology().cell_count()],
        }
    }

    /// `cells` as an array of `shape`, with one more axis for any coordinates.
    fn places<'py>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        cells: &[Cell],
    ) -> Result<Array<'py, i64>> {
        let Some((map, _)) = &self.source else {
            return array(py, shape, cells.iter().map(|cell| cell.index() as i64).collect());
        };
        let axes = 2 + usize::from(map.size().depth() > 1);
        let mut numbers = Vec::with_capacity(axes * cells.len());
        for Point3 { x, y, z } in cells.iter().map(|&cell| map.point(cell)) {
            numbers.extend_from_slice(&[x, y, z].map(i64::from)[..axes]);
        }
        array(py, &[shape, &[axes]].concat(), numbers)
    }

    fn list<'py>(&self, py: Python<'py>, cells: &[Cell]) -> Result<Array<'py, i64>> {
        self.places(py, &[cells.len()], cells)
    }
}

fn id(index: u32) -> Cell {
    Cell::new(index as usize)
}

fn ids(indices: Vec<u32>) -> Vec<Cell> {
    indices.into_iter().map(id).collect()
}
