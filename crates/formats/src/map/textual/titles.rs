//! Telling titles, remarks and lines of numbers from the rows of a drawn map.

use std::collections::HashSet;

use crate::text::{Line, quoted};
use crate::{Error, Labels};

/// How much of a line shows what it is.
const GLANCE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Row,
    Title,
    /// It reads like a title, but could be a row.
    Either,
}

/// The role of each line. A title has words, mostly in letters that the rows do not have.
pub(super) fn roles(lines: &[Line]) -> Vec<Role> {
    let texts = || lines.iter().map(|line| line.1);
    let mut plain: Vec<_> = texts().filter(|text| !is_remark(text) && !has_word(text)).collect();
    if plain.is_empty() {
        // Every row of a map of letters may look like a word.
        plain.extend(texts().filter(|text| !is_remark(text) && !text.contains(' ')));
    }
    if plain.is_empty() || plain.len() == lines.len() {
        return vec![Role::Row; lines.len()];
    }
    let drawn: HashSet<_> = plain.iter().flat_map(|text| text.chars().take(GLANCE)).collect();
    let has_remarks = !drawn.contains(&';') && !drawn.contains(&':');
    // In a collection, one of the titles is soon as long as a row.
    let is_collection = texts().filter(|text| is_prose(text, &drawn)).count() > 1;
    let mut roles = Vec::new();
    for (y, &(at, text)) in lines.iter().enumerate() {
        let touching = |y| lines.get(y).filter(|line: &&Line| line.0.abs_diff(at) == 1);
        let is_under_title = touching(y.wrapping_sub(1)).is_some() && roles[y - 1] == Role::Title;
        let above = touching(y.wrapping_sub(1)).filter(|_| !is_under_title);
        let below = touching(y + 1).filter(|next| !is_rule(next.1) && !is_remark(next.1));
        let fits = [above, below].iter().flatten().any(|row| width(row.1) == width(text));
        let is_within = above.is_some() && below.is_some_and(|next| !has_word(next.1));
        let is_phrase = text.trim().contains(' ');
        let is_indented = below.is_some() && text.starts_with(' ');
        roles.push(match text {
            _ if fits && !text.contains(char::is_alphanumeric) => Role::Row,
            _ if is_rule(text) && is_under_title => Role::Title,
            _ if is_remark(text) && (has_remarks || text.contains(": ")) => Role::Title,
            _ if !is_prose(text, &drawn) => Role::Row,
            _ if is_phrase && (is_within || fits && !is_collection) => Role::Either,
            _ if is_phrase => Role::Title,
            // A map of many letters has such rows by chance.
            _ if above.is_some() || is_indented => Role::Row,
            _ if fits => Role::Either,
            _ => Role::Title,
        });
    }
    roles
}

/// Whether it is like `; a comment` or `Title: Hall`.
fn is_remark(text: &str) -> bool {
    text.starts_with(';')
        || text.split_once(':').is_some_and(|(key, _)| key.split([' ', '-']).all(is_word))
}

/// Whether it could underline a title.
fn is_rule(text: &str) -> bool {
    text.len() > 2 && ['=', '-'].iter().any(|&dash| text.trim_matches(dash).is_empty())
}

/// Whether it has words, and more of what is not `drawn` than of what is.
fn is_prose(text: &str, drawn: &HashSet<char>) -> bool {
    let symbols = text.chars().take(GLANCE).filter(|c| !c.is_whitespace() && !c.is_ascii_digit());
    let (known, foreign): (Vec<_>, Vec<_>) = symbols.partition(|symbol| drawn.contains(symbol));
    let letters = foreign.iter().filter(|symbol| symbol.is_alphabetic()).count();
    has_word(text) && foreign.len() > known.len() && (letters > 2 || is_numbered(text))
}

pub(super) fn has_word(text: &str) -> bool {
    let glance = &text[..text.floor_char_boundary(GLANCE)];
    glance.split(|c: char| !c.is_alphabetic()).any(is_word) || is_numbered(glance)
}

/// Whether it is like `No. 5` or `Lv 12`.
fn is_numbered(text: &str) -> bool {
    let Some((word, number)) = text.split_once(' ') else { return false };
    let word = word.trim_end_matches('.');
    word.len() == 2 && word.chars().all(char::is_alphabetic) && number.parse::<u16>().is_ok()
}

/// Whether it is written as words are: in one case but for the first letter, with three different
/// letters or more, and with no letter three times running.
fn is_word(text: &str) -> bool {
    if text.len() < 3 || !text.chars().all(char::is_alphabetic) {
        return false;
    }
    let letters: Vec<_> = text.chars().collect();
    let different = letters.iter().collect::<HashSet<_>>().len();
    (!text.contains(char::is_lowercase) || !letters[1..].iter().any(|c| c.is_uppercase()))
        && letters.windows(3).all(|run| run[0] != run[1] || run[1] != run[2])
        && different > 2.max(letters.len() / 2)
}

/// The whole numbers of a line such as `3 5` or `5x3`, if it holds nothing else.
pub(super) fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?;
    (text.starts_with(|c: char| c.is_ascii_digit())
        && text.trim_end().ends_with(|c: char| c.is_ascii_digit()))
    .then_some(numbers)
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

/// The error for a line that may be cells, or else `what`. Only the `first` can be skipped.
pub(super) fn doubt((at, text): Line, first: usize, what: &str) -> Error {
    let cause = format!("{} may be a row of cells or {what}", quoted(text));
    let error = match at == first {
        true => Labels::Columns.doubt(cause),
        false => Error::new(cause).hint("take it out, or keep it with", [("labels", Labels::None)]),
    };
    error.at_line(at)
}

pub(super) fn width(text: &str) -> usize {
    text.chars().count()
}
