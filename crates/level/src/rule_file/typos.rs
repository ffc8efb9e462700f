//! Sockets that look like slips of the pen.
//!
//! A misspelt socket is no error to the solver, since it fits itself. But a socket that only one tile
//! has is not always a slip: a lane may run from lane to lane. So such a socket is reported only if
//! it is written once, or its tile meets no other, or it is one letter away from another socket.

use std::collections::{BTreeMap, BTreeSet};

use super::schema::Tile;

/// A file with more sockets than this is not compared letter by letter, which takes their square.
const MOST_COMPARED: usize = 1000;

/// Where a socket is written.
struct Uses<'a> {
    text: &'a str,
    times: usize,
    tiles: BTreeSet<usize>,
}

/// Each socket that fits no other tile and seems not to be meant so, after the index of its tile.
pub(super) fn lonely_sockets(tiles: &[Tile]) -> Vec<(usize, &str)> {
    let mut sockets = BTreeMap::new();
    for (index, tile) in tiles.iter().enumerate() {
        let written = tile.sockets.as_deref().unwrap_or_default();
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == '|';
        for text in written.split(is_gap).filter(|text| !text.is_empty()) {
            let unused = Uses { text, times: 0, tiles: BTreeSet::new() };
            let uses = sockets.entry(unordered(text)).or_insert(unused);
            uses.times += 1;
            uses.tiles.insert(index);
        }
    }
    let (shared, own): (Vec<_>, Vec<_>) = sockets.values().partition(|uses| uses.tiles.len() > 1);
    let joined: BTreeSet<_> = shared.iter().flat_map(|uses| &uses.tiles).collect();
    let listed: BTreeSet<_> =
        tiles.iter().flat_map(Tile::neighbor_names).map(|name| name.get_ref()).collect();

    let mut lonely = Vec::new();
    for uses in own {
        let Some(&index) = uses.tiles.first() else { continue };
        let tile = &tiles[index];
        let has_lists = tile.neighbor_names().next().is_some()
            || tile.names().any(|name| listed.contains(name));
        let is_misspelt = sockets.len() <= MOST_COMPARED
            && shared.iter().any(|other| is_one_letter_off(uses.text, other.text));
        let is_unmeant = !has_lists && (uses.times == 1 || !joined.contains(&index));
        if tiles.len() > 1 && (is_misspelt || is_unmeant) {
            lonely.push((index, uses.text));
        }
    }
    lonely.sort_unstable();
    lonely
}

/// What a socket has in common with its mate, and with itself in any turn.
fn unordered(socket: &str) -> Vec<String> {
    let mut words: Vec<_> = socket.split('-').map(str::to_lowercase).collect();
    words.sort_unstable();
    words
}

/// Codes such as `a-b-a` and `roof2` are meant to differ in one character.
fn is_one_letter_off(socket: &str, other: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
    let is_short = socket.len().max(other.len()) <= 40;
    is_short && socket.split('-').all(is_word) && strsim::osa_distance(socket, other) == 1
}
