//! Nearly exact weighted odds under any rules, in tens of microseconds.
//!
//! Ships are taken to hinder each other only in pairs. Each length tells every other what share of
//! its places would clear each place of theirs, and hears the same from them, a few times over
//! (belief propagation). That is exact for two ships. The ways to cover the hits are listed first,
//! by [`covers`], and weighed by the room that they leave.

mod covers;
mod crowd;

use gridwise_grid::Budget;

use self::covers::Covers;
use self::crowd::Crowd;
use super::{Placements, Weighed};
use crate::partial::Partial;
use crate::{Error, Ship, Touching, exact};

const SWEEPS: usize = 2;

/// The ships on the hits are known only roughly, so they never rule a place out altogether.
const LEAST_CLEAR: f64 = 0.01;

/// Pairs tell least on a crowded board, which is also quick to count. So ships that may not touch
/// are counted exactly on this many open squares...
const FEW_SQUARES: usize = 81;
/// ...or this many, if some are ships of length 1, which multiply the work.
const FEW_SQUARES_WITH_SINGLES: usize = 45;
const EXACT_WORK: u64 = 50_000_000;

/// The ships of one length that lie clear of the hits, each as if it were alone.
struct Free {
    length: usize,
    count: usize,
    places: Vec<Ship>,
    /// They sum to 1.
    shares: Vec<f64>,
    /// The sum of the places' weights.
    total: f64,
}

/// By an exact count where that is as quick.
pub(super) fn weigh(partial: &Partial, placements: &Placements) -> Result<Weighed, Error> {
    let few = if partial.left.count(1) > 0 { FEW_SQUARES_WITH_SINGLES } else { FEW_SQUARES };
    let is_crowded = partial.position.rules().touching() != Touching::Allowed
        && partial.left.len() > 2
        && partial.open.len() <= few;
    if is_crowded
        && let Ok(weighed) =
            exact::weigh(partial, placements, &mut Budget::new().work(EXACT_WORK).meter())
    {
        return Ok(weighed);
    }
    estimate(partial, placements)
}

/// The weight of all layouts of a position without hits.
pub(super) fn total(partial: &Partial, placements: &Placements) -> f64 {
    let free = free_ships(partial, placements);
    Covers::of(partial, placements, &free).map_or(0.0, |covers| covers.total)
}

pub(super) fn estimate(partial: &Partial, placements: &Placements) -> Result<Weighed, Error> {
    let free = free_ships(partial, placements);
    let Covers { total, mut ships, copies } = Covers::of(partial, placements, &free)?;
    if total == 0.0 {
        return Ok(Weighed::default());
    }
    let mut own: Vec<Vec<f64>> = free.iter().map(|kind| kind.shares.clone()).collect();
    if !ships.is_empty() {
        let wounded = |kind: &Free| {
            let ships = ships.iter().filter(|(ship, _)| ship.length() == kind.length);
            Crowd::new(partial, kind.length, ships.map(|&(ship, weight)| (ship, weight / total)))
        };
        let wounded: Vec<Crowd> = free.iter().map(wounded).collect();
        for (kind, own) in free.iter().zip(&mut own) {
            for (&place, weight) in kind.places.iter().zip(own) {
                let met: f64 = wounded.iter().map(|crowd| crowd.clashing(place)).sum();
                *weight *= (1.0 - met).max(LEAST_CLEAR);
            }
        }
    }
    let mut talk = Talk { free: &free, own, copies: &copies, clear: Vec::new() };
    talk.settle(partial);
    for (kind, ship) in free.iter().enumerate().filter(|&(kind, _)| copies[kind] > 0.0) {
        let weights = talk.shares(kind, None).into_iter().map(|it| it * copies[kind] * total);
        ships.extend(ship.places.iter().copied().zip(weights));
    }
    Ok(Weighed { total, ships })
}

fn free_ships(partial: &Partial, placements: &Placements) -> Vec<Free> {
    let mut open = partial.open;
    for hit in partial.hits.squares() {
        open.clear(Ship::on(hit), partial.touching());
    }
    let of_length = |length| {
        let places: Vec<Ship> = open.ships(length).collect();
        let mut shares: Vec<f64> = places.iter().map(|&ship| placements.of(ship)).collect();
        let total = normalise(&mut shares);
        Free { length, count: partial.left.count(length), places, shares, total }
    };
    partial.left.lengths().map(of_length).collect()
}

/// What the lengths tell each other. A *kind* is an index in `free`.
struct Talk<'a> {
    free: &'a [Free],
    /// By kind, the weight of each place if no other free ship were there.
    own: Vec<Vec<f64>>,
    /// By kind, the expected number of free ships.
    copies: &'a [f64],
    /// By kind and other kind, the chance that such another ship clears each place.
    clear: Vec<Vec<Vec<f64>>>,
}

impl Talk<'_> {
    fn settle(&mut self, partial: &Partial) {
        let kinds = self.free.len();
        self.clear = vec![vec![Vec::new(); kinds]; kinds];
        let sweeps = if self.copies.iter().sum::<f64>() > 2.0 { SWEEPS } else { 1 };
        for _ in 0..sweeps {
            for (kind, other) in (0..kinds).flat_map(|a| (0..kinds).rev().map(move |b| (a, b))) {
                if self.copies[kind] > 0.0 && self.copies[other] > f64::from(kind == other) {
                    let Free { length, places, .. } = &self.free[other];
                    let shares = places.iter().copied().zip(self.shares(other, Some(kind)));
                    let crowd = Crowd::new(partial, *length, shares);
                    let clear = self.free[kind].places.iter().map(|&it| crowd.clear_of(it));
                    self.clear[kind][other] = clear.collect();
                }
            }
        }
    }

    /// The chance of each place of one ship, among all others but one of the kind `without`.
    fn shares(&self, kind: usize, without: Option<usize>) -> Vec<f64> {
        let mut weights = self.own[kind].clone();
        for (other, clear) in self.clear[kind].iter().enumerate() {
            let mut rivals =
                self.copies[other] - f64::from(other == kind) - f64::from(Some(other) == without);
            while rivals > 0.0 {
                let presence = rivals.min(1.0);
                for (weight, clear) in weights.iter_mut().zip(clear) {
                    *weight *= 1.0 - presence * (1.0 - clear);
                }
                rivals -= 1.0;
            }
        }
        normalise(&mut weights);
        weights
    }
}

/// Scales the weights to sum to 1, unless all are 0, and returns their old sum.
fn normalise(weights: &mut [f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    if total.is_normal() {
        let scale = 1.0 / total;
        weights.iter_mut().for_each(|weight| *weight *= scale);
    }
    total
}
