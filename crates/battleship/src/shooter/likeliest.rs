//! The shooter that fires at the square with the highest chance.

use std::cmp::Reverse;

use gridwise_grid::{Budget, Rng};

use super::openings::Openings;
use super::{Shooter, choose};
use crate::{Belief, Error, Position, Solver, Square};

#[derive(Default)]
pub(super) struct Likeliest {
    solver: Solver,
    openings: Openings,
}

impl Likeliest {
    pub(super) fn new(belief: &Belief, budget: &Budget) -> Self {
        Self {
            solver: Solver::new().belief(belief.clone()).budget(budget.clone()),
            ..Self::default()
        }
    }
}

impl Shooter for Likeliest {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        if let Some(best) = self.openings.get(position) {
            return choose(position, best, rng);
        }
        let odds = self.solver.odds(position)?;
        self.openings.keep(position, odds.best());
        choose(position, odds.best(), rng)
    }

    fn aim_salvo(
        &mut self,
        position: &Position,
        shots: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Square>, Error> {
        if shots == 1 {
            return Ok(vec![self.aim(position, rng)?]);
        }
        let odds = self.solver.odds(position)?;
        choose(position, odds.best(), rng)?;
        let mut squares: Vec<Square> = position.unknown().squares().collect();
        rng.shuffle(&mut squares);
        squares.sort_by_key(|square| Reverse(odds.cells()[square.point()]));
        squares.truncate(shots);
        Ok(squares)
    }
}
