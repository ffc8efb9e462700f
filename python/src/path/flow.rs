//! Fields, which follow the edits of their ground, and become arrays only as Python asks for them.

use std::sync::{Arc, OnceLock};

use gridwise_api::Effort;
use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::{self as api, FieldQuestion, FieldTable, Sources, reason};
use gridwise_grid::Cell;
use gridwise_path::Status;
use pyo3::prelude::*;

use super::answers::{Reduced, reduce};
use super::frame::{Cells, Places};
use super::ground::Ground;
use super::scene::Scene;
use super::search::{budget, check_signals};
use super::unit::Mover;
use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::grid::Map;
use crate::keywords::Keywords;
use crate::pickle;
use crate::picture::Picture;

#[pyclass(module = "gridwise._native.path")]
pub(super) struct Flow {
    question: FieldQuestion,
    /// One that comes out of a pickle has only its table, until it is refreshed.
    flow: Option<api::Flow>,
    table: OnceLock<FieldTable>,
    scene: Arc<Scene>,
}

type Facing<'py> = (Vec<String>, Array<'py, f64>, Places<'py>, Array<'py, i8>);

#[pymethods]
impl Flow {
    /// A field that is yet to be refreshed. Its sources are a keyword, and the cells that it gave.
    #[new]
    fn new(
        ground: &Ground,
        sources: (String, Bound<PyAny>),
        initial: Option<Vec<f64>>,
        daring: Option<f64>,
        range: f64,
    ) -> Result<Self> {
        let (keyword, cells) = sources;
        let sources = match keyword.as_str() {
            "start" => Sources::Starts,
            "flee" => Sources::Threats,
            _ => Sources::Goals,
        };
        let cells = ground.scene.frame.cells(&cells)?;
        let question = FieldQuestion { cells, sources, initial, daring, range };
        Ok(Self { question, flow: None, table: OnceLock::new(), scene: ground.scene.clone() })
    }

    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        let (question, table, scene): (_, FieldTable, _) = pickle::load(bytes)?;
        Ok(Self { question, flow: None, table: table.into(), scene })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(&self.question, self.table()?, &self.scene))
    }

    /// Brings it up to date, and gives the ids of the cells that changed, unless any may have.
    fn refresh<'py>(
        &mut self,
        this: &Bound<'py, Ground>,
        mover: Option<Mover>,
        effort: Keywords<Effort>,
    ) -> Result<Option<Array<'py, i64>>> {
        let (ground, scene) = this.borrow().share();
        let flow = match &mut self.flow {
            Some(flow) => flow,
            None => {
                // Later edits may make the ground as cheap as they like.
                let unit = this.borrow().unit_with_least_cost(mover.as_ref(), |_| 0.0)?;
                let options = mover.map(|mover| mover.options()).unwrap_or_default();
                self.flow.insert(api::Flow::new(self.question.clone(), &unit, &options, &ground)?)
            }
        };
        (self.table, self.scene) = (OnceLock::new(), scene);
        let was_whole = !matches!(flow.status(), Status::GaveUp(_));
        this.py().detach(|| flow.refresh(&ground, budget(&effort), check_signals))?;
        let Some(changed) = flow.field.changed().filter(|_| was_whole) else { return Ok(None) };
        let ids = changed.iter().map(|cell| cell.index() as i64).collect();
        array(this.py(), &[changed.len()], ids).map(Some)
    }

    fn is_stale(&self, ground: &Ground) -> bool {
        self.flow.as_ref().is_none_or(|flow| flow.field.is_stale(&ground.ground.paths))
    }

    /// The status, and any reason for giving up.
    fn outcome(&self) -> Result<(String, Option<String>)> {
        let status = match &self.flow {
            Some(flow) => flow.status(),
            None => self.table()?.status,
        };
        Ok((status.to_string(), reason(status)))
    }

    /// The costs of all cells, or only of those that the last refresh changed.
    fn costs<'py>(&self, py: Python<'py>, only_changed: bool) -> Result<Array<'py, f64>> {
        let shape = self.scene.frame.shape();
        let Some(api::Flow { field, .. }) = &self.flow else {
            return array(py, &shape, self.table()?.first.costs.clone());
        };
        let cost = |&cell: &Cell| field.cost(cell).unwrap_or(f64::INFINITY);
        match field.changed().filter(|_| only_changed) {
            Some(cells) => array(py, &[cells.len()], cells.iter().map(cost).collect()),
            None => array(py, &shape, py.detach(|| field.costs().collect())),
        }
    }

    /// The same for their steps.
    fn next<'py>(&self, py: Python<'py>, only_changed: bool) -> Result<Places<'py>> {
        let frame = self.scene.frame;
        let Some(api::Flow { field, .. }) = &self.flow else {
            return frame.places(py, frame.shape(), self.table()?.first.next.iter().copied());
        };
        let next = |cell| field.next(cell).unwrap_or(cell);
        match field.changed().filter(|_| only_changed) {
            Some(cells) => frame.places(py, vec![cells.len()], cells.iter().copied().map(next)),
            None => {
                frame.places(py, frame.shape(), (0..field.costs().len()).map(Cell::new).map(next))
            }
        }
    }

    /// The names of the headings, and the steps for each and then for any.
    fn facing<'py>(&self, py: Python<'py>) -> Result<Facing<'py>> {
        let (table, frame) = (self.table()?, self.scene.frame);
        let layers = || table.facing.iter().map(|(_, steps)| steps).chain([&table.first]);
        let shape = [vec![table.facing.len() + 1], frame.shape()].concat();
        let headings = layers().flat_map(|steps| &steps.heading);
        Ok((
            table.facing.iter().map(|(name, _)| name.clone()).collect(),
            array(py, &shape, layers().flat_map(|steps| &steps.costs).copied().collect())?,
            frame.places(py, shape.clone(), layers().flat_map(|steps| &steps.next).copied())?,
            array(py, &shape, headings.map(|at| at.map_or(-1, |at| at as i8)).collect())?,
        ))
    }

    fn path<'py>(&self, cell: Cells<'_, 'py>) -> Result<Places<'py>> {
        let (py, cell) = (cell.py(), self.scene.frame.one(cell)?);
        let cells = match &self.flow {
            Some(flow) => flow.field.path(cell),
            None => self.table()?.path(cell),
        };
        self.scene.frame.list(py, &cells)
    }

    fn verdict(&self) -> Result<String> {
        Ok(self.table()?.verdict())
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        let table = self.table()?;
        self.scene.picture(&map.0, &terrain.0, |backdrop| table.figure(backdrop))
    }
}

impl Flow {
    fn table(&self) -> Result<&FieldTable> {
        match &self.flow {
            Some(flow) => Ok(self.table.get_or_init(|| flow.table())),
            None => self.table.get().ok_or_else(|| Error::input("the field was never computed")),
        }
    }
}
