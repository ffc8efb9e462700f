//! Battleship from the attacker's side: sink a hidden fleet in the fewest shots.

mod odds;

use std::str::FromStr;
use std::sync::Arc;

use gridwise_battleship::{Answer, Game, Mark, Rules, Spread, Square};
use gridwise_formats::Image;
use gridwise_grid::{Budget, Rng};
use gridwise_render::battleship::{board, pointing_at};
use odds::{Chances, Openings};
use serde::{Deserialize, Serialize};

use crate::env::Env;
use crate::error::choose;
use crate::snapshot::{Progress, foreign};
use crate::{Actions, Buffer, Error, Format, Layer, Outcome, Report, Result, Spec};

/// The first channels, one of which is 1 on each square.
const MARKS: [Mark; 4] = [Mark::Unknown, Mark::Miss, Mark::Hit, Mark::Sunk];

/// The options of [`Battleship`].
#[derive(Clone, Debug, Default)]
pub struct BattleshipOptions {
    /// The board, the fleet, and what the defender tells.
    pub rules: Rules,
    /// How the hidden fleets are spread.
    pub layouts: Spread,
    /// Whether a last channel has the exact chance of a ship on each unknown square.
    pub odds: bool,
    /// What the agent is paid for.
    pub reward: BattleshipReward,
    /// How the board is written.
    pub format: Format,
}

/// What an agent of Battleship is paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BattleshipReward {
    /// -1 for every shot.
    #[default]
    Shots,
    /// 1 for a hit, 0 for a miss, and -1 for a square that was fired at before.
    Hits,
}

/// A game of Battleship whose actions are its squares, in reading order. A second shot at a
/// square is wasted.
#[derive(Clone)]
pub struct Battleship {
    setting: Arc<Setting>,
    game: Game,
    /// The chance on each square, once it is counted for this position.
    chances: Option<Chances>,
    shots: i64,
    outcome: Outcome,
}

struct Setting {
    options: BattleshipOptions,
    squares: Vec<Square>,
    lengths: Vec<usize>,
    layers: Vec<Layer>,
    openings: Openings,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// Each square that was fired at, by its action, and whether that missed.
    fired: Vec<(usize, bool)>,
    squares: usize,
    shots: i64,
    outcome: Outcome,
}

impl Battleship {
    /// The environment, at the start of the episode of seed 0. It fails if the odds are asked for
    /// and cannot be counted.
    pub fn new(options: BattleshipOptions, budget: &Budget) -> Result<Self> {
        let game = options.game(0)?;
        let openings = Openings::default();
        options.odds.then(|| openings.chances(game.position(), budget)).transpose()?;
        let (squares, lengths) = (options.rules.squares().collect(), options.rules.lengths());
        let names = (MARKS.iter().map(Mark::to_string))
            .chain(lengths.iter().map(|length| format!("afloat-{length}")))
            .chain(options.odds.then(|| "odds".into()));
        let layers = names.map(Layer::unit).collect();
        Ok(Self::start(Arc::new(Setting { options, squares, lengths, layers, openings }), game))
    }

    fn start(setting: Arc<Setting>, game: Game) -> Self {
        Self { setting, game, chances: None, shots: 0, outcome: Outcome::default() }
    }

    /// Writes the board, whose odds must have been counted.
    fn draw(&self, values: &mut [f32]) {
        let marks = self.game.position().marks().into_values();
        let afloat: Vec<_> =
            self.setting.lengths.iter().map(|&length| self.afloat(length)).collect();
        let cells = values.chunks_exact_mut(values.len() / marks.len());
        for (index, (cell, mark)) in cells.zip(marks).enumerate() {
            cell[..MARKS.len()].copy_from_slice(&MARKS.map(|other| f32::from(other == mark)));
            cell[MARKS.len()..][..afloat.len()].copy_from_slice(&afloat);
            if let (Some(chances), Some(odds)) = (&self.chances, cell.last_mut()) {
                *odds = if mark == Mark::Unknown { chances[index] } else { 0.0 };
            }
        }
    }

    /// The share of the ships of a length that were not told to be sunk.
    fn afloat(&self, length: usize) -> f32 {
        let position = self.game.position();
        let ships = position.rules().fleet().iter().filter(|&&other| other == length).count();
        let sunk = position.shots().iter().filter(|shot| shot.answer == Answer::Sunk(Some(length)));
        1.0 - sunk.count() as f32 / ships as f32
    }
}

impl Env for Battleship {
    fn spec(&self) -> Spec {
        let Setting { options, squares, layers, .. } = &*self.setting;
        let sides = [options.rules.height(), options.rules.width()];
        Spec::single(sides, layers.clone(), options.format, squares.len() as u16)
    }

    fn reset(&mut self, seed: u64, _: &Budget) -> Result<()> {
        *self = Self::start(self.setting.clone(), self.setting.options.game(seed)?);
        Ok(())
    }

    fn step(&mut self, actions: Actions<u16>) -> Result<()> {
        let square = self.setting.squares[actions.choice(0)];
        let is_new = self.game.position().check_target(square).is_ok();
        let answer = is_new.then(|| self.game.fire(square)).transpose()?;
        self.chances.take_if(|_| is_new);
        self.shots += 1;
        self.outcome.terminated = self.game.position().is_over();
        self.outcome.reward = match (self.setting.options.reward, answer) {
            (BattleshipReward::Shots, _) | (_, None) => -1.0,
            (BattleshipReward::Hits, Some(answer)) => f64::from(answer != Answer::Miss),
        };
        Ok(())
    }

    fn outcome(&self, _: usize) -> Outcome {
        self.outcome
    }

    fn observe(&mut self, _: usize, values: Buffer, budget: &Budget) -> Result<()> {
        if self.setting.options.odds && self.chances.is_none() {
            self.chances = Some(self.setting.openings.chances(self.game.position(), budget)?);
        }
        self.setting.options.format.convert(&self.setting.layers, values, |it| self.draw(it));
        Ok(())
    }

    fn mask(&self, _: usize, mask: &mut Vec<bool>) {
        let position = self.game.position();
        mask.extend(
            self.setting.squares.iter().map(|&square| position.check_target(square).is_ok()),
        );
    }

    fn report(&self, _: usize, report: &mut Report) {
        let hits = self.game.position().shots().iter().filter(|shot| shot.answer != Answer::Miss);
        report.whole("shots", self.shots);
        report.whole("hits", hits.count() as i64);
    }

    fn frame(&self) -> Result<Image> {
        let position = self.game.position();
        let last = position.shots().last().map(|shot| shot.square);
        let figure = pointing_at(board(position, self.game.ships()), last, "the last shot");
        Ok(figure.no_key().cell_pixels(40).drawing().pixels()?)
    }

    fn save(&self) -> Progress {
        let squares = &self.setting.squares;
        let fired = self.game.position().shots().iter().filter_map(|shot| {
            Some((
                squares.iter().position(|&square| square == shot.square)?,
                shot.answer == Answer::Miss,
            ))
        });
        let (squares, shots, outcome) = (squares.len(), self.shots, self.outcome);
        Progress::Battleship(Saved { fired: fired.collect(), squares, shots, outcome })
    }

    fn load(&self, seed: u64, progress: &Progress, _: &Budget) -> Result<Box<dyn Env>> {
        let Setting { options, squares, .. } = &*self.setting;
        let saved = match progress {
            Progress::Battleship(saved) if saved.squares == squares.len() => saved,
            _ => return Err(foreign()),
        };
        let mut env = Self::start(self.setting.clone(), options.game(seed)?);
        for &(action, missed) in &saved.fired {
            let answer = squares.get(action).and_then(|&square| env.game.fire(square).ok());
            answer.filter(|&answer| missed == (answer == Answer::Miss)).ok_or_else(foreign)?;
        }
        Ok(Box::new(Self { shots: saved.shots, outcome: saved.outcome, ..env }))
    }

    fn duplicate(&self) -> Box<dyn Env> {
        Box::new(self.clone())
    }
}

impl BattleshipOptions {
    fn game(&self, seed: u64) -> Result<Game> {
        Ok(Game::random(self.rules.clone(), self.layouts, &mut Rng::new(seed))?)
    }
}

impl FromStr for BattleshipReward {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("reward", name, &[("shots", Self::Shots), ("hits", Self::Hits)])
    }
}
