//! The champion's turn of several shots.
//!
//! All four shots around a hit would mostly miss, where one at a time would soon show the ship's
//! direction. So while ships are still hidden, only a few shots follow up hits, and the others hunt.

use gridwise_grid::Rng;

use super::chances::Chances;
use super::{Assessment, Weights};
use crate::plane::{self, Plane, members};
use crate::{Position, Square};

/// A square of a wounded ship with this chance is always fired at.
const LIKELY: f32 = 0.7;
/// This many of the likeliest are fired at too...
const CHASING: usize = 2;
/// ...unless a hunt is about as likely to hit.
const UNLIKELY: f32 = 0.25;

pub(super) fn aim(
    mut chances: Chances,
    weights: &Weights,
    tie: f32,
    position: &Position,
    shots: usize,
    rng: &mut Rng,
) -> Vec<Square> {
    let mut unknown = plane::bits(&position.unknown());
    let wounded = chances.take_wounded();
    let mut ranked: Vec<usize> = members(unknown).collect();
    rng.shuffle(&mut ranked);
    ranked.sort_by(|&a, &b| wounded[b].total_cmp(&wounded[a]));
    let hidden: f32 = chances.afloat.iter().sum::<f32>() + chances.singles.sum();
    let is_worth = |&(rank, &at): &(usize, &usize)| {
        wounded[at] >= LIKELY
            || rank < CHASING && wounded[at] > UNLIKELY
            || hidden < 0.5 && wounded[at] > 0.0
    };
    let mut squares: Vec<Square> = ranked
        .iter()
        .enumerate()
        .filter(is_worth)
        .take(shots)
        .map(|(_, &at)| plane::square(at))
        .collect();
    for turn in 0..shots {
        if turn == squares.len() {
            let hunt = Assessment::from_chances(&chances, unknown, position.rules());
            let hunted = hunt.and_then(|it| rng.choose(&weights.best(&it, tie)).copied());
            let spare =
                ranked.iter().find(|&&at| unknown >> at & 1 == 1).copied().map(plane::square);
            squares.extend(hunted.or(spare));
        }
        let Some(&square) = squares.get(turn) else { break };
        unknown &= !(1 << plane::index(square));
        chances.rule_out(Plane::of(1 << plane::index(square)));
    }
    squares
}
