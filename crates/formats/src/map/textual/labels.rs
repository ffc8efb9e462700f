//! Telling the labels of rows and columns from cells.
//!
//! A line along the top or the left edge is labels if it is of another kind than the cells within,
//! or if a blank corner shows it. One that merely counts up among other numbers is never guessed at.

use std::collections::HashSet;
use std::fmt::Display;

use super::fields::{Fields, Kind, Row};
use crate::text::{listed, number, quoted};
use crate::{Error, Result};

/// Which labels a text or CSV map has.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = not_labels)]
#[non_exhaustive]
pub enum Labels {
    /// Everything is a cell.
    None,
    /// Each row starts with its label.
    Rows,
    /// The first line labels the columns.
    Columns,
    /// Both of those.
    Both,
}

gridwise_grid::serde_as_text!(Labels);

fn not_labels(text: &str) -> Error {
    Error::new(format!("{} is not none, rows, columns or both", quoted(text)))
}

impl Labels {
    pub(super) fn has_rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both)
    }

    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Columns | Self::Both)
    }

    /// The error for `what`, which may be cells, or else these labels.
    pub(super) fn doubt(self, what: impl Display) -> Error {
        let otherwise = if self == Self::Both { Self::Columns } else { Self::None };
        Error::new(what).hint(
            format!("say which with a first line such as `# labels {self}`, or with"),
            [("labels", self), ("labels", otherwise)],
        )
    }
}

/// Drops the first row and column if the user says that they are labels, or if they plainly are.
/// Characters that do not `stand_apart` look too much like a map to be taken for labels unasked.
pub(super) fn drop_edges(
    fields: &mut Fields,
    said: Option<Labels>,
    stand_apart: bool,
) -> Result<()> {
    let labels = said.map_or_else(|| find(fields, stand_apart), Ok)?;
    fields.rows.drain(..usize::from(labels.has_columns()).min(fields.rows.len()));
    fields.drop_columns(labels.has_rows().into());
    Ok(())
}

fn find(fields: &Fields, stand_apart: bool) -> Result<Labels> {
    let [first, second, ..] = &fields.rows[..] else { return Ok(Labels::None) };
    if stand_apart && has_corner(fields, &fields.rows) {
        return Ok(Labels::Both);
    }
    let is_wide = second.ids.len() > 1;
    let counts = fields.counts(1, is_wide.into());
    let [numbers, letters, symbols, names, _] = fields.kinds(&counts);
    // Whether an edge is labels, given the line next to it. `None` is doubt.
    let is_labels = |ids: &[u32], next: &[u32]| {
        let (edge, next) = (fields.spell(ids), fields.spell(next));
        let is_new = ids.iter().all(|&id| counts[id as usize] == 0);
        let has_name = edge.iter().any(|field| Kind::of(field) == Kind::Name);
        let rises = next.is_sorted_by(|a, b| number(a).zip(number(b)).is_some_and(|(a, b)| a < b));
        match edge.first().copied().filter(|_| edge.len() > 2 && counts_up(&edge)) {
            // A digit among symbols is a cost, but 0 is none.
            Some("0") if stand_apart && numbers == 0 => Some(true),
            Some("1") if stand_apart && numbers == 0 && letters + names > symbols => Some(true),
            // A short run is common by chance, and in a gradient every line rises.
            Some("0") => (rises || edge.len() < 4).then_some(false),
            Some("1") => (rises || edge.len() < 5).then_some(false),
            _ if !is_new => Some(false),
            Some("A" | "a") if letters <= numbers + symbols + names => stand_apart.then_some(true),
            Some(_) if has_name && edge.len() > 3 => Some(true),
            _ if !stand_apart || !are_names(&edge) => Some(false),
            _ if has_name => Some(letters + names <= numbers + symbols),
            _ if letters + names + symbols > 0 => Some(false),
            // Two letters beside numbers may be the marks `S` and `E`.
            _ => (edge.len() > 2 || counts_up(&edge)).then_some(true),
        }
    };
    let doubt = |labels: Labels, name: &str, ids: &[u32]| {
        let start = listed(fields.spell(ids.iter().take(3)));
        let what = format!("the first {name} starts {start}, as cells or as labels");
        labels.doubt(what).at_line(first.line)
    };
    let has_heading = first.ids.len() == second.ids.len()
        && is_labels(&first.ids, &second.ids)
            .ok_or_else(|| doubt(Labels::Columns, "row", &first.ids))?;
    let [without, with] =
        if has_heading { [Labels::Columns, Labels::Both] } else { [Labels::None, Labels::Rows] };
    let [left, next] = [0, 1].map(|x| column(&fields.rows[usize::from(has_heading)..], x));
    if is_wide && is_labels(&left, &next).ok_or_else(|| doubt(with, "column", &left))? {
        return Ok(with);
    }
    Ok(without)
}

/// Whether the first of the `rows` labels the columns, above labelled rows: its corner is missing,
/// or is blank, or holds a word for the labels below.
pub(super) fn has_corner(fields: &Fields, rows: &[Row]) -> bool {
    const INDEX_NAMES: [&str; 6] = ["row", "y", "index", "id", "no", "unnamed: 0"];
    let [heading, below, ..] = rows else { return false };
    let (heading, left) = (fields.spell(&heading.ids), fields.spell(&column(&rows[1..], 0)));
    let could_be_labels = |labels: &[&str]| {
        counts_up(labels) || labels.len() > 1 && is_run(labels) || are_names(labels)
    };
    match heading[..] {
        _ if heading.len() + 1 == below.ids.len() => {
            left.len() > 1 && counts_up(&left) && could_be_labels(&heading)
        }
        ["", ref labels @ ..] => could_be_labels(labels) && could_be_labels(&left),
        [corner, ref labels @ ..] if heading.len() == below.ids.len() => {
            let is_index = INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(corner));
            let is_apart = Kind::of(corner) == Kind::Name && !could_be_labels(&heading);
            (is_index || is_apart) && counts_up(&left) && could_be_labels(labels)
        }
        _ => false,
    }
}

fn column(rows: &[Row], x: usize) -> Vec<u32> {
    rows.iter().filter_map(|row| row.ids.get(x)).copied().collect()
}

/// Whether they go up or down by one, as `9 10 11`, `x0 x1` or `A B` do. A ruler may keep only the
/// last digits of its numbers.
pub(super) fn is_run(labels: &[&str]) -> bool {
    let Some(first) = labels.first() else { return false };
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = if stem.contains(char::is_alphabetic) { stem } else { "" };
    let numbered = |label: &str| label.strip_prefix(stem)?.parse::<i32>().ok().map(i64::from);
    let lettered = |label: &str| {
        label.chars().take(6).try_fold(0, |place, letter| {
            Some(26 * place + i64::from(letter.to_digit(36)?.checked_sub(9)?))
        })
    };
    let follows = |place: &dyn Fn(&str) -> Option<i64>, from: i64, step: i64| {
        let due = (0..).map(|index| from + step * index);
        due.zip(labels)
            .all(|(due, label)| place(label).is_some_and(|found| found == due || found == due % 10))
    };
    match numbered(first) {
        Some(from) => follows(&numbered, from, 1) || follows(&numbered, from, -1),
        None => follows(&lettered, 1, 1),
    }
}

/// Whether they are a run, and any plain numbers go up from 0 or 1.
fn counts_up(labels: &[&str]) -> bool {
    is_run(labels)
        && (number(labels[0]).is_none()
            || matches!(labels, ["0" | "1"] | ["0", "1", ..] | ["1", "2", ..]))
}

/// Whether they are words, and no two are the same.
fn are_names(fields: &[&str]) -> bool {
    let mut seen = HashSet::new();
    let is_new_word = |field: &&str| {
        matches!(Kind::of(field), Kind::Letter | Kind::Name) && seen.insert(field.to_string())
    };
    !fields.is_empty() && fields.iter().all(is_new_word)
}
