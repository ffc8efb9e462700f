//! A batch of any game, which writes its observations into an array of the caller's.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use gridwise_envs::{self as envs, Outcome, Report, Restart, Template};
use gridwise_grid::Budget;
use numpy::PyArray1;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{Given, Infos, LayerRow, Out, layer_rows, samples};
use super::players::Lineup;
use super::snapshot::Snapshot;
use crate::convert::{Array, array, rgb_array};
use crate::error::Result;
use crate::halite::State;
use crate::interrupt::interruptible;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Info<'py> = Bound<'py, PyDict>;

/// The number of games, the threads, the limit on steps, and whether to reset automatically.
#[derive(FromPyObject)]
pub(super) struct Plan(usize, usize, Option<u64>, bool);

impl Plan {
    pub(super) fn games(&self) -> usize {
        self.0
    }
}

/// Which calls may take long. Listening for Ctrl-C costs more than a whole quick one.
#[derive(Clone, Copy)]
pub(super) enum Slow {
    Nothing,
    /// Those that start more than this many episodes.
    Resets(usize),
    Everything,
}

impl Slow {
    fn applies(self, resets: impl FnOnce() -> usize) -> bool {
        match self {
            Self::Nothing => false,
            Self::Resets(quick) => resets() > quick,
            Self::Everything => true,
        }
    }
}

#[pyclass(frozen, module = "gridwise._native.envs")]
pub(super) struct Batch {
    games: Mutex<envs::Batch>,
    slow: Slow,
    infos: Arc<OnceLock<Infos>>,
}

impl Batch {
    pub(super) fn new(game: impl Into<Template>, plan: Plan, slow: Slow) -> Result<Self> {
        let Plan(count, threads, step_limit, autoreset) = plan;
        let games = envs::Batch::new(game, count)?.threads(threads);
        let games = games.step_limit(step_limit).autoreset(autoreset).into();
        Ok(Self { games, slow, infos: Arc::default() })
    }

    fn games(&self) -> Result<MutexGuard<'_, envs::Batch>> {
        exclusive(&self.games)
    }

    fn play(
        &self,
        py: Python,
        actions: &Given,
        out: &mut Out,
    ) -> Result<MutexGuard<'_, envs::Batch>> {
        let (mut guard, actions, out) = (self.games()?, actions.actions()?, out.buffer()?);
        let (is_slow, games) = (self.slow.applies(|| guard.count_over()), &mut *guard);
        run(py, is_slow, |budget| games.step(actions, out, budget)).map(|()| guard)
    }

    fn reported(&self, py: Python, games: &envs::Batch) -> Result<(&Infos, Report)> {
        let (report, spec) = (games.report()?, games.spec());
        let infos = || Infos::new(py, &report, &spec.choices, games.count() * spec.agents);
        Ok((self.infos.get_or_init(infos), report))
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
        Ok(self.games()?.spec().shape.clone())
    }

    #[getter]
    fn layers(&self) -> Result<Vec<LayerRow>> {
        Ok(layer_rows(&self.games()?.spec().layers))
    }

    /// Whether observations are bytes, and whether their channels come first.
    #[getter]
    fn format(&self) -> Result<(bool, bool)> {
        let format = self.games()?.spec().format;
        Ok((format.bytes, format.channels_first))
    }

    #[getter]
    fn choices(&self) -> Result<Vec<u16>> {
        Ok(self.games()?.spec().choices.clone())
    }

    /// The shape of one agent's action, if that is of scores.
    #[getter]
    fn scores(&self) -> Result<Option<Vec<usize>>> {
        Ok(self.games()?.spec().scores.clone())
    }

    fn has_begun(&self) -> Result<bool> {
        Ok(self.games()?.has_begun())
    }

    fn any_over(&self) -> Result<bool> {
        Ok(self.games()?.count_over() > 0)
    }

    fn reset(
        &self,
        py: Python,
        seeds: Vec<Option<u64>>,
        mask: Vec<bool>,
        mut out: Out,
    ) -> Result<()> {
        let (games, restarts, out) = (&mut *self.games()?, restarts(seeds, &mask), out.buffer()?);
        let is_slow = self.slow.applies(|| mask.iter().filter(|&&chosen| chosen).count());
        run(py, is_slow, |budget| games.reset(&restarts, out, budget))
    }

    fn start_from(&self, state: &State, seeds: Vec<Option<u64>>, mask: Vec<bool>) -> Result<()> {
        Ok(self.games()?.start_from(&state.0, &restarts(seeds, &mask))?)
    }

    /// The rewards, terminations and truncations.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: Given,
        mut out: Out,
    ) -> Result<(Column<'py, f64>, Column<'py, bool>, Column<'py, bool>)> {
        let games = self.play(py, &actions, &mut out)?;
        let mut all = Vec::with_capacity(games.count());
        games.outcomes().for_each(|outcome| all.push(outcome));
        Ok((
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.reward)),
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.terminated)),
            PyArray1::from_iter(py, all.iter().map(|outcome| outcome.truncated)),
        ))
    }

    /// The reward, termination, truncation and info of a lone agent.
    fn step_one<'py>(
        &self,
        py: Python<'py>,
        action: Given,
        mut out: Out,
    ) -> Result<(f64, bool, bool, Info<'py>)> {
        let games = self.play(py, &action, &mut out)?;
        let Outcome { reward, terminated, truncated } = games.outcomes().next().unwrap_or_default();
        let (infos, report) = self.reported(py, &games)?;
        Ok((reward, terminated, truncated, infos.row(py, &report, 0)?))
    }

    fn observe(&self, py: Python, mut out: Out) -> Result<()> {
        let (games, out) = (&mut *self.games()?, out.buffer()?);
        run(py, self.slow.applies(|| 0), |budget| games.observe(out, budget))
    }

    /// The info of a vector.
    fn report<'py>(&self, py: Python<'py>) -> Result<Info<'py>> {
        let (infos, report) = self.reported(py, &*self.games()?)?;
        infos.all(py, &report)
    }

    /// An info for each agent of each game.
    fn infos<'py>(&self, py: Python<'py>) -> Result<Vec<Info<'py>>> {
        let games = self.games()?;
        let (infos, report) = self.reported(py, &games)?;
        (0..games.count() * games.spec().agents).map(|row| infos.row(py, &report, row)).collect()
    }

    fn masks<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        let games = self.games()?;
        let (masks, rows) = (games.masks()?, games.count() * games.spec().agents);
        array(py, &[rows, masks.len() / rows], masks)
    }

    fn frames<'py>(&self, py: Python<'py>) -> Result<Vec<Array<'py, u8>>> {
        let games = &mut *self.games()?;
        py.detach(move || games.frames())?.iter().map(|frame| rgb_array(py, frame)).collect()
    }

    /// Unless `partly`, every game must have begun.
    fn snapshot(&self, partly: bool) -> Result<Snapshot> {
        let games = self.games()?;
        if !partly {
            games.check_begun()?;
        }
        Ok(Snapshot(games.snapshot()))
    }

    fn restore(&self, py: Python, snapshot: &Snapshot, mask: Vec<bool>) -> Result<()> {
        let games = &mut *self.games()?;
        let is_slow = matches!(self.slow, Slow::Resets(quick) if games.count() > quick);
        run(py, is_slow, |budget| games.restore(&snapshot.0, &mask, budget))
    }

    fn states(&self) -> Result<Vec<State>> {
        Ok(self.games()?.halite()?.iter().map(|game| State(game.state().clone())).collect())
    }

    fn opponents(&self) -> Result<Vec<Vec<String>>> {
        let names = |game: &&envs::Halite| game.opponents().map(String::from).collect();
        Ok(self.games()?.halite()?.iter().map(names).collect())
    }

    fn set_opponents(&self, lineup: Lineup) -> Result<()> {
        Ok(self.games()?.set_opponents(lineup.pools()?)?)
    }

    /// The first game's board from each agent's side.
    fn overview<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let (shape, values) = self.games()?.halite()?[0].overview()?;
        samples(py, &shape, values)
    }

    fn __copy__(&self) -> Result<Self> {
        Ok(Self { games: self.games()?.clone().into(), slow: self.slow, infos: self.infos.clone() })
    }
}

/// Waiting here, with the GIL held, could hang the thread that has the games.
pub(super) fn exclusive<T>(games: &Mutex<T>) -> Result<MutexGuard<'_, T>> {
    let refusal = "this environment is in use by another thread, or by its own opponent";
    games.try_lock().map_err(|_| PyRuntimeError::new_err(refusal).into())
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

fn restarts(seeds: Vec<Option<u64>>, mask: &[bool]) -> Vec<Restart> {
    let restart = |(seed, chosen): (Option<u64>, &bool)| match chosen {
        true => seed.map_or(Restart::Next, Restart::Seed),
        false => Restart::Keep,
    };
    seeds.into_iter().zip(mask).map(restart).collect()
}
