//! Telling titles, remarks and a size line from the rows of a drawn map.

use std::collections::BTreeSet;

use super::margin::is_ruler;
use crate::text::{Line, quoted};
use crate::{Error, Labels, Result};

/// How much of a line shows what it is.
const GLANCE: usize = 200;

/// The lines that are no titles or remarks. One that could be a row too is refused, unless the
/// `labels` are said.
pub(super) fn rows<'a>(lines: &[Line<'a>], labels: Option<Labels>) -> Result<Vec<Line<'a>>> {
    let is_text = find_text(lines);
    // In a collection, one of the titles is soon as long as a row.
    let is_collection = lines.chunk_by(|a, b| a.0 + 1 == b.0).filter(|it| it.len() > 1).count() > 1;
    let mut rows = Vec::new();
    for (y, &(at, text)) in lines.iter().enumerate() {
        let touching =
            |y: usize| lines.get(y).filter(|row: &&Line| !is_text[y] && row.0.abs_diff(at) == 1);
        let is_title = match (touching(y.wrapping_sub(1)), touching(y + 1)) {
            _ if !is_text[y] => false,
            _ if is_remark(text) => true,
            (None, None) => true,
            (Some(_), Some(_)) => false,
            (Some(row), None) | (None, Some(row)) if text.trim().contains(' ') => {
                is_collection || width(row.1) != width(text)
            }
            (None, Some(row)) => width(row.1) != width(text) && !text.starts_with(' '),
            (Some(_), None) => false,
        };
        if is_text[y] && !is_title && labels.is_none() {
            return Err(doubt((at, text), rows.is_empty(), "a heading"));
        }
        if !is_title {
            rows.push((at, text));
        }
    }
    Ok(rows)
}

/// Refuses a first or last row such as `L1` or `END`: of another width than the next, and as much of
/// characters that no other row has as of the map's own.
pub(super) fn check_ends(rows: &[Line]) -> Result<()> {
    let (&[first, second, _, ..], &[.., above, last]) = (rows, rows) else { return Ok(()) };
    for (end, next) in [(first, second), (last, above)] {
        let symbols: Vec<_> = end.1.chars().take(GLANCE).filter(|&c| c != ' ').collect();
        let is_drawn = end.1.starts_with(' ') || end.1.contains(' ') && end.1.contains('#');
        if width(end.1) == width(next.1) || is_drawn || symbols.len() < 2 {
            continue;
        }
        let is_known = |c: &&char| rows.iter().any(|row| row.0 != end.0 && row.1.contains(**c));
        if 2 * symbols.iter().filter(is_known).count() <= symbols.len() {
            return Err(doubt(end, end == first, "a remark"));
        }
    }
    Ok(())
}

/// Which lines look like text, and are mostly of characters that no other line is drawn with.
fn find_text(lines: &[Line]) -> Vec<bool> {
    let mut found: Vec<bool> = Vec::new();
    for (_, text) in lines {
        let is_rule = text.len() > 2 && text.trim_matches(['=', '-']).is_empty();
        let is_underline = is_rule && found.last() == Some(&true);
        let is_words = has_word(text) && !is_ruler(text);
        found.push(is_words || is_underline || is_remark(text) || text.starts_with(';'));
    }
    if !found.contains(&false) {
        // Every row of a map of letters may look like a word.
        found = lines.iter().map(|line| line.1.trim().contains(' ')).collect();
    }
    if !found.contains(&false) || !found.contains(&true) {
        return vec![false; lines.len()];
    }
    let rows = lines.iter().zip(&found).filter(|(_, is_text)| !**is_text);
    let drawn: BTreeSet<_> = rows.flat_map(|(row, _)| row.1.chars().take(GLANCE)).collect();
    for (y, &(at, text)) in lines.iter().enumerate() {
        if !found[y] {
            continue;
        }
        let symbols = text.chars().take(GLANCE).filter(|&c| c != ' ' && !c.is_ascii_digit());
        let (known, foreign): (Vec<_>, Vec<_>) = symbols.partition(|symbol| drawn.contains(symbol));
        // A map of letters has rows that look like a word by chance.
        let is_under_a_row = y > 0 && !found[y - 1] && lines[y - 1].0 + 1 == at;
        found[y] = match text.trim().contains(' ') {
            _ if is_remark(text) => !known.contains(&';'),
            false if is_under_a_row => known.is_empty() && !drawn.iter().any(|c| c.is_lowercase()),
            _ => {
                known.is_empty()
                    || foreign.len() > known.len() && BTreeSet::from_iter(foreign).len() > 2
            }
        };
    }
    found
}

/// Whether it is like `; a comment`, `;7`, `No. 7` or `Title: Hall`.
fn is_remark(text: &str) -> bool {
    let numbered =
        [";", "No ", "No. ", "Nr. ", "Lv "].iter().find_map(|start| text.strip_prefix(start));
    let key = text.strip_suffix(':').or(text.split_once(": ").map(|(key, _)| key));
    numbered.is_some_and(|rest| rest.trim().parse::<u32>().is_ok())
        || text.starts_with(';') && has_word(text)
        || key.is_some_and(|key| {
            key.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit())
                .split([' ', '-'])
                .all(is_word)
        })
}

pub(super) fn has_word(text: &str) -> bool {
    text[..text.floor_char_boundary(GLANCE)].split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether it is written as words are: in one case but for the first letter, with three different
/// letters or more, and with no letter three times running.
fn is_word(text: &str) -> bool {
    if text.len() < 3 || !text.chars().all(char::is_alphabetic) {
        return false;
    }
    let letters: Vec<_> = text.chars().collect();
    let different = letters.iter().collect::<BTreeSet<_>>().len();
    (!text.contains(char::is_lowercase) || !letters[1..].iter().any(|c| c.is_uppercase()))
        && letters.windows(3).all(|run| run[0] != run[1] || run[1] != run[2])
        && different > 2.max(letters.len() / 2)
}

/// The whole numbers of a line such as `3 5` or `5x3`, if it holds nothing else.
pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    let is_digit = |c: char| c.is_ascii_digit();
    if !text.starts_with(is_digit) || !text.trim_end().ends_with(is_digit) {
        return None;
    }
    let words = text.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'))).collect()
}

/// Whether the numbers start with the size of the map, in either order, or are its height.
pub(super) fn is_size(numbers: &[usize], widths: &[usize], heights: &[usize]) -> bool {
    let is_size = |width, height| widths.contains(width) && heights.contains(height);
    match numbers {
        [height] => heights.contains(height),
        [first, second, ..] => is_size(first, second) || is_size(second, first),
        [] => false,
    }
}

/// The error for a line that may be cells, or else `what`. Only the first can be skipped.
pub(super) fn doubt((at, text): Line, is_first: bool, what: &str) -> Error {
    let cause = format!("{} may be a row of cells or {what}", quoted(text));
    if is_first {
        return Labels::Columns.doubt(cause).at_line(at);
    }
    Error::new(cause).hint("take it out, or keep it with", [("labels", Labels::None)]).at_line(at)
}

pub(super) fn width(text: &str) -> usize {
    text.chars().count()
}
