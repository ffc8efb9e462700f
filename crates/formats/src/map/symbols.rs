//! Text maps: a character for each cell.

use super::numbers;
use super::sheets::{self, Sheets};
use crate::{Entry, Map, Result, Value, table, text};

/// A row's line in the file, and its cells.
type Row = (usize, Vec<char>);

pub(super) fn decode(text: &str) -> Result<Map> {
    let sheets = Sheets::split(text)?;
    if is_table_of_numbers(&sheets.body) {
        return numbers::decode_table(text);
    }
    let lines = (1..).zip(sheets.body.lines()).filter(|(_, line)| !line.trim().is_empty());
    let mut lines: Vec<_> = lines.collect();
    if has_title(&lines) {
        lines.remove(0);
    }
    let rows = spaced_rows(&lines).unwrap_or_else(|| plain_rows(&lines));
    let size =
        sheets.size(&rows.iter().map(|(line, cells)| (*line, cells.len())).collect::<Vec<_>>())?;
    let cells = rows.into_iter().flat_map(|(_, cells)| cells);
    let map = Map::from_values(size, cells, |&symbol| Entry::new(Value::Char(symbol)))?;
    Ok(map.with_layout(sheets.layout))
}

pub(super) fn encode(map: &Map, symbols: &[char]) -> String {
    sheets::join(map, |row| {
        row.iter().map(|&index| symbols[index as usize]).chain(['\n']).collect()
    })
}

/// Whether the text is separated numbers, as `numpy.savetxt` writes them.
fn is_table_of_numbers(body: &str) -> bool {
    let all_numbers = |row: &table::Row| {
        row.fields.len() > 1 && row.fields.iter().all(|field| text::number(field).is_some())
    };
    let starts_so = text::lines(body).next().and_then(|(_, line)| table::rows(line).ok());
    starts_so.is_some_and(|rows| rows.first().is_some_and(all_numbers))
        && table::rows(body).is_ok_and(|rows| rows.iter().all(all_numbers))
}

/// Whether the first line is a few letters that the rows do not use, and of another length.
fn has_title(lines: &[(usize, &str)]) -> bool {
    let [(_, first), rows @ ..] = lines else { return false };
    let length = |line: &str| line.trim_end().chars().count();
    let foreign = |c: &char| c.is_alphabetic() && !rows.iter().any(|(_, row)| row.contains(*c));
    rows.first().is_some_and(|(_, row)| length(row) != length(first))
        && first.chars().take(200).filter(foreign).count() >= 3
}

/// The rows, if single characters stand apart in all of them, as in `. . #`.
fn spaced_rows(lines: &[(usize, &str)]) -> Option<Vec<Row>> {
    let cells = |line: &str| -> Option<Vec<char>> {
        line.split_whitespace().map(|cell| cell.parse().ok()).collect()
    };
    lines.iter().map(|&(number, line)| Some((number, cells(line)?))).collect()
}

/// The rows with a cell for each character. Spaces are cells too, but for those that only pad.
fn plain_rows(lines: &[(usize, &str)]) -> Vec<Row> {
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let margin = lines.iter().map(|(_, line)| indent(line)).min().unwrap_or(0);
    let width = lines.iter().map(|(_, line)| line.trim_end().chars().count()).max().unwrap_or(0);
    let has_gaps = lines.iter().any(|(_, line)| line.trim().contains(' ') || indent(line) > margin);
    let even = lines.iter().all(|(_, line)| line.chars().count() == width);
    let cells = |line: &str| {
        let line = if has_gaps || even { line } else { line.trim_end() };
        line.chars().take(width).skip(margin).collect()
    };
    lines.iter().map(|&(number, line)| (number, cells(line))).collect()
}
