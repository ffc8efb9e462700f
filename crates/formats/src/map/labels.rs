//! Telling the labels of rows and columns from cells.
//!
//! A line along the top or the left edge is labels if it is of another kind than the cells within,
//! or if a blank corner shows it. One that merely counts up among other numbers is never guessed at.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use crate::text::{number, quoted};
use crate::{Error, Result};

/// Which labels a text or CSV map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Everything is a cell. Written `none`.
    None,
    /// Each row starts with its label. Written `rows`.
    Rows,
    /// The first line labels the columns. Written `columns`.
    Columns,
    /// Both of those. Written `both`.
    Both,
}

impl Labels {
    pub(super) fn has_rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both)
    }

    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Columns | Self::Both)
    }

    /// The error for `what`, which may be cells, or else these labels.
    pub(super) fn doubt(self, what: impl fmt::Display) -> Error {
        let otherwise = if self == Self::Both { Self::Columns } else { Self::None };
        Error::new(what).hint(
            format!("say which with a first line such as `# labels {self}`, or with"),
            [("labels", self), ("labels", otherwise)],
        )
    }
}

impl fmt::Display for Labels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Both => "both",
        })
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_meant = |labels: &Self| labels.to_string().eq_ignore_ascii_case(text.trim());
        [Self::None, Self::Rows, Self::Columns, Self::Both].into_iter().find(is_meant).ok_or_else(
            || Error::new(format!("{} is not none, rows, columns or both", quoted(text))),
        )
    }
}

gridwise_grid::serde_as_text!(Labels);

/// What sort of thing a field is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number,
    Letter,
    /// Any other single character.
    Symbol,
    /// Several characters that are no number.
    Name,
    /// Empty, or `nan`.
    Missing,
}

impl Kind {
    pub(super) fn of(field: &str) -> Self {
        match field.parse::<char>() {
            _ if field.trim().is_empty() || field.eq_ignore_ascii_case("nan") => Self::Missing,
            _ if number(field).is_some() => Self::Number,
            Ok(letter) if letter.is_alphabetic() => Self::Letter,
            Ok(_) => Self::Symbol,
            Err(_) => Self::Name,
        }
    }

    pub(super) fn is_word(self) -> bool {
        matches!(self, Self::Letter | Self::Name)
    }
}

/// A way in which labels follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Run {
    /// Whole numbers that go up or down by one. A ruler may keep only their last digits.
    Numbers { first: i64, step: i64 },
    /// `A`, `B` and so on, as in a spreadsheet.
    Letters,
    /// One word with numbers after it: `x0`, `x1`.
    Numbered,
}

impl Run {
    pub(super) fn of(labels: &[&str]) -> Option<Self> {
        let stem = labels.first()?.trim_end_matches(|c: char| c.is_ascii_digit());
        let numbers_after = |stem: &str| {
            let value = |label: &str| label.strip_prefix(stem)?.parse::<i32>().ok().map(i64::from);
            let first = value(labels[0])?;
            let follows = |&step: &i64| {
                (0..).zip(labels).all(|(index, label)| {
                    let due = first + step * index;
                    value(label).is_some_and(|found| found == due || found == due % 10)
                })
            };
            [1, -1].into_iter().find(follows).map(|step| Self::Numbers { first, step })
        };
        let is_lettered = |(index, label): (usize, &&str)| {
            let letters = label.bytes().map(|byte| byte.to_ascii_uppercase().checked_sub(b'@'));
            let place = letters.take(6).try_fold(0, |place, letter| {
                Some(26 * place + usize::from(letter.filter(|letter| (1..=26).contains(letter))?))
            });
            place == Some(index + 1)
        };
        let is_word = stem.contains(char::is_alphabetic);
        numbers_after("")
            .or_else(|| labels.iter().enumerate().all(is_lettered).then_some(Self::Letters))
            .or_else(|| numbers_after(stem).filter(|_| is_word).map(|_| Self::Numbered))
    }

    /// Whether it counts up from 0 or 1, or from `A`.
    pub(super) fn is_usual(self) -> bool {
        !matches!(self, Self::Numbers { .. })
            || matches!(self, Self::Numbers { first: 0 | 1, step: 1 })
    }
}

/// Whether the fields could name the rows or the columns, given other signs that they do.
pub(super) fn could_be_labels(fields: &[&str]) -> bool {
    Run::of(fields).is_some_and(|run| fields.len() > 1 || run.is_usual()) || are_names(fields)
}

/// Whether they are words, and no two are the same.
fn are_names(fields: &[&str]) -> bool {
    let mut seen = HashSet::new();
    !fields.is_empty() && fields.iter().all(|field| Kind::of(field).is_word() && seen.insert(field))
}

/// The first row or the first column, with what tells whether it is labels.
pub(super) struct Edge<'a> {
    pub(super) fields: Vec<&'a str>,
    /// The second row or column.
    pub(super) next: Vec<&'a str>,
    /// The kinds of the cells that lie on neither edge.
    pub(super) within: &'a HashSet<Kind>,
    /// Whether any of its fields is also among those cells.
    pub(super) recurs: bool,
}

impl Edge<'_> {
    /// Whether it is labels, or `None` if it may as well be cells. Characters that are not
    /// `separated` look too much like a map to be taken for labels unasked.
    pub(super) fn is_labels(&self, separated: bool) -> Option<bool> {
        let (length, has) = (self.fields.len(), |kind| self.within.contains(&kind));
        let has_words = has(Kind::Letter) || has(Kind::Name);
        let is_numeric = has(Kind::Number) && !has_words && !has(Kind::Symbol);
        let has_name = || self.fields.iter().any(|field| Kind::of(field) == Kind::Name);
        match Run::of(&self.fields).filter(|run| run.is_usual()) {
            // A digit among symbols is a cost, but 0 is none.
            Some(Run::Numbers { first, .. })
                if separated && length >= 3 && !has(Kind::Number) && (first == 0 || has_words) =>
            {
                Some(true)
            }
            // A short run is common by chance, and in a gradient every line rises.
            Some(Run::Numbers { first, .. }) => {
                (length < 4 + first as usize || rises(&self.next)).then_some(false)
            }
            Some(Run::Letters) if length >= 3 && !has(Kind::Letter) => separated.then_some(true),
            Some(Run::Numbered) if length >= 4 && !self.recurs => Some(true),
            _ => Some(
                separated && !has_words && are_names(&self.fields) && (is_numeric || has_name()),
            ),
        }
    }
}

fn rises(fields: &[&str]) -> bool {
    let numbers: Option<Vec<_>> = fields.iter().map(|field| number(field)).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}
