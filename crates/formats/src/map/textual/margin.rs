//! The rulers above a drawn map, and the labels before its rows.
//!
//! ```text
//!             1             01234
//!    01234567890           0.#...
//! 0  .#.........           1.....
//! ```

use super::drawn::are_spaces_floor;
use super::labels::{Labels, is_run};
use crate::Result;
use crate::text::{Line, listed};

/// What may stand between a label and its row.
const GAPS: [char; 4] = [' ', '\t', '|', ':'];

/// Drops the labels that are `said` or evident. Returns what is known of those among the cells.
pub(super) fn drop_labels(lines: &mut Vec<Line>, said: Option<Labels>) -> Result<Option<Labels>> {
    let Some(said) = said else {
        let Some(rows) = within_margin(lines)? else { return Ok(None) };
        *lines = rows;
        return Ok(Some(Labels::None));
    };
    lines.drain(..usize::from(said.has_columns()).min(lines.len()));
    if said.has_rows() {
        let Some((_, rows)) = split_labels(lines) else { return Ok(Some(Labels::Rows)) };
        *lines = rows;
    }
    Ok(Some(Labels::None))
}

/// The rows, if their labels count on.
fn within_margin<'a>(lines: &[Line<'a>]) -> Result<Option<Vec<Line<'a>>>> {
    let is_above = |(_, text): &&Line| {
        let is_sparse = |c: char| c.is_ascii_alphanumeric() || " \t+-|:".contains(c);
        is_ruler(text) || text.starts_with([' ', '\t']) && text.chars().all(is_sparse)
    };
    // In `1 . #`, the 1 may as well be a cell.
    let is_spaced = |(_, text): &Line| {
        text.split_whitespace().all(|word| word.parse::<char>().is_ok() && word != "|")
    };
    let rulers = lines.iter().take(3).take_while(is_above).count();
    for above in usize::from(lines.iter().all(is_spaced))..=rulers {
        let Some((labels, rows)) = split_labels(&lines[above..]) else { continue };
        if labels.len() < 2 || !is_run(&labels) {
            continue;
        }
        // A few rows may well start with marks or costs, and then a floor of spaces.
        let is_ruled = lines[..above].iter().any(|line| is_ruler(&line.1.replace(' ', "")));
        let is_evident =
            is_ruled || labels[0] == "0" || labels.len() > 2 && !are_spaces_floor(&rows);
        if is_evident || labels.len() > 4 {
            return Ok(Some(rows));
        }
        let what = format!("the rows start with {}, as cells or as labels", listed(labels));
        return Err(Labels::Rows.doubt(what).at_line(rows[0].0));
    }
    // Labels that touch their rows are as wide as the ruler is indented.
    let [(_, ruler), rows @ ..] = lines else { return Ok(None) };
    let indent = ruler.len() - ruler.trim_start().len();
    let split = |&(at, text): &Line<'a>| {
        text.split_at_checked(indent).map(|(label, row)| (label.trim(), (at, row)))
    };
    let (labels, rows): (Vec<_>, _) =
        rows.iter().map(split).collect::<Option<_>>().unwrap_or_default();
    Ok((is_ruler(ruler) && labels.len() > 1 && is_run(&labels)).then_some(rows))
}

/// Whether its characters count on, as in `0123` or `ABCD`.
pub(super) fn is_ruler(text: &str) -> bool {
    let labels: Vec<_> = text.trim().split_inclusive(|_| true).collect();
    labels.len() > 1 && is_run(&labels)
}

/// The first word of each line, and the rest, if a gap follows it in all.
fn split_labels<'a>(lines: &[Line<'a>]) -> Option<(Vec<&'a str>, Vec<Line<'a>>)> {
    let end =
        |text: &str| Some(text.len() - text.trim_start().len() + text.trim_start().find(GAPS)?);
    let ends: Vec<_> = lines.iter().map(|line| end(line.1)).collect::<Option<_>>()?;
    let labels = lines.iter().zip(&ends).map(|(line, &end)| line.1[..end].trim()).collect();
    // Labels that are set to the left have gaps of several widths after them.
    let last = *ends.iter().max()?;
    let is_gap = |gap: &str| gap.trim_matches(GAPS).is_empty();
    let is_aligned =
        lines.iter().zip(&ends).all(|(line, &end)| line.1.get(end..=last).is_some_and(is_gap));
    let mut rows = lines.to_vec();
    for ((_, row), end) in rows.iter_mut().zip(ends) {
        *row = &row[if is_aligned { last } else { end }..];
    }
    let has_bar = rows.iter().all(|row| row.1.trim_start().starts_with(['|', ':']));
    for (_, row) in &mut rows {
        *row = if has_bar { &row.trim_start()[1..] } else { &row[1..] };
    }
    if !are_spaces_floor(&rows) {
        let indent = |row: &Line| row.1.len() - row.1.trim_start_matches([' ', '\t']).len();
        let margin = rows.iter().map(indent).min()?;
        rows.iter_mut().for_each(|(_, row)| *row = &row[margin..]);
    }
    Some((labels, rows))
}
