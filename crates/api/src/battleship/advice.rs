//! Where to fire next.

use gridwise_battleship::{Belief, Position, Prior, Rules, Shooter, Square, Strategy};
use gridwise_grid::{Budget, Rng};
use serde::Deserialize;

use super::{BeliefOptions, Explanation, OddsAnswer, OddsRequest, Opponent};
#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Error, Result};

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

    /// What is believed of the hidden fleet.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub belief: BeliefOptions,
}

/// Suggests shots, for one position or for game after game.
pub struct Adviser {
    /// The seed that gives the same advice again.
    pub seed: u64,
    /// What its memory learns counts from the next game.
    pub opponent: Opponent,
    belief: Belief,
    strategy: Strategy,
    shooter: Box<dyn Shooter + Send>,
    budget: Budget,
    games: u64,
    /// The shots in a turn, and the number of shots after which such turns began.
    salvo: (usize, usize),
}

impl AdviceRequest {
    /// An adviser, which works within the front end's limits. By default it believes in uniform
    /// layouts.
    pub fn start(&self, rules: &Rules, context: &Context) -> Result<Adviser> {
        let opponent = self.belief.opponent(rules, Prior::Uniform, context)?;
        let (belief, strategy) = (opponent.belief()?, self.shooter);
        let (seed, budget) = (context.seed(self.seed), context.budget.clone());
        let (shooter, salvo) = (strategy.believing(&belief, &budget), (rules.salvo(), 0));
        Ok(Adviser { seed, opponent, belief, strategy, shooter, budget, games: 0, salvo })
    }
}

impl Adviser {
    /// Why no layout fits, if none does. A position too hard to check has the benefit of the doubt.
    pub fn check(&self, position: &Position) -> Option<Explanation> {
        Explanation::find(position, &self.budget).ok().flatten()
    }

    /// The squares to fire at in the rest of this turn, of which there is at least one. They owe
    /// nothing to the turn's own answers. Taking a shot back brings the same suggestion back.
    pub fn aim(&mut self, position: &Position) -> Result<Vec<Square>> {
        if position.is_over() {
            return Err(gridwise_battleship::Error::GameOver.into());
        }
        let ((salvo, since), mut start) = (self.salvo, position.clone());
        let fired = position.shots().len().saturating_sub(since) % salvo;
        (0..fired).for_each(|_| _ = start.undo());
        let turn = self.games << 32 | start.shots().len() as u64;
        let shots = salvo.min(start.shots_due());
        let mut squares =
            self.shooter.aim_salvo(&start, shots, &mut Rng::for_item(self.seed, turn))?;
        squares.retain(|&square| position.check_target(square).is_ok());
        squares.truncate(salvo - fired);
        match squares.is_empty() {
            true => Err(gridwise_battleship::Error::Impossible.into()),
            false => Ok(squares),
        }
    }

    /// Starts a new turn at this position, and gives each turn this many shots from now on.
    pub fn set_salvo(&mut self, shots: usize, position: &Position) -> Result<()> {
        let most = position.rules().salvo();
        if !(1..=most).contains(&shots) {
            return Err(Error::new(format!("under these rules a turn has from 1 to {most} shots")));
        }
        self.salvo = (shots, position.shots().len());
        Ok(())
    }

    /// The odds to show beside a suggestion.
    pub fn odds(&self, position: &Position, context: &Context) -> Result<OddsAnswer> {
        let request = OddsRequest { seed: Some(self.seed), ..OddsRequest::default() };
        request.run_under(self.belief.clone(), position.clone(), context)
    }

    /// Goes on to another game, which does not open as the last one did.
    pub fn next_game(&mut self) -> Result<()> {
        self.games += 1;
        let belief = self.opponent.belief()?;
        // A shooter that is kept remembers its openings.
        if belief != self.belief {
            self.shooter = self.strategy.believing(&belief, &self.budget);
            self.belief = belief;
        }
        Ok(())
    }
}
