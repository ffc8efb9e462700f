//! What the champion sees in each square that is worth a thought.
//!
//! A game is won with few misses, and most misses come in the hunt for the last small ship. So
//! beside the chance of a hit, the features say how much a miss would leave to search.

use std::array;

use super::chances::{Chances, DIRECTIONS, KINDS, LENGTHS};
use super::matching::{Covers, DARK};
use super::wounds::{FLEETS, fleet_at, fleet_index};
use crate::plane::{self, Bits, Plane, SIDE, SQUARES, members};
use crate::{Belief, Position, Rules, Square, Touching};

/// The names of the features, in the order of [`Candidate::features`].
///
/// Chances are relative to the likeliest square. The *prey* is the shortest ship not yet hit.
#[rustfmt::skip]
pub(super) const FEATURE_NAMES: [&str; FEATURES] = [
    // The chance of a hit, and its square.
    "chance", "chance^2",
    // The chance of finding a new ship of each length; for the prey, squared.
    "find-2", "find-3", "find-4", "find-5", "find-prey^2",
    // Whether it is in some, or every, smallest set of shots that finds the 2.
    "cover-some", "cover-all",
    // How many more squares its colour of the chessboard has left than the other colour.
    "colour",
    // Whether its diagonals are the cheapest set that finds each length, and by how much not.
    "stripe-3", "stripe-4", "stripe-5", "excess-3", "excess-4", "excess-5",
    // How far a miss spoils other squares: any, the best, the prey's best, the prey's worst.
    "spoil", "spoil-best", "spoil-prey", "finish-prey",
    // The places through it, for the prey and for the next ship.
    "places-prey", "places-next",
    // Whether it is on the border.
    "edge",
    // The squares fired at, at each of the `RINGS`.
    "side", "corner", "two-away", "knight", "three-away", "two-corners",
];

/// The number of features of a square.
pub const FEATURES: usize = 29;
/// The number of values in [`Assessment::outlook`].
pub const OUTLOOK: usize = 18;
/// The number of situations: the sets of ships afloat, with and without a wounded one.
pub const SITUATIONS: usize = 2 * FLEETS;

/// Squares less likely than this, relative to the likeliest, are not considered.
const LEAST_CHANCE: f32 = 0.4;
const CERTAIN: f32 = 0.9999;

/// Offsets, each standing for its four turns and their mirror images.
const RINGS: [(isize, isize); 6] = [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (2, 2)];

/// A position as the champion sees it.
pub struct Assessment {
    /// Which row of weights applies.
    pub situation: usize,
    /// Whether a hit is certain. That square is then the only candidate, and has no features.
    pub is_certain: bool,
    /// The squares worth a thought.
    pub candidates: Vec<Candidate>,
    /// Measures of the work left, from which fitting predicts the misses to come.
    pub outlook: [f32; OUTLOOK],
}

/// A square that the champion may fire at.
pub struct Candidate {
    /// Where it is.
    pub square: Square,
    /// In the order of the columns of the weights.
    pub features: [f32; FEATURES],
    /// By length, shortest first: the chance that it holds a ship that was never hit.
    pub hidden: [f32; KINDS],
    /// Likewise for a ship that was hit before.
    pub wounded: [f32; KINDS],
    /// The chance that it holds a ship of length 1.
    pub single: f32,
}

impl Assessment {
    /// `None` if the rules are no preset, or the quick odds do not reach this position.
    pub fn of(position: &Position) -> Option<Self> {
        let rules = position.rules();
        let (preset, uniform) = (rules.preset_without_salvo()?, Belief::default());
        let chances = Chances::of(position, preset, &uniform, uniform.prior())?;
        Self::from_chances(&chances, plane::bits(&position.unknown()), rules)
    }

    pub(super) fn from_chances(
        chances: &Chances,
        mut unknown: Bits,
        rules: &Rules,
    ) -> Option<Self> {
        let hidden: [Plane; KINDS] =
            array::from_fn(|kind| over_squares(&chances.hidden[kind], kind));
        let wounded = chances.wounded.iter().fold(Plane::ZERO, |a, &b| a + b) * Plane::of(unknown);
        let chance = hidden.iter().fold(wounded + chances.singles, |a, &b| a + b);
        if rules.touching() != Touching::Allowed {
            // The margin of a ship is as good as fired at.
            unknown &= chance.support();
        }
        let (best, wounded_left) = (chance.max(), wounded.sum());
        let most = fleet_at(FLEETS - 1);
        let afloat = |kind: usize| most[kind].min(chances.afloat[kind].round() as usize);
        let afloat = fleet_index(array::from_fn(afloat));
        let situation = afloat + if wounded_left > 0.0 { FLEETS } else { 0 };
        let candidate = |at: usize, features| Candidate {
            square: plane::square(at),
            features,
            hidden: array::from_fn(|kind| hidden[kind][at]),
            wounded: array::from_fn(|kind| chances.wounded[kind][at]),
            single: chances.singles[at],
        };
        if let Some(at) = members(chance.map(|chance| chance - CERTAIN).support()).next() {
            let candidates = vec![candidate(at, [0.0; FEATURES])];
            return Some(Self { situation, is_certain: true, candidates, outlook: [0.0; OUTLOOK] });
        }
        let survey = Survey::new(chances, &hidden, &chance, unknown, rules.width());
        let mut worthy = chance.map(|chance| chance - LEAST_CHANCE * best).support();
        // A wounded ship is finished first, as a person would expect. Where ships may not touch,
        // hits elsewhere tell so much about it that this would cost shots.
        if worthy & wounded.support() != 0 && rules.touching() == Touching::Allowed {
            worthy &= wounded.support();
        }
        let mut candidates = Vec::with_capacity(SQUARES);
        candidates.extend(members(worthy).map(|at| candidate(at, survey.features(at))));
        let outlook = survey.outlook(best, wounded_left, chances.singles.sum());
        (!candidates.is_empty()).then_some(Self {
            situation,
            is_certain: false,
            candidates,
            outlook,
        })
    }
}

/// A situation's name, such as `hunt-532` or `chase-43`: its mode and the ships afloat.
pub fn situation_name(situation: usize) -> String {
    let counts = fleet_at(situation % FLEETS).into_iter().rev();
    let ships: String =
        ["5", "4", "3", "2"].iter().zip(counts).map(|(ship, n)| ship.repeat(n)).collect();
    format!("{}-{ships}", if situation < FLEETS { "hunt" } else { "chase" })
}

/// The features of all squares at once.
struct Survey<'a> {
    hidden: &'a [Plane; KINDS],
    chance: Plane,
    scale: f32,
    prey: Plane,
    covers: Covers,
    colour_lead: f32,
    stripes: [Stripes; 3],
    spoils: [Plane; 4],
    places: [Plane; 2],
    unknown: Bits,
    /// Of the board, which is square.
    side: usize,
    rings: [[u8; PADDED * SIDE]; RINGS.len()],
}

impl<'a> Survey<'a> {
    fn new(
        chances: &Chances,
        hidden: &'a [Plane; KINDS],
        chance: &Plane,
        unknown: Bits,
        side: usize,
    ) -> Self {
        let live: [Bits; KINDS] = array::from_fn(|kind| hidden[kind].support());
        let kinds = || (0..KINDS).filter(|&kind| live[kind] != 0);
        let places = [0, 1].map(|rank| {
            let Some(kind) = kinds().nth(rank) else { return Plane::ZERO };
            let starts =
                chances.hidden[kind].map(|plane| plane.map(|chance| f32::from(chance > 0.0)));
            over_squares(&starts, kind) * (0.5 / LENGTHS[kind] as f32)
        });
        let scale = 1.0 / chance.max().max(f32::MIN_POSITIVE);
        let (chance, prey_kind) = (*chance * scale, kinds().next().unwrap_or(0));
        let prey = hidden[prey_kind].relative();
        let spoil_all = |worth: Plane| {
            kinds().fold(Plane::ZERO, |sum, kind| sum + spoil(chances, hidden, kind, &worth))
                * (scale / 3.0)
        };
        let prey_scale = 0.5 / hidden[prey_kind].max().max(f32::MIN_POSITIVE);
        let spoil_prey = |worth: Plane| spoil(chances, hidden, prey_kind, &worth) * prey_scale;
        let spoils = [
            spoil_all(chance),
            spoil_all(chance.map(|chance| (chance * chance) * (chance * chance))),
            spoil_prey(prey * prey),
            spoil_prey(places[0].map(|places| 0.25 / places.max(0.1))),
        ];
        let colour_lead =
            (live[0] & DARK).count_ones() as f32 - (live[0] & !DARK).count_ones() as f32;
        Self {
            hidden,
            chance,
            scale,
            prey,
            covers: Covers::of(live[0]),
            colour_lead: (colour_lead / 6.0).clamp(-1.0, 1.0),
            stripes: [
                Stripes::new::<3>(live[1]),
                Stripes::new::<4>(live[2]),
                Stripes::new::<5>(live[3]),
            ],
            spoils,
            places,
            unknown,
            side,
            rings: rings(unknown),
        }
    }

    #[rustfmt::skip]
    fn features(&self, at: usize) -> [f32; FEATURES] {
        let (x, y) = (at % SIDE, at / SIDE);
        let is_in = |set: Bits| f32::from(set >> at & 1 == 1);
        let excess = [0, 1, 2].map(|kind| self.stripes[kind].excess(x, y));
        let [stripe_3, stripe_4, stripe_5] = excess.map(|excess| f32::from(excess == 0));
        let [excess_3, excess_4, excess_5] = excess.map(|excess| f32::from(excess.min(6)) / 6.0);
        let find = |kind: usize| self.hidden[kind][at] * self.scale;
        let spoil = |which: usize| self.spoils[which][at];
        let ring = |which: usize| f32::from(self.rings[which][y * PADDED + x]) / 4.0;
        let (chance, prey) = (self.chance[at], self.prey[at]);
        [
            chance, chance * chance,
            find(0), find(1), find(2), find(3), prey * prey,
            is_in(self.covers.in_some), is_in(self.covers.in_all),
            self.colour_lead * (2.0 * is_in(DARK) - 1.0),
            stripe_3, stripe_4, stripe_5, excess_3, excess_4, excess_5,
            spoil(0), spoil(1), spoil(2), spoil(3),
            self.places[0][at], self.places[1][at],
            f32::from(x == 0 || y == 0 || x == self.side - 1 || y == self.side - 1),
            ring(0), ring(1), ring(2), ring(3), ring(4), ring(5),
        ]
    }

    fn outlook(&self, best: f32, wounded_left: f32, singles: f32) -> [f32; OUTLOOK] {
        let hidden: [f32; KINDS] =
            array::from_fn(|kind| self.hidden[kind].sum() / LENGTHS[kind] as f32);
        let stripes = [0, 1, 2].map(|kind| hidden[kind + 1] * f32::from(self.stripes[kind].fewest));
        let (cover, prey_places) = (hidden[0] * self.covers.size as f32, self.places[0].sum());
        [
            1.0,
            best,
            0.1 / best,
            wounded_left / 3.0,
            self.unknown.count_ones() as f32 / 50.0,
            hidden[0],
            hidden[1],
            hidden[2],
            hidden[3],
            cover / 20.0,
            stripes[0] / 20.0,
            stripes[1] / 20.0,
            stripes[2] / 20.0,
            prey_places / 30.0,
            self.places[1].sum() / 30.0,
            hidden[0] * prey_places / 30.0,
            singles,
            self.unknown.count_ones() as f32 / 50.0 * singles / (singles + 1.0),
        ]
    }
}

fn over_squares(starts: &[Plane; 2], kind: usize) -> Plane {
    let [across, down] = [0, 1].map(|way| starts[way].over_squares(LENGTHS[kind], DIRECTIONS[way]));
    across + down
}

/// At each square: over the places through it, their chance times the worth of their other squares.
fn spoil(chances: &Chances, hidden: &[Plane; KINDS], kind: usize, worth: &Plane) -> Plane {
    let worth_of_places = [0, 1]
        .map(|way| worth.along_ships(LENGTHS[kind], DIRECTIONS[way]) * chances.hidden[kind][way]);
    over_squares(&worth_of_places, kind) - hidden[kind] * *worth
}

/// Every `n`th diagonal is sure to find a ship of length `n`. This counts the squares on each such
/// set of diagonals, rising and falling, where the ship may still lie.
struct Stripes {
    /// By `x + y`, and by `x - y + SIDE - 1`.
    costs: [[u8; 2 * SIDE - 1]; 2],
    fewest: u8,
}

impl Stripes {
    fn new<const LENGTH: usize>(live: Bits) -> Self {
        let masks = const {
            let (mut masks, mut at) = ([[0 as Bits; LENGTH]; 2], 0);
            while at < SQUARES {
                let [rising, falling] = diagonals(at % SIDE, at / SIDE);
                masks[0][rising % LENGTH] |= 1 << at;
                masks[1][falling % LENGTH] |= 1 << at;
                at += 1;
            }
            masks
        };
        let counts = masks.map(|sets| sets.map(|set| (set & live).count_ones() as u8));
        let fewest = counts.as_flattened().iter().copied().min().unwrap_or(0);
        Self { costs: counts.map(|counts| array::from_fn(|at| counts[at % LENGTH])), fewest }
    }

    /// How many more squares the better set through this square has than the best set.
    fn excess(&self, x: usize, y: usize) -> u8 {
        let [rising, falling] = diagonals(x, y);
        self.costs[0][rising].min(self.costs[1][falling]) - self.fewest
    }
}

const fn diagonals(x: usize, y: usize) -> [usize; 2] {
    [x + y, x + SIDE - 1 - y]
}

/// The width of a row with room for the longest offset.
const PADDED: usize = 16;

/// For each ring and square, the squares fired at in that ring around it.
fn rings(unknown: Bits) -> [[u8; PADDED * SIDE]; RINGS.len()] {
    const MARGIN: usize = 3 * PADDED + 3;
    let mut fired = [0; PADDED * SIDE + 2 * MARGIN];
    for at in members(!unknown & ((1 << SQUARES) - 1)) {
        fired[MARGIN + at / SIDE * PADDED + at % SIDE] = 1;
    }
    RINGS.map(|(a, b)| {
        let turns = [(a, b), (-b, a), (-a, -b), (b, -a)];
        let mirrored = turns.map(|(dx, dy)| (dy, dx)).into_iter().filter(|_| b != 0 && a != b);
        let mut counts = [0; PADDED * SIDE];
        for (dx, dy) in turns.into_iter().chain(mirrored) {
            let shifted = &fired[MARGIN.wrapping_add_signed(dy * PADDED as isize + dx)..];
            counts.iter_mut().zip(shifted).for_each(|(count, fired)| *count += fired);
        }
        counts
    })
}
