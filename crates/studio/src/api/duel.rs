//! `POST /battleship/duel`: a game against the computer.
//!
//! A seed and the player's shots settle the whole game, as in `gridwise battleship play`, so a
//! request sends those. The last game is kept, to go on from it and not play it all again.

use gridwise_battleship::{Game, Rules, Ship, Square, Strategy};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Word;
use super::battleship::{RuleRequest, rows};
use crate::refusal::{Refusal, Result};
use crate::work::{Work, locked};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    #[serde(default)]
    rules: RuleRequest,
    shooter: Word<Strategy>,
    seed: u64,
    shots: Vec<String>,
}

type Setup = (Rules, Strategy, u64);

pub(super) struct Duel {
    setup: Setup,
    game: gridwise_battleship::Duel,
    /// Both boards at the start, and after each round.
    rounds: Vec<Json>,
}

pub(super) fn duel(request: Request, work: &Work) -> Result<Json> {
    let setup = (request.rules.options()?.rules()?, request.shooter.0, request.seed);
    let shots: Vec<Square> = request
        .shots
        .iter()
        .map(|name| setup.0.axes().square(name))
        .collect::<std::result::Result<_, _>>()?;
    let kept = locked(&work.memory.duel).take().filter(|duel| duel.leads_to(&setup, &shots));
    let mut duel = kept.map_or_else(|| Duel::new(setup), Ok)?;
    let mut meter = work.budget().meter();
    for (done, &square) in shots.iter().enumerate().skip(duel.rounds.len() - 1) {
        meter.check()?;
        work.report(done as u64, shots.len() as u64);
        duel.play_round(square)?;
    }
    let answer = duel.json();
    *locked(&work.memory.duel) = Some(duel);
    Ok(answer)
}

impl Duel {
    fn new(setup: Setup) -> Result<Self> {
        let (rules, strategy, seed) = &setup;
        let game = gridwise_battleship::Duel::new(rules, *strategy, None, *seed)?;
        let mut duel = Self { setup, game, rounds: Vec::new() };
        duel.record_round();
        Ok(duel)
    }

    fn leads_to(&self, setup: &Setup, shots: &[Square]) -> bool {
        let fired: Vec<_> =
            self.game.theirs().position().shots().iter().map(|shot| shot.square).collect();
        self.setup == *setup && shots.starts_with(&fired)
    }

    fn play_round(&mut self, square: Square) -> Result<()> {
        if self.game.winner().is_some() {
            return Err(Refusal::bad(format!("the game was over before the shot at {square}")));
        }
        self.game.play_round(square)?;
        self.record_round();
        Ok(())
    }

    fn record_round(&mut self) {
        let (theirs, yours) =
            (rows(self.game.theirs().position()), rows(self.game.yours().position()));
        self.rounds.push(json!({"theirs": theirs, "yours": yours}));
    }

    fn json(&self) -> Json {
        let number = |square: Square| square.y() * self.setup.0.width() + square.x();
        let ends = |ship: &Ship| json!([number(ship.start()), number(ship.end())]);
        let fleet = |game: &Game| Json::from_iter(game.ships().iter().map(ends));
        let log = |game: &Game| {
            Json::from_iter(
                game.position().shots().iter().map(|&it| self.setup.0.axes().shot_text(it)),
            )
        };
        json!({
            "winner": self.game.winner().map(|side| side.name()),
            "player": log(self.game.theirs()),
            "computer": log(self.game.yours()),
            "rounds": self.rounds,
            "your_ships": fleet(self.game.yours()),
            "their_ships": self.game.winner().map(|_| fleet(self.game.theirs())),
        })
    }
}
