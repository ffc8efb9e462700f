//! Where to fire next.

use gridwise_battleship::{Position, Shooter, Square, Strategy};
use gridwise_grid::{Budget, Rng};
use serde::Deserialize;

use super::{Explanation, OddsAnswer, OddsRequest};
#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Result};

/// Asks for an adviser.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AdviceRequest {
    /// Who suggests the shots
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = one_of(Strategy::ALL, Strategy::name)))]
    pub shooter: Strategy,

    /// The same seed breaks ties the same way [default: a fresh one, which is told]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

/// Suggests shots, for one position or for game after game.
pub struct Adviser {
    /// The seed that gives the same advice again.
    pub seed: u64,
    shooter: Box<dyn Shooter + Send>,
    budget: Budget,
    games: u64,
}

impl AdviceRequest {
    /// An adviser, which works within the front end's limits.
    pub fn start(&self, context: &Context) -> Adviser {
        let (seed, budget) = (context.seed(self.seed), context.budget.clone());
        Adviser { seed, shooter: self.shooter.shooter_within(&budget), budget, games: 0 }
    }
}

impl Adviser {
    /// Why no layout fits, if none does. A position too hard to check has the benefit of the doubt.
    pub fn check(&self, position: &Position) -> Option<Explanation> {
        Explanation::find(position, &self.budget).ok().flatten()
    }

    /// The square to fire at. Taking a shot back brings the same suggestion back.
    pub fn aim(&mut self, position: &Position) -> Result<Square> {
        let turn = self.games << 32 | position.shots().len() as u64;
        Ok(self.shooter.aim(position, &mut Rng::for_item(self.seed, turn))?)
    }

    /// The odds to show beside a suggestion.
    pub fn odds(&self, position: &Position, context: &Context) -> Result<OddsAnswer> {
        let request = OddsRequest { seed: Some(self.seed), ..OddsRequest::default() };
        request.run(position.clone(), context)
    }

    /// Goes on to another game, which does not open as the last one did.
    pub fn next_game(&mut self) {
        self.games += 1;
    }
}
