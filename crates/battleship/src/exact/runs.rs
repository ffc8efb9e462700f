//! The tables of [`super::lines`], which depend on a run's length and not on where it lies.

use std::num::Wrapping;

use super::subsets::{self, Word, ZERO};
use crate::partial::Fleet;

/// What runs of each length contribute, for one set of ships that lie along the rows.
pub(super) struct RunTables {
    pub(super) side: usize,
    pub(super) symmetry: i64,
    /// The logarithm of a run's polynomial, by the run's length.
    pub(super) logs: Vec<Word>,
    pub(super) kinds: Vec<Kind>,
}

/// The ships of one length.
pub(super) struct Kind {
    pub(super) length: usize,
    /// By run length and offset: the polynomial whose dot product with a run's ledger counts the
    /// layouts with such a ship at that offset.
    pub(super) readers: Vec<Word>,
}

impl RunTables {
    pub(super) fn new(lengths: &[usize], side: usize) -> Self {
        let log = |run| subsets::log(&subsets::of_run(lengths, run));
        let logs: Vec<Word> = (0..=side).flat_map(log).collect();
        let fleet: Fleet = lengths.iter().copied().collect();
        let kinds = fleet.lengths().map(|length| Kind::new(length, lengths, &logs, side)).collect();
        Self { side, symmetry: fleet.symmetry() as i64, logs, kinds }
    }
}

impl Kind {
    fn new(length: usize, lengths: &[usize], logs: &[Word], side: usize) -> Self {
        let sets = 1 << lengths.len();
        // One ship stands for all of its length, and `others` are the ships besides it.
        let ship = lengths.iter().position(|&other| other == length).unwrap_or(0);
        let others = (sets - 1) ^ (1 << ship);
        let equals = Wrapping(lengths.iter().filter(|&&other| other == length).count() as u64);
        let mut readers = vec![ZERO; (side + 1) * side * sets];
        let (mut cut_log, mut cut) = (vec![ZERO; sets], vec![ZERO; sets]);
        for run in length..=side {
            for offset in 0..=run - length {
                for (set, sum) in cut_log.iter_mut().enumerate() {
                    let log = |run: usize| logs[run * sets + set];
                    *sum = log(offset) + log(run - length - offset) - log(run);
                }
                subsets::exp(&cut_log, &mut cut);
                let reader = &mut readers[(run * side + offset) * sets..][..sets];
                for set in (0..sets).filter(|set| set & others == *set) {
                    reader[set] = equals * cut[others ^ set];
                }
            }
        }
        Self { length, readers }
    }
}
