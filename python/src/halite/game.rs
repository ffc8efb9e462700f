//! A game that is stepped by hand.

use gridwise_api::halite::Play;
use gridwise_halite as halite;
use gridwise_halite::replay::Recorder;
use pyo3::prelude::*;

use super::bots::Orders;
use super::replay::Replay;
use super::state::State;
use crate::error::Result;
use crate::keywords::Keywords;
use crate::{host, pickle};

#[pyclass(module = "gridwise._native.halite")]
pub(super) struct Game(Recorder);

#[pymethods]
impl Game {
    #[new]
    fn new(saved: &[u8]) -> Result<Self> {
        pickle::load(saved).map(Self)
    }

    fn __getnewargs__(&self) -> Result<(Vec<u8>,)> {
        Ok((pickle::save(&self.0)?,))
    }

    #[staticmethod]
    fn from_state(start: &State) -> Self {
        Self(Recorder::new(halite::Game::from_state(start.0.clone())))
    }

    #[staticmethod]
    fn start(py: Python, request: Keywords<Play>, players: usize) -> Result<Self> {
        host::short(py, |context| request.0.start(players, context).map(Recorder::new)).map(Self)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn state(&self) -> State {
        State(self.0.game().state().clone())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.game().is_over()
    }

    /// Each player's rank and score.
    fn standings(&self) -> Vec<(usize, u64)> {
        self.0.game().statistics().iter().map(|player| (player.rank, player.score)).collect()
    }

    /// Plays a turn, or nothing if any orders break a rule.
    fn step(&mut self, orders: Vec<Orders>) -> Result<()> {
        let state = self.0.game().state();
        let commands = orders.iter().enumerate().map(|(player, it)| it.commands(state, player));
        let commands: Vec<_> = commands.collect::<Result<_>>()?;
        self.0.step(&commands);
        Ok(())
    }

    fn replay(&self, names: Vec<String>) -> Result<Replay> {
        Ok(self.0.clone().finish(names)?.into())
    }
}
