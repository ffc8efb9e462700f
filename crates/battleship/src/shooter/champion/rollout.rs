//! Search on a crowded board, where ships may not touch.
//!
//! Take the layouts that fit. A shot splits them into those that it misses and those that it hits.
//! Squares that all of a set share are then fired at for nothing, and the sinkings that follow split
//! the set again. So firing at the likeliest square from there on has a number of misses that can be
//! worked out for all layouts at once. The champion tries a few likely shots, and takes the one
//! after which that number is least.

use std::cmp::Reverse;

use gridwise_grid::Budget;

use crate::plane::{self, Bits};
use crate::{Error, Odds, Position, Square, exact};

/// Only this many of the likeliest shots are tried.
const MOST_SHOTS: usize = 7;
/// A sample is followed until it is split this finely, and no further than chance would decide.
const SAMPLE_PARTS: usize = 512;
/// About what it costs to halve a set of layouts.
const MISSES_A_BIT: f64 = 0.3;

/// The shot with the fewest misses to come, on up to `most` of the layouts behind these exact odds.
pub(super) fn best(position: &Position, odds: &Odds, most: u64) -> Result<Square, Error> {
    let count = |square: Square| odds.cells()[square.point()];
    let (&likeliest, total) = odds.best().first().zip(odds.layouts()).ok_or(Error::Impossible)?;
    if count(likeliest) == total {
        return Ok(likeliest);
    }
    let mut layouts = exact::list(position, most, &mut Budget::new().meter())?;
    let is_sample = total > most.into();
    let mut shots: Vec<Square> = position.unknown().squares().filter(|&at| count(at) > 0).collect();
    shots.sort_by_key(|&square| Reverse(count(square)));
    // Among very many layouts, only mirror images are exactly as likely.
    let bit = |square: Square| 1 << plane::index(square);
    shots.dedup_by(|&mut a, &mut b| {
        let agree = |layout: &Bits| (layout & bit(a) == 0) == (layout & bit(b) == 0);
        count(a) == count(b) && (is_sample || layouts.iter().all(agree))
    });
    let rollout = Rollout { fewest: if is_sample { layouts.len() / SAMPLE_PARTS } else { 1 } };
    let told = plane::bits(&position.struck());
    let tried = shots.into_iter().take(MOST_SHOTS);
    let tried = tried.map(|square| (square, rollout.fire(&mut layouts, bit(square), told)));
    Ok(tried.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(likeliest, |(square, _)| square))
}

/// Sums the misses to come over a set of layouts, in all of which the squares `told` were hit.
struct Rollout {
    /// The misses of a set of no more layouts are only estimated.
    fewest: usize,
}

impl Rollout {
    fn fire(&self, layouts: &mut [Bits], square: Bits, told: Bits) -> f64 {
        let (missed, hit) = split(layouts, square);
        missed.len() as f64 + self.play(missed, told) + self.play(hit, told)
    }

    fn play(&self, layouts: &mut [Bits], mut told: Bits) -> f64 {
        if layouts.len() < 2 {
            return 0.0;
        }
        let shared = layouts.iter().fold(Bits::MAX, |shared, layout| shared & layout);
        let doubtful = layouts.iter().fold(0, |any, layout| any | layout) & !shared;
        while shared & !told != 0 {
            let ship = plane::connected(lowest(shared & !told), shared);
            told |= ship;
            let ends = plane::around(ship) & doubtful;
            if ends != 0
                && let (sunk @ [_, ..], afloat @ [_, ..]) = split(layouts, ends)
            {
                return self.play(sunk, told) + self.play(afloat, told);
            }
        }
        if layouts.len() <= self.fewest {
            return MISSES_A_BIT * layouts.len() as f64 * bits_of(layouts.len());
        }
        self.fire(layouts, likeliest(layouts, doubtful), told)
    }
}

/// The logarithm, taken as straight between powers of 2 so that every platform rounds it alike.
fn bits_of(count: usize) -> f64 {
    f64::from(count.ilog2() - 1) + count as f64 / f64::from(1 << count.ilog2())
}

/// The one of `squares` that most layouts cover. All are counted at once, a binary digit at a time.
fn likeliest(layouts: &[Bits], mut squares: Bits) -> Bits {
    let mut digits = [0; 32];
    let digits = &mut digits[..=layouts.len().ilog2() as usize];
    for layout in layouts {
        let mut carry = layout & squares;
        digits.iter_mut().for_each(|digit| (*digit, carry) = (*digit ^ carry, *digit & carry));
    }
    for digit in digits.iter().rev() {
        if squares & digit != 0 {
            squares &= digit;
        }
    }
    lowest(squares)
}

/// The layouts that cover none of the squares, and the others.
fn split(layouts: &mut [Bits], squares: Bits) -> (&mut [Bits], &mut [Bits]) {
    let mut clear = 0;
    for index in 0..layouts.len() {
        let is_clear = layouts[index] & squares == 0;
        layouts.swap(clear, index);
        clear += usize::from(is_clear);
    }
    layouts.split_at_mut(clear)
}

fn lowest(squares: Bits) -> Bits {
    squares & squares.wrapping_neg()
}

#[cfg(test)]
mod tests {
    use gridwise_grid::Rng;

    use super::*;
    use crate::{Answer, Game, Rules, Spread, Touching};

    fn apart(size: &str, fleet: &[usize]) -> Rules {
        let rules = Rules::builder().size(size.parse().unwrap()).fleet(fleet.iter().copied());
        rules.touching(Touching::None).build().unwrap()
    }

    /// The twin: real games against every layout, with the first of the likeliest squares.
    #[test]
    fn a_rollout_has_the_misses_of_the_games() {
        let (rules, rng) = (apart("5x4", &[3, 2, 2]), &mut Rng::new(1));
        let empty = Position::new(rules.clone());
        let mut layouts = exact::list(&empty, u64::MAX, &mut Budget::new().meter()).unwrap();
        assert_eq!(Some(layouts.len() as u128), empty.odds().unwrap().layouts());
        let (mut unseen, mut misses) = (layouts.clone(), 0.0);
        while !unseen.is_empty() {
            let mut game = Game::random(rules.clone(), Spread::Uniform, rng).unwrap();
            let squares: Bits = game.ships().iter().copied().map(plane::squares_of).sum();
            let Some(index) = unseen.iter().position(|&it| it == squares) else { continue };
            unseen.swap_remove(index);
            while let Some(&square) = game.position().odds().unwrap().best().first() {
                misses += f64::from(game.fire(square).unwrap() == Answer::Miss);
            }
        }
        assert_eq!(Rollout { fewest: 1 }.play(&mut layouts, 0), misses);
    }

    /// On a strip of 7, each inner square finds a ship of 2 as often, but only A2, A4 and A6 are
    /// sure to between them.
    #[test]
    fn ties_are_settled_by_the_misses_to_come() {
        let position = Position::new(apart("7x1", &[2]));
        assert_eq!(best(&position, &position.odds().unwrap(), 100).unwrap().x() % 2, 1);
    }
}
