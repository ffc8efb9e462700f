//! Counts the layouts of a few ships that may touch, on a board without hits.
//!
//! Ships that all lie across meet only within a *run*, a stretch of open squares in one row. So the
//! board's polynomial (see [`super::subsets`]) is the product of its runs', and its logarithm is a
//! sum that depends on nothing but their lengths.
//!
//! At most half of the ships lie in the rarer direction. These *crossing* ships are enumerated,
//! which for the classic fleet means pairs. Each square of one cuts a run in two:
//!
//! ```text
//! . . . X . . . . . .     log += log(run of 3) + log(run of 6) - log(run of 10)
//! - . . X . . . - . .     log += log(run of 2) + log(run of 3) - log(run of 6)
//! ```
//!
//! The exponential of that sum counts the ways to add the other ships. To learn where those lie,
//! it is also added to a *ledger* for every run. At the end, a ship in a run is one more cut: its
//! count is the ledger, divided by the run and multiplied by the two pieces left.
//!
//! The same is then done on the transposed board, for the layouts with fewer ships across.

use gridwise_grid::{GaveUp, Meter};
use rustc_hash::FxHashMap;

use super::pass::{Pass, Task};
use super::runs::RunTables;
use super::subsets::{Word, ZERO};
use crate::Ship;
use crate::area::Area;
use crate::partial::{Fleet, Partial};

/// Eight ships would mean four crossing ones, which are too many to enumerate.
pub(super) const MOST_SHIPS: usize = 7;

/// The counter, with the tables and buffers that last from one board to the next.
pub(super) struct Lines {
    /// For each ship, the weighted layouts that contain it, over all boards so far.
    pub(super) counts: ShipCounts,
    side: usize,
    tables: FxHashMap<Vec<usize>, RunTables>,
    /// All zero between passes.
    ledgers: Vec<Word>,
}

impl Lines {
    pub(super) fn new(partial: &Partial) -> Self {
        let rules = partial.position.rules();
        let side = rules.width().max(rules.height());
        let longest = partial.left.lengths().last().unwrap_or(0);
        let counts = ShipCounts { side, counts: vec![0; longest * 2 * side * side] };
        Self { counts, side, tables: FxHashMap::default(), ledgers: Vec::new() }
    }

    /// `weight` times the layouts of `fleet` on `open`. The weight must be a multiple of the
    /// fleet's symmetry, and the result is modulo 2^64.
    pub(super) fn count(
        &mut self,
        open: &Area,
        fleet: &Fleet,
        weight: i64,
        meter: &mut Meter,
    ) -> Result<u64, GaveUp> {
        match (fleet.len(), fleet.lengths().next()) {
            (_, None) => return Ok(weight as u64),
            (1, Some(length)) => return Ok(self.count_one_ship(open, length, weight as u64)),
            _ => {}
        }
        let ships: Vec<usize> = fleet.ships().collect();
        // Ships of length 1 have no direction, and never cross.
        let long = ships.len() - fleet.count(1);
        let mut total = ZERO;
        for (is_transposed, open) in [(false, *open), (true, open.transposed())] {
            for (crossing, along) in splits(&ships, long) {
                if 2 * crossing.len() + usize::from(is_transposed) <= long {
                    let task = Task { open, is_transposed, crossing: &crossing, weight };
                    total += self.run(&task, along, meter)?;
                }
            }
        }
        Ok(total.0)
    }

    fn count_one_ship(&mut self, open: &Area, length: usize, weight: u64) -> u64 {
        let placed = open.ships(length).map(|ship| self.counts.add(ship, weight));
        weight.wrapping_mul(placed.count() as u64)
    }

    fn run(&mut self, task: &Task, along: Vec<usize>, meter: &mut Meter) -> Result<Word, GaveUp> {
        let (side, ships) = (self.side, along.len());
        let tables = self.tables.entry(along).or_insert_with_key(|key| RunTables::new(key, side));
        let needed = side.pow(3) << ships;
        self.ledgers.resize(needed.max(self.ledgers.len()), ZERO);
        let run = match ships {
            1 => Pass::<2>::run,
            2 => Pass::<4>::run,
            3 => Pass::<8>::run,
            4 => Pass::<16>::run,
            5 => Pass::<32>::run,
            6 => Pass::<64>::run,
            _ => Pass::<128>::run,
        };
        run(task, tables, &mut self.ledgers, &mut self.counts, meter)
    }
}

/// Each way to split sorted `ships` into crossing ones, from the first `long`, and the rest.
fn splits(ships: &[usize], long: usize) -> impl Iterator<Item = (Vec<usize>, Vec<usize>)> {
    let has = |set: usize, ship: usize| set >> ship & 1 == 1;
    // Among equal ships the crossing ones come first, so no split is made twice.
    let repeats = move |set: usize, ship: usize| {
        ships[ship] == ships[ship - 1] && has(set & !(set << 1), ship)
    };
    let sets = (0..1 << long).filter(move |&set| !(1..long).any(|ship| repeats(set, ship)));
    sets.map(move |set| {
        let side =
            |is_crossing| (0..ships.len()).filter(move |&ship| has(set, ship) == is_crossing);
        (
            side(true).map(|ship| ships[ship]).collect(),
            side(false).map(|ship| ships[ship]).collect(),
        )
    })
}

/// A count modulo 2^64 for every ship.
pub(super) struct ShipCounts {
    side: usize,
    counts: Vec<u64>,
}

impl ShipCounts {
    pub(super) fn get(&self, ship: Ship) -> u64 {
        self.counts[self.index(ship)]
    }

    pub(super) fn add(&mut self, ship: Ship, layouts: u64) {
        let index = self.index(ship);
        self.counts[index] = self.counts[index].wrapping_add(layouts);
    }

    fn index(&self, ship: Ship) -> usize {
        let plane = (ship.length() - 1) * 2 + ship.direction() as usize;
        (plane * self.side + ship.start().y()) * self.side + ship.start().x()
    }
}
