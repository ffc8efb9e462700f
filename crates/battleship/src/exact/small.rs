//! Counts up to five ships that may touch, on a board no larger than the classic one.
//!
//! The board is one machine word. Every way to cover the hits is tried, and [`super::clusters`]
//! counts the ways to add the ships left. If those are five, the longest is tried everywhere first.

use gridwise_grid::{GaveUp, Meter};

use super::clusters::{self, Clusters, Counts, Free, REPEATS};
use crate::area::ones;
use crate::partial::Partial;
use crate::plane::{self, Bits, LANES, LONGEST, SIDE, members};
use crate::tally::Tally;
use crate::{Direction, Ship, Square, Touching};

/// By the number of free ships, the work of one way to cover the hits.
const WORK: [u64; clusters::MOST_SHIPS + 1] = [10, 50, 250, 900, 10_000];

/// By length, the ships left.
type Left = [u8; LONGEST + 1];

pub(super) fn suits(partial: &Partial) -> bool {
    let rules = partial.position.rules();
    partial.touching() == Touching::Allowed
        && rules.width().max(rules.height()) <= SIDE
        && partial.left.len() <= clusters::MOST_SHIPS + 1
        && partial.left.lengths().all(|length| length <= LONGEST)
}

pub(super) fn count(partial: &Partial, tally: &mut Tally, meter: &mut Meter) -> Result<(), GaveUp> {
    let hits = hits_of(partial);
    let mut counter = Counter {
        hits: &hits,
        layouts: vec![0; hits.iter().map(|hit| hit.places.len()).sum()],
        counts: [[[0; LANES]; 2]; LONGEST + 1],
        clusters: Clusters::default(),
        meter,
    };
    let left = std::array::from_fn(|length| partial.left.count(length) as u8);
    let all = (1 << hits.len()) - 1;
    tally.layouts = counter.cover(all, plane::bits(&partial.open), left)?.into();
    for (place, &layouts) in hits.iter().flat_map(|hit| &hit.places).zip(&counter.layouts) {
        tally.add(place.ship, layouts.into());
    }
    for length in partial.left.lengths() {
        for (&direction, counts) in Direction::of_length(length).iter().zip(&counter.counts[length])
        {
            for (at, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
                tally.add(Ship::at(plane::square(at), length, direction), (count / REPEATS).into());
            }
        }
    }
    Ok(())
}

/// A set of hits has a bit for each. There are no more than the fleet has squares.
type Hits = u32;

struct Hit {
    /// The ships over it that cover no earlier hit.
    places: Vec<Place>,
    /// The index of the first of them among the places of all hits.
    first: usize,
    /// The hits that one of them covers.
    reach: Hits,
}

struct Place {
    ship: Ship,
    squares: Bits,
    hits: Hits,
}

/// The hits in the order in which they are covered: those with the fewest ships over them first.
fn hits_of(partial: &Partial) -> Vec<Hit> {
    let mut choices: Vec<(Square, Vec<Ship>)> =
        partial.hits.squares().map(|hit| (hit, partial.ships_over(hit).collect())).collect();
    choices.sort_by_key(|(_, ships)| ships.len());
    let mut bit_at = [0; LANES];
    (0..).zip(&choices).for_each(|(index, (hit, _))| bit_at[plane::index(*hit)] = 1 << index);
    let place = |ship: Ship| {
        let hits = ship.squares().map(|square| bit_at[plane::index(square)]).sum();
        Place { ship, squares: plane::squares_of(ship), hits }
    };
    let (mut hits, mut first) = (Vec::new(), 0);
    for (index, (_, ships)) in (0..).zip(choices) {
        let is_first = |place: &Place| place.hits.trailing_zeros() == index;
        let places: Vec<Place> = ships.into_iter().map(place).filter(is_first).collect();
        let reach = places.iter().fold(1 << index, |reach, place| reach | place.hits);
        let count = places.len();
        hits.push(Hit { places, first, reach });
        first += count;
    }
    hits
}

struct Counter<'a> {
    hits: &'a [Hit],
    /// For each place over a hit.
    layouts: Vec<u64>,
    /// By length, for the ships on no hit.
    counts: [Counts; LONGEST + 1],
    clusters: Clusters,
    meter: &'a mut Meter,
}

impl Counter<'_> {
    /// The layouts of the ships `left` on `open` that cover `hits`.
    fn cover(&mut self, hits: Hits, open: Bits, left: Left) -> Result<u64, GaveUp> {
        let Some(hit) = ones(hits).next().map(|index| &self.hits[index]) else {
            return self.add_free_ships(open, left);
        };
        let (mut total, ships) = (0, left.iter().sum::<u8>());
        for (index, place) in (hit.first..).zip(&hit.places) {
            let (length, rest) = (place.ship.length(), hits & !place.hits);
            if left[length] == 0 || place.squares & !open != 0 || self.needs(rest) >= ships {
                continue;
            }
            let mut left = left;
            left[length] -= 1;
            let layouts = match ships {
                1 => 1,
                _ => self.cover(rest, open & !place.squares, left)?,
            };
            self.layouts[index] += layouts;
            total += layouts;
        }
        self.meter.spend(4 * hit.places.len() as u64)?;
        Ok(total)
    }

    /// It takes at least this many ships to cover the hits.
    fn needs(&self, mut hits: Hits) -> u8 {
        let mut ships = 0;
        while hits != 0 {
            hits &= !self.hits[hits.trailing_zeros() as usize].reach;
            ships += 1;
        }
        ships
    }

    fn add_free_ships(&mut self, open: Bits, left: Left) -> Result<u64, GaveUp> {
        let (mut ships, mut count) = ([Free::default(); clusters::MOST_SHIPS + 1], 0);
        for length in (1..=LONGEST).filter(|&length| left[length] > 0) {
            let starts = plane::starts(open, length);
            ships[count..][..left[length].into()].fill(Free { length, starts });
            count += usize::from(left[length]);
        }
        if count <= clusters::MOST_SHIPS {
            self.meter.spend(WORK[count])?;
            return Ok(self.clusters.count(&ships[..count], &mut self.counts));
        }
        let [mut others @ .., longest] = ships;
        let mut total = 0;
        for (way, &direction) in Direction::of_length(longest.length).iter().enumerate() {
            for at in members(longest.starts[way]) {
                self.meter.spend(WORK[clusters::MOST_SHIPS])?;
                let ship = Ship::at(plane::square(at), longest.length, direction);
                // An equal ship comes later, so that each set of places is met once.
                let equals = others.iter_mut().filter(|other| other.length == longest.length);
                equals.for_each(|other| other.starts[way] &= !(1 << at));
                let clear = others.map(|Free { length, starts }| {
                    let [across, down] = plane::starts(open & !plane::squares_of(ship), length);
                    Free { length, starts: [across & starts[0], down & starts[1]] }
                });
                let layouts = self.clusters.count(&clear, &mut self.counts);
                self.counts[longest.length][way][at] += REPEATS * layouts as u32;
                total += layouts;
            }
        }
        Ok(total)
    }
}
