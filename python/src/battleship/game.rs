//! Hidden fleets to fire at.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gridwise_battleship::{self as battleship, Shot, Spread, Square, Strategy};
use gridwise_grid::{Budget, Rng};
use gridwise_render::battleship::{fleet, rules_name};
use gridwise_render::{Drawing, Rect};
use pyo3::prelude::*;

use super::position::Position;
use super::rules::Rules;
use super::{unanswered, written};
use crate::convert::Word;
use crate::error::Result;
use crate::interrupt::interruptible;
use crate::picture::Picture;

#[pyclass(module = "gridwise._native.battleship")]
pub(super) struct Game(battleship::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(rules: &Rules, ships: Vec<String>) -> Result<Self> {
        let ships = ships.iter().map(|ship| ship.parse()).collect::<Result<_, _>>()?;
        Ok(Self(battleship::Game::new(rules.0.rules()?, ships)?))
    }

    #[staticmethod]
    fn random(py: Python, rules: &Rules, spread: Word<Spread>, seed: u64) -> Result<Self> {
        let rules = rules.0.rules()?;
        interruptible(py, |cancel| {
            let budget = Budget::new().cancel(cancel);
            let game =
                battleship::Game::random_within(rules, spread.0, &mut Rng::new(seed), &budget);
            game.map(Self).map_err(unanswered)
        })
    }

    fn fire(&mut self, square: Word<Square>) -> Result<String> {
        if self.0.position().is_over() {
            return Err(battleship::Error::GameOver.into());
        }
        Ok(Shot { square: square.0, answer: self.0.fire(square.0)? }.to_string())
    }

    fn position(&self) -> Position {
        self.0.position().into()
    }

    fn ships(&self) -> Vec<String> {
        written(self.0.ships())
    }

    /// The squares of each ship.
    fn squares(&self) -> Vec<Vec<(usize, usize)>> {
        let ships = self.0.ships().iter();
        ships.map(|ship| ship.squares().map(|square| (square.x(), square.y())).collect()).collect()
    }

    fn picture(&self, is_open: bool) -> Picture {
        fleet(&self.0, is_open).caption(rules_name(self.0.position().rules())).into()
    }
}

/// The lock is never contended: it only makes the computer's shooter `Sync`.
#[pyclass(module = "gridwise._native.battleship")]
pub(super) struct Duel(Mutex<battleship::Duel>);

#[pymethods]
impl Duel {
    #[new]
    fn new(
        py: Python,
        rules: &Rules,
        shooter: Word<Strategy>,
        yours: Option<PyRef<Game>>,
        seed: u64,
    ) -> Result<Self> {
        let (rules, yours) = (rules.0.rules()?, yours.map(|game| game.0.ships().to_vec()));
        let duel = py.detach(|| battleship::Duel::new(&rules, shooter.0, yours, seed));
        Ok(Self(duel.map_err(unanswered)?.into()))
    }

    fn fire(&mut self, py: Python, square: Word<Square>) -> Result<(String, Option<String>)> {
        let battleship::Round { shot, reply, .. } =
            py.detach(|| self.duel().play_round(square.0))?;
        Ok((shot.to_string(), reply.map(|reply| reply.to_string())))
    }

    fn winner(&self) -> Option<&'static str> {
        self.duel().winner().map(|side| side.name())
    }

    fn theirs(&self) -> Game {
        Game(self.duel().theirs().clone())
    }

    fn yours(&self) -> Game {
        Game(self.duel().yours().clone())
    }

    /// The two boards side by side.
    fn picture(&self) -> Result<Picture> {
        let duel = self.duel();
        let theirs = fleet(duel.theirs(), duel.winner().is_some()).title("Their fleet");
        let yours = fleet(duel.yours(), true).title("Your fleet");
        let boards = [theirs.drawing().pixels()?, yours.drawing().pixels()?];
        let [left, right] = boards.each_ref().map(|board| {
            Rect::new(0.0, 0.0, board.size().width().into(), board.size().height().into())
        });
        let mut drawing = Drawing::new(left.width + right.width, left.height.max(right.height));
        let places = [left, Rect { x: left.width, ..right }];
        places.into_iter().zip(boards).for_each(|(place, board)| drawing.image(place, board));
        Ok(drawing.into())
    }
}

impl Duel {
    fn duel(&self) -> MutexGuard<'_, battleship::Duel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
