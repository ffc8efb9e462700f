//! What is believed of the hidden fleet: a weight for every layout.
//!
//! A belief is a sum of *parts*. In a part, a layout weighs the product of its ships' weights, or
//! nothing if they lie closer than the part allows. Whole layouts may have a weight on top:
//!
//! ```text
//! weight(layout) = sum over the parts that it obeys of (scale x product of its ships' weights)
//!                + its own weight, if it has been seen before
//! ```
//!
//! Each part is counted as a position under stricter rules, so weighted odds are exact too.

mod habits;
mod memory;
mod people;
mod quick;

use std::sync::Arc;

use gridwise_grid::Meter;
use rustc_hash::FxHashMap;

pub use self::memory::Memory;
pub use self::people::Prior;
pub(crate) use self::people::{draw as draw_as_people, weight as people_weight};
use crate::partial::Partial;
use crate::{Error, Position, Ship, Touching, exact};

/// How likely the opponent is to choose each layout, before any shot. The default is uniform.
///
/// ```
/// use gridwise_battleship::{Belief, Position, Rules, Solver};
///
/// let belief = Belief::default().placements([("A1-A5".parse()?, 100.0)])?.spacing(4.0)?;
/// let rules = Rules::builder().size("6x6".parse()?).fleet([5, 2]).build()?;
/// let odds = Solver::new().belief(belief).odds(&Position::new(rules))?;
/// assert_eq!(odds.best()[0].y(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Belief {
    /// At least one of them lets ships touch, so every layout has some weight.
    pub(crate) parts: Vec<Part>,
    /// Whole layouts, each sorted.
    pub(crate) layouts: Vec<(Vec<Ship>, f64)>,
}

// Every number in it is finite.
impl Eq for Belief {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) scale: f64,
    pub(crate) touching: Touching,
    pub(crate) placements: Placements,
}

/// A weight for each ship, which is 1 unless it is listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Placements(pub(crate) Arc<FxHashMap<Ship, f64>>);

/// The weight of the layouts that fit a position, and of those among them that have each ship.
/// A ship may be listed more than once.
#[derive(Default)]
pub(crate) struct Weighed {
    pub(crate) total: f64,
    pub(crate) ships: Vec<(Ship, f64)>,
}

impl Belief {
    /// The largest factor, and the inverse of the smallest.
    pub const MOST_WEIGHT: f64 = 1e6;

    /// Multiplies the weight of every layout that has one of these ships by that ship's factor.
    pub fn placements(
        mut self,
        factors: impl IntoIterator<Item = (Ship, f64)>,
    ) -> Result<Self, Error> {
        for (ship, factor) in factors {
            if !(1.0 / Self::MOST_WEIGHT..=Self::MOST_WEIGHT).contains(&factor) {
                return Err(Error::BadWeight);
            }
            for part in &mut self.parts {
                *Arc::make_mut(&mut part.placements.0).entry(ship).or_insert(1.0) *= factor;
            }
            for (_, weight) in self.layouts.iter_mut().filter(|(ships, _)| ships.contains(&ship)) {
                *weight *= factor;
            }
        }
        Ok(self)
    }

    /// Makes the layouts in which no two ships touch, even at a corner, `factor` times as likely.
    pub fn spacing(mut self, factor: f64) -> Result<Self, Error> {
        if !(1.0..=Self::MOST_WEIGHT).contains(&factor) {
            return Err(Error::BadSpacing);
        }
        for part in self.parts.clone().into_iter().filter(|_| factor > 1.0) {
            let scale = part.scale * (factor - 1.0);
            let is_alike = |other: &&mut Part| {
                other.touching == Touching::None && other.placements == part.placements
            };
            match self.parts.iter_mut().find(is_alike) {
                Some(apart) => apart.scale += scale,
                None => self.parts.push(Part { scale, touching: Touching::None, ..part }),
            }
        }
        for (ships, weight) in &mut self.layouts {
            if Touching::strictest(ships) == Touching::None {
                *weight *= factor;
            }
        }
        Ok(self)
    }

    /// How likely a layout is. Only the ratios of weights have a meaning.
    pub fn weight(&self, ships: &[Ship]) -> f64 {
        let is_same = |other: &[Ship]| {
            other.len() == ships.len() && ships.iter().all(|ship| other.contains(ship))
        };
        let own = self.layouts.iter().filter(|(other, _)| is_same(other));
        self.weight_in_parts(ships) + own.map(|(_, weight)| weight).sum::<f64>()
    }

    /// Whether it is the default, under which all layouts are equally likely.
    pub fn is_uniform(&self) -> bool {
        self.layouts.is_empty() && matches!(&self.parts[..], [only] if only.placements.0.is_empty())
    }

    pub(crate) fn weight_in_parts(&self, ships: &[Ship]) -> f64 {
        let strictest = Touching::strictest(ships);
        let obeyed = self.parts.iter().filter(|part| part.touching <= strictest);
        obeyed.map(|part| part.scale * part.placements.product(ships)).sum()
    }

    /// The whole layouts that fit the position.
    pub(crate) fn layouts_in<'a>(
        &'a self,
        position: &'a Position,
    ) -> impl Iterator<Item = &'a (Vec<Ship>, f64)> {
        self.layouts.iter().filter(|(ships, _)| Partial::new(position).is_completed_by(ships))
    }

    pub(crate) fn exactly(&self, position: &Position, meter: &mut Meter) -> Result<Weighed, Error> {
        self.weigh(position, |partial, placements| exact::weigh(partial, placements, meter))
    }

    /// An estimate that takes microseconds. `None` if it finds no layout, or too many cases.
    pub(crate) fn quickly(&self, position: &Position) -> Option<Weighed> {
        self.weigh(position, quick::weigh).ok().filter(|weighed| weighed.total > 0.0)
    }

    fn weigh(
        &self,
        position: &Position,
        mut count: impl FnMut(&Partial, &Placements) -> Result<Weighed, Error>,
    ) -> Result<Weighed, Error> {
        let mut all = Weighed::default();
        for part in &self.parts {
            let (partial, forced) = Partial::settled_under(position, part.touching);
            if !partial.is_hopeless() {
                let mut weighed = count(&partial, &part.placements)?;
                weighed.ships.extend(forced.iter().map(|&ship| (ship, weighed.total)));
                all.add(weighed, part.scale * part.placements.product(&forced));
            }
        }
        for (ships, weight) in self.layouts_in(position) {
            let ships = ships.iter().map(|&ship| (ship, 1.0)).collect();
            all.add(Weighed { total: 1.0, ships }, *weight);
        }
        if all.total.is_finite() { Ok(all) } else { Err(Error::Overflow) }
    }
}

impl Default for Belief {
    fn default() -> Self {
        let placements = Placements::default();
        let part = Part { scale: 1.0, touching: Touching::Allowed, placements };
        Self { parts: vec![part], layouts: Vec::new() }
    }
}

impl Placements {
    pub(crate) fn of(&self, ship: Ship) -> f64 {
        self.0.get(&ship).copied().unwrap_or(1.0)
    }

    fn product(&self, ships: &[Ship]) -> f64 {
        ships.iter().map(|&ship| self.of(ship)).product()
    }
}

impl FromIterator<(Ship, f64)> for Placements {
    fn from_iter<I: IntoIterator<Item = (Ship, f64)>>(weights: I) -> Self {
        Self(Arc::new(weights.into_iter().collect()))
    }
}

impl Weighed {
    pub(crate) fn add(&mut self, other: Self, scale: f64) {
        self.total += scale * other.total;
        self.ships.extend(other.ships.into_iter().map(|(ship, weight)| (ship, scale * weight)));
    }

    /// Each ship with its chance.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (Ship, f64)> {
        let likely = self.ships.iter().filter(|(_, weight)| *weight > 0.0);
        likely.map(|&(ship, weight)| (ship, weight / self.total))
    }
}
