//! Boards: rows of `.` unknown, `-` miss, `+` hit and `#` sunk.

use gridwise_battleship::{MAX_SIDE, Mark};
use gridwise_grid::Grid;

use crate::table::{self, Row};
use crate::text::quoted;
use crate::{Error, Place, Result, limits};

/// Reads a board. Its squares may be separated, and it may have a title, and labels for its rows
/// and columns.
pub fn parse_board(text: &str) -> Result<Grid<Mark>> {
    limits::HANDWRITTEN_BYTES.check(text.len())?;
    let rows = table::rows(text)?;
    let heading = rows.iter().take_while(|row| is_title(row) || is_ruler(row)).count();
    // With nothing under it, what looked like a heading is better reported as a wrong row.
    let rows = if heading < rows.len() { &rows[heading..] } else { &rows[..] };
    let first = rows.first().ok_or_else(|| Error::new("the board has no rows"))?;
    let has_labels = rows.iter().enumerate().all(|(y, row)| without_label(row, y).is_some());
    let mut marks: Vec<Vec<Mark>> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let fields = without_label(row, y).filter(|_| has_labels).unwrap_or_else(|| fields(row));
        let squares = read_row(&fields, row.line)?;
        let expected = marks.first().map_or(squares.len(), Vec::len);
        let cause = match squares.len() {
            found if found != expected => format!(
                "this row has {found} squares, but the row on line {} has {expected}",
                first.line
            ),
            found if found > MAX_SIDE => {
                format!("a row has at most {MAX_SIDE} squares, not {found}")
            }
            _ if y == MAX_SIDE => format!("a board has at most {MAX_SIDE} rows"),
            _ => {
                marks.push(squares);
                continue;
            }
        };
        return Err(Error::new(cause).at_line(row.line));
    }
    Ok(Grid::from_rows(marks)?)
}

/// A board as [`parse_board`] reads it.
pub fn board_text(marks: &Grid<Mark>) -> String {
    marks.rows().flat_map(|row| row.iter().map(|mark| mark.symbol()).chain(['\n'])).collect()
}

fn read_row(fields: &[&str], line: usize) -> Result<Vec<Mark>> {
    let mut marks = Vec::new();
    for field in fields {
        let place =
            |marks: &[Mark]| Place::Part(format!("line {line}, square {}", marks.len() + 1));
        if field.is_empty() {
            return Err(
                Error::new("it is empty: write `.` for an unknown square").at(place(&marks))
            );
        }
        for symbol in field.chars().filter(|symbol| !symbol.is_whitespace()) {
            let Some(more) = marks_of(symbol) else {
                let known = "`.` unknown, `-` miss, `+` hit and `#` sunk";
                let cause = format!("{} is not a mark: the marks are {known}", quoted(symbol));
                return Err(Error::new(cause).at(place(&marks)));
            };
            marks.extend(more);
        }
    }
    Ok(marks)
}

/// Word processors turn three dots into an ellipsis, and a hyphen into a dash.
fn marks_of(symbol: char) -> Option<Vec<Mark>> {
    match symbol {
        '…' => Some(vec![Mark::Unknown; 3]),
        '–' | '−' | '‐' => Some(vec![Mark::Miss]),
        _ => Mark::from_symbol(symbol).map(|mark| vec![mark]),
    }
}

fn fields(row: &Row) -> Vec<&str> {
    row.fields.iter().map(String::as_str).collect()
}

/// The fields after the label of row `y`, if it starts with its letter or its number.
fn without_label(row: &Row, y: usize) -> Option<Vec<&str>> {
    let mut fields = fields(row);
    let rest = fields[0].trim_start_matches(|symbol: char| symbol.is_ascii_alphanumeric());
    let label = &fields[0][..fields[0].len() - rest.len()];
    if !labels(y).iter().any(|expected| expected.eq_ignore_ascii_case(label)) {
        return None;
    }
    match rest.trim_start_matches([':', '|', ' ']) {
        "" => _ = fields.remove(0),
        squares => fields[0] = squares,
    }
    Some(fields)
}

/// The ways to label a row or a column.
fn labels(index: usize) -> [String; 3] {
    let letter = ('A'..='Z').nth(index).unwrap_or('?');
    [letter.to_string(), (index + 1).to_string(), index.to_string()]
}

/// Whether the row is the columns' labels, in order. Numbers may keep only their last digit.
fn is_ruler(row: &Row) -> bool {
    let text: String = row.fields.concat().split_whitespace().collect();
    let ruler = |style: usize, is_short: bool| -> String {
        let label = |x| labels(x)[style].clone();
        (0..MAX_SIDE)
            .map(label)
            .map(|l| if is_short { l[l.len() - 1..].to_owned() } else { l })
            .collect()
    };
    (0..3).any(|style| {
        [false, true]
            .iter()
            .any(|&is_short| ruler(style, is_short).starts_with(&text.to_uppercase()))
    })
}

/// Whether the row is words, and not a row of marks with a slip in it or with other symbols.
fn is_title(row: &Row) -> bool {
    let text = row.fields.concat().to_lowercase();
    let marks = text.chars().filter(|&symbol| marks_of(symbol).is_some()).count();
    let mut letters: Vec<char> = text.chars().filter(|symbol| symbol.is_alphabetic()).collect();
    let is_mostly_letters = letters.len() > 2 * marks;
    letters.sort_unstable();
    letters.dedup();
    is_mostly_letters && letters.len() > 3
}
