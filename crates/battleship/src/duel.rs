//! A game against the computer.

use gridwise_grid::{Budget, Point, Rng};

use crate::named::named;
use crate::{Error, Game, Rules, Ship, Shot, Spread, Strategy};

/// Two fleets, fired at in turn. The seed and the player's shots settle the whole game.
///
/// ```
/// use gridwise_battleship::{Duel, Rules, Strategy};
///
/// let mut duel = Duel::new(&Rules::default(), Strategy::Champion, None, 7)?;
/// let round = duel.play_round((4, 4))?;
/// assert_eq!(duel.theirs().position().shots(), [round.shot]);
/// assert!(round.reply.is_some() && duel.winner().is_none());
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Duel {
    pub(crate) theirs: Game,
    pub(crate) yours: Game,
    pub(crate) computer: Strategy,
    pub(crate) rng: Rng,
}

/// The two shots of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Round {
    /// The player's.
    pub shot: Shot,
    /// The computer's, unless the player's won.
    pub reply: Option<Shot>,
}

/// One of the two sides of a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The one who fires first.
    Player,
    /// The built-in shooter.
    Computer,
}

named!(Side, "side", { Player => "player", Computer => "computer" });

impl Duel {
    /// A game in which the player fires first. Without `ships`, their fleet is placed at random.
    pub fn new(
        rules: &Rules,
        computer: Strategy,
        ships: Option<Vec<Ship>>,
        seed: u64,
    ) -> Result<Self, Error> {
        Self::new_within(rules, computer, ships, seed, &Budget::new())
    }

    /// Like [`new`](Self::new), with a budget for hiding each fleet.
    pub fn new_within(
        rules: &Rules,
        computer: Strategy,
        ships: Option<Vec<Ship>>,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let placed = ships.map(|ships| Game::new(rules.clone(), ships)).transpose()?;
        let mut rng = Rng::new(seed);
        let mut hide = || Game::random_within(rules.clone(), Spread::Uniform, &mut rng, budget);
        let (theirs, yours) = (hide()?, placed.map_or_else(hide, Ok)?);
        Ok(Self { theirs, yours, computer, rng })
    }

    /// The player's shot at `square`, and the computer's reply. After an error nothing has changed.
    pub fn play_round(&mut self, square: impl Into<Point>) -> Result<Round, Error> {
        self.play_round_within(square, &Budget::new())
    }

    /// Like [`play_round`](Self::play_round), with a budget for the computer's shot.
    pub fn play_round_within(
        &mut self,
        square: impl Into<Point>,
        budget: &Budget,
    ) -> Result<Round, Error> {
        if self.winner().is_some() {
            return Err(Error::GameOver);
        }
        let square = square.into();
        self.theirs.position().check_target(square)?;
        // The computer aims first, so that nothing has been fired if it gives up.
        let mut rng = self.rng.clone();
        let aimed = self.computer.shooter_within(budget).aim(self.yours.position(), &mut rng)?;
        self.rng = rng;
        let shot = Shot::new(square, self.theirs.fire(square)?)?;
        let reply = match self.winner() {
            None => Some(Shot { square: aimed, answer: self.yours.fire(aimed)? }),
            Some(_) => None,
        };
        Ok(Round { shot, reply })
    }

    /// The computer's fleet, which the player fires at.
    pub fn theirs(&self) -> &Game {
        &self.theirs
    }

    /// The player's fleet.
    pub fn yours(&self) -> &Game {
        &self.yours
    }

    /// How the computer shoots.
    pub fn computer(&self) -> Strategy {
        self.computer
    }

    /// Who sank the other's fleet, once one has.
    pub fn winner(&self) -> Option<Side> {
        let sides = [(&self.theirs, Side::Player), (&self.yours, Side::Computer)];
        sides.into_iter().find(|(target, _)| target.position().is_over()).map(|(_, side)| side)
    }
}
