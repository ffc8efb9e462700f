//! Counts the layouts of up to four ships that may touch, without placing any of them.
//!
//! Two ships overlap in one stretch of squares or not at all. A stretch has one more square than it
//! has *joints* between squares, so whether they overlap is a sum over the board:
//!
//! ```text
//! overlap(a, b) = the squares that both cover - the joints that both cover
//! ```
//!
//! The same holds for any cluster of ships that encloses no water. So take the *density* of a place:
//! the polynomial (see [`super::subsets`]) of the layouts that have a ship there, divided by that of
//! all layouts. With *cover* for the sum of the densities over a square or joint,
//!
//! ```text
//! log density(place) = sum over its squares of log(1 - cover) - the same over its joints
//! ```
//!
//! The coefficient of a set of ships needs only those of smaller sets, so this is solved in one pass,
//! for all places at once. Four ships are the fewest that can enclose anything. They do it as the
//! sides of a rectangle, and those *frames* are counted apart:
//!
//! ```text
//! . c . . d .
//! a + a a + .      a, b across    c, d down    + two ships
//! . + b b + b
//! . c . . . .
//! ```
//!
//! A ship has at most 180 places. So the count of one place fits 16 bits with three ships, and 23 with four.

use std::num::Wrapping;

use super::sheet::{Sheet, Word, by_length, collect, cover, gather, occupy};
use crate::plane::{Bits, LANES, SIDE};

pub(super) const MOST_SHIPS: usize = 4;
/// A ship on the board is counted this many times, so that equal ships need no division.
pub(super) const REPEATS: u32 = 6;

/// By direction, how far apart the lanes of neighbouring squares are.
const STEPS: [usize; 2] = [1, SIDE];

/// A ship, with its possible starts by direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Free {
    pub(super) length: usize,
    pub(super) starts: [Bits; 2],
}

/// By direction and start: [`REPEATS`] times the layouts that have a ship of one length there.
pub(super) type Counts = [[u32; LANES]; 2];

/// The buffers, which last from one board to the next.
#[derive(Default)]
pub(super) struct Clusters {
    narrow: Expansion<Wrapping<u16>>,
    wide: Expansion<f32>,
}

impl Clusters {
    /// The layouts of `ships`, which are also added to the `counts` of each length. Equal ships
    /// are neighbours, and have the same starts.
    pub(super) fn count(&mut self, ships: &[Free], counts: &mut [Counts]) -> u64 {
        match ships.len() {
            0 => 1,
            MOST_SHIPS => self.wide.count(ships, counts),
            _ => self.narrow.count(ships, counts),
        }
    }
}

/// The coefficients of each set of ships.
#[derive(Default)]
struct Expansion<W: Word> {
    /// By [`Alike::slot`] and direction.
    places: Vec<[Place<W>; 2]>,
    /// By set: for the joints across, the joints down, and the squares.
    sites: Vec<[Site<W>; 3]>,
    alike: Alike,
}

/// Equal ships have equal coefficients, so only the first of them are worked out.
#[derive(Clone, Copy, Default)]
struct Alike {
    /// By ship, the first of its length.
    ships: [u8; MOST_SHIPS],
    /// By set, the one that has the first ships of the same lengths.
    sets: [u8; 1 << MOST_SHIPS],
}

impl Alike {
    fn of(ships: &[Free]) -> Self {
        let mut alike = Self::default();
        for (ship, free) in ships.iter().enumerate() {
            let first = ships.iter().take_while(|other| other.length != free.length).count();
            alike.ships[ship] = first as u8;
            for set in 0..1 << ship {
                let equals = members(set >> first).count();
                alike.sets[set | 1 << ship] = alike.sets[set] | 1 << (first + equals);
            }
        }
        alike
    }

    fn is_first(&self, ship: usize) -> bool {
        usize::from(self.ships[ship]) == ship
    }

    fn set(&self, set: usize) -> usize {
        self.sets[set].into()
    }

    /// Where the coefficients are kept for one ship of a set, among the others.
    fn slot(&self, set: usize, ship: usize) -> usize {
        self.set(set) * MOST_SHIPS + usize::from(self.ships[ship])
    }
}

#[derive(Default)]
struct Place<W: Word> {
    density: Sheet<W>,
    log: Sheet<W>,
}

#[derive(Default)]
struct Site<W: Word> {
    /// 1 - cover.
    vacancy: Sheet<W>,
    log: Sheet<W>,
}

impl<W: Word> Expansion<W> {
    fn count(&mut self, ships: &[Free], counts: &mut [Counts]) -> u64 {
        let all = (1 << ships.len()) - 1;
        if self.sites.len() < all {
            self.sites.resize_with(all, Default::default);
            self.places.resize_with((all + 1) * MOST_SHIPS, Default::default);
        }
        let alike = Alike::of(ships);
        self.alike = alike;
        // By set: its layouts, and the logarithm of that polynomial.
        let (mut layouts, mut logs) = ([W::ONE; 1 << MOST_SHIPS], [W::ZERO; 1 << MOST_SHIPS]);
        for set in 1..=all {
            if alike.set(set) != set {
                (layouts[set], logs[set]) = (layouts[alike.set(set)], logs[alike.set(set)]);
                continue;
            }
            for ship in members(set).filter(|&ship| alike.is_first(ship)) {
                self.find_density(ship, &ships[ship], set);
            }
            if set < all {
                self.find_vacancy(ships, set);
                let places = &self.places[alike.slot(set, set.trailing_zeros() as usize)];
                logs[set] = places[0].density.sum() + places[1].density.sum();
                let terms = splits(set).map(|(part, rest)| logs[part] * layouts[rest]);
                layouts[set] = terms.fold(logs[set], W::add);
            }
        }
        if let Ok(ships) = ships.try_into() {
            self.add_frames(ships);
        }
        let (mut first, mut total) = (0, 0);
        let equals = || ships.chunk_by(|a, b| a.length == b.length).map(<[Free]>::len);
        let symmetry: usize = equals().map(|copies| (1..=copies).product::<usize>()).product();
        for copies in equals() {
            let repeats = REPEATS * copies as u32 / symmetry as u32;
            total = self.credit(first, all, &layouts, repeats, &mut counts[ships[first].length]);
            first += copies;
        }
        total / symmetry as u64
    }

    fn find_density(&mut self, ship: usize, free: &Free, set: usize) {
        let (own, others, alike) = (1 << ship, set ^ 1 << ship, self.alike);
        let (smaller, places) = self.places.split_at_mut(alike.slot(set, ship));
        for (way, Place { density, log }) in places[0].iter_mut().enumerate() {
            if others == 0 {
                density.mark(free.starts[way]);
                continue;
            }
            let (sites, alone) =
                (&self.sites[alike.set(others)], &smaller[alike.slot(own, ship)][way].density);
            let gather = by_length!(free.length, gather);
            gather(&sites[2].log, &sites[way].log, STEPS[way], log.lanes_mut());
            density.set(|at| log.lanes()[at] * alone.lanes()[at]);
            for (part, rest) in splits(others) {
                let [part, rest] =
                    [part, rest].map(|set| &smaller[alike.slot(set | own, ship)][way]);
                density.add(|at| part.log.lanes()[at] * rest.density.lanes()[at]);
            }
        }
    }

    fn find_vacancy(&mut self, ships: &[Free], set: usize) {
        let alike = self.alike;
        let (smaller, sites) = self.sites.split_at_mut(set);
        let [across, down, squares] = &mut sites[0];
        [&mut *across, down, squares].into_iter().for_each(|it| it.vacancy.set(|_| W::ZERO));
        for (way, joints) in [across, down].into_iter().enumerate() {
            for ship in members(set) {
                let density = &self.places[alike.slot(set, ship)][way].density;
                let (squares, joints) = (squares.vacancy.lanes_mut(), joints.vacancy.lanes_mut());
                by_length!(ships[ship].length, occupy)(density, STEPS[way], squares, joints);
            }
        }
        for (kind, Site { vacancy, log }) in sites[0].iter_mut().enumerate() {
            log.set(|at| vacancy.lanes()[at]);
            for (part, rest) in splits(set) {
                let (part, rest) =
                    (&smaller[alike.set(part)][kind].log, &smaller[alike.set(rest)][kind].vacancy);
                log.subtract(|at| part.lanes()[at] * rest.lanes()[at]);
            }
        }
    }

    /// Adds to each place the frames of which it is a side.
    fn add_frames(&mut self, ships: &[Free; MOST_SHIPS]) {
        const ALL: usize = (1 << MOST_SHIPS) - 1;
        let alike = self.alike;
        let (smaller, whole) = self.places.split_at_mut(alike.slot(ALL, 0));
        let starts = |ship: usize, way: usize| &smaller[alike.slot(1 << ship, ship)][way].density;
        let [mut spans, mut rungs]: [[Sheet<W>; 2]; 2] = Default::default();
        let (mut ladders, mut owed) = (Sheet::default(), Sheet::default());
        for (way, pair) in (0..2).flat_map(|way| PAIRS.map(|pair| (way, pair))) {
            let (sides, ends) = ([pair[0], pair[1]], [pair[2], pair[3]]);
            let gaps = |pair: [usize; 2]| 1..ships[pair[0]].length.min(ships[pair[1]].length);
            // The places that cover a square and the one `gap` further on.
            let span = |ship: usize, way: usize, gap: usize, span: &mut Sheet<W>| {
                by_length!(ships[ship].length - gap, cover)(starts(ship, way), STEPS[way], span);
            };
            for (width, height) in gaps(sides).flat_map(|w| gaps(ends).map(move |h| (w, h))) {
                for which in 0..2 {
                    span(sides[which], way, width, &mut spans[which]);
                    span(ends[which], 1 - way, height, &mut rungs[which]);
                }
                let (far, over) = (width * STEPS[way], height * STEPS[1 - way]);
                let [near, far] = [0, far].map(|by| [rungs[0].ahead(by), rungs[1].ahead(by)]);
                ladders.set(|at| near[0][at] * far[1][at] + near[1][at] * far[0][at]);
                for (ship, opposite) in sides.into_iter().zip(spans.iter().rev()) {
                    if !alike.is_first(ship) {
                        continue;
                    }
                    let below = (ladders.lanes(), opposite.ahead(over));
                    let above = (ladders.behind(over), opposite.behind(over));
                    owed.set(|at| below.0[at] * below.1[at] + above.0[at] * above.1[at]);
                    let (starts, density) = (starts(ship, way), &mut whole[ship][way].density);
                    by_length!(ships[ship].length - width, collect)(
                        &owed, STEPS[way], starts, density,
                    );
                }
            }
        }
    }

    /// Adds the layouts with this ship at each place to `counts`, and returns their sum.
    fn credit(
        &mut self,
        ship: usize,
        all: usize,
        layouts: &[W],
        repeats: u32,
        counts: &mut Counts,
    ) -> u64 {
        let alike = self.alike;
        let (smaller, places) = self.places.split_at_mut(alike.slot(all, ship));
        let mut total = 0;
        for (way, (place, counts)) in places[0].iter_mut().zip(counts).enumerate() {
            for set in (1..all).filter(|set| set >> ship & 1 == 1) {
                let (density, rest) =
                    (&smaller[alike.slot(set, ship)][way].density, layouts[all ^ set]);
                place.density.add(|at| density.lanes()[at] * rest);
            }
            let mut sum = 0_u32;
            for (count, layouts) in counts.iter_mut().zip(place.density.lanes()) {
                *count = count.wrapping_add(layouts.value().wrapping_mul(repeats));
                sum = sum.wrapping_add(layouts.value());
            }
            total += u64::from(sum);
        }
        total
    }
}

/// Two of four ships, and then the other two.
const PAIRS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2], [1, 2, 0, 3], [1, 3, 0, 2], [2, 3, 0, 1]];

fn members(set: usize) -> impl Iterator<Item = usize> {
    crate::area::ones(set as u32)
}

/// The ways to cut a set in two, with its lowest ship in the first part.
fn splits(set: usize) -> impl Iterator<Item = (usize, usize)> {
    let others = set & (set - 1);
    let rests =
        std::iter::successors(Some(others), move |rest| Some(rest.wrapping_sub(1) & others));
    rests.take_while(|&rest| rest != 0).map(move |rest| (set ^ rest, rest))
}
