//! Where one opponent likes to put each ship.
//!
//! A *habit* sorts ships into classes, such as across and down, and weighs a class by how much more
//! often it was seen than expected. A few games show broad habits, but only noise in fine ones. So
//! there are several *guesses*, each with more habits than the last. Each is trusted as far as it
//! foresaw every fleet from those before it, and the result is their average.

use rustc_hash::FxHashMap;

use super::memory::FADING;
use super::{Placements, quick};
use crate::partial::Partial;
use crate::{Position, Rules, Ship};

/// The trust at first in: the prior; no preference at all; and then each guess with more habits.
const FIRST_TRUST: [f64; 5] = [0.7, 0.1, 0.1, 0.06, 0.04];
/// After each game the trust moves back by this share, so that no guess is given up for good.
const DOUBT: f64 = 0.03;

/// The weight of each ship, after these layouts. `None` if the fleet is too large to estimate.
pub(super) fn learn(
    empty: &Position,
    prior: &Placements,
    layouts: &[Vec<Ship>],
) -> Option<Placements> {
    let places = Places::new(empty, prior)?;
    let (mut trust, mut seen) = (FIRST_TRUST, vec![0.0; places.ships.len()]);
    let mut games = 0.0;
    for layout in layouts {
        let found: Vec<usize> = layout.iter().map(|ship| places.index[ship]).collect();
        let mut after = trust;
        for (trust, guess) in after.iter_mut().zip(places.guesses(&seen, games)) {
            *trust *= found.iter().map(|&place| guess[place]).product::<f64>();
        }
        let total: f64 = after.iter().sum();
        if total.is_normal() {
            trust = std::array::from_fn(|guess| {
                (1.0 - DOUBT) * after[guess] / total + DOUBT * FIRST_TRUST[guess]
            });
        }
        seen.iter_mut().for_each(|count| *count *= FADING);
        found.into_iter().for_each(|place| seen[place] += 1.0);
        games = games * FADING + 1.0;
    }
    let guesses = places.guesses(&seen, games);
    let factor = |place: usize| -> f64 {
        guesses.iter().zip(trust).map(|(guess, trust)| trust * guess[place]).sum()
    };
    Some(places.ships.iter().enumerate().map(|(at, &it)| (it, prior.of(it) * factor(at))).collect())
}

/// Every ship on the board. The other lists are in the same order.
struct Places {
    ships: Vec<Ship>,
    index: FxHashMap<Ship, usize>,
    /// The chance that a fleet of the prior has it.
    chances: Vec<f64>,
    /// The factors that undo the prior.
    flat: Vec<f64>,
    /// Broadest first.
    habits: [Habit; 4],
}

impl Places {
    fn new(empty: &Position, prior: &Placements) -> Option<Self> {
        let rules = empty.rules();
        let weighed = quick::estimate(&Partial::new(empty), prior).ok()?;
        let (ships, chances): (Vec<Ship>, Vec<f64>) =
            weighed.ships.iter().map(|&(ship, weight)| (ship, weight / weighed.total)).unzip();
        let squares = |_, ship: Ship| ship.squares().map(|square| rules.index(square)).collect();
        let habits = [
            Habit::new(&ships, 4.0, |_, ship| vec![ship.direction() as usize]),
            Habit::new(&ships, 3.0, |_, ship| vec![edge_class(rules, ship)]),
            Habit::new(&ships, 0.7, squares),
            Habit::new(&ships, 0.08, |place, _| vec![place]),
        ];
        let index = ships.iter().copied().zip(0..).collect();
        let flat = ships.iter().map(|&ship| 1.0 / prior.of(ship)).collect();
        weighed.total.is_normal().then_some(Self { ships, index, chances, flat, habits })
    }

    /// For each guess, how much likelier than in the prior it finds each ship.
    fn guesses(&self, seen: &[f64], games: f64) -> [Vec<f64>; FIRST_TRUST.len()] {
        let add = |habit: usize, before: &[f64]| {
            let expected = self.chances.iter().zip(before).map(|(a, b)| games * a * b);
            let factors = self.habits[habit].factors(seen, expected);
            self.scaled(factors.zip(before).map(|(a, b)| a * b).collect())
        };
        let prior = vec![1.0; seen.len()];
        let broad = add(1, &add(0, &prior));
        let squares = add(2, &broad);
        let places = add(3, &squares);
        [prior, self.scaled(self.flat.clone()), broad, squares, places]
    }

    /// The factors, scaled so that they keep the number of ships of each length.
    fn scaled(&self, mut factors: Vec<f64>) -> Vec<f64> {
        let mut sums = [(0.0, 0.0); crate::MAX_SIDE + 1];
        for ((ship, chance), factor) in self.ships.iter().zip(&self.chances).zip(&factors) {
            sums[ship.length()].0 += chance;
            sums[ship.length()].1 += chance * factor;
        }
        for (ship, factor) in self.ships.iter().zip(&mut factors) {
            let (before, after) = sums[ship.length()];
            *factor *= before / after;
        }
        factors
    }
}

struct Habit {
    /// The classes of each ship.
    classes: Vec<Vec<usize>>,
    class_count: usize,
    /// The ships that each class starts with, both seen and expected.
    caution: f64,
}

impl Habit {
    fn new(ships: &[Ship], caution: f64, classes: impl Fn(usize, Ship) -> Vec<usize>) -> Self {
        let classes: Vec<_> = ships.iter().enumerate().map(|(at, &it)| classes(at, it)).collect();
        let class_count = classes.iter().flatten().max().map_or(0, |last| last + 1);
        Self { classes, class_count, caution }
    }

    /// For each ship, the mean over its classes of seen to expected.
    fn factors(
        &self,
        seen: &[f64],
        expected: impl Iterator<Item = f64>,
    ) -> impl Iterator<Item = f64> {
        let mut counts = vec![(self.caution, self.caution); self.class_count];
        for ((classes, seen), expected) in self.classes.iter().zip(seen).zip(expected) {
            for &class in classes {
                counts[class].0 += seen;
                counts[class].1 += expected;
            }
        }
        self.classes.iter().map(move |classes| {
            let ratios = classes.iter().map(|&class| counts[class].0 / counts[class].1);
            ratios.sum::<f64>() / classes.len() as f64
        })
    }
}

/// 0 along the border, 1 with an end on it, 2 a square away, and 3 further in.
fn edge_class(rules: &Rules, ship: Ship) -> usize {
    let depths = ship.squares().map(|at| {
        at.x().min(at.y()).min(rules.width() - 1 - at.x()).min(rules.height() - 1 - at.y())
    });
    match (depths.clone().min(), depths.max()) {
        (_, Some(0)) => 0,
        (least, _) => 1 + least.unwrap_or(0).min(2),
    }
}
