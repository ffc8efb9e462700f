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
use std::sync::LazyLock;

use super::wounds::{self, Wounds};
use crate::partial::Partial;
use crate::plane::{self, Bits, Plane};
use crate::{Belief, Direction, Position, Preset, Prior, Rules, belief};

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

/// A place with less than this share of the likeliest one's chance is ignored.
const FAINT: f32 = 0.05;

/// By kind and direction, the weight of a ship that starts on each square.
pub(super) type Placements = [[Plane; 2]; KINDS];

static UNIFORM: Placements = [[Plane::ONE; 2]; KINDS];
static PEOPLE: LazyLock<Placements> = LazyLock::new(|| {
    let mut weights = UNIFORM;
    for ship in Rules::default().ships() {
        let plane = &mut weights[ship.length() - LENGTHS[0]][ship.direction() as usize];
        plane.0[plane::index(ship.start())] = belief::people_weight(ship) as f32;
    }
    weights
});

pub(super) struct Chances {
    /// By kind and direction: the chance that a ship that was never hit starts on each square.
    pub(super) hidden: [[Plane; 2]; KINDS],
    /// By kind: the chance that a ship that was hit, and is afloat, covers each square.
    pub(super) wounded: [Plane; KINDS],
    /// By kind: the expected number of ships afloat.
    pub(super) afloat: [f32; KINDS],
    /// The chance of a ship of length 1 on each unknown square.
    pub(super) singles: Plane,
}

impl Chances {
    /// `None` if the quick odds do not reach this position. `prior` is that of the belief.
    pub(super) fn of(
        position: &Position,
        preset: Preset,
        belief: &Belief,
        prior: Option<Prior>,
    ) -> Option<Self> {
        match (preset, prior) {
            (Preset::Classic, Some(prior)) => Self::classic(position, prior),
            _ => Self::under(position, belief),
        }
    }

    /// Leaves only the ships that were never hit, and returns the others' chance on each square.
    pub(super) fn take_wounded(&mut self) -> Plane {
        self.afloat = self.hidden.map(|[across, down]| (across + down).sum());
        let wounded = std::mem::replace(&mut self.wounded, [Plane::ZERO; KINDS]);
        wounded.into_iter().fold(Plane::ZERO, |a, b| a + b)
    }

    /// Drops the places of hidden ships over the squares that hold 1.
    pub(super) fn rule_out(&mut self, squares: Plane) {
        let spared = |met: Plane| met.map(|met| f32::from(met == 0.0));
        self.singles = self.singles * spared(squares);
        for (planes, length) in self.hidden.iter_mut().zip(LENGTHS) {
            for (plane, direction) in planes.iter_mut().zip(DIRECTIONS) {
                *plane = *plane * spared(squares.along_ships(length, direction));
            }
        }
    }

    /// From the slower estimate that takes any belief, for any fleet whose ships and board fit.
    fn under(position: &Position, belief: &Belief) -> Option<Self> {
        let (mut chances, struck) = (Self::with_afloat([0.0; KINDS]), position.struck());
        for (ship, chance) in belief.quickly(position)?.chances() {
            let (start, chance) = (plane::index(ship.start()), chance as f32);
            let hits = ship.squares().filter(|&square| struck.contains(square)).count();
            if hits == ship.length() {
                continue;
            }
            let Some(kind) = ship.length().checked_sub(LENGTHS[0]) else {
                chances.singles.0[start] += chance;
                continue;
            };
            chances.afloat[kind] += chance;
            match hits {
                0 => chances.hidden[kind][ship.direction() as usize].0[start] += chance,
                _ => ship
                    .squares()
                    .for_each(|at| chances.wounded[kind].0[plane::index(at)] += chance),
            }
        }
        // The features ask where a ship may lie at all, and in a mixture that is everywhere.
        for planes in chances.hidden.iter_mut().filter(|_| !belief.is_uniform()) {
            let least = FAINT * planes[0].max().max(planes[1].max());
            *planes = planes.map(|plane| plane.map(|it| if it < least { 0.0 } else { it }));
        }
        Some(chances)
    }

    fn with_afloat(afloat: [f32; KINDS]) -> Self {
        let (hidden, wounded) = ([[Plane::ZERO; 2]; KINDS], [Plane::ZERO; KINDS]);
        Self { hidden, wounded, afloat, singles: Plane::ZERO }
    }

    /// `None` if the hits can be covered in too many ways, or in none.
    fn classic(position: &Position, prior: Prior) -> Option<Self> {
        let weights = if prior == Prior::People { &*PEOPLE } else { &UNIFORM };
        let (partial, known) = Partial::settled(position);
        let open = plane::bits(&(partial.open - partial.hits));
        let free: [Option<Free>; KINDS] = array::from_fn(|kind| {
            (partial.left.count(LENGTHS[kind]) > 0).then(|| Free::new(open, kind, &weights[kind]))
        });
        let Wounds { mut ships, free: copies } = wounds::weigh(&partial, open, &free, weights)?;
        ships.extend(known.into_iter().map(|ship| (ship, 1.0)));
        ships.retain(|&(ship, chance)| chance > 0.0 && !position.struck().holds(ship));

        let mut chances = Self::with_afloat(copies);
        let mut wounded_starts = [Plane::ZERO; 2];
        let mut wounded_cover = [Plane::ZERO; 2];
        for &(ship, chance) in &ships {
            let (kind, way) = (ship.length() - LENGTHS[0], ship.direction() as usize);
            chances.afloat[kind] += chance;
            wounded_starts[way].0[plane::index(ship.start())] += chance;
            for at in ship.squares().map(plane::index) {
                chances.wounded[kind].0[at] += chance;
                wounded_cover[way].0[at] += chance;
            }
        }
        let wounded = (!ships.is_empty()).then(|| Crowd::new(&wounded_starts, &wounded_cover));
        for ship in free.iter().flatten().filter(|ship| copies[ship.kind] > 0.0) {
            chances.hidden[ship.kind] = ship.chances(&free, &copies, wounded.as_ref())?;
        }
        Some(chances)
    }
}

/// A ship that lies clear of the hits, as if it were alone. Each pair of planes is by direction.
pub(super) struct Free {
    kind: usize,
    /// The number of its places, and their weight.
    pub(super) count: f32,
    pub(super) places: f32,
    starts: [Plane; 2],
    crowd: Crowd,
}

impl Free {
    fn new(open: Bits, kind: usize, weights: &[Plane; 2]) -> Self {
        let starts = plane::starts(open, LENGTHS[kind]);
        let count = (starts[0].count_ones() + starts[1].count_ones()) as f32;
        let starts = [0, 1].map(|way| Plane::of(starts[way]) * weights[way]);
        let places = (starts[0] + starts[1]).sum();
        let cover = [0, 1].map(|way| starts[way].over_squares(LENGTHS[kind], DIRECTIONS[way]));
        Self { kind, count, places, crowd: Crowd::new(&starts, &cover), starts }
    }

    /// The chance that this ship and `other`, each placed alone, do not overlap.
    pub(super) fn chance_to_clear(&self, other: &Self) -> f32 {
        let overlaps = |way: usize| (other.crowd.overlaps(self.kind, way) * self.starts[way]).sum();
        1.0 - (overlaps(0) + overlaps(1)) / (self.places * other.places).max(f32::MIN_POSITIVE)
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
