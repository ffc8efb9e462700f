//! Hidden fleets to fire at.

use gridwise_battleship::{Duel, Game, Round, Rules, Spread, Strategy};
use gridwise_grid::Rng;
use gridwise_render::Figure;
use gridwise_render::battleship::fleet;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::shot_lines;
#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Error, Result, spelling};

/// Asks for a fleet that answers shots.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HideRequest {
    /// Each ship by its ends, unless they are to be placed at random.
    #[serde(deserialize_with = "spelling::values")]
    pub ships: Vec<String>,
    /// How they are spread then.
    pub layouts: Spread,
    /// The seed for that. By default a fresh one.
    pub seed: Option<u64>,
}

impl HideRequest {
    /// The game, and the seed that placed its ships if they were not given.
    pub fn run(&self, rules: &Rules, context: &Context) -> Result<(Game, Option<u64>)> {
        if let Some(game) = placed(&self.ships, rules)? {
            return Ok((game, None));
        }
        let seed = context.seed(self.seed);
        let rng = &mut Rng::new(seed);
        Ok((Game::random_within(rules.clone(), self.layouts, rng, &context.budget)?, Some(seed)))
    }
}

/// Asks for a game against the computer.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct DuelRequest {
    /// The computer's strength, from the weakest to the strongest
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = one_of(Strategy::ALL, Strategy::name)))]
    pub shooter: Strategy,

    /// Your own fleet, each ship by its ends: A1-A5,C1-F1,... [default: placed at random]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    #[serde(deserialize_with = "spelling::values")]
    pub ships: Vec<String>,

    /// The same seed and shots give the same game [default: a fresh one, which is told]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

/// A game against the computer, as far as it has gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    /// Both fleets.
    pub duel: Duel,
    /// The seed that gives it again.
    pub seed: u64,
}

impl DuelRequest {
    /// Hides the fleets.
    pub fn start(&self, rules: &Rules, context: &Context) -> Result<Match> {
        let ships = placed(&self.ships, rules)?.map(|game| game.ships().to_vec());
        let seed = context.seed(self.seed);
        let duel = Duel::new_within(rules, self.shooter, ships, seed, &context.budget)?;
        Ok(Match { duel, seed })
    }
}

impl Match {
    /// The player's shot at the square of this name, and the computer's reply.
    pub fn fire(&mut self, square: &str, context: &Context) -> Result<Round> {
        let square = self.duel.theirs().position().rules().axes().square(square)?;
        Ok(self.duel.play_round_within(square, &context.budget)?)
    }

    /// The computer's board, with its ships if they are to be `revealed`, and the player's.
    pub fn figures(&self, revealed: bool) -> [Figure; 2] {
        let theirs = fleet(self.duel.theirs(), revealed).title("Their fleet");
        [theirs, fleet(self.duel.yours(), true).title("Your fleet")]
    }

    /// The winner, the seed, and the shots of each side.
    pub fn json(&self) -> Json {
        json!({
            "winner": self.duel.winner(),
            "seed": self.seed,
            "player": shot_lines(self.duel.theirs().position()),
            "computer": shot_lines(self.duel.yours().position()),
        })
    }
}

fn placed(ships: &[String], rules: &Rules) -> Result<Option<Game>> {
    if ships.is_empty() {
        return Ok(None);
    }
    let ships = ships.iter().flat_map(|list| list.split(',')).map(|ends| rules.axes().ship(ends));
    let game = ships.collect::<Result<_, _>>().and_then(|ships| Game::new(rules.clone(), ships));
    game.map(Some).map_err(|error| Error::from(error).hint("check", ["ships"]))
}
