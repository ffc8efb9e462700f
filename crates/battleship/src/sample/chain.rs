//! A Markov chain whose layouts are uniform in the long run.
//!
//! A move lifts some ships and puts them back one by one, hits first, each on a random place among
//! those that fit. Such a regrowth favours layouts at which it had few choices. Its *weight*, the
//! product of the numbers of choices, is the inverse of that chance, so accepting with chance
//! `new weight / old weight` undoes the bias (Rosenbluth's weight, with Metropolis's rule).
//! Some moves lift every ship, so any layout can follow any other.

use gridwise_grid::{GaveUp, Meter, Rng};

use crate::partial::Partial;
use crate::search::{self, STEP_WORK};
use crate::{Direction, Error, Position, Ship};

/// Layouts dropped at the start, which still resemble the tightly packed first one.
const BURN_IN: usize = 200;

/// Between two layouts there is a small move for each ship, up to this many.
const MOST_SMALL_MOVES: usize = 32;

pub(super) struct Chain<'a> {
    start: Partial<'a>,
    forced: Vec<Ship>,
    moving: Vec<Ship>,
    regrown: Vec<Ship>,
}

impl<'a> Chain<'a> {
    pub(super) fn new(
        position: &'a Position,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let (start, forced) = Partial::settled(position);
        let mut moving = Vec::new();
        if !search::complete(&start, &mut moving, meter)? {
            return Err(Error::Impossible);
        }
        let mut chain = Self { start, forced, moving, regrown: Vec::new() };
        for _ in 0..BURN_IN {
            chain.draw(&mut Vec::new(), rng, meter)?;
        }
        Ok(chain)
    }

    pub(super) fn draw(
        &mut self,
        ships: &mut Vec<Ship>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let count = self.moving.len();
        for _ in 0..count.min(MOST_SMALL_MOVES) {
            self.regrow(count.min(1 + rng.index(3)), rng, meter)?;
        }
        self.regrow(rng.index(count + 1), rng, meter)?;
        self.regrow(count, rng, meter)?;
        ships.clone_from(&self.forced);
        ships.extend(&self.moving);
        Ok(())
    }

    fn regrow(&mut self, lifted: usize, rng: &mut Rng, meter: &mut Meter) -> Result<(), GaveUp> {
        meter.spend(STEP_WORK * (1 + lifted as u64) + 10 * self.moving.len() as u64)?;
        for place in 0..lifted {
            let other = place + rng.index(self.moving.len() - place);
            self.moving.swap(place, other);
        }
        let (old, kept) = self.moving.split_at_mut(lifted);
        let mut rest = self.start;
        kept.iter().for_each(|&ship| rest.place(ship));
        self.regrown.clear();
        if let Some(new_weight) = grow(rest, &mut self.regrown, rng)
            && rng.unit() * weigh(rest, old) < new_weight
        {
            old.copy_from_slice(&self.regrown);
        }
        Ok(())
    }
}

/// Places the ships left at random, and returns the weight, or `None` at a dead end.
fn grow(mut partial: Partial, ships: &mut Vec<Ship>, rng: &mut Rng) -> Option<f64> {
    let mut weight = 1.0;
    while let Some(hit) = partial.next_hit() {
        let choices: Vec<Ship> = partial.ships_over(hit).collect();
        weight *= choices.len() as f64;
        ships.push(*rng.choose(&choices)?);
        partial.place(*ships.last()?);
    }
    for length in partial.left.ships() {
        let (ship, choices) = random_ship(&partial, length, Direction::of_length(length), rng)?;
        weight *= free_weight(&partial, length, choices);
        ships.push(ship);
        partial.place(ship);
    }
    Some(weight)
}

/// The weight that [`grow`] gives when it happens to choose `ships`, equal ones in this order.
fn weigh(mut partial: Partial, ships: &[Ship]) -> f64 {
    let mut weight = 1.0;
    while let Some(hit) = partial.next_hit()
        && let Some(&ship) = ships.iter().find(|ship| ship.covers(hit))
    {
        weight *= partial.ships_over(hit).count() as f64;
        partial.place(ship);
    }
    while let Some(length) = partial.left.lengths().last() {
        for &ship in ships.iter().filter(|ship| ship.length() == length) {
            // The ships over hits are placed already.
            if partial.open.holds(ship) {
                weight *= free_weight(&partial, length, partial.open.ship_count(length));
                partial.place(ship);
            }
        }
    }
    weight
}

/// Equal free ships give the same layout in any order, which the division allows for.
fn free_weight(partial: &Partial, length: usize, choices: usize) -> f64 {
    choices as f64 / partial.left.count(length) as f64
}

/// A ship on the open squares in one of `directions`, and the number of such ships.
pub(super) fn random_ship(
    partial: &Partial,
    length: usize,
    directions: &[Direction],
    rng: &mut Rng,
) -> Option<(Ship, usize)> {
    let [across, down] = [Direction::Across, Direction::Down].map(|direction| {
        let starts =
            directions.contains(&direction).then(|| partial.open.starts(length, direction));
        starts.unwrap_or_default()
    });
    let (lying_across, choices) = (across.len(), across.len() + down.len());
    let drawn = rng.index(choices);
    let ship = match drawn.checked_sub(lying_across) {
        None => Ship::at(across.nth(drawn)?, length, Direction::Across),
        Some(index) => Ship::at(down.nth(index)?, length, Direction::Down),
    };
    Some((ship, choices))
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Budget;

    use super::*;
    use crate::tally::Tally;
    use crate::{Game, Rules, Spread, Touching};

    /// Small boards never need the chain, so the public tests do not try it on them.
    #[test]
    fn the_chain_matches_the_exact_odds() {
        for (seed, &touching) in (0..9).zip(Touching::ALL.iter().cycle()) {
            let rng = &mut Rng::new(seed);
            let rules = Rules::builder()
                .size("6x6".parse().unwrap())
                .fleet([3, 2, 2, 2, 1])
                .touching(touching);
            let mut game = Game::random(rules.build().unwrap(), Spread::Uniform, rng).unwrap();
            for square in game.position().rules().squares().filter(|_| rng.chance(0.15)) {
                game.fire(square).unwrap();
            }
            let (position, meter) = (game.position(), &mut Budget::new().meter());
            let mut chain = Chain::new(position, rng, meter).unwrap();
            let (mut tally, mut ships) = (Tally::new(position.rules()), Vec::new());
            for _ in 0..10_000 {
                chain.draw(&mut ships, rng, meter).unwrap();
                tally.add_layout(&ships);
            }
            let (exact, sampled) = (position.odds().unwrap().chances().unwrap(), tally.cells());
            for (point, chance) in exact.iter() {
                let error = sampled[point] as f64 / 10_000.0 - chance;
                assert!(error.abs() < 0.025, "seed {seed}, square {point}: off by {error}");
            }
        }
    }
}
