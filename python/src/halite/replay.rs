//! A recorded game.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::halite::{Feed, Show, Verdict, read_replay};
use gridwise_formats::{disk, files};
use gridwise_halite::{self as halite, PlayerId};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_render::halite::player_names;
use pyo3::prelude::*;
use pythonize::pythonize;

use super::bots::Orders;
use super::state::State;
use crate::error::{Error, Result};
use crate::host;
use crate::keywords::Keywords;
use crate::picture::Picture;

#[pyclass(frozen, from_py_object, module = "gridwise._native.halite")]
#[derive(Clone)]
pub(super) struct Replay(pub(super) Arc<halite::Replay>);

impl From<halite::Replay> for Replay {
    fn from(replay: halite::Replay) -> Self {
        Self(Arc::new(replay))
    }
}

#[pymethods]
impl Replay {
    #[new]
    fn new(py: Python, data: &[u8]) -> Result<Self> {
        Ok(py.detach(|| replay::decode(data))?.into())
    }

    fn __getnewargs__(&self, py: Python) -> (Vec<u8>,) {
        (py.detach(|| replay::encode(&self.0, Compression::Zstd)),)
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Result<Self> {
        Ok(host::short(py, |context| read_replay(&path, context))?.into())
    }

    fn save(&self, py: Python, path: PathBuf, compress: bool, show: Keywords<Show>) -> Result<()> {
        let compression = if compress { Compression::Zstd } else { Compression::None };
        host::long(py, None, |context, _| match files::extension(&path).as_str() {
            "hlt" => disk::write(&path, replay::encode(&self.0, compression)),
            _ => disk::write(
                &path,
                show.0.encode_for(&show.0.run(&self.0, context)?, &path, context)?,
            ),
        })
    }

    #[getter]
    fn seed(&self) -> u32 {
        self.0.seed
    }

    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.0.halite.size().width(), self.0.halite.size().height())
    }

    #[getter]
    fn turns(&self) -> u32 {
        self.0.turns()
    }

    /// The bots' names, as they are safe to print.
    fn names(&self) -> Vec<String> {
        player_names(&self.0)
    }

    fn banks(&self) -> Vec<Vec<u64>> {
        (0..self.0.seats.len()).map(|player| self.0.banks(player).collect()).collect()
    }

    fn statistics<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        pythonize(py, &self.0.statistics).map_err(Error::input)
    }

    /// The states of at most `count` turns, from `first` on.
    fn states(&self, first: u32, count: usize) -> Result<Vec<State>> {
        let start = self.0.state(first);
        let rest = self.0.states().skip(first as usize);
        std::iter::once(start).chain(rest).take(count).map(|state| Ok(State(state?))).collect()
    }

    fn orders(&self, turn: u32, player: PlayerId) -> Option<Orders> {
        self.0.commands(turn, player).map(Orders::of)
    }

    fn transcript(&self, request: Keywords<Feed>) -> Result<String> {
        let mut text = Vec::new();
        request.0.transcript(&self.0, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn show(&self, py: Python, request: Keywords<Show>) -> Result<Picture> {
        let shown = host::short(py, |context| request.0.run(&self.0, context))?;
        Ok(match shown.figure {
            Some(figure) => figure.into(),
            None => shown.drawing().into(),
        })
    }
}

/// A replay as an argument.
#[derive(FromPyObject)]
pub(super) enum Recorded {
    Replay(Replay),
    File(PathBuf),
}

/// The first difference, if any, the turns, and the seconds in the engine's turns.
#[pyfunction]
pub(super) fn verify(py: Python, replay: Recorded) -> Result<(Option<String>, u32, f64)> {
    let verdict = host::short(py, |context| match replay {
        Recorded::Replay(replay) => Verdict::of(&replay.0),
        Recorded::File(path) => Verdict::of_file(&path, context),
    })?;
    Ok((verdict.difference, verdict.turns, verdict.step_seconds))
}
