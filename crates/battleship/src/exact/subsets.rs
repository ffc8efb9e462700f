//! Polynomials with one coefficient for each subset of a few ships.
//!
//! Coefficient `S` of a place's polynomial counts the ways to put exactly the ships `S` there.
//! Ships are bits of `S`. The polynomial of two separate places is the product of theirs, in which
//! a ship is never used twice:
//!
//! ```text
//! (a b)[S] = sum over T inside S of a[T] b[S - T]
//! ```
//!
//! Logarithms turn that product into a sum. As the empty set has coefficient 1, they are whole
//! numbers and need no division. All arithmetic is modulo 2^64.

use std::num::Wrapping;

pub(super) type Word = Wrapping<u64>;

pub(super) const ZERO: Word = Wrapping(0);
const ONE: Word = Wrapping(1);

/// The polynomial of a run of `squares` open squares in one line.
///
/// Shrink each of its `k` ships to one square: they then go on any `k` of the squares left.
pub(super) fn of_run(lengths: &[usize], squares: usize) -> Vec<Word> {
    let ways = |set: usize| {
        let chosen = || lengths.iter().enumerate().filter(move |(bit, _)| set >> bit & 1 == 1);
        let spare = squares.checked_sub(chosen().map(|(_, length)| length).sum())?;
        Some((1..=chosen().count()).map(|k| (spare + k) as u64).product())
    };
    (0..1 << lengths.len()).map(|set| Wrapping(ways(set).unwrap_or(0))).collect()
}

/// The exponential: each subset is split in every way into parts, whose coefficients multiply.
#[inline(always)]
pub(super) fn exp(log: &[Word], result: &mut [Word]) {
    result[0] = ONE;
    for set in 1..log.len() {
        result[set] = log[set] + split_further(log, result, set);
    }
}

pub(super) fn log(polynomial: &[Word]) -> Vec<Word> {
    let mut log = vec![ZERO; polynomial.len()];
    for set in 1..log.len() {
        log[set] = polynomial[set] - split_further(&log, polynomial, set);
    }
    log
}

/// The terms of `exp(log)[set]` with more than one part, by the part that holds the lowest ship.
#[inline(always)]
fn split_further(log: &[Word], exp: &[Word], set: usize) -> Word {
    let others = set & (set - 1);
    let (mut rest, mut sum) = (others, ZERO);
    while rest != 0 {
        sum += log[set ^ rest] * exp[rest];
        rest = (rest - 1) & others;
    }
    sum
}
