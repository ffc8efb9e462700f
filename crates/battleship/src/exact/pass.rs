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
    logs: &'a [[Word; SETS]],
    /// For each run: the board's polynomial, summed over the places of the crossing ships that
    /// leave this run.
    ledgers: &'a mut [[Word; SETS]],
    credits: Credits<'a>,
    /// The rows for which `cuts` were worked out. One step of a ship changes only two.
    rows: [u32; MAX_SIDE],
    /// By column and row.
    cuts: Vec<Cut<SETS>>,
    /// Running sums down one column: of the cuts' logarithms, and of the board's polynomial with
    /// the ship starting at each square.
    sums: [[[Word; SETS]; MAX_SIDE + 1]; 2],
}

/// A crossing ship on one square.
#[derive(Clone, Copy)]
struct Cut<const SETS: usize> {
    /// What it adds to the board's logarithm.
    log: [Word; SETS],
    /// What the two pieces of the run are owed, until the row changes.
    pending: [Word; SETS],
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
        let weight = Wrapping((task.weight / tables.symmetry) as u64);
        let mut pass = Pass::<SETS> {
            side: tables.side,
            logs: tables.logs.as_chunks().0,
            ledgers: ledgers.as_chunks_mut().0,
            credits: Credits { counts, is_transposed: task.is_transposed, weight },
            rows: [0; MAX_SIDE],
            cuts: vec![Cut { log: Self::NOTHING, pending: Self::NOTHING }; tables.side.pow(2)],
            sums: [[Self::NOTHING; MAX_SIDE + 1]; 2],
        };
        let layouts = pass.cross(&task.open, task.crossing, 0, meter)?;
        pass.switch_rows(&Area::default());
        pass.read_ledgers(&task.open, tables);
        Ok(layouts * weight)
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
        let by_column = open.starts(length, Direction::Down).transposed().squares();
        for start in by_column.map(|square| Square::at(square.y(), square.x())) {
            let order = column_order(start.x(), start.y());
            if order >= from {
                let (ship, mut rest) = (Ship::at(start, length, Direction::Down), *open);
                rest.clear(ship, Touching::Allowed);
                // Equal ships are placed in order, so that each set of places is met once.
                let from = if next == length { order } else { 0 };
                let layouts = self.cross(&rest, &crossing[1..], from, meter)?;
                self.credits.add(ship, layouts);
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
                self.switch_rows(open);
                (from / MAX_SIDE..self.side).fold(Self::NOTHING, |total, x| {
                    plus(&total, &self.slide_down(&starts, x, length, from, &log))
                })
            }
        };
        // Every run is credited as if it were never cut. The cuts make the corrections.
        all_runs(self.side).for_each(|(y, run)| self.enter(y, run, &total));
        total[SETS - 1]
    }

    /// Tries a ship at every start in column `x`, and returns the sum of the board's polynomials.
    #[inline(always)]
    fn slide_down(
        &mut self,
        starts: &Area,
        x: usize,
        length: usize,
        from: usize,
        log: &[Word; SETS],
    ) -> [Word; SETS] {
        let cuts = &mut self.cuts[x * self.side..][..self.side];
        let [logs, boards] = &mut self.sums;
        let mut sum = Self::NOTHING;
        for (cut, so_far) in cuts.iter().zip(&mut logs[1..]) {
            sum = plus(&sum, &cut.log);
            *so_far = sum;
        }
        let mut sum = Self::NOTHING;
        for (y, cut) in cuts.iter_mut().enumerate() {
            let square = Square::at(x, y);
            if starts.contains(square) && column_order(x, y) >= from {
                let board = exp(&plus(log, &minus(&logs[y + length], &logs[y])));
                let ship = Ship::at(square, length, Direction::Down);
                self.credits.add(ship, board[SETS - 1]);
                sum = plus(&sum, &board);
            }
            boards[y + 1] = sum;
            let covering = minus(&sum, &boards[(y + 1).saturating_sub(length)]);
            cut.pending = plus(&cut.pending, &covering);
        }
        sum
    }

    /// Settles what is pending in the rows that differ from `open`, and works out their new cuts.
    fn switch_rows(&mut self, open: &Area) {
        for y in 0..self.side {
            let old = std::mem::replace(&mut self.rows[y], open.rows[y]);
            if old == open.rows[y] {
                continue;
            }
            for run in runs(old) {
                let mut uncut = Self::NOTHING;
                for x in run.clone() {
                    let pending =
                        std::mem::replace(&mut self.cuts[x * self.side + y].pending, Self::NOTHING);
                    self.enter(y, run.start..x, &pending);
                    self.enter(y, x + 1..run.end, &pending);
                    uncut = minus(&uncut, &pending);
                }
                self.enter(y, run, &uncut);
            }
            for run in runs(open.rows[y]) {
                for x in run.clone() {
                    let pieces = plus(&self.logs[x - run.start], &self.logs[run.end - x - 1]);
                    self.cuts[x * self.side + y].log = minus(&pieces, &self.logs[run.len()]);
                }
            }
        }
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
                self.credits
                    .add(Ship::at(Square::at(x, y), kind.length, Direction::Across), layouts);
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
}

/// Where a pass adds its counts.
struct Credits<'a> {
    counts: &'a mut ShipCounts,
    is_transposed: bool,
    weight: Word,
}

impl Credits<'_> {
    #[inline(always)]
    fn add(&mut self, ship: Ship, layouts: Word) {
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
    if SETS <= 8 {
        // Written out, because nearly all the time goes here.
        let k = |set: usize| log.get(set).copied().unwrap_or(ZERO);
        let (ab, ac, bc) = (k(3) + k(1) * k(2), k(5) + k(1) * k(4), k(6) + k(2) * k(4));
        let abc = k(7) + k(1) * bc + k(3) * k(4) + k(5) * k(2);
        let all = [Wrapping(1), k(1), k(2), ab, k(4), ac, bc, abc];
        return array::from_fn(|set| all[set]);
    }
    subsets::exp(log, &mut result);
    result
}
