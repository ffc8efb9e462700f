//! Computer players.

pub(crate) mod champion;
mod likeliest;
mod openings;
mod salvo;
mod simple;

use gridwise_grid::{Budget, Rng};

use self::champion::Champion;
use self::likeliest::Likeliest;
use crate::named::named;
use crate::{Belief, Error, Position, Rules, Square};

/// Chooses where to fire.
///
/// It is given a [`Position`], which holds only what the attacker has been told:
///
/// ```compile_fail,E0599
/// fn cheat(position: &gridwise_battleship::Position) {
///     position.ships();
/// }
/// ```
///
/// It need not have chosen the earlier shots itself. For results that do not depend on threads, the
/// choice should follow from the position and `rng` alone.
pub trait Shooter {
    /// A square that has not been fired at.
    ///
    /// The built-in shooters fail with [`Error::GameOver`] once the fleet is sunk. In an impossible
    /// position they fail with [`Error::Impossible`] if they happen to notice.
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error>;

    /// The squares of a turn of several `shots`, from 1 to the number of unknown squares.
    ///
    /// By default each is aimed as if those before it had missed, or had hit where they must.
    fn aim_salvo(
        &mut self,
        position: &Position,
        shots: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Square>, Error> {
        salvo::one_by_one(self, position, shots, rng)
    }
}

impl<S: Shooter + ?Sized> Shooter for Box<S> {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        (**self).aim(position, rng)
    }

    fn aim_salvo(
        &mut self,
        position: &Position,
        shots: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Square>, Error> {
        (**self).aim_salvo(position, shots, rng)
    }
}

/// The built-in shooters, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any square that has not been fired at.
    Random,
    /// Hunt and target: fires at random on diagonals as far apart as the shortest ship is long,
    /// and follows up each hit.
    Hunt,
    /// The square under the most windows of the ships afloat, with windows over hits weighted.
    Density,
    /// The square with the highest chance of a ship.
    Likeliest,
    /// Weighs the chance of a hit against how well a miss narrows the hunt, with fitted weights.
    /// Under rules that are no preset it plays as [`Self::Likeliest`].
    #[default]
    Champion,
}

named!(Strategy, "shooter", {
    Random => "random",
    Hunt => "hunt",
    Density => "density",
    Likeliest => "likeliest",
    Champion => "champion",
});

impl Strategy {
    /// A shooter that plays this way. Keep it between games: it remembers the odds of openings.
    pub fn shooter(self) -> Box<dyn Shooter + Send> {
        self.shooter_within(&Budget::new())
    }

    /// Whether it has a quick way of its own to play these rules, as the champion has for each preset.
    pub fn is_fitted_to(self, rules: &Rules) -> bool {
        self == Self::Champion && rules.preset_without_salvo().is_some()
    }

    /// Like [`shooter`](Self::shooter), with a budget for each shot that needs the odds. It is
    /// spent as by [`Solver::budget`](crate::Solver::budget).
    pub fn shooter_within(self, budget: &Budget) -> Box<dyn Shooter + Send> {
        self.believing(&Belief::default(), budget)
    }

    /// Like [`shooter_within`](Self::shooter_within), against an opponent of whom something is
    /// believed. [`Self::Random`] and [`Self::Hunt`] ignore that.
    pub fn believing(self, belief: &Belief, budget: &Budget) -> Box<dyn Shooter + Send> {
        match self {
            Self::Random => Box::new(simple::Random),
            Self::Hunt => Box::new(simple::Hunt),
            Self::Density => Box::new(simple::Density(belief.clone())),
            Self::Likeliest => Box::new(Likeliest::new(belief, budget)),
            Self::Champion => Box::new(Champion::believing(belief, budget)),
        }
    }
}

/// One of the `squares`, or why there is none.
fn choose(position: &Position, squares: &[Square], rng: &mut Rng) -> Result<Square, Error> {
    if position.is_over() {
        return Err(Error::GameOver);
    }
    rng.choose(squares).copied().ok_or(Error::Impossible)
}

/// The squares with the highest score, if that is above 0.
fn highest(scores: impl Iterator<Item = (Square, u64)> + Clone) -> Vec<Square> {
    let most = scores.clone().map(|(_, score)| score).max().filter(|&most| most > 0);
    scores.filter(|&(_, score)| Some(score) == most).map(|(square, _)| square).collect()
}
