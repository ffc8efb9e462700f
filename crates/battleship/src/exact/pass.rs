//! The inner loops of [`super::lines`]: one choice of crossing ships, in every position.

use std::array;
use std::num::Wrapping;
use std::ops::Range;

use gridwise_grid::{GaveUp, Meter};

use super::lines::ShipCounts;
use super::runs::RunTables;
use super::subsets::{self, Word, ZERO};
use crate::area::{Area, ones};
use crate::{Direction, MAX_SIDE, Ship, Square, Touching};

/// The layouts in which exactly the ships `crossing` lie down the board.
pub(super) struct Task<'a> {
    pub(super) open: Area,
    pub(super) is_transposed: bool,
    pub(super) crossing: &'a [usize],
    pub(super) weight: i64,
}

/// A task at work. `SETS` is 2 to the number of ships that lie along the rows.
pub(super) struct Pass<'a, const SETS: usize> {
    side: usize,
    is_transposed: bool,
    weight: Word,
    logs: &'a [[Word; SETS]],
    /// For each run: the board's polynomial, summed over the places of the crossing ships that
    /// leave this run.
    ledgers: &'a mut [[Word; SETS]],
    counts: &'a mut ShipCounts,
    /// Running sums down one column, of the change that a cut makes to the logarithm.
    cuts: [[Word; SETS]; MAX_SIDE + 1],
    /// Running sums down one column, of the polynomial with the ship starting at each square.
    boards: [[Word; SETS]; MAX_SIDE + 1],
}

impl<const SETS: usize> Pass<'_, SETS> {
    const NOTHING: [Word; SETS] = [ZERO; SETS];

    /// Adds the task's weighted layouts to `counts`, and returns their number.
    pub(super) fn run(
        task: &Task,
        tables: &RunTables,
        ledgers: &mut [Word],
        counts: &mut ShipCounts,
        meter: &mut Meter,
    ) -> Result<Word, GaveUp> {
        let mut pass = Pass::<SETS> {
            side: tables.side,
            is_transposed: task.is_transposed,
            weight: Wrapping((task.weight / tables.symmetry) as u64),
            logs: tables.logs.as_chunks().0,
            ledgers: ledgers.as_chunks_mut().0,
            counts,
            cuts: [Self::NOTHING; MAX_SIDE + 1],
            boards: [Self::NOTHING; MAX_SIDE + 1],
        };
        let layouts = pass.cross(&task.open, task.crossing, 0, meter)?;
        pass.read_ledgers(&task.open, tables);
        Ok(layouts * pass.weight)
    }

    /// Places the crossing ships, the first of them no earlier than `from` in column order.
    fn cross(
        &mut self,
        open: &Area,
        crossing: &[usize],
        from: usize,
        meter: &mut Meter,
    ) -> Result<Word, GaveUp> {
        let [length, next, ..] = *crossing else {
            meter.spend((2 * SETS * self.side * self.side) as u64)?;
            return Ok(self.finish(open, crossing.first().copied(), from));
        };
        let mut total = ZERO;
        for start in open.starts(length, Direction::Down).squares() {
            let order = column_order(start.x(), start.y());
            if order >= from {
                let (ship, mut rest) = (Ship::at(start, length, Direction::Down), *open);
                rest.clear(ship, Touching::Allowed);
                // Equal ships are placed in order, so that each set of places is met once.
                let from = if next == length { order } else { 0 };
                let layouts = self.cross(&rest, &crossing[1..], from, meter)?;
                self.credit(ship, layouts);
                total += layouts;
            }
        }
        Ok(total)
    }

    /// Places the last crossing ship, if there is one, and then the ships along the rows.
    fn finish(&mut self, open: &Area, last: Option<usize>, from: usize) -> Word {
        let all_runs = |side| (0..side).flat_map(|y| runs(open.rows[y]).map(move |run| (y, run)));
        let log = all_runs(self.side)
            .fold(Self::NOTHING, |log, (_, run)| plus(&log, &self.logs[run.len()]));
        let total = match last {
            None => exp(&log),
            Some(length) => {
                let starts = open.starts(length, Direction::Down);
                (from / MAX_SIDE..self.side).fold(Self::NOTHING, |total, x| {
                    plus(&total, &self.slide_down(open, &starts, x, length, from, &log))
                })
            }
        };
        // Every run is credited as if it were never cut. Sliding has made the corrections.
        all_runs(self.side).for_each(|(y, run)| self.enter(y, run, &total));
        total[SETS - 1]
    }

    /// Tries a ship at every start in column `x`, and returns the sum of the board's polynomials.
    #[inline(always)]
    fn slide_down(
        &mut self,
        open: &Area,
        starts: &Area,
        x: usize,
        length: usize,
        from: usize,
        log: &[Word; SETS],
    ) -> [Word; SETS] {
        let side = self.side.min(MAX_SIDE);
        let mut sum = Self::NOTHING;
        for y in 0..side {
            if let Some(run) = run_around(open.rows[y], x) {
                let pieces = plus(&self.logs[x - run.start], &self.logs[run.end - x - 1]);
                sum = plus(&sum, &minus(&pieces, &self.logs[run.len()]));
            }
            self.cuts[y + 1] = sum;
        }
        let mut sum = Self::NOTHING;
        for y in 0..side {
            let square = Square::at(x, y);
            if starts.contains(square) && column_order(x, y) >= from {
                let board = exp(&plus(log, &minus(&self.cuts[y + length], &self.cuts[y])));
                self.credit(Ship::at(square, length, Direction::Down), board[SETS - 1]);
                sum = plus(&sum, &board);
            }
            self.boards[y + 1] = sum;
            if let Some(run) = run_around(open.rows[y], x) {
                let cut_here = minus(&sum, &self.boards[(y + 1).saturating_sub(length)]);
                self.enter(y, run.start..x, &cut_here);
                self.enter(y, x + 1..run.end, &cut_here);
                self.enter(y, run, &minus(&Self::NOTHING, &cut_here));
            }
        }
        sum
    }

    /// Turns the ledgers into counts for the ships along the rows, and clears them.
    fn read_ledgers(&mut self, open: &Area, tables: &RunTables) {
        for y in 0..self.side {
            for start in ones(open.rows[y]) {
                let longest = (open.rows[y] >> start).trailing_ones() as usize;
                for run in (1..=longest).map(|length| start..start + length) {
                    // The empty set's coefficient is the number of times that the run occurred.
                    if self.ledger(y, &run)[0] != ZERO {
                        let ledger = std::mem::replace(self.ledger(y, &run), Self::NOTHING);
                        self.read_ledger(y, run, &ledger, tables);
                    }
                }
            }
        }
    }

    fn read_ledger(
        &mut self,
        y: usize,
        run: Range<usize>,
        ledger: &[Word; SETS],
        tables: &RunTables,
    ) {
        for kind in tables.kinds.iter().take_while(|kind| kind.length <= run.len()) {
            let readers = &kind.readers.as_chunks::<SETS>().0[run.len() * self.side..];
            for (x, reader) in (run.start..=run.end - kind.length).zip(readers) {
                let layouts = ledger.iter().zip(reader).map(|(a, b)| a * b).sum();
                self.credit(Ship::at(Square::at(x, y), kind.length, Direction::Across), layouts);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, y: usize, run: Range<usize>, amount: &[Word; SETS]) {
        if !run.is_empty() {
            let ledger = self.ledger(y, &run);
            *ledger = plus(ledger, amount);
        }
    }

    #[inline(always)]
    fn ledger(&mut self, y: usize, run: &Range<usize>) -> &mut [Word; SETS] {
        &mut self.ledgers[(y * self.side + run.start) * self.side + run.end - 1]
    }

    #[inline(always)]
    fn credit(&mut self, ship: Ship, layouts: Word) {
        let ship = if self.is_transposed { ship.transposed() } else { ship };
        self.counts.add(ship, (layouts * self.weight).0);
    }
}

fn column_order(x: usize, y: usize) -> usize {
    x * MAX_SIDE + y
}

/// The runs of set bits.
fn runs(row: u32) -> impl Iterator<Item = Range<usize>> {
    ones(row & !(row << 1)).map(move |start| start..start + (row >> start).trailing_ones() as usize)
}

/// The run that bit `x` is in.
#[inline(always)]
fn run_around(row: u32, x: usize) -> Option<Range<usize>> {
    let from_here = (row >> x).trailing_ones() as usize;
    let up_to_here = (row << (31 - x)).leading_ones() as usize;
    (from_here > 0).then(|| x + 1 - up_to_here..x + from_here)
}

#[inline(always)]
fn plus<const SETS: usize>(a: &[Word; SETS], b: &[Word; SETS]) -> [Word; SETS] {
    array::from_fn(|set| a[set] + b[set])
}

#[inline(always)]
fn minus<const SETS: usize>(a: &[Word; SETS], b: &[Word; SETS]) -> [Word; SETS] {
    array::from_fn(|set| a[set] - b[set])
}

#[inline(always)]
fn exp<const SETS: usize>(log: &[Word; SETS]) -> [Word; SETS] {
    let mut result = [ZERO; SETS];
    subsets::exp(log, &mut result);
    result
}
