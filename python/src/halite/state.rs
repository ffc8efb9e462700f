//! The board between two turns.

use std::path::{Path, PathBuf};

use gridwise_api::Context;
use gridwise_api::halite::{Observe, Show};
use gridwise_formats::Disk;
use gridwise_grid::Point;
use gridwise_halite::{self as halite, PlayerId, Ship, ShipId};
use gridwise_halite_io::{constants_to_json, snapshot};
use gridwise_network::Network;
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{Array, array};
use crate::error::{Error, Result};
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::{host, pickle};

type Cell = (i32, i32);

/// A player's bank, shipyard and dropoffs.
type Holdings = (u64, Cell, Vec<Cell>);

/// A ship's id, owner, cell and cargo, whether it is inspired, and whether it can pay to move.
type ShipRow = (ShipId, PlayerId, Cell, u32, bool, bool);

#[pyclass(frozen, eq, module = "gridwise._native.halite")]
#[derive(PartialEq)]
pub(crate) struct State(pub(crate) halite::State);

#[pymethods]
impl State {
    #[new]
    fn new(saved: &[u8]) -> Result<Self> {
        pickle::load(saved).map(Self)
    }

    fn __getnewargs__(&self) -> Result<(Vec<u8>,)> {
        Ok((pickle::save(&self.0)?,))
    }

    #[getter]
    fn seed(&self) -> u32 {
        self.0.seed()
    }

    #[getter]
    fn turn(&self) -> u32 {
        self.0.turn()
    }

    #[getter]
    fn turn_limit(&self) -> u32 {
        self.0.turn_limit()
    }

    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.0.size().width(), self.0.size().height())
    }

    fn constants(&self) -> String {
        constants_to_json(self.0.constants())
    }

    fn snapshot(&self) -> String {
        snapshot::encode(&self.0)
    }

    fn halite<'py>(&self, py: Python<'py>) -> Result<Array<'py, i64>> {
        let shape = [self.0.size().height() as usize, self.0.size().width() as usize];
        array(py, &shape, self.0.halite().values().iter().map(|&it| it.into()).collect())
    }

    fn players(&self) -> Vec<Holdings> {
        let holdings = |player: &halite::Player| {
            let dropoffs = player.dropoffs().iter().map(|it| cell(it.position));
            (player.bank(), cell(player.shipyard()), dropoffs.collect())
        };
        self.0.players().iter().map(holdings).collect()
    }

    fn ships(&self) -> Vec<ShipRow> {
        let row = |it: &Ship| {
            (it.id, it.owner, cell(it.position), it.cargo, it.inspired, self.0.can_move(it))
        };
        self.0.ships().map(row).collect()
    }

    fn distance(&self, start: Cell, end: Cell) -> u32 {
        self.0.torus().distance(start, end)
    }

    fn toward(&self, start: Cell, end: Cell) -> Vec<usize> {
        let directions = self.0.torus().toward(start, end);
        directions.map(|direction| direction as usize).collect()
    }

    /// `empty` is NumPy's, which refuses too large a size more gently than Rust does.
    fn observe<'py>(
        &self,
        request: Keywords<Observe>,
        empty: Bound<'py, PyAny>,
    ) -> Result<Array<'py, f32>> {
        let (py, mut seen) = (empty.py(), request.0.run(&self.0, &Context::new(&Disk))?);
        let out = empty.call1((PyTuple::new(py, &seen.shape)?, numpy::dtype::<f32>(py)))?;
        let out = out.cast_into::<PyArrayDyn<f32>>().map_err(PyErr::from)?;
        seen.fill(out.readwrite().as_slice_mut().map_err(Error::input)?);
        Ok(out)
    }

    fn move_probabilities<'py>(
        &self,
        py: Python<'py>,
        player: PlayerId,
        model: PathBuf,
    ) -> Result<Array<'py, f32>> {
        let built_in = model == Path::new(Network::BUILT_IN);
        let ships = py.detach(|| {
            let mut network =
                if built_in { Network::cnn()? } else { gridwise_arena::load_model(&Disk, &model)? };
            network.probabilities(&self.0, player)
        })?;
        array(py, &[ships.len(), 5], ships.into_flattened())
    }

    fn show(
        &self,
        py: Python,
        request: Keywords<Show>,
        names: Vec<String>,
        turns: u32,
    ) -> Result<Picture> {
        Ok(host::short(py, |context| request.0.figure(&self.0, &names, turns, context))?.into())
    }
}

fn cell(point: Point) -> Cell {
    (point.x, point.y)
}
