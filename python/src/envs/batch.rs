//! A batch of any game, which writes its observations into an array of the caller's.

use std::sync::{Mutex, MutexGuard};

use gridwise_envs::{self as envs, Env, Episode, Outcome, Restart, Values};
use gridwise_grid::Budget;
use numpy::{Element, IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{Array, array, rgb_array};
use crate::error::{Error, Result};
use crate::interrupt::interruptible;

type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// An episode's seed and actions, if there is one.
type Saved = Option<(u64, Vec<u16>)>;

/// The number of games, the threads, the limit on steps, and whether to reset automatically.
#[derive(FromPyObject)]
pub(super) struct Plan(usize, usize, Option<u64>, bool);

/// Which calls may take long. Listening for Ctrl-C costs more than a whole quick one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Slow {
    Nothing,
    Resets,
    Everything,
}

#[pyclass(frozen, module = "gridwise._native.envs")]
pub(super) struct Batch {
    games: Mutex<envs::Batch>,
    slow: Slow,
}

impl Batch {
    pub(super) fn new(env: impl Env, plan: Plan, slow: Slow) -> Result<Self> {
        let Plan(count, threads, step_limit, autoreset) = plan;
        let games = envs::Batch::new(env, count)?.threads(threads);
        Ok(Self { games: games.step_limit(step_limit).autoreset(autoreset).into(), slow })
    }

    /// Waiting here, with the GIL held, could hang the thread that has the games.
    fn games(&self) -> Result<MutexGuard<'_, envs::Batch>> {
        let refusal = "this environment is in use by another thread: give each its own";
        self.games.try_lock().map_err(|_| PyRuntimeError::new_err(refusal).into())
    }
}

#[pymethods]
impl Batch {
    #[getter]
    fn agents(&self) -> Result<usize> {
        Ok(self.games()?.spec().agents)
    }

    /// The shape of one agent's observation.
    #[getter]
    fn shape(&self) -> Result<Vec<usize>> {
        let spec = self.games()?.spec().clone();
        Ok([spec.shape, vec![spec.layers.len()]].concat())
    }

    /// Each channel's name and bounds.
    #[getter]
    fn layers(&self) -> Result<Vec<(String, f32, f32)>> {
        let layers = self.games()?.spec().layers.clone();
        Ok(layers.into_iter().map(|layer| (layer.name, layer.least, layer.most)).collect())
    }

    #[getter]
    fn choices(&self) -> Result<Vec<u16>> {
        Ok(self.games()?.spec().choices.clone())
    }

    fn has_begun(&self) -> Result<bool> {
        Ok(self.games()?.episodes().all(|episode| episode.is_some()))
    }

    fn reset(
        &self,
        py: Python,
        seeds: Vec<Option<u64>>,
        mask: Vec<bool>,
        mut out: PyReadwriteArrayDyn<f32>,
    ) -> Result<()> {
        let restart = |(seed, chosen): (Option<u64>, bool)| match chosen {
            true => seed.map_or(Restart::Next, Restart::Seed),
            false => Restart::Keep,
        };
        let restarts: Vec<_> = seeds.into_iter().zip(mask).map(restart).collect();
        let (games, out) = (&mut *self.games()?, out.as_slice_mut().map_err(Error::input)?);
        run(py, self.slow >= Slow::Resets, |budget| games.reset(&restarts, out, budget))
    }

    /// The rewards, terminations and truncations.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        mut out: PyReadwriteArrayDyn<f32>,
    ) -> Result<(Column<'py, f64>, Column<'py, bool>, Column<'py, bool>)> {
        let actions = actions.as_slice().map_err(Error::input)?;
        let (games, out) = (&mut *self.games()?, out.as_slice_mut().map_err(Error::input)?);
        let is_slow =
            self.slow == Slow::Everything || self.slow == Slow::Resets && games.any_over();
        run(py, is_slow, |budget| games.step(actions, out, budget))?;
        let all: Vec<Outcome> = games.outcomes().collect();
        Ok((
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.reward)),
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.terminated)),
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.truncated)),
        ))
    }

    fn observe(&self, py: Python, mut out: PyReadwriteArrayDyn<f32>) -> Result<()> {
        let (games, out) = (&mut *self.games()?, out.as_slice_mut().map_err(Error::input)?);
        run(py, self.slow == Slow::Everything, |budget| games.observe(out, budget))
    }

    fn report<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (games, columns) = (self.games()?, PyDict::new(py));
        for envs::Column { name, values } in games.report().columns {
            match values {
                Values::Whole(values) => columns.set_item(name, values.into_pyarray(py)),
                Values::Real(values) => columns.set_item(name, values.into_pyarray(py)),
                Values::List(values) => columns.set_item(name, rows(py, &games, values)?),
                Values::Mask(values) => columns.set_item(name, rows(py, &games, values)?),
            }?;
        }
        Ok(columns)
    }

    fn masks<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let games = self.games()?;
        rows(py, &games, games.masks()?)
    }

    fn frames<'py>(&self, py: Python<'py>) -> Result<Vec<Array<'py, u8>>> {
        let games = &mut *self.games()?;
        py.detach(move || games.frames())?.iter().map(|frame| rgb_array(py, frame)).collect()
    }

    fn episodes(&self) -> Result<Vec<Saved>> {
        let save = |episode: &Episode| (episode.seed, episode.actions.clone());
        Ok(self.games()?.episodes().map(|episode| episode.map(save)).collect())
    }

    fn restore(&self, py: Python, episodes: Vec<Saved>) -> Result<()> {
        let load = |saved: Saved| saved.map(|(seed, actions)| Episode { seed, actions });
        let episodes: Vec<_> = episodes.into_iter().map(load).collect();
        let games = &mut *self.games()?;
        run(py, true, |budget| games.restore(&episodes, budget))
    }

    fn __copy__(&self) -> Result<Self> {
        Ok(Self { games: self.games()?.clone().into(), slow: self.slow })
    }
}

/// Does `work` without the GIL, and stops it on Ctrl-C if it may be slow.
pub(super) fn run<T: Send>(
    py: Python,
    is_slow: bool,
    work: impl FnOnce(&Budget) -> envs::Result<T> + Send,
) -> Result<T> {
    match is_slow {
        true => interruptible(py, |cancel| work(&Budget::new().cancel(cancel))),
        false => Ok(py.detach(|| work(&Budget::new()))?),
    }
}

/// An array with an equal share of `values` for each agent of each game.
fn rows<'py, T: Element>(
    py: Python<'py>,
    games: &envs::Batch,
    values: Vec<T>,
) -> Result<Array<'py, T>> {
    let rows = games.count() * games.spec().agents;
    array(py, &[rows, values.len() / rows], values)
}
