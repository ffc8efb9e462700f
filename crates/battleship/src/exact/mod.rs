//! Exact counting.
//!
//! There are three counters. [`small`] is for fleets and boards no larger than the classic ones, on
//! which ships may touch. [`lines`] is for a few ships that may touch, on a board of any size.
//! [`skyline`] is for any rules and fleet, and its cost grows with the shorter side of the board.

mod clusters;
mod graph;
mod hits;
mod lines;
mod listing;
mod pass;
mod paths;
mod runs;
mod sheet;
mod skyline;
mod small;
mod subsets;

use gridwise_grid::Meter;

pub(crate) use self::listing::list;
use crate::belief::{Placements, Weighed};
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Error, Position, Touching};

/// The most memory, in bytes, that an exact count takes before it stops with [`Error::TooLarge`].
pub const MEMORY_LIMIT: usize = 900_000_000;

pub(crate) fn count(position: &Position, meter: &mut Meter) -> Result<Tally, Error> {
    let (partial, forced) = Partial::settled(position);
    let mut tally = Tally::new(position.rules());
    if partial.is_hopeless() {
        return Ok(tally);
    }
    if small::suits(&partial) {
        small::count(&partial, &mut tally, meter)?;
    } else if suits_lines(&partial) {
        hits::count(&partial, &mut tally, meter)?;
    } else {
        skyline::count(&partial, &mut tally, meter)?;
    }
    forced.into_iter().for_each(|ship| tally.add(ship, tally.layouts));
    Ok(tally)
}

/// The layouts of the ships left, each weighed by the product of its ships' weights.
pub(crate) fn weigh(
    partial: &Partial,
    placements: &Placements,
    meter: &mut Meter,
) -> Result<Weighed, Error> {
    let (total, ships) = skyline::sum(partial, |ship| placements.of(ship), meter)?;
    Ok(Weighed { total, ships })
}

fn suits_lines(partial: &Partial) -> bool {
    partial.touching() == Touching::Allowed
        && partial.left.len() <= lines::MOST_SHIPS
        && partial.labelled_bound() < WORD_LIMIT
}

/// Safely below 2^64. Sums and products that wrap are still right modulo 2^64, so a counter may
/// work in single words whenever its final counts are known to be below this.
const WORD_LIMIT: f64 = 1.8e19;

#[cfg(test)]
mod tests {
    use gridwise_grid::{Budget, Rng};

    use super::*;
    use crate::{Game, Rules, Spread, plane};

    #[test]
    fn small_boards_are_counted_as_by_lines() {
        let fleets = [[5, 4, 3, 3, 2], [5; 5], [2; 5], [1, 2, 3, 4, 5], [1, 1, 4, 4, 4], [1; 5]];
        for (seed, fleet) in (0..).zip(fleets) {
            let (rng, meter) = (&mut Rng::new(seed), &mut Budget::new().meter());
            let rules = Rules::builder().fleet(fleet).build().unwrap();
            let mut game = Game::random(rules.clone(), Spread::Uniform, rng).unwrap();
            let mut squares: Vec<_> = rules.squares().collect();
            rng.shuffle(&mut squares);
            for turn in squares.chunks(4) {
                let partial = Partial::new(game.position());
                let (mut small, mut by_lines) = (Tally::new(&rules), Tally::new(&rules));
                small::count(&partial, &mut small, meter).unwrap();
                hits::count(&partial, &mut by_lines, meter).unwrap();
                assert_eq!(small, by_lines, "{fleet:?} before {turn:?}");
                game.fire_salvo(turn).unwrap();
            }
        }
    }

    /// Seven ships that may not touch take both shortcuts of a symmetric board. The listing takes none.
    #[test]
    fn a_folded_board_has_the_layouts_that_are_listed() {
        for (size, misses) in
            [("6x6", &["C3", "C4", "D3", "D4"][..]), ("6x6", &["B2", "B5"]), ("7x5", &["A3", "E3"])]
        {
            let rules = Rules::builder().size(size.parse().unwrap()).fleet([3, 2, 2, 2, 2, 2, 1]);
            let mut position = Position::new(rules.touching(Touching::None).build().unwrap());
            for square in misses {
                position.record(format!("{square} miss").parse().unwrap()).unwrap();
            }
            let meter = &mut Budget::new().meter();
            let (tally, mut cells) = (count(&position, meter).unwrap(), [0; plane::SQUARES]);
            let layouts = list(&position, u64::MAX, meter).unwrap();
            layouts.iter().flat_map(|&it| plane::members(it)).for_each(|at| cells[at] += 1);
            assert!(tally.layouts > 0 && tally.layouts == layouts.len() as u128);
            for square in position.rules().squares() {
                assert_eq!(tally.cells()[square.point()], cells[plane::index(square)]);
            }
        }
    }

    /// Brute force cannot reach these sizes, but the two counters share no arithmetic.
    #[test]
    fn the_counters_agree_on_up_to_seven_ships() {
        for seed in 0..60 {
            let rng = &mut Rng::new(seed);
            let fleet: Vec<_> = (0..4 + seed % 4).map(|_| 1 + rng.index(4)).collect();
            let rules = Rules::builder().size("7x5".parse().unwrap()).fleet(fleet).build().unwrap();
            let mut game = Game::random(rules.clone(), Spread::Uniform, rng).unwrap();
            for square in rules.squares().filter(|_| rng.chance(0.12)) {
                game.fire(square).unwrap();
            }
            let partial = Partial::new(game.position());
            let meter = &mut Budget::new().meter();
            let (mut by_lines, mut by_skyline) = (Tally::new(&rules), Tally::new(&rules));
            hits::count(&partial, &mut by_lines, meter).unwrap();
            skyline::count(&partial, &mut by_skyline, meter).unwrap();
            assert!(by_lines.layouts > 0);
            assert_eq!(by_lines, by_skyline, "seed {seed}");
        }
    }
}
