//! Nearly exact odds for the classic fleet, in microseconds.
//!
//! Ships are taken to hinder each other only in pairs. So a place `p` for a free ship weighs
//!
//! ```text
//! product over the other ships b of (the share of b's places that do not overlap p)
//! ```
//!
//! which is exact for two ships. The places that overlap `p` are those that cross it, those that
//! start on it and lie the same way, and those that run into its first square: one sliding sum.
//! The ships on the hits are weighed in the same way by [`super::wounds`].

use std::array;

use super::plane::{self, Bits, Plane};
use super::wounds::{self, Wounds};
use crate::partial::Partial;
use crate::{Direction, Position};

/// The lengths of the classic fleet. A *kind* is an index here.
pub(super) const LENGTHS: [usize; KINDS] = [2, 3, 4, 5];
/// The number of different lengths in the classic fleet.
pub const KINDS: usize = 4;

pub(super) const DIRECTIONS: [Direction; 2] = [Direction::Across, Direction::Down];

/// The wounded ships are known only roughly, so they never rule a place out altogether.
const LEAST_CLEAR: f32 = 0.01;

/// The other ships also avoid each other, which evens out their places. So each ship past the
/// second weakens an overlap by this share, the value that best matches the exact odds.
const CROWDING: f32 = 0.045;

pub(super) struct Belief {
    /// By kind and direction: the chance that a ship that was never hit starts on each square.
    pub(super) hidden: [[Plane; 2]; KINDS],
    /// By kind: the chance that a ship that was hit, and is afloat, covers each square.
    pub(super) wounded: [Plane; KINDS],
    /// By kind: the expected number of ships afloat.
    pub(super) afloat: [f32; KINDS],
}

impl Belief {
    /// `None` if the hits can be covered in too many ways, or in none.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let (partial, known) = Partial::settled(position);
        let open = plane::bits(&(partial.open - partial.hits));
        let free: [Option<Free>; KINDS] = array::from_fn(|kind| {
            (partial.left.count(LENGTHS[kind]) > 0).then(|| Free::new(open, kind))
        });
        let Wounds { mut ships, free: copies } = wounds::weigh(&partial, open, &free)?;
        ships.extend(known.into_iter().map(|ship| (ship, 1.0)));
        ships.retain(|&(ship, chance)| chance > 0.0 && !position.struck().holds(ship));

        let (hidden, wounded) = ([[Plane::ZERO; 2]; KINDS], [Plane::ZERO; KINDS]);
        let mut belief = Self { hidden, wounded, afloat: copies };
        let mut wounded_starts = [Plane::ZERO; 2];
        let mut wounded_cover = [Plane::ZERO; 2];
        for &(ship, chance) in &ships {
            let (kind, way) = (ship.length() - LENGTHS[0], ship.direction() as usize);
            belief.afloat[kind] += chance;
            wounded_starts[way].0[plane::index(ship.start())] += chance;
            for at in ship.squares().map(plane::index) {
                belief.wounded[kind].0[at] += chance;
                wounded_cover[way].0[at] += chance;
            }
        }
        let wounded = (!ships.is_empty()).then(|| Crowd::new(&wounded_starts, &wounded_cover));
        for ship in free.iter().flatten().filter(|ship| copies[ship.kind] > 0.0) {
            belief.hidden[ship.kind] = ship.chances(&free, &copies, wounded.as_ref())?;
        }
        Some(belief)
    }
}

/// A ship that lies clear of the hits, as if it were alone. Each pair of planes is by direction.
pub(super) struct Free {
    kind: usize,
    pub(super) places: f32,
    starts: [Plane; 2],
    crowd: Crowd,
}

impl Free {
    fn new(open: Bits, kind: usize) -> Self {
        let starts = plane::starts(open, LENGTHS[kind]);
        let places = (starts[0].count_ones() + starts[1].count_ones()) as f32;
        let starts = starts.map(Plane::of);
        let cover = [0, 1].map(|way| starts[way].over_squares(LENGTHS[kind], DIRECTIONS[way]));
        Self { kind, places, crowd: Crowd::new(&starts, &cover), starts }
    }

    /// The chance that this ship and `other`, each placed alone, do not overlap.
    pub(super) fn chance_to_clear(&self, other: &Self) -> f32 {
        let overlaps = |way: usize| (other.crowd.overlaps(self.kind, way) * self.starts[way]).sum();
        1.0 - (overlaps(0) + overlaps(1)) / (self.places * other.places).max(1.0)
    }

    /// The chance of each start, when `copies` ships of each kind are expected to be free.
    fn chances(
        &self,
        free: &[Option<Self>; KINDS],
        copies: &[f32; KINDS],
        wounded: Option<&Crowd>,
    ) -> Option<[Plane; 2]> {
        let mut weights = self.starts;
        let third_ships = (copies.iter().sum::<f32>() - 2.0).max(0.0);
        let felt = 1.0 / (1.0 + CROWDING * third_ships);
        for (way, weights) in weights.iter_mut().enumerate() {
            for other in free.iter().flatten() {
                let mut rivals = copies[other.kind] - f32::from(other.kind == self.kind);
                if rivals > 0.0 {
                    let overlaps = other.crowd.overlaps(self.kind, way);
                    while rivals > 0.0 {
                        let (share, scale) = (felt * rivals.min(1.0), 1.0 / other.places);
                        *weights =
                            *weights * overlaps.map(|met| (other.places - share * met) * scale);
                        rivals -= 1.0;
                    }
                }
            }
            if let Some(wounded) = wounded {
                let clear =
                    wounded.overlaps(self.kind, way).map(|met| (1.0 - met).max(LEAST_CLEAR));
                *weights = *weights * clear;
            }
        }
        let total = (weights[0] + weights[1]).sum();
        (total > 0.0).then(|| weights.map(|weights| weights * (copies[self.kind] / total)))
    }
}

/// Some weighted places, kept so that those overlapping another place are quick to sum.
struct Crowd {
    /// By direction: the places that cross a square, or start on it and lie this way.
    meeting: [Plane; 2],
    /// By direction: the places that lie this way and cover a square, but start before it.
    entering: [Plane; 2],
}

impl Crowd {
    fn new(starts: &[Plane; 2], cover: &[Plane; 2]) -> Self {
        Self {
            meeting: [starts[0] + cover[1], starts[1] + cover[0]],
            entering: [cover[0] - starts[0], cover[1] - starts[1]],
        }
    }

    /// At each start, the places that overlap a ship of this kind and direction.
    fn overlaps(&self, kind: usize, way: usize) -> Plane {
        self.meeting[way].along_ships(LENGTHS[kind], DIRECTIONS[way]) + self.entering[way]
    }
}
