//! Battleship from the attacker's side: sink a hidden fleet in the fewest shots.

use std::str::FromStr;
use std::sync::Arc;

use gridwise_battleship::{Answer, Game, Mark, Method, Position, Rules, Solver, Spread, Square};
use gridwise_formats::Image;
use gridwise_grid::{Budget, Rng};
use gridwise_render::battleship::{board, pointing_at};

use crate::error::choose;
use crate::{Env, Error, Layer, Outcome, Report, Result, Spec};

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
    chances: Option<Arc<[f32]>>,
    shots: i64,
    outcome: Outcome,
}

struct Setting {
    options: BattleshipOptions,
    squares: Vec<Square>,
    lengths: Vec<usize>,
    /// The chances before the first shot, which are the dearest to count and never differ.
    opening: Option<Arc<[f32]>>,
}

impl Battleship {
    /// The environment, at the start of the episode of seed 0. It fails if the odds are asked for
    /// and cannot be counted.
    pub fn new(options: BattleshipOptions, budget: &Budget) -> Result<Self> {
        let game = options.game(0)?;
        let opening = options.odds.then(|| count_chances(game.position(), budget)).transpose()?;
        let (squares, lengths) = (options.rules.squares().collect(), options.rules.lengths());
        Ok(Self::start(Arc::new(Setting { options, squares, lengths, opening }), game))
    }

    fn start(setting: Arc<Setting>, game: Game) -> Self {
        let chances = setting.opening.clone();
        Self { setting, game, chances, shots: 0, outcome: Outcome::default() }
    }

    fn legal_shots(&self) -> impl Iterator<Item = bool> {
        self.setting.squares.iter().map(|&square| self.game.position().check_target(square).is_ok())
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
        let Setting { options, squares, lengths, .. } = &*self.setting;
        let names = (MARKS.iter().map(Mark::to_string))
            .chain(lengths.iter().map(|length| format!("afloat-{length}")))
            .chain(options.odds.then(|| "odds".into()));
        Spec {
            agents: 1,
            shape: vec![options.rules.height(), options.rules.width()],
            layers: names.map(Layer::unit).collect(),
            choices: vec![squares.len() as u16],
        }
    }

    fn reset(&mut self, seed: u64, _: &Budget) -> Result<()> {
        *self = Self::start(self.setting.clone(), self.setting.options.game(seed)?);
        Ok(())
    }

    fn step(&mut self, actions: &[u16]) -> Result<()> {
        let square = self.setting.squares[usize::from(actions[0])];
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

    fn observe(&mut self, _: usize, values: &mut [f32], budget: &Budget) -> Result<()> {
        if self.setting.options.odds && self.chances.is_none() {
            self.chances = Some(count_chances(self.game.position(), budget)?);
        }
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
        Ok(())
    }

    fn mask(&self, _: usize, mask: &mut Vec<bool>) {
        mask.extend(self.legal_shots());
    }

    fn report(&self, _: usize, report: &mut Report) {
        let hits = self.game.position().shots().iter().filter(|shot| shot.answer != Answer::Miss);
        report.whole("shots", self.shots);
        report.whole("hits", hits.count() as i64);
        report.mask("action_mask", self.legal_shots());
    }

    fn frame(&self) -> Result<Image> {
        let position = self.game.position();
        let last = position.shots().last().map(|shot| shot.square);
        let figure = pointing_at(board(position, self.game.ships()), last, "the last shot");
        Ok(figure.no_key().cell_pixels(40).drawing().pixels()?)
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

fn count_chances(position: &Position, budget: &Budget) -> Result<Arc<[f32]>> {
    let odds = Solver::new().method(Method::Exact).budget(budget.clone()).odds(position)?;
    let chances = odds.chances().ok_or(gridwise_battleship::Error::Impossible)?;
    Ok(chances.values().iter().map(|&chance| chance as f32).collect())
}
