//! One opponent, learnt from game to game.
//!
//! The belief is a mixture, and each share of it is learnt from the fleets seen:
//!
//! ```text
//! a layout seen before          as often as layouts have recurred
//! the opponent's habits         with ships anywhere, apart but for corners, or wholly apart
//! any layout                    never less than a fixed share
//! ```
//!
//! A few shots that the habits do not explain hand the game to the last line. Recent games count
//! for more, so an opponent who changes is followed.

use super::{Belief, Part, Placements, habits, quick};
use crate::partial::Partial;
use crate::{Error, Position, Rules, Ship, Touching};

/// How much a game counts, compared with the next one.
pub(super) const FADING: f64 = 0.97;

/// The uniform belief's share of the layouts that do not recur.
const UNIFORM_SHARE: f64 = 0.05;

/// A stranger is taken to have repeated a layout in this many...
const FIRST_REPEATS: f64 = 0.3;
/// ...of this many games.
const FIRST_GAMES: f64 = 1.5;

/// A stranger is taken to have played this many games under each rule of spacing, loosest first.
const FIRST_SPACING: [f64; 3] = [1.5, 0.1, 0.1];
const SPACING_ROUNDS: usize = 30;
/// A rule of spacing with less than this share is not worth counting.
const LEAST_SHARE: f64 = 0.08;

/// The fleets that one opponent has placed, from which their next one is guessed.
///
/// ```
/// use gridwise_battleship::{Game, Memory, Prior, Rules, Spread, Strategy};
/// use gridwise_grid::{Budget, Rng};
///
/// let (rules, rng) = (Rules::default(), &mut Rng::new(7));
/// let mut game = Game::random(rules.clone(), Spread::Uniform, rng)?;
/// let mut memory = Memory::new(rules);
/// for _ in 0..3 {
///     memory.learn(game.ships())?;
/// }
/// let belief = memory.belief(Prior::Uniform)?;
/// game.play_out(&mut Strategy::Champion.believing(&belief, &Budget::new()), rng)?;
/// assert_eq!(game.position().shots().len(), 17);
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    rules: Rules,
    layouts: Vec<Vec<Ship>>,
}

impl Memory {
    /// The number of games kept. Older ones would count for next to nothing.
    pub const MOST_GAMES: usize = 100;

    /// Of a stranger.
    pub fn new(rules: Rules) -> Self {
        Self { rules, layouts: Vec::new() }
    }

    /// The rules of the games.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fleets seen, oldest first.
    pub fn layouts(&self) -> &[Vec<Ship>] {
        &self.layouts
    }

    /// Adds the fleet of the latest game.
    pub fn learn(&mut self, ships: &[Ship]) -> Result<(), Error> {
        self.rules.check_layout(ships)?;
        let mut ships = ships.to_vec();
        ships.sort_unstable();
        self.layouts.push(ships);
        self.layouts.drain(..self.layouts.len().saturating_sub(Self::MOST_GAMES));
        Ok(())
    }

    /// What to believe in the next game, of an opponent who was first taken to follow `prior`.
    pub fn belief(&self, prior: super::Prior) -> Result<Belief, Error> {
        let first = prior.belief(&self.rules)?;
        // A fleet too large for the estimate is not learnt.
        Ok(self.mixture(&first).unwrap_or(first))
    }

    fn mixture(&self, first: &Belief) -> Option<Belief> {
        if self.layouts.is_empty() {
            return None;
        }
        let empty = Position::new(self.rules.clone());
        let placements = habits::learn(&empty, &first.parts[0].placements, &self.layouts)?;
        let total = |touching, placements: &Placements| {
            let partial = Partial::settled_under(&empty, touching).0;
            Some(quick::total(&partial, placements)).filter(|total| total.is_normal())
        };
        let levels = Touching::ALL.iter().filter(|&&it| it >= self.rules.touching());
        let levels: Vec<(Touching, f64)> =
            levels.filter_map(|&it| Some((it, total(it, &placements)?))).collect();

        let (recurring, layouts) = self.recurring();
        let mut belief = Belief { layouts, ..Belief::default() };
        let uniform_total = total(Touching::Allowed, &Placements::default())?;
        belief.parts[0].scale = (1.0 - recurring) * UNIFORM_SHARE / uniform_total;
        for (&(touching, total), share) in levels.iter().zip(self.spacing(&levels)) {
            if share >= LEAST_SHARE {
                let scale = (1.0 - recurring) * (1.0 - UNIFORM_SHARE) * share / total;
                belief.parts.push(Part { scale, touching, placements: placements.clone() });
            }
        }
        Some(belief)
    }

    /// Each layout with how much its game counts, latest first.
    fn games(&self) -> impl Iterator<Item = (&Vec<Ship>, f64)> {
        let counts = std::iter::successors(Some(1.0), |count| Some(count * FADING));
        self.layouts.iter().rev().zip(counts)
    }

    /// The chance that the next layout is an old one, and each old one's part of that.
    fn recurring(&self) -> (f64, Vec<(Vec<Ship>, f64)>) {
        let (mut repeats, mut chances_to, mut all) = (FIRST_REPEATS, FIRST_GAMES, 0.0);
        let mut layouts: Vec<(Vec<Ship>, f64)> = Vec::new();
        for (age, (ships, count)) in self.games().enumerate() {
            let earlier = &self.layouts[..self.layouts.len() - 1 - age];
            repeats += if earlier.contains(ships) { count } else { 0.0 };
            chances_to += if earlier.is_empty() { 0.0 } else { count };
            all += count;
            match layouts.iter_mut().find(|(other, _)| other == ships) {
                Some((_, weight)) => *weight += count,
                None => layouts.push((ships.clone(), count)),
            }
        }
        let chance = repeats / chances_to;
        layouts.iter_mut().for_each(|(_, weight)| *weight *= chance / all);
        (chance, layouts)
    }

    /// The share of games played under each rule of spacing, given its total weight.
    ///
    /// Ships may also lie apart by luck. So each game is shared out among the rules that it obeys,
    /// by how well they explain it, until the shares settle (expectation maximisation).
    fn spacing(&self, levels: &[(Touching, f64)]) -> Vec<f64> {
        let games: Vec<_> =
            self.games().map(|(ships, count)| (Touching::strictest(ships), count)).collect();
        let mut shares = FIRST_SPACING[..levels.len()].to_vec();
        for _ in 0..SPACING_ROUNDS {
            let mut next = FIRST_SPACING[..levels.len()].to_vec();
            for &(strictest, count) in &games {
                let obeyed = levels.iter().zip(&shares).filter(|((it, _), _)| *it <= strictest);
                let fits = obeyed.map(|((_, total), share)| share / total);
                let sum: f64 = fits.clone().sum();
                next.iter_mut().zip(fits).for_each(|(games, fit)| *games += count * fit / sum);
            }
            let sum: f64 = next.iter().sum();
            shares = next.into_iter().map(|games| games / sum).collect();
        }
        shares
    }
}
