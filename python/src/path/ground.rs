//! A map or a graph that is searched and edited.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::grid::{Reading, TerrainOptions};
use gridwise_api::path::{self as api, GroundOptions, Opacity};
use gridwise_formats::path::{Link, graph_map};
use gridwise_grid::{Cell, Point};
use gridwise_path::{Check, PathMap, Search, Searcher};
use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::answers::{Reduced, reduce};
use super::frame::{Cells, Frame, Places};
use super::scene::{Scene, cost};
use super::unit::Mover;
use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::grid::{Map, size_of};
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::{host, pickle};

type Moves<'py> = (Places<'py>, Vec<(f64, Option<String>)>);

/// A search takes a share of `ground` and lets go of the object before it lets go of the GIL. An
/// edit during a search then goes to a copy. So no thread waits, and a fork finds no lock held.
#[pyclass(module = "gridwise._native.path")]
pub(super) struct Ground {
    pub(super) ground: Arc<api::Ground>,
    pub(super) scene: Arc<Scene>,
    /// Finished searches, kept for their memory.
    pub(super) spare: Vec<Search<'static>>,
    pub(super) cutter: Option<Box<Searcher>>,
}

#[pymethods]
impl Ground {
    #[staticmethod]
    fn of_map(
        py: Python,
        map: &Map,
        terrain: Keywords<TerrainOptions>,
        options: Keywords<GroundOptions>,
        opacity: Keywords<Opacity>,
    ) -> Result<(Self, Vec<String>)> {
        let mut ground =
            host::short(py, |context| options.0.on_map(map.0.clone(), &terrain.0, context))?;
        if let Cow::Owned(paths) = opacity.0.apply(&ground)? {
            ground.paths = paths;
        }
        let assumed = ground.assumed().to_vec();
        Ok((Self::new(ground, Frame::Map(map.0.size(), map.0.origin())), assumed))
    }

    /// From floats in row order. If that fails, their `Map` will find what they mean, or name the fault.
    #[staticmethod]
    fn of_costs(
        costs: &Bound<PyUntypedArray>,
        reading: Keywords<Reading>,
        options: Keywords<GroundOptions>,
    ) -> Option<Self> {
        let (size, layout) = (size_of(costs.shape()).ok()?, reading.0.layout.unwrap_or_default());
        let ground = if let Ok(narrow) = costs.cast::<PyArrayDyn<f32>>() {
            options.0.on_costs(size, layout, narrow.readonly().as_slice().ok()?)
        } else {
            let wide = costs.cast::<PyArrayDyn<f64>>().ok()?;
            options.0.on_costs(size, layout, wide.readonly().as_slice().ok()?)
        };
        Some(Self::new(ground.ok()?, Frame::Map(size, Point::default())))
    }

    /// From edges as two nodes and a cost.
    #[staticmethod]
    fn of_graph(
        py: Python,
        count: usize,
        edges: Vec<(usize, usize, f64)>,
        one_way: bool,
    ) -> Result<Self> {
        let link =
            |(from, to, cost)| Link { from: Cell::new(from), to: Cell::new(to), cost, one_way };
        let links: Vec<_> = edges.into_iter().map(link).collect();
        Ok(Self::new(py.detach(|| graph_map(count, &links))?.into(), Frame::Graph(count)))
    }

    /// A list of edges, with the names of its nodes and the number of its edges.
    #[staticmethod]
    fn load_graph(
        py: Python,
        path: PathBuf,
        reading: Keywords<Reading>,
        options: Keywords<GroundOptions>,
    ) -> Result<(Self, Vec<String>, usize)> {
        let options = GroundOptions { graph: true, ..options.0 };
        let terrain = TerrainOptions::default();
        let ground = host::short(py, |context| options.read(&path, &reading.0, &terrain, context))?;
        let list = ground.edge_list().ok_or_else(|| Error::input("this is not a list of edges"))?;
        let (names, edge_count) = (list.names().to_vec(), list.edges().len());
        Ok((Self::new(ground.paths.into(), Frame::Graph(names.len())), names, edge_count))
    }

    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        let (paths, scene): (PathMap, _) = pickle::load(bytes)?;
        Ok(Self { ground: Arc::new(paths.into()), scene, spare: Vec::new(), cutter: None })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(&self.ground.paths, &self.scene))
    }

    /// Another with the same terrain and index. The first edit of either parts them.
    fn copy(&self) -> Self {
        Self {
            ground: self.ground.clone(),
            scene: self.scene.clone(),
            spare: Vec::new(),
            cutter: None,
        }
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Array<'py, f64>> {
        let costs = (0..self.ground.cell_count()).map(|index| cost(&self.ground, index));
        array(py, &self.scene.frame.shape(), costs.collect())
    }

    #[getter]
    fn prepared(&self) -> bool {
        self.ground.paths.index_bytes().is_some()
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        self.scene.picture(&map.0, &terrain.0, |backdrop| backdrop.figure())
    }

    fn line_of_sight(&self, start: Cells, goal: Cells) -> Result<bool> {
        let frame = self.scene.frame;
        Ok(self.ground.paths.line_of_sight(frame.one(start)?, frame.one(goal)?)?)
    }

    /// What walking `cells` costs now, or else the position of the first that is blocked.
    fn check(&self, cells: Cells, unit: Option<Mover>) -> Result<(Option<f64>, Option<usize>)> {
        let cells = self.scene.frame.cells(cells)?;
        if cells.is_empty() {
            return Err(Error::input("the path is empty"));
        }
        Ok(match self.ground.paths.check(&cells, &self.unit(unit)?)? {
            Check::Clear { cost } => (Some(cost), None),
            Check::Blocked { at } => (None, Some(at)),
        })
    }

    /// The cells that can be stepped to, with the steps' costs and directions.
    fn steps<'py>(&self, cell: Cells<'_, 'py>, unit: Option<Mover>) -> Result<Moves<'py>> {
        let (py, frame) = (cell.py(), self.scene.frame);
        let moves = self.ground.moves(frame.one(cell)?, &self.unit(unit)?)?;
        let cells = frame.places(py, vec![moves.len()], moves.iter().map(|step| step.to))?;
        Ok((cells, moves.into_iter().map(|step| (step.cost, step.direction)).collect()))
    }

    fn set_opaque(&mut self, cells: Cells, opaque: Option<bool>) -> Result<()> {
        self.edit(cells, |paths, cells| {
            cells.iter().try_for_each(|&cell| paths.set_opaque(cell, opaque))
        })
    }

    fn set_wall(&mut self, cells: Cells, wall: bool) -> Result<()> {
        self.edit(cells, |paths, cells| paths.set_walls(cells.iter().copied(), wall))
    }

    fn set_cost(&mut self, cells: Cells, cost: f64) -> Result<()> {
        self.edit(cells, |paths, cells| paths.set_costs(cells.iter().map(|&cell| (cell, cost))))
    }

    fn set_side(&mut self, cells: Cells, side: &str, closed: bool) -> Result<()> {
        let dir = self.ground.direction(side)?;
        self.edit(cells, |paths, cells| {
            cells.iter().try_for_each(|&cell| paths.set_side(cell, dir, closed))
        })
    }

    /// Adds a portal, or without a cost removes it.
    fn set_portal(&mut self, start: Cells, goal: Cells, cost: Option<f64>) -> Result<()> {
        let (start, goal) = (self.scene.frame.one(start)?, self.scene.frame.one(goal)?);
        let paths = &mut Arc::make_mut(&mut self.ground).paths;
        let drawn = Arc::make_mut(&mut Arc::make_mut(&mut self.scene).portals);
        if let Some(cost) = cost {
            paths.add_portal(start, goal, cost)?;
            drawn.insert([start, goal]);
        } else {
            paths.remove_portal(start, goal)?;
            drawn.remove(&[start, goal]);
        }
        Ok(())
    }
}

impl Ground {
    pub(super) fn share(&self) -> (Arc<api::Ground>, Arc<Scene>) {
        (self.ground.clone(), self.scene.clone())
    }

    fn new(ground: api::Ground, frame: Frame) -> Self {
        Self {
            scene: Scene::new(frame, &ground).into(),
            ground: ground.into(),
            spare: Vec::new(),
            cutter: None,
        }
    }

    fn edit(
        &mut self,
        cells: Cells,
        change: impl FnOnce(&mut PathMap, &[Cell]) -> Result<(), gridwise_path::Error>,
    ) -> Result<()> {
        let cells = self.scene.frame.cells(cells)?;
        let ground = Arc::make_mut(&mut self.ground);
        change(&mut ground.paths, &cells)?;
        Arc::make_mut(&mut self.scene).update(ground, &cells);
        Ok(())
    }
}
