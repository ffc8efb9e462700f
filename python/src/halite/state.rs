//! The board between two turns.

use std::path::{Path, PathBuf};

use gridwise_grid::Point;
use gridwise_halite::{self as halite, Channel, Observer, Planes, PlayerId, Ship, ShipId};
use gridwise_halite_io::{constants_to_json, snapshot};
use gridwise_network::Network;
use gridwise_render::halite as draw;
use pyo3::prelude::*;

use super::setup::channels_of;
use crate::convert::{Array, Word, array};
use crate::error::{Error, Result};
use crate::pickle;
use crate::picture::Picture;

type Cell = (i32, i32);

/// A player's bank, its shipyard, and its dropoffs with their ids.
type Holdings = (u64, Cell, Vec<(u32, Cell)>);

/// A ship's id, owner, cell and cargo, whether it is inspired, and whether it can pay to move.
type ShipRow = (ShipId, PlayerId, Cell, u32, bool, bool);

#[pyclass(frozen, eq, module = "gridwise._native.halite")]
#[derive(PartialEq)]
pub(super) struct State(pub(super) halite::State);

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
        array(py, &self.shape(), self.0.halite().values().iter().map(|&it| it.into()).collect())
    }

    fn players(&self) -> Vec<Holdings> {
        let holdings = |player: &halite::Player| {
            let dropoffs = player.dropoffs().iter().map(|it| (it.id, cell(it.position)));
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
        self.0.torus().distance(self.wrapped(start), self.wrapped(end))
    }

    fn toward(&self, start: Cell, end: Cell) -> Vec<usize> {
        let directions = self.0.torus().toward(self.wrapped(start), self.wrapped(end));
        directions.map(|direction| direction as usize).collect()
    }

    /// Fills `out`, which NumPy has made, since it refuses too large a size more gently than Rust.
    fn windows(
        &self,
        player: PlayerId,
        channels: Vec<String>,
        radius: u32,
        mut out: numpy::PyReadwriteArrayDyn<f32>,
    ) -> Result<()> {
        self.0.check_player(player)?;
        let mut observer = Observer::new(&channels_of(&channels)?, radius)?;
        observer.look(&self.0, player);
        let windows = out.as_slice_mut().map_err(Error::input)?.chunks_mut(observer.window_len());
        for (ship, window) in self.0.player(player).ships().iter().zip(windows) {
            observer.write_window(ship.position, window)?;
        }
        Ok(())
    }

    fn board<'py>(
        &self,
        py: Python<'py>,
        player: PlayerId,
        channels: Vec<String>,
    ) -> Result<Array<'py, f32>> {
        self.0.check_player(player)?;
        let (mut planes, [rows, columns]) = (Planes::new(&channels_of(&channels)?)?, self.shape());
        planes.draw(&self.0, player);
        array(py, &[rows, columns, channels.len()], planes.values().collect())
    }

    fn move_probabilities<'py>(
        &self,
        py: Python<'py>,
        player: PlayerId,
        model: PathBuf,
    ) -> Result<Array<'py, f32>> {
        let built_in = model == Path::new(Network::BUILT_IN);
        let ships = py.detach(|| {
            let mut network = if built_in {
                Network::cnn()
            } else {
                gridwise_arena::bots::model(&gridwise_formats::Disk, &model)?
            };
            network.probabilities(&self.0, player)
        })?;
        array(py, &[ships.len(), 5], ships.into_flattened())
    }

    fn picture(&self, names: Vec<String>, turns: u32) -> Picture {
        draw::board_of(&self.0, &names, turns).into()
    }

    fn picture_of_window(
        &self,
        ship: ShipId,
        radius: u32,
        channel: Option<Word<Channel>>,
    ) -> Result<Picture> {
        let absent = || format!("ship {ship} is not afloat on turn {}", self.0.turn());
        let ship = self.0.ship(ship).ok_or_else(|| Error::input(absent()))?;
        Ok(match channel {
            Some(channel) => draw::channel(&self.0, ship, radius, channel.0)?.into(),
            None => draw::window(&self.0, ship, radius)?.into(),
        })
    }
}

impl State {
    fn shape(&self) -> [usize; 2] {
        [self.0.size().height() as usize, self.0.size().width() as usize]
    }

    fn wrapped(&self, at: Cell) -> Point {
        self.0.torus().wrap(at)
    }
}

pub(super) fn cell(point: Point) -> Cell {
    (point.x, point.y)
}
