//! Which numbers of a log count its shots, and which are lengths.
//!
//! `hit 2` alone is a hit on the ship of 2. Only the whole column can show that it is the second
//! shot.

use gridwise_battleship::Mark;

use super::entry::Entry;
use crate::{Error, Result};

/// Gives each number its meaning, and puts numbered shots in the order of their numbers.
pub(super) fn settle(entries: &mut [Entry]) -> Result<()> {
    // No miss has a length, and a ship of 1 sinks when it is hit.
    let is_no_length = |entry: &Entry, number: Option<&usize>| {
        matches!((entry.mark, number), (Mark::Miss, Some(1..)) | (Mark::Hit, Some(1)))
    };
    let firsts: Vec<_> = entries.iter().map(|entry| entry.before.first()).collect();
    let firsts_count = firsts.first() > Some(&None) && firsts.is_sorted_by(|a, b| a < b)
        || entries.iter().any(|entry| {
            is_no_length(entry, entry.before.first())
                || !entry.before.is_empty() && !entry.after.is_empty()
        });
    let mut lasts: Vec<_> =
        entries.iter().filter_map(|entry| entry.after.last().copied()).collect();
    lasts.sort_unstable();
    let lasts_count = lasts.into_iter().eq(1..=entries.len())
        && entries.iter().any(|entry| is_no_length(entry, entry.after.last()));
    for entry in entries.iter_mut() {
        if entry.turn.is_none() && lasts_count {
            entry.turn = entry.after.pop();
        } else if entry.turn.is_none() && firsts_count && !entry.before.is_empty() {
            entry.turn = Some(entry.before.remove(0));
        }
        entry.take_length().map_err(|error| error.at_line(entry.line))?;
    }
    put_in_order(entries)
}

/// The order matters, since a ship sinks with its last hit.
fn put_in_order(entries: &mut [Entry]) -> Result<()> {
    let numbered: Vec<_> =
        entries.iter().filter_map(|entry| Some((entry.turn?, entry.line))).collect();
    let Some(&[(earlier, _), (later, line)]) =
        numbered.windows(2).find(|pair| pair[0].0 > pair[1].0)
    else {
        return Ok(());
    };
    entries.sort_by_key(|entry| entry.turn);
    let follows = |pair: &[Entry]| pair[0].turn.and_then(|it| it.checked_add(1)) == pair[1].turn;
    if entries[0].turn.is_some() && entries.windows(2).all(follows) {
        return Ok(());
    }
    let cause = format!("shot {later} follows shot {earlier}: number the shots in order");
    Err(Error::new(cause).at_line(line))
}
