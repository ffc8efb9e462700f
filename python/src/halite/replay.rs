//! A recorded game.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_arena::protocol;
use gridwise_formats::disk;
use gridwise_grid::GaveUp;
use gridwise_halite::{self as halite, PlayerId, Statistics};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_render::halite as draw;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::bots::Orders;
use super::state::{State, cell};
use crate::error::Result;
use crate::interrupt::interruptible;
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
    fn load(py: Python, path: PathBuf, checked: bool) -> Result<Self> {
        let load = if checked { replay::load_checked } else { replay::load };
        Ok(py.detach(|| load(&gridwise_formats::Disk, &path))?.into())
    }

    /// `paths`, with each folder replaced by the replays in it.
    #[staticmethod]
    fn expand_folders(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        Ok(replay::expand_folders(&gridwise_formats::Disk, &paths)?)
    }

    fn save(&self, py: Python, path: PathBuf, compress: bool) -> Result<()> {
        let compression = if compress { Compression::Zstd } else { Compression::None };
        Ok(py.detach(|| {
            gridwise_formats::disk::write(&path, replay::encode(&self.0, compression))
        })?)
    }

    fn save_film(&self, py: Python, path: PathBuf, every: u32) -> Result<()> {
        interruptible(py, |cancel| {
            let go_on = || match cancel.is_cancelled() {
                true => Err(gridwise_formats::Error::new(GaveUp::Cancelled)),
                false => Ok(()),
            };
            disk::write(&path, draw::film(&self.0, every, go_on)?)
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
        (0..self.0.seats.len()).map(|player| draw::player_name(&self.0, player)).collect()
    }

    fn banks(&self) -> Vec<Vec<u64>> {
        (0..self.0.seats.len()).map(|player| self.0.banks(player).collect()).collect()
    }

    fn statistics<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let describe = |player: &Statistics| {
            let dict = fields!(py, player;
                rank, score, last_turn_alive, ships_spawned, ships_peak, mined, bonus, deposited,
                carried_at_end, collisions, self_collisions, dropoff_collisions, dropped,
            );
            let deliveries = player.deliveries.iter().map(|&(at, amount)| (cell(at), amount));
            dict.set_item("deliveries", PyTuple::new(py, deliveries)?)?;
            Ok(dict)
        };
        self.0.statistics.iter().map(describe).collect()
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

    fn transcript(&self, player: PlayerId, until: u32) -> Result<String> {
        let mut text = Vec::new();
        protocol::write_transcript(&self.0, player, until, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The first difference, if any, and the seconds in the engine's turns.
    fn verify(&self, py: Python) -> Result<(Option<String>, f64)> {
        let verdict = py.detach(|| self.0.verify())?;
        Ok((verdict.difference.map(|it| it.to_string()), verdict.step_time.as_secs_f64()))
    }

    fn picture_of_scores(&self) -> Picture {
        draw::scores(&self.0).drawing().into()
    }
}
