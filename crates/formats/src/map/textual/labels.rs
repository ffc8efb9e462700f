//! Telling the labels of rows and columns from cells.
//!
//! A line along the top or the left edge is labels if it is of another kind than the cells within,
//! or if a blank corner shows it. One that merely counts up among other numbers is never guessed at.

use std::collections::HashSet;
use std::fmt::Display;

use super::fields::{Fields, Kind};
use crate::text::{Line, listed, number, quoted};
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

/// Drops the rulers above a drawn map and the labels that stand apart from its rows. Returns what
/// is known of the labels that are left among its cells.
///
/// ```text
///             1             01234
///    01234567890           0.#...
/// 0  .#.........           1.....
/// ```
pub(super) fn drop_margin(lines: &mut Vec<Line>, said: Option<Labels>) -> Option<Labels> {
    let rows = match said {
        None => within_margin(lines),
        Some(said) => {
            lines.drain(..usize::from(said.has_columns()).min(lines.len()));
            match said.has_rows().then(|| labelled(lines)) {
                Some(None) => return Some(Labels::Rows),
                rows => Some(rows.flatten().map_or_else(|| lines.clone(), |(_, rows)| rows)),
            }
        }
    };
    *lines = rows?;
    Some(Labels::None)
}

fn within_margin<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let counts_on = |text: &str| is_run(&text.trim().split_inclusive(|_| true).collect::<Vec<_>>());
    let is_ruler = |&&(_, text): &&Line| {
        text.chars().all(|c| c.is_alphanumeric() || " \t+-|:".contains(c))
            && (text.starts_with([' ', '\t']) || text.len() > 2 && counts_on(text))
    };
    let rulers = lines.iter().take(3).take_while(is_ruler).count();
    for above in 0..=rulers {
        let Some((labels, rows)) = labelled(&lines[above..]) else { continue };
        // In `1 . #`, the 1 may as well be a cell.
        let is_spaced =
            |(_, text): &Line| text.split_whitespace().all(|word| word.len() == 1 && word != "|");
        // Two rows may well start with the marks `A` and `B`.
        let fewest = if number(labels[0]).is_some() { 2 } else { 3 };
        if labels.len() >= fewest && is_run(&labels) && (above > 0 || !lines.iter().all(is_spaced))
        {
            return Some(rows);
        }
    }
    let [(_, ruler), rows @ ..] = lines else { return None };
    let indent = ruler.len() - ruler.trim_start().len();
    let split = |&(at, text): &Line<'a>| {
        text.split_at_checked(indent).map(|(label, row)| (label.trim(), (at, row)))
    };
    let (labels, rows): (Vec<_>, _) = rows.iter().map(split).collect::<Option<_>>()?;
    (rulers > 0 && counts_on(ruler) && labels.len() > 1 && is_run(&labels)).then_some(rows)
}

/// The first word of each line, and the rest, if a gap, a bar or a colon follows it in all.
fn labelled<'a>(lines: &[Line<'a>]) -> Option<(Vec<&'a str>, Vec<Line<'a>>)> {
    let end = |text: &str| {
        Some(text.len() - text.trim_start().len() + text.trim_start().find([' ', '\t', '|', ':'])?)
    };
    let ends: Vec<_> = lines.iter().map(|line| end(line.1)).collect::<Option<_>>()?;
    let labels = lines.iter().zip(&ends).map(|(line, &end)| line.1[..end].trim()).collect();
    // Labels that are set to the left have gaps of several widths after them.
    let last = *ends.iter().max()?;
    let is_aligned = lines.iter().zip(&ends).all(|(line, &end)| {
        line.1.get(end..=last).is_some_and(|gap| gap.trim_matches([' ', '\t', '|', ':']).is_empty())
    });
    let mut rows: Vec<_> = lines
        .iter()
        .zip(ends)
        .map(|(&(at, text), end)| (at, &text[if is_aligned { last } else { end }..]))
        .collect();
    let has_bar = rows.iter().all(|row| row.1.trim_start().starts_with(['|', ':']));
    for (_, row) in &mut rows {
        *row = if has_bar { &row.trim_start()[1..] } else { &row[1..] };
    }
    if rows.iter().any(|row| row.1.contains('.')) {
        let margin = rows
            .iter()
            .map(|row| row.1.len() - row.1.trim_start_matches([' ', '\t']).len())
            .min()?;
        rows.iter_mut().for_each(|(_, row)| *row = &row[margin..]);
    }
    Some((labels, rows))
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
    if stand_apart && has_corner(fields) {
        return Ok(Labels::Both);
    }
    let is_wide = second.ids.len() > 1;
    let counts = fields.counts(1, is_wide.into());
    let within = fields.kinds(&counts);
    let [numbers, symbols, names] = [Kind::Number, Kind::Symbol, Kind::Name].map(&within);
    let words = within(Kind::Letter) + names;
    let is_labels = |ids: &[u32], next: &[u32], name: &str, labels: Labels| {
        let (edge, next) = (fields.spell(ids), fields.spell(next));
        let recurs = ids.iter().any(|&id| counts[id as usize] > 0);
        let has_name = edge.iter().any(|field| Kind::of(field) == Kind::Name);
        let rises = next.is_sorted_by(|a, b| number(a).zip(number(b)).is_some_and(|(a, b)| a < b));
        let start = listed(edge.iter().take(3));
        let doubt =
            labels.doubt(format!("the first {name} counts {start}..., as cells or as labels"));
        match edge.first().copied().filter(|_| edge.len() > 2 && counts_up(&edge)) {
            // A digit among symbols is a cost, but 0 is none.
            Some("0") if stand_apart && numbers == 0 => Ok(true),
            Some("1") if stand_apart && numbers == 0 && words > symbols => Ok(true),
            // A short run is common by chance, and in a gradient every line rises.
            Some(from @ ("0" | "1")) if rises || edge.len() < 4 + usize::from(from == "1") => {
                Ok(false)
            }
            Some("0" | "1") => Err(doubt.at_line(first.line)),
            Some("A" | "a") if !recurs && 2 * within(Kind::Letter) <= numbers + symbols + names => {
                if stand_apart {
                    Ok(true)
                } else {
                    Err(doubt.at_line(first.line))
                }
            }
            Some(_) if has_name && edge.len() > 3 && !recurs => Ok(true),
            _ => Ok(stand_apart
                && are_names(&edge)
                && !recurs
                && if has_name { words <= numbers + symbols } else { words + symbols == 0 }),
        }
    };
    let has_heading = is_labels(&first.ids, &second.ids, "row", Labels::Columns)?;
    let [without, with] =
        if has_heading { [Labels::Columns, Labels::Both] } else { [Labels::None, Labels::Rows] };
    let [left, next] = [0, 1].map(|x| column(fields, x, has_heading.into()));
    Ok(if is_wide && is_labels(&left, &next, "column", with)? { with } else { without })
}

/// Whether the first row labels the columns, above labelled rows: its corner is missing, or is
/// blank, or holds a word for the labels below.
pub(super) fn has_corner(fields: &Fields) -> bool {
    const INDEX_NAMES: [&str; 6] = ["row", "y", "index", "id", "no", "unnamed: 0"];
    let [heading, below, ..] = &fields.rows[..] else { return false };
    let (heading, left) = (fields.spell(&heading.ids), fields.spell(&column(fields, 0, 1)));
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

/// Column `x`, from row `y` down.
fn column(fields: &Fields, x: usize, y: usize) -> Vec<u32> {
    fields.rows[y..].iter().filter_map(|row| row.ids.get(x)).copied().collect()
}

/// Whether they go up or down by one, as `9 10 11`, `x0 x1` or `A B` do. A ruler may keep only the
/// last digits of its numbers.
fn is_run(labels: &[&str]) -> bool {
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
