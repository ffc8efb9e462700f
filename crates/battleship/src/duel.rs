//! A game against the computer.

use gridwise_grid::Rng;

use crate::{Error, Game, Rules, Shooter, Shot, Spread, Square, Strategy};

/// Two fleets, fired at in turn. The seed and the player's shots settle the whole game.
pub struct Duel {
    theirs: Game,
    yours: Game,
    computer: Box<dyn Shooter + Send>,
    rng: Rng,
}

impl Duel {
    /// A game in which the player fires first. Without `yours`, their fleet is placed at random.
    pub fn new(
        rules: &Rules,
        computer: Strategy,
        yours: Option<Game>,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut rng = Rng::new(seed);
        let mut hide = || Game::random(rules.clone(), Spread::Uniform, &mut rng);
        let (theirs, yours) = (hide()?, yours.map_or_else(hide, Ok)?);
        Ok(Self { theirs, yours, computer: computer.shooter(), rng })
    }

    /// The player's shot at `square`, and the computer's reply unless that shot won.
    pub fn play_round(&mut self, square: Square) -> Result<(Shot, Option<Shot>), Error> {
        if self.winner().is_some() {
            return Err(Error::GameOver);
        }
        let shot = Shot { square, answer: self.theirs.fire(square)? };
        if self.winner().is_some() {
            return Ok((shot, None));
        }
        let square = self.computer.aim(self.yours.position(), &mut self.rng)?;
        Ok((shot, Some(Shot { square, answer: self.yours.fire(square)? })))
    }

    /// The computer's fleet, which the player fires at.
    pub fn theirs(&self) -> &Game {
        &self.theirs
    }

    /// The player's fleet.
    pub fn yours(&self) -> &Game {
        &self.yours
    }

    /// `player` or `computer`, once a fleet is sunk.
    pub fn winner(&self) -> Option<&'static str> {
        let sides = [(&self.theirs, "player"), (&self.yours, "computer")];
        sides.into_iter().find(|(target, _)| target.position().is_over()).map(|(_, side)| side)
    }
}
