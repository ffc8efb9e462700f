//! The ways to cover the hits, each weighed by the room that it leaves the other ships.

use super::{Crowd, Free};
use crate::area::Area;
use crate::belief::Placements;
use crate::partial::Partial;
use crate::{Error, Ship, Square, Touching};

/// With more branches than this, counting exactly is quicker.
const MOST_BRANCHES: usize = 300_000;

pub(super) struct Covers {
    /// The weight of all layouts.
    pub(super) total: f64,
    /// The ships that may lie on hits, with the weight of the layouts that have each.
    pub(super) ships: Vec<(Ship, f64)>,
    /// By kind, the expected number of ships that lie on none.
    pub(super) copies: Vec<f64>,
}

impl Covers {
    pub(super) fn of(
        partial: &Partial,
        placements: &Placements,
        free: &[Free],
    ) -> Result<Self, Error> {
        let crowd = |kind: &Free| {
            let shares = kind.places.iter().copied().zip(kind.shares.iter().copied());
            Crowd::new(partial, kind.length, shares)
        };
        let crowds: Vec<Crowd> = free.iter().map(crowd).collect();
        let mut places = Vec::new();
        for hit in partial.hits.squares() {
            // Hits are covered in reading order, so a ship is only ever tried at its first hit.
            let is_first =
                |ship: &Ship| ship.squares().find(|&at| partial.hits.contains(at)) == Some(hit);
            places.extend(partial.ships_over(hit).filter(is_first).map(|ship| Place {
                ship,
                hit,
                kind: free.partition_point(|kind| kind.length < ship.length()),
                own: placements.of(ship),
                room: crowds.iter().map(|crowd| crowd.clear_of(ship)).collect(),
                weight: 0.0,
            }));
        }
        let clear = |kind: &Free, other: &Crowd| -> f64 {
            kind.places
                .iter()
                .zip(&kind.shares)
                .map(|(&it, share)| share * other.clear_of(it))
                .sum()
        };
        let clear_of_shorter =
            |(at, kind)| crowds[..=at].iter().map(|other| clear(kind, other)).collect();
        let mut search = Search {
            free,
            clear: free.iter().enumerate().map(clear_of_shorter).collect(),
            touching: partial.touching(),
            places,
            chosen: Vec::new(),
            left: free.iter().map(|kind| kind.count).collect(),
            copies: vec![0.0; free.len()],
            branches: 0,
        };
        let total = search.cover(partial.hits, 1.0);
        if search.branches > MOST_BRANCHES {
            return Err(Error::TooLarge);
        }
        let ships = search.places.iter().map(|place| (place.ship, place.weight)).collect();
        Ok(Self { total, ships, copies: search.copies.iter().map(|it| it / total).collect() })
    }
}

/// A ship over a hit.
struct Place {
    ship: Ship,
    /// Its first hit in reading order.
    hit: Square,
    kind: usize,
    own: f64,
    /// By kind, the share of a free ship's places that it leaves.
    room: Vec<f64>,
    /// The weight of the covers that use it.
    weight: f64,
}

struct Search<'a> {
    free: &'a [Free],
    /// By kind and a kind no longer, the chance that two such free ships do not clash.
    clear: Vec<Vec<f64>>,
    touching: Touching,
    /// In the order of their first hits.
    places: Vec<Place>,
    chosen: Vec<usize>,
    /// By kind, the ships that are not chosen.
    left: Vec<usize>,
    /// By kind, the weight of the covers times the ships that they leave free.
    copies: Vec<f64>,
    branches: usize,
}

impl Search<'_> {
    /// The weight of the ways to cover `hits` too. `own` is that of the ships chosen.
    fn cover(&mut self, hits: Area, own: f64) -> f64 {
        self.branches += 1;
        let Some(hit) = hits.first() else {
            let weight = own * self.free_weight();
            for (copies, &left) in self.copies.iter_mut().zip(&self.left) {
                *copies += weight * left as f64;
            }
            return weight;
        };
        let mut total = 0.0;
        let first = self.places.partition_point(|place| place.hit < hit);
        for index in first..self.places.partition_point(|place| place.hit <= hit) {
            let Place { ship, kind, own: factor, .. } = self.places[index];
            let clashes = |&other: &usize| ship.clashes(self.places[other].ship, self.touching);
            if self.left[kind] == 0
                || self.branches > MOST_BRANCHES
                || self.chosen.iter().any(clashes)
            {
                continue;
            }
            let mut rest = hits;
            rest.clear(ship, Touching::Allowed);
            self.left[kind] -= 1;
            self.chosen.push(index);
            let weight = self.cover(rest, own * factor);
            self.chosen.pop();
            self.left[kind] += 1;
            self.places[index].weight += weight;
            total += weight;
        }
        total
    }

    /// About the weight of the ways to add the ships left, one after another.
    fn free_weight(&self) -> f64 {
        let mut weight = 1.0;
        for (kind, &left) in self.left.iter().enumerate().filter(|&(_, &left)| left > 0) {
            let mut room = self.free[kind].total;
            self.chosen.iter().for_each(|&index| room *= self.places[index].room[kind]);
            for (clear, &shorter) in self.clear[kind].iter().zip(&self.left[..kind]) {
                (0..shorter).for_each(|_| room *= clear);
            }
            for ships in 1..=left {
                weight *= room / ships as f64;
                room *= self.clear[kind][kind];
            }
        }
        weight
    }
}
