//! Maps that are drawn with a character for each cell.

use super::fields::{Fields, Kind};
use super::labels::{self, Labels};
use super::levels::{self, Level};
use super::titles::{self, Role, width};
use crate::text::{Line, quoted};
use crate::{Error, Result, limits, table};

pub(super) fn read(text: &str, labels: Option<Labels>, level: Option<&Level>) -> Result<Fields> {
    let mut lines = lines(text);
    unwrap(&mut lines);
    let roles = titles::roles(&lines);
    let with = |wanted: fn(Role) -> bool| -> Vec<Line> {
        lines.iter().zip(&roles).filter(|pair| wanted(*pair.1)).map(|pair| *pair.0).collect()
    };
    let rows = with(|role| role != Role::Title);
    // Spaces on lines that touch no row are not rows themselves.
    let blocks = rows.chunk_by(|a, b| a.0 + 1 == b.0).filter(|block| !block.iter().all(is_blank));
    let rows: Vec<Line> = blocks.flatten().copied().collect();
    let numbers: Vec<_> = rows.iter().map(|row| row.0).collect();
    let chosen = levels::choose(&numbers, &with(|role| role == Role::Title), level)?;
    let mut rows = rows[chosen].to_vec();

    let labels = labels::drop_margin(&mut rows, labels);
    drop_size(&mut rows, labels)?;
    if labels.is_none() {
        check_rows(&rows, &with(|role| role == Role::Either))?;
    }
    let is_apart = stand_apart(&rows);
    if !is_apart && level != Some(&Level::All) {
        check_empty_lines(&rows)?;
    }
    let mut fields = if is_apart { apart(&rows)? } else { side_by_side(&rows)? };
    labels::drop_edges(&mut fields, labels, is_apart)?;
    Ok(fields)
}

/// Every line is a row, and every character a cell.
pub(super) fn exactly(text: &str) -> Result<Fields> {
    // An editor may have taken the spaces off their ends.
    padded(&lines(text), ' ')
}

fn lines(text: &str) -> Vec<Line<'_>> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).collect()
}

/// Takes off the quotes around all lines, or a comma or a semicolon that ends them all.
fn unwrap(lines: &mut Vec<Line>) {
    fn in_quotes(text: &str) -> Option<&str> {
        let row = text.trim_matches(table::is_padding).strip_prefix('"')?.strip_suffix('"')?;
        (!row.contains('"')).then_some(row)
    }
    fn before_comma(text: &str) -> Option<&str> {
        let row = text.trim_end().strip_suffix([',', ';'])?;
        (!row.is_empty() && !row.contains([',', ';'])).then_some(row)
    }
    for inner in [in_quotes, before_comma] {
        if let Some(rows) = lines.iter().map(|&(at, text)| Some((at, inner(text)?))).collect() {
            *lines = rows;
        }
    }
}

/// Drops a first line that gives the size, unless it is shaped like all the rows.
fn drop_size(rows: &mut Vec<Line>, labels: Option<Labels>) -> Result<()> {
    let [first, rest @ ..] = &rows[..] else { return Ok(()) };
    let Some(numbers) = titles::numbers(first.1) else { return Ok(()) };
    let most =
        |measure: fn(&str) -> usize| rest.iter().map(|row| measure(row.1)).max().unwrap_or(0);
    let widths = [most(width), most(|text| shape(text).0), most(|text| shape(text).1)];
    let blanks = rest.iter().rev().take_while(|row| is_blank(row)).count();
    if titles::is_size(&numbers, &widths, &[rest.len(), rest.len() - blanks]) {
        if rest.iter().any(|row| shape(row.1) != shape(first.1)) {
            rows.remove(0);
        } else if labels.is_none() && numbers.len() == 2 {
            return Err(titles::doubt(*first, first.0, "the size"));
        }
    }
    Ok(())
}

/// Refuses a row that is `doubtful`, or that is numbers which do not fit the rows of cells.
fn check_rows(rows: &[Line], doubtful: &[Line]) -> Result<()> {
    if let Some(&line) = doubtful.iter().find(|line| rows.binary_search(line).is_ok()) {
        return Err(titles::doubt(line, rows[0].0, "a heading"));
    }
    let is_numbers = |row: &Line| titles::numbers(row.1).is_some();
    let model = rows.iter().find(|row| !is_numbers(row) && !is_blank(row)).or(rows.last());
    for (y, line) in rows.iter().enumerate().filter(|(_, row)| is_numbers(row)) {
        let (text, model) = (line.1, model.unwrap_or(line).1);
        let is_stray = match shape(text).1 {
            1 => y == 0 && width(text) < width(model),
            _ => width(text) != width(model) || y == 0 && shape(text) != shape(model),
        };
        if is_stray {
            return Err(titles::doubt(*line, rows[0].0, "numbers that are not the map's size"));
        }
    }
    Ok(())
}

/// How many characters and how many words it has.
fn shape(text: &str) -> (usize, usize) {
    (width(text.trim_end()), text.split_whitespace().count())
}

/// Whether spaces separate the cells, as in `. . #`.
fn stand_apart(rows: &[Line]) -> bool {
    let is_single = |word: &str| word.parse::<char>().is_ok();
    if !rows.iter().all(|(_, text)| text.split_whitespace().all(is_single)) {
        return false;
    }
    let has_dots =
        rows.iter().any(|(_, text)| text.contains(|c: char| c == '.' || c.is_ascii_digit()));
    let rows: Vec<_> =
        rows.iter().filter(|row| !has_dots || !is_blank(row)).map(|row| row.1).collect();
    let count = |text: &str| text.split_whitespace().count();
    let is_equal = rows.iter().all(|text| count(text) == count(rows[0]));
    let indent = |text: &str| text.len() - text.trim_start().len();
    let is_even = rows
        .iter()
        .all(|text| width(text.trim()) + 1 == 2 * count(text) && indent(text) == indent(rows[0]));
    // With another floor than spaces, even gaps make a table, which must not be ragged.
    rows.iter().any(|text| count(text) > 1)
        && if has_dots { is_equal || is_even } else { is_equal && is_even }
}

fn apart(rows: &[Line]) -> Result<Fields> {
    let mut fields = Fields::new(Kind::Symbol);
    for &(at, text) in rows.iter().filter(|row| !is_blank(row)) {
        fields.push(at, text.split_whitespace())?;
    }
    Ok(fields)
}

/// Reads spaces as floor, or else as the margin around the map.
pub(super) fn side_by_side(rows: &[Line]) -> Result<Fields> {
    if let Some(&(at, _)) = rows.iter().find(|(_, text)| text.trim_end().contains('\t')) {
        return Err(Error::new("a tab is no certain number of cells: write spaces").at_line(at));
    }
    if are_spaces_floor(rows) {
        let rows: Vec<_> =
            rows.iter().map(|&(at, text)| (at, text.trim_end_matches('\t'))).collect();
        return padded(&rows, ' ');
    }
    let first = rows.iter().position(|row| !is_blank(row)).unwrap_or(0);
    let last = rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1);
    let rows: Vec<_> = rows[first..last].iter().map(|&(at, text)| (at, text.trim_end())).collect();
    padded(&rows, '#')
}

fn are_spaces_floor(rows: &[Line]) -> bool {
    let is_digits =
        rows.iter().all(|(_, text)| text.trim_end().bytes().all(|byte| byte.is_ascii_digit()));
    rows.iter().any(|(_, text)| text.trim().contains(' ') || text.trim().contains('\u{a0}'))
        || !rows.iter().any(|(_, text)| text.contains('.'))
            && (!is_digits || rows.iter().all(is_blank))
}

/// An editor that trims lines turns a row of floor into an empty line.
fn check_empty_lines(rows: &[Line]) -> Result<()> {
    let gaps: Vec<_> = rows.windows(2).filter(|pair| pair[0].0 + 1 < pair[1].0).collect();
    let is_double_spaced = gaps.len() > 1 && gaps.len() + 1 == rows.len();
    let has_spaces = || rows.iter().any(|row| row.1.contains(' ')) && are_spaces_floor(rows);
    if gaps.is_empty() || is_double_spaced || !has_spaces() {
        return Ok(());
    }
    let error = Error::new("this line may be a row of floor").at_line(gaps[0][0].0 + 1);
    Err(error.hint("put spaces in it, or skip it with", [("level", Level::All)]))
}

/// The rows, with `filler` for their spaces and for what the short ones lack.
fn padded(rows: &[Line], filler: char) -> Result<Fields> {
    let widest = rows.iter().map(|row| width(row.1)).max().unwrap_or(0);
    limits::CELLS.check(widest.saturating_mul(rows.len()))?;
    let is_digits = |row: &Line| row.1.bytes().all(|byte| byte.is_ascii_digit());
    let is_words =
        |row: &Line| row.1.contains([' ', ',']) && titles::has_word(row.1) && !row.1.contains('#');
    if let Some(&(at, text)) = rows.iter().find(|row| width(row.1) < widest)
        && (rows.iter().all(is_digits) || rows.iter().all(is_words))
    {
        let cause = format!("{} is shorter than other rows, in what is no drawn map", quoted(text));
        return Err(Error::new(cause).at_line(at));
    }
    let mut fields = Fields::new(Kind::Symbol);
    for &(at, text) in rows {
        let cells = text.chars().map(|c| if c.is_whitespace() { filler } else { c });
        fields.push_symbols(at, cells.chain(std::iter::repeat(filler)).take(widest));
    }
    Ok(fields)
}

fn is_blank((_, text): &Line) -> bool {
    text.trim().is_empty()
}
