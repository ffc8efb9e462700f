//! Which numbers of a log count its shots, and which are lengths.
//!
//! `hit 2` alone is a hit on the ship of 2. Only the whole column can show that it is the second
//! shot.

use gridwise_battleship::Mark;

use super::entry::Entry;
use crate::{Error, Result};

/// Gives each number its meaning, and puts numbered shots in the order of their numbers.
pub(super) fn settle(entries: &mut [Entry]) -> Result<()> {
    if last_numbers_count(entries) {
        entries.iter_mut().for_each(|entry| entry.turn = entry.after.pop());
    }
    if first_numbers_count(entries) {
        for entry in entries.iter_mut().filter(|entry| !entry.before.is_empty()) {
            let turn = entry.before.remove(0);
            entry.turn.get_or_insert(turn);
        }
    }
    for entry in entries.iter_mut() {
        take_length(entry).map_err(|error| error.at_line(entry.line))?;
    }
    put_in_order(entries)
}

/// Takes the number that is left for the length. In a column of lengths, 0 is none.
pub(super) fn take_length(entry: &mut Entry) -> Result<()> {
    let numbers = entry.before.iter().chain(&entry.after).copied().chain(entry.length);
    let mut lengths: Vec<usize> = numbers.filter(|&length| length > 0).collect();
    lengths.dedup();
    entry.length = lengths.first().copied();
    match lengths[..] {
        _ if entry.mark == Mark::Miss && (entry.length.is_some() || entry.ship.is_some()) => {
            Err(Error::new("a miss has no ship, and no length"))
        }
        [one, other, ..] => {
            Err(Error::new(format!("either {one} or {other} could be the length of the ship")))
        }
        _ => Ok(()),
    }
}

/// No miss has a length, and a ship of 1 sinks when it is hit.
fn is_no_length(entry: &Entry, number: usize) -> bool {
    entry.mark == Mark::Miss && number > 0 || entry.mark == Mark::Hit && number == 1
}

fn first_numbers_count(entries: &[Entry]) -> bool {
    let numbers = || entries.iter().map(|entry| entry.before.first());
    let is_proof = |entry: &Entry| match entry.before.first() {
        Some(&number) => is_no_length(entry, number) || !entry.after.is_empty(),
        None => false,
    };
    let is_rising = numbers().all(|it| it.is_some()) && numbers().is_sorted_by(|a, b| a < b);
    is_rising && entries.iter().all(|entry| entry.turn.is_none()) || entries.iter().any(is_proof)
}

fn last_numbers_count(entries: &[Entry]) -> bool {
    let last = |entry: &Entry| entry.after.last().copied().filter(|_| entry.turn.is_none());
    let Some(mut numbers) = entries.iter().map(last).collect::<Option<Vec<usize>>>() else {
        return false;
    };
    let has_proof = entries.iter().zip(&numbers).any(|(entry, &it)| is_no_length(entry, it));
    numbers.sort_unstable();
    has_proof && numbers.into_iter().eq(1..=entries.len())
}

/// The order matters, since a ship sinks with its last hit.
fn put_in_order(entries: &mut [Entry]) -> Result<()> {
    let numbered = || entries.iter().filter_map(|entry| Some((entry.turn?, entry.line)));
    let mut pairs = numbered().zip(numbered().skip(1));
    let Some(((earlier, _), (later, line))) = pairs.find(|(one, next)| one.0 > next.0) else {
        return Ok(());
    };
    drop(pairs);
    entries.sort_by_key(|entry| entry.turn);
    let follows = |pair: &[Entry]| pair[0].turn.and_then(|it| it.checked_add(1)) == pair[1].turn;
    if entries[0].turn.is_some() && entries.windows(2).all(follows) {
        return Ok(());
    }
    let cause = format!("shot {later} follows shot {earlier}: number the shots in order");
    Err(Error::new(cause).at_line(line))
}
