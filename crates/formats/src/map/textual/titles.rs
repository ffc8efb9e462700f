//! Telling titles, remarks and lines of numbers from the rows of a drawn map.

use std::collections::HashSet;

use crate::text::{Line, quoted};
use crate::{Labels, Result};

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
    let plain: Vec<_> =
        lines.iter().filter(|line| !is_remark(line.1) && !has_word(line.1)).collect();
    if plain.is_empty() || plain.len() == lines.len() {
        return vec![Role::Row; lines.len()];
    }
    let drawn: HashSet<_> = plain.iter().flat_map(|line| line.1.chars().take(GLANCE)).collect();
    let has_letters = drawn.iter().any(|c| c.is_lowercase());
    let is_collection = lines
        .iter()
        .filter(|line| has_word(line.1) && line.1.contains(' ') && is_foreign(line.1, &drawn))
        .nth(1)
        .is_some();
    let mut roles = Vec::new();
    for (y, &(at, text)) in lines.iter().enumerate() {
        let touching =
            |y: usize| lines.get(y).filter(|line| line.0.abs_diff(at) == 1).map(|line| line.1);
        let is_under_title = touching(y.wrapping_sub(1)).is_some() && roles[y - 1] == Role::Title;
        let above = touching(y.wrapping_sub(1)).filter(|_| !is_under_title);
        let below = touching(y + 1).filter(|next| !is_rule(next) && !is_remark(next));
        let fits = [above, below].iter().flatten().any(|row| width(row) == width(text));
        let is_within = above.is_some() && below.is_some_and(|next| !has_word(next));
        let could_be_row = fits || above.is_some() || below.is_some() && text.starts_with(' ');
        roles.push(match text {
            _ if is_rule(text) && is_under_title && !fits => Role::Title,
            _ if is_remark(text)
                && (text.contains(": ") || !drawn.contains(&';') && !drawn.contains(&':')) =>
            {
                if fits && !text.contains(char::is_alphanumeric) {
                    Role::Row
                } else {
                    Role::Title
                }
            }
            _ if !has_word(text) || !is_foreign(text, &drawn) => Role::Row,
            _ if text.trim().contains(' ') => {
                if fits && !is_collection || is_within {
                    Role::Either
                } else {
                    Role::Title
                }
            }
            _ if !could_be_row => Role::Title,
            _ if is_word(text.trim_end()) && !is_within && !has_letters => Role::Either,
            _ => Role::Row,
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

fn is_foreign(text: &str, drawn: &HashSet<char>) -> bool {
    let symbols = text.chars().take(GLANCE).filter(|c| !c.is_whitespace() && !c.is_ascii_digit());
    let (known, foreign): (Vec<_>, Vec<_>) = symbols.partition(|symbol| drawn.contains(symbol));
    foreign.len() > known.len().max(2)
}

pub(super) fn has_word(text: &str) -> bool {
    text[..text.floor_char_boundary(GLANCE)].split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether it is written as words are: three letters or more, in one case but for the first, and
/// with none three times running.
fn is_word(text: &str) -> bool {
    if text.len() < 3 || !text.chars().all(char::is_alphabetic) {
        return false;
    }
    let letters: Vec<_> = text.chars().collect();
    (!text.contains(char::is_lowercase) || !letters[1..].iter().any(|c| c.is_uppercase()))
        && letters.windows(3).all(|run| run[0] != run[1] || run[1] != run[2])
        && letters.iter().collect::<HashSet<_>>().len() > 2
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

/// The error for a line that may be cells, or else `what`.
pub(super) fn doubt<T>((at, text): Line, what: &str) -> Result<T> {
    Err(Labels::Columns
        .doubt(format!("{} may be a row of cells or {what}", quoted(text)))
        .at_line(at))
}

pub(super) fn width(text: &str) -> usize {
    text.chars().count()
}
