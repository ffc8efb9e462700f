//! The chances of the ships on the hits, for [`super::chances`].
//!
//! Every way to cover the hits is listed, and weighed by the room that it leaves the other ships.
//! Three hits in a line can be covered in thousands of ways, so one costs only a few products.

use std::array;

use super::chances::{Free, KINDS, LENGTHS, Placements};
use crate::Ship;
use crate::partial::Partial;
use crate::plane::{self, Bits, SQUARES};

/// With more branches than this, counting exactly is quicker.
const MOST_BRANCHES: usize = 500_000;

pub(super) struct Wounds {
    /// The ships that may lie on hits, each with its chance.
    pub(super) ships: Vec<(Ship, f32)>,
    /// By kind: the expected number of ships that lie on none.
    pub(super) free: [f32; KINDS],
}

/// `open` is where the `free` ships may lie.
pub(super) fn weigh(
    partial: &Partial,
    open: Bits,
    free: &[Option<Free>; KINDS],
    weights: &Placements,
) -> Option<Wounds> {
    let left = LENGTHS.map(|length| partial.left.count(length));
    if partial.hits.is_empty() {
        let has_room = free.iter().flatten().all(|ship| ship.places > 0.0);
        return has_room
            .then(|| Wounds { ships: Vec::new(), free: left.map(|count| count as f32) });
    }
    let hits = plane::bits(&partial.hits);
    let (mut places, mut places_from) = (Vec::new(), [const { 0..0 }; SQUARES]);
    for hit in partial.hits.squares() {
        // Hits are covered in reading order, so a ship is only ever tried at its first hit.
        let (at, first) = (plane::index(hit), places.len());
        let is_first = |place: &Place| (place.squares & hits).trailing_zeros() as usize == at;
        places
            .extend(partial.ships_over(hit).map(|ship| Place::new(ship, weights)).filter(is_first));
        places_from[at] = first..places.len();
    }
    places.iter_mut().for_each(|place| place.measure_room(open, free));
    let mut search = Search {
        places,
        places_from,
        fleets: fleet_weights(free),
        free: [0.0; KINDS],
        branches: 0,
    };
    let total = search.cover(hits, 0, left, [1.0; KINDS], 1.0);
    let ships = search.places.iter().map(|place| (place.ship, (place.weight / total) as f32));
    (total > 0.0 && search.branches <= MOST_BRANCHES).then(|| Wounds {
        ships: ships.collect(),
        free: search.free.map(|weight| (weight / total) as f32),
    })
}

/// A ship over a hit.
struct Place {
    ship: Ship,
    own: f32,
    squares: Bits,
    /// By kind: the share of a free ship's places that this ship leaves.
    room: [f32; KINDS],
    /// The weight of the covers that use it.
    weight: f64,
}

impl Place {
    fn new(ship: Ship, weights: &Placements) -> Self {
        let plane = &weights[ship.length() - LENGTHS[0]][ship.direction() as usize];
        let own = plane[plane::index(ship.start())];
        Self { ship, own, squares: plane::squares_of(ship), room: [0.0; KINDS], weight: 0.0 }
    }

    fn measure_room(&mut self, open: Bits, free: &[Option<Free>; KINDS]) {
        self.room = array::from_fn(|kind| {
            let Some(ship) = &free[kind] else { return 0.0 };
            let [across, down] = plane::starts(open & !self.squares, LENGTHS[kind]);
            (across.count_ones() + down.count_ones()) as f32 / ship.count.max(1.0)
        });
    }
}

struct Search {
    places: Vec<Place>,
    /// For each hit, the places whose first hit it is.
    places_from: [std::ops::Range<usize>; SQUARES],
    fleets: [f32; FLEETS],
    /// By kind: the weight of the covers, times the ships that they leave free.
    free: [f64; KINDS],
    branches: usize,
}

impl Search {
    /// The weight of the ways to cover `hits` with the ships `left`, clear of the squares `taken`.
    /// `own` is the weight of the ships on those.
    fn cover(
        &mut self,
        hits: Bits,
        taken: Bits,
        left: [usize; KINDS],
        room: [f32; KINDS],
        own: f32,
    ) -> f64 {
        self.branches += 1;
        if hits == 0 {
            let shares =
                (0..KINDS).map(|kind| [1.0, room[kind], room[kind] * room[kind]][left[kind]]);
            let weight = f64::from(own * self.fleets[fleet_index(left)] * shares.product::<f32>());
            (0..KINDS).for_each(|kind| self.free[kind] += weight * left[kind] as f64);
            return weight;
        }
        let mut total = 0.0;
        for index in self.places_from[hits.trailing_zeros() as usize].clone() {
            let place = &self.places[index];
            let (kind, squares) = (place.ship.length() - LENGTHS[0], place.squares);
            if left[kind] > 0 && squares & taken == 0 && self.branches <= MOST_BRANCHES {
                let room = array::from_fn(|other| room[other] * place.room[other]);
                let mut left = left;
                left[kind] -= 1;
                let weight =
                    self.cover(hits & !squares, taken | squares, left, room, own * place.own);
                self.places[index].weight += weight;
                total += weight;
            }
        }
        total
    }
}

/// The number of different parts of the classic fleet.
pub(super) const FLEETS: usize = 24;

pub(super) fn fleet_index([two, three, four, five]: [usize; KINDS]) -> usize {
    ((five * 2 + four) * 3 + three) * 2 + two
}

pub(super) fn fleet_at(index: usize) -> [usize; KINDS] {
    [index % 2, index / 2 % 3, index / 6 % 2, index / 12 % 2]
}

/// For each part of the fleet, about how many layouts it has on the open squares.
fn fleet_weights(free: &[Option<Free>; KINDS]) -> [f32; FLEETS] {
    let mut clear = [[0.0; KINDS]; KINDS];
    for (a, b) in (0..KINDS).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        if let (Some(one), Some(other)) = (&free[a], &free[b])
            && (a != b || LENGTHS[a] == 3)
        {
            clear[a][b] = one.chance_to_clear(other);
        }
    }
    let mut weights = [1.0; FLEETS];
    for index in 1..FLEETS {
        // Add the longest ship to the fleet without it.
        let mut rest = fleet_at(index);
        let kind = rest.iter().rposition(|&count| count > 0).unwrap_or(0);
        let places = free[kind].as_ref().map_or(0.0, |ship| ship.places) / rest[kind] as f32;
        rest[kind] -= 1;
        let others =
            (0..KINDS).flat_map(|other| std::iter::repeat_n(clear[kind][other], rest[other]));
        weights[index] = weights[fleet_index(rest)] * places * others.product::<f32>();
    }
    weights
}
