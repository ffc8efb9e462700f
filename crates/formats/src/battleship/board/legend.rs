//! What the characters of a board stand for.

use std::collections::{BTreeSet, HashMap};
use std::iter::{self, RepeatN};

use gridwise_battleship::Mark;
use gridwise_grid::Grid;

use crate::text::quoted;
use crate::{Error, Result};

/// The meanings that a board gives its own characters, in lines such as `X = hit, O = miss`.
///
/// One that it calls `ship` or `water` has none: it may or may not have been fired at.
#[derive(Default)]
pub(super) struct Legend(HashMap<char, Option<Mark>>);

impl Legend {
    /// Takes in the meanings of a line, and says whether it had any.
    pub(super) fn learn(&mut self, line: &str) -> bool {
        let is_gap = |symbol: char| symbol.is_whitespace() || ",;:=|()\"'`".contains(symbol);
        let is_word = |word: &&str| !["", "is", "a", "means", "for"].contains(word);
        let words: Vec<&str> = line.split(is_gap).filter(is_word).collect();
        let symbol = |word: &&str| word.parse::<char>().ok().filter(|it| !it.is_ascii_digit());
        let is_a_title = !line.contains('=')
            && words.iter().filter_map(|word| meaning(word)).count() < 2
            && words.iter().any(|word| symbol(word).is_none() && meaning(word).is_none());
        if is_a_title {
            return false;
        }
        // Each meaning has its symbol on the same side as the first has.
        let (mut symbols_lead, mut is_legend) = (None, false);
        for (index, word) in words.iter().enumerate() {
            let Some(mark) = meaning(word) else { continue };
            let before: Vec<char> = words[..index].iter().rev().map_while(symbol).collect();
            let after: Vec<char> = words[index + 1..].iter().map_while(symbol).collect();
            let symbols =
                if *symbols_lead.get_or_insert(!before.is_empty()) { before } else { after };
            // A dash between the two, as in `X - hit`, only joins them.
            if let ['-' | '–' | '—', symbol, ..] | [symbol, ..] = symbols[..] {
                self.0.insert(symbol, mark);
                is_legend = true;
            }
        }
        is_legend
    }

    /// The marks of a character. Word processors turn three dots into one.
    pub(super) fn marks(&self, symbol: char) -> Option<RepeatN<Mark>> {
        let (symbol, count) = if symbol == '…' { ('.', 3) } else { (symbol, 1) };
        let mark = match self.told(symbol) {
            Some(told) => told.or(usual(symbol)),
            None => usual(symbol).or(by_custom(symbol)),
        };
        Some(iter::repeat_n(mark?, count))
    }

    /// Fails if characters other than `.-+#` may not mean what they mostly do.
    pub(super) fn check(&self, used: BTreeSet<char>, marks: &Grid<Mark>) -> Result<()> {
        for &letter in used.iter().filter(|&&symbol| self.told(symbol).is_none()) {
            let Some(mark) = by_custom(letter) else { continue };
            let is_rival = |&&other: &&char| {
                other != letter && self.marks(other).and_then(|mut it| it.next()) == Some(mark)
            };
            let doubt = match used.iter().find(is_rival) {
                Some(rival) => {
                    format!("{} and {} would both mean {mark}", quoted(letter), quoted(rival))
                }
                None if marks.values().contains(&Mark::Unknown) => continue,
                None => format!("with {} as a {mark}, no square would be unknown", quoted(letter)),
            };
            let cure = "add a line that says what each character is, such as `X = hit, O = miss, \
                        - = unknown`";
            return Err(Error::new(format!("the marks are ambiguous, since {doubt}: {cure}")));
        }
        Ok(())
    }

    fn told(&self, symbol: char) -> Option<Option<Mark>> {
        let cases = [symbol, symbol.to_ascii_uppercase(), symbol.to_ascii_lowercase()];
        cases.iter().find_map(|symbol| self.0.get(symbol)).copied()
    }
}

pub(super) fn no_mark(symbol: char) -> Error {
    let known = "`.` unknown, `-` or `O` miss, `+` or `X` hit, and `#` sunk";
    Error::new(format!("{} is not a mark: the marks are {known}", quoted(symbol)))
}

fn meaning(word: &str) -> Option<Option<Mark>> {
    match word.to_lowercase().trim_end_matches('.') {
        "unknown" | "empty" | "untried" => Some(Some(Mark::Unknown)),
        "ship" | "water" | "ocean" => Some(None),
        word => crate::battleship::log::answer(word).map(Some),
    }
}

/// Word processors turn a hyphen into a dash.
fn usual(symbol: char) -> Option<Mark> {
    Mark::from_symbol(if "–−‐".contains(symbol) { '-' } else { symbol })
}

/// The second X and O of each are Cyrillic.
pub(super) fn by_custom(symbol: char) -> Option<Mark> {
    match symbol {
        'X' | 'x' | 'Х' | 'х' | '×' | 'H' | 'h' => Some(Mark::Hit),
        'O' | 'o' | 'О' | 'о' | 'M' | 'm' => Some(Mark::Miss),
        '~' | '_' => Some(Mark::Unknown),
        _ => None,
    }
}
