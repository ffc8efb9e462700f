//! Hidden fleets to fire at.

use gridwise_battleship::{Duel, Game, Prior, Rules, Spread, Strategy, Turn};
use gridwise_formats::battleship::Fleets;
use gridwise_grid::Rng;
use gridwise_render::Figure;
use gridwise_render::battleship::fleet;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{BeliefOptions, Opponent, shot_lines};
#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Result, spelling};

/// Asks for a fleet that answers shots.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FleetRequest {
    /// Each ship by its ends, unless they are to be placed at random.
    #[serde(deserialize_with = "spelling::values")]
    pub ships: Vec<String>,
    /// How they are spread then.
    pub layouts: Spread,
    /// The seed for that. By default a fresh one.
    pub seed: Option<u64>,
}

impl FleetRequest {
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

    /// What the computer believes of the player's fleet.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub belief: BeliefOptions,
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
        let belief = self.opponent(rules, context)?.belief()?;
        let seed = context.seed(self.seed);
        let duel = Duel::new_within(rules, self.shooter, ships, seed, &context.budget)?;
        Ok(Match { duel: duel.believing(belief), seed })
    }

    /// The player, as the computer knows them.
    pub fn opponent(&self, rules: &Rules, context: &Context) -> Result<Opponent> {
        self.belief.opponent(rules, Prior::against_a_person(rules), context)
    }
}

impl Match {
    /// The player's shot at the square of this name, and the computer's reply. In Salvo it names
    /// all the squares of the turn, with spaces or commas between them.
    pub fn fire(&mut self, squares: &str, context: &Context) -> Result<Turn> {
        let rules = self.duel.theirs().position().rules();
        let names = match rules.salvo() {
            1 => vec![squares],
            _ => squares.split([' ', ',', '\t']).filter(|name| !name.is_empty()).collect(),
        };
        let squares = names.into_iter().map(|name| rules.axes().square(name));
        Ok(self.duel.play_turn(&squares.collect::<Result<Vec<_>, _>>()?, &context.budget)?)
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

pub(super) fn placed(ships: &[String], rules: &Rules) -> Result<Option<Game>> {
    if ships.is_empty() {
        return Ok(None);
    }
    let ships = Fleets::one(&ships.join(","), rules).map_err(|it| it.hint("check", ["ships"]))?;
    Ok(Some(Game::new(rules.clone(), ships)?))
}
