//! Turns a position whose ships may touch into boards without hits, for [`super::lines`].
//!
//! A sinking, or a hit that names its ship, is covered by trying each ship over it. A few plain
//! hits are cheaper by inclusion and exclusion:
//!
//! ```text
//! layouts that cover a hit  =  layouts if it were unknown  -  layouts if it were a miss
//! ```
//!
//! That also counts ships that lie on hits alone, and so would have sunk. The layouts with such a
//! ship are subtracted in the same way. The sums wrap, and come out right in the end.

use gridwise_grid::{GaveUp, Meter};

use super::lines::{Lines, ShipCounts};
use crate::area::Area;
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Ship, Square};

const BRANCH_WORK: u64 = 150;

pub(super) fn count(partial: &Partial, tally: &mut Tally, meter: &mut Meter) -> Result<(), GaveUp> {
    // Counting with equal ships told apart keeps every term whole. One division undoes it.
    let symmetry = partial.left.symmetry() as u64;
    let mut counter = Counter { lines: Lines::new(partial), meter, symmetry };
    tally.layouts = u128::from(counter.cover(partial)? / symmetry);
    for ship in partial.left.lengths().flat_map(|length| partial.open.ships(length)) {
        tally.add(ship, u128::from(counter.counts().get(ship) / symmetry));
    }
    Ok(())
}

struct Counter<'a> {
    lines: Lines,
    meter: &'a mut Meter,
    symmetry: u64,
}

impl Counter<'_> {
    fn cover(&mut self, partial: &Partial) -> Result<u64, GaveUp> {
        self.meter.spend(BRANCH_WORK)?;
        let Some(hit) = hit_to_branch_on(partial) else {
            let on_hits = partial.left.lengths().flat_map(|length| partial.hits.ships(length));
            let wrecks: Vec<Ship> =
                on_hits.filter(|&ship| !partial.position.allows(ship)).collect();
            return self.subtract_wrecks(partial, &wrecks, self.symmetry as i64);
        };
        let mut total = 0;
        for ship in partial.ships_over(hit) {
            let layouts = self.cover(&partial.with(ship))?;
            self.counts().add(ship, layouts);
            total += layouts;
        }
        Ok(total)
    }

    /// `weight` times the layouts that have none of the ships `wrecks`.
    fn subtract_wrecks(
        &mut self,
        partial: &Partial,
        wrecks: &[Ship],
        weight: i64,
    ) -> Result<u64, GaveUp> {
        let mut total = self.subtract_misses(partial, partial.open, partial.hits, weight)?;
        for (index, &wreck) in wrecks.iter().enumerate() {
            if partial.left.count(wreck.length()) > 0 && partial.open.holds(wreck) {
                let layouts =
                    self.subtract_wrecks(&partial.with(wreck), &wrecks[index + 1..], -weight)?;
                self.counts().add(wreck, layouts);
                total = total.wrapping_add(layouts);
            }
        }
        Ok(total)
    }

    /// `weight` times the layouts on `open` that cover `hits`.
    fn subtract_misses(
        &mut self,
        partial: &Partial,
        mut open: Area,
        mut hits: Area,
        weight: i64,
    ) -> Result<u64, GaveUp> {
        let Some(hit) = hits.first() else {
            return self.lines.count(&open, &partial.left, weight, self.meter);
        };
        hits.remove(hit);
        let as_unknown = self.subtract_misses(partial, open, hits, weight)?;
        open.remove(hit);
        let as_miss = self.subtract_misses(partial, open, hits, -weight)?;
        Ok(as_unknown.wrapping_add(as_miss))
    }

    fn counts(&mut self) -> &mut ShipCounts {
        &mut self.lines.counts
    }
}

/// The next hit to try ships over, unless those left are better done by subtraction.
fn hit_to_branch_on(partial: &Partial) -> Option<Square> {
    let (hits, position, ships) = (partial.hits, partial.position, partial.left.len());
    // Subtraction doubles the work with each hit, while branching ends when the ships run out.
    if ships < 2 || hits.len() > ships + 1 {
        return partial.next_hit();
    }
    let is_named = |&hit: &Square| position.told_length(hit).is_some();
    (hits & position.sunk()).first().or_else(|| hits.squares().find(is_named))
}
