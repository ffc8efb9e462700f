//! The fleets of one opponent.

use std::path::PathBuf;

use gridwise_api::battleship::BeliefOptions;
use gridwise_battleship::{self as battleship, Prior, Solver};
use gridwise_formats::battleship::Fleets;
use gridwise_formats::disk;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::position::Position;
use super::unanswered;
use crate::error::{Error, Result};
use crate::host::short;

#[pyclass(frozen, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Memory(battleship::Memory);

#[pymethods]
impl Memory {
    /// Of a stranger, unless there is a file at `path`.
    #[staticmethod]
    fn open(py: Python, empty: &Position, path: Option<PathBuf>) -> Result<Self> {
        let options = BeliefOptions { memory: path, ..BeliefOptions::default() };
        let opponent = short(py, |it| options.opponent(empty.0.rules(), Prior::Uniform, it))?;
        Ok(Self(opponent.memory))
    }

    fn with_fleet(&self, ships: &str) -> Result<Self> {
        let mut memory = self.0.clone();
        memory.learn(&Fleets::one(ships, memory.rules())?)?;
        Ok(Self(memory))
    }

    fn with_game(&self, won: &Position) -> Result<Self> {
        if !won.0.is_over() {
            return Err(Error::input("the game is not over, so give the ships instead"));
        }
        let mut memory = self.0.clone();
        memory.learn(&Solver::new().find_layout(&won.0).map_err(|it| unanswered(it.into()))?)?;
        Ok(Self(memory))
    }

    /// Each fleet in the axes of a position, whose rules must suit them.
    fn fleets(&self, position: &Position) -> Result<Vec<String>> {
        let rules = position.0.rules();
        let memory = Fleets::memory(&Fleets::text(&self.0), rules)?;
        Ok(memory.layouts().iter().map(|ships| Fleets::line(ships, rules)).collect())
    }

    fn save(&self, path: PathBuf) -> Result<()> {
        Ok(disk::write(&path, Fleets::text(&self.0))?)
    }
}
