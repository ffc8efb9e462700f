//! The shooter that fires at the square with the highest chance.

use gridwise_grid::{Budget, Rng};
use rustc_hash::FxHashMap;

use super::{Shooter, choose};
use crate::{Error, Position, Solver, Square};

/// Openings are the slowest positions to count, and the only ones that games share.
const OPENING_SHOTS: usize = 12;
const MOST_OPENINGS: usize = 50_000;

#[derive(Default)]
pub(super) struct Likeliest {
    solver: Solver,
    openings: FxHashMap<Position, Vec<Square>>,
}

impl Likeliest {
    pub(super) fn within(budget: &Budget) -> Self {
        Self { solver: Solver::new().budget(budget.clone()), ..Self::default() }
    }
}

impl Shooter for Likeliest {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        if let Some(best) = self.openings.get(position) {
            return choose(position, best, rng);
        }
        let odds = self.solver.odds(position)?;
        if position.shots().len() <= OPENING_SHOTS && self.openings.len() < MOST_OPENINGS {
            self.openings.insert(position.clone(), odds.best().to_vec());
        }
        choose(position, odds.best(), rng)
    }
}
