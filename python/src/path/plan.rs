//! Whole plans for many units, and their validator.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::grid::TerrainOptions;
use gridwise_api::path::{self as api, Planned};
use gridwise_formats::disk;
use pyo3::prelude::*;

use super::answers::{Reduced, reduce};
use super::frame::{Cells, Places};
use super::ground::Ground;
use super::scene::Scene;
use crate::error::Result;
use crate::grid::Map;
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::{host, pickle};

/// A fault's kind, tick, units, cell and sentence.
type Fault<'py> = (String, usize, Vec<usize>, Places<'py>, String);

#[pyclass(frozen, module = "gridwise._native.path")]
pub(super) struct Plan {
    planned: Planned,
    scene: Arc<Scene>,
}

#[pymethods]
impl Plan {
    #[new]
    fn new(
        this: &Bound<Ground>,
        starts: Cells,
        goals: Cells,
        request: Keywords<api::Crowd>,
        progress: Option<Py<PyAny>>,
    ) -> Result<Self> {
        let (ground, scene) = this.borrow().share();
        let (starts, goals) = (scene.frame.cells(starts)?, scene.frame.cells(goals)?);
        let planned = host::long(this.py(), progress, |context, _| {
            request.0.run_for(&starts, &goals, &ground, context)
        })?;
        Ok(Self { planned, scene })
    }

    #[staticmethod]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        pickle::load(bytes).map(|(planned, scene)| Self { planned, scene })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduce::<Self>(py, &(&self.planned, &self.scene))
    }

    /// The status, any reason for giving up, the cost and its lower bound.
    fn outcome(&self) -> (String, Option<String>, Option<u64>, u64) {
        let plan = &self.planned.plan;
        (plan.status.to_string(), self.planned.reason(), plan.cost(), plan.lower_bound)
    }

    /// The seconds to the first plan and in all, and the work.
    fn effort(&self) -> (Option<f64>, f64, u64) {
        let Planned { plan, seconds, .. } = &self.planned;
        (plan.cost().map(|_| plan.first_seconds), *seconds, plan.work)
    }

    fn sizes(&self) -> Vec<u32> {
        self.planned.sizes.clone()
    }

    fn paths<'py>(&self, py: Python<'py>) -> Result<Vec<Places<'py>>> {
        self.planned.plan.paths.iter().map(|path| self.scene.frame.list(py, path)).collect()
    }

    /// Each unit's cell, for each tick.
    fn positions<'py>(&self, py: Python<'py>) -> Result<Places<'py>> {
        let plan = &self.planned.plan;
        let rows = plan.ticks().map_or(0, |ticks| ticks + 1);
        let row = |tick: usize| plan.paths.iter().map(move |path| path[tick.min(path.len() - 1)]);
        self.scene.frame.places(py, vec![rows, self.planned.sizes.len()], (0..rows).flat_map(row))
    }

    fn verdict(&self) -> String {
        self.planned.verdict()
    }

    fn picture(&self, map: &Map, terrain: Keywords<TerrainOptions>) -> Result<Picture> {
        self.scene.picture(&map.0, &terrain.0, |backdrop| self.planned.figure(backdrop))
    }

    fn film(
        &self,
        py: Python,
        path: PathBuf,
        map: &Map,
        terrain: Keywords<TerrainOptions>,
    ) -> Result<()> {
        host::long(py, None, |context, _| -> Result<()> {
            let gif = self.scene.draw(&map.0, &terrain.0, |on| self.planned.gif(on, context))??;
            Ok(disk::write(&path, gif)?)
        })
    }
}

/// The first fault of a plan.
#[pyfunction]
pub(super) fn verify<'py>(
    this: &Bound<'py, Ground>,
    paths: Vec<Bound<PyAny>>,
    sizes: Vec<u32>,
) -> Result<Option<Fault<'py>>> {
    let (py, (ground, scene)) = (this.py(), this.borrow().share());
    let paths = paths.iter().map(|path| scene.frame.cells(path)).collect::<Result<Vec<_>>>()?;
    let answer = py.detach(|| ground.verify(&paths, &sizes))?;
    let Some((fault, cell)) = answer.fault else { return Ok(None) };
    let at = scene.frame.list(py, &[cell])?;
    Ok(Some((fault.kind.to_string(), fault.tick, fault.units(), at, answer.verdict)))
}
