//! Hidden fleets to fire at. Each takes its rules from an empty position.

use gridwise_api::Context;
use gridwise_api::battleship::{self as api, DuelRequest, FleetRequest, HideRequest, Match};
use gridwise_battleship::{self as battleship, Shot};
use gridwise_grid::Budget;
use gridwise_render::battleship::{fleet, rules_name};
use gridwise_render::{Drawing, Rect};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::position::Position;
use super::{Place, Target, Told, place, told, unanswered};
use crate::error::Result;
use crate::host::{long, short};
use crate::keywords::Keywords;
use crate::picture::Picture;

#[pyclass(from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Game(battleship::Game);

#[pymethods]
impl Game {
    /// The game, and the seed that placed its ships.
    #[staticmethod]
    fn hide(
        py: Python,
        empty: &Position,
        request: Keywords<FleetRequest>,
    ) -> Result<(Self, Option<u64>)> {
        let hide = |context: &Context| request.0.run(empty.0.rules(), context).map(Box::new);
        // Only a fleet that barely fits takes long enough to be worth a thread.
        let quick = short(py, |it| hide(&Context { budget: Budget::new().work(100_000), ..*it }));
        let (game, seed) =
            *quick.or_else(|_| long(py, None, |it, _| hide(it).map_err(unanswered)))?;
        Ok((Self(game), seed))
    }

    fn fire(&mut self, square: Target) -> Result<Told> {
        if self.0.position().is_over() {
            return Err(battleship::Error::GameOver.into());
        }
        let square = square.on(self.0.position().rules().axes())?;
        let shot = Shot { square, answer: self.0.fire(square)? };
        Ok(told(self.0.position(), shot))
    }

    fn position(&self) -> Position {
        Position(self.0.position().clone())
    }

    /// The squares of each ship.
    fn ships(&self) -> Vec<Vec<Place>> {
        let place = |square| place(self.0.position().rules().axes(), square);
        self.0.ships().iter().map(|ship| ship.squares().map(place).collect()).collect()
    }

    fn picture(&self) -> Picture {
        let position = self.0.position();
        fleet(&self.0, position.is_over()).caption(rules_name(position.rules())).into()
    }
}

#[pyclass(from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Duel(Match);

#[pymethods]
impl Duel {
    /// The game, its shooter and its seed.
    #[staticmethod]
    fn start(
        py: Python,
        empty: &Position,
        request: Keywords<DuelRequest>,
    ) -> Result<(Self, &'static str, u64)> {
        let game = short(py, |it| request.0.start(empty.0.rules(), it).map_err(unanswered))?;
        let seed = game.seed;
        Ok((Self(game), request.0.shooter.name(), seed))
    }

    fn fire(&mut self, py: Python, square: Target) -> Result<(Told, Option<Told>)> {
        let square = square.on(self.0.duel.yours().position().rules().axes())?;
        let round = py.detach(|| self.0.duel.play_round(square))?;
        let told = |shot| told(self.0.duel.theirs().position(), shot);
        Ok((told(round.shot), round.reply.map(told)))
    }

    fn fire_salvo(&mut self, py: Python, squares: Vec<Target>) -> Result<(Vec<Told>, Vec<Told>)> {
        let axes = *self.0.duel.yours().position().rules().axes();
        let squares: Vec<_> = squares.iter().map(|it| it.on(&axes)).collect::<Result<_, _>>()?;
        let turn = py.detach(|| self.0.duel.play_turn(&squares, &Budget::new()))?;
        let position = self.0.duel.theirs().position();
        let all = |shots: Vec<Shot>| shots.into_iter().map(|shot| told(position, shot)).collect();
        Ok((all(turn.shots), all(turn.replies)))
    }

    fn shots_due(&self) -> usize {
        self.0.duel.shots_due()
    }

    fn winner(&self) -> Option<&'static str> {
        self.0.duel.winner().map(|side| side.name())
    }

    fn theirs(&self) -> Position {
        Position(self.0.duel.theirs().position().clone())
    }

    fn yours(&self) -> Game {
        Game(self.0.duel.yours().clone())
    }

    /// The two boards side by side.
    fn picture(&self) -> Result<Picture> {
        let [theirs, yours] = self.0.figures(self.winner().is_some());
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

#[pyclass(frozen, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hiding(Box<api::Hiding>);

#[pymethods]
impl Hiding {
    #[staticmethod]
    fn of(py: Python, empty: &Position, request: Keywords<HideRequest>) -> Result<Self> {
        let hide = |context: &Context| request.0.run(empty.0.rules(), context).map(Box::new);
        long(py, None, |context, _| hide(context).map_err(unanswered)).map(Self)
    }

    fn json(&self) -> String {
        self.0.json().to_string()
    }

    fn picture(&self) -> Picture {
        self.0.figure().into()
    }
}
