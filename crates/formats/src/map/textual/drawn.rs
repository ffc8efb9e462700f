//! Maps that are drawn with a character for each cell.

use super::fields::{Fields, Kind};
use super::labels::{self, Labels};
use super::levels::{self, Level};
use super::margin;
use super::titles::{self, width};
use crate::text::{Line, quoted};
use crate::{Error, Result, limits, table};

pub(super) fn read(text: &str, labels: Option<Labels>, level: Option<&Level>) -> Result<Fields> {
    let rows = titles::rows(&unwrapped(lines(text)), labels)?;
    // Spaces on lines that touch no row are not rows themselves.
    let blocks = rows.chunk_by(|a, b| a.0 + 1 == b.0).filter(|block| !block.iter().all(is_blank));
    let mut rows: Vec<Line> = blocks.flatten().copied().collect();
    levels::choose(&mut rows, |row| row.0, level)?;
    let labels = margin::drop_labels(&mut rows, labels)?;
    drop_size(&mut rows, labels)?;
    if labels.is_none() {
        titles::check_ends(&rows)?;
    }

    let is_apart = stand_apart(&rows);
    let mut fields = Fields::new(Kind::Symbol);
    if is_apart {
        for &(at, text) in rows.iter().filter(|row| !is_blank(row)) {
            fields.push(at, text.split_whitespace())?;
        }
    } else {
        check_empty_lines(&rows, level)?;
        fields = side_by_side(&rows)?;
    }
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

/// The lines without the quotes around them all, or a comma or a semicolon that ends them all.
fn unwrapped(lines: Vec<Line>) -> Vec<Line> {
    fn in_quotes((at, text): Line) -> Option<Line> {
        let row = text.trim_matches(table::is_padding).strip_prefix('"')?.strip_suffix('"')?;
        (!row.contains('"')).then_some((at, row))
    }
    fn before_comma((at, text): Line) -> Option<Line> {
        let row = text.trim_end().strip_suffix([',', ';'])?;
        (!row.is_empty() && !row.contains([',', ';'])).then_some((at, row))
    }
    let quoted: Option<_> = lines.iter().copied().map(in_quotes).collect();
    quoted.or_else(|| lines.iter().copied().map(before_comma).collect()).unwrap_or(lines)
}

/// Drops a first line that gives the size. Other numbers there must be shaped like the rows.
fn drop_size(rows: &mut Vec<Line>, labels: Option<Labels>) -> Result<()> {
    let [first, ref rest @ ..] = rows[..] else { return Ok(()) };
    let trimmed = |row: &Line| width(row.1.trim_end());
    let words = |row: &Line| row.1.split_whitespace().count();
    let most = |measure: &dyn Fn(&Line) -> usize| rest.iter().map(measure).max().unwrap_or(0);
    let Some(numbers) = titles::numbers(first.1) else { return Ok(()) };
    let widest = most(&|row| width(row.1));
    let widths = [if stand_apart(rest) { most(&words) } else { widest }, most(&trimmed)];
    let blanks = rest.iter().rev().take_while(|row| is_blank(row)).count();
    let is_size = titles::is_size(&numbers, &widths, &[rest.len(), rest.len() - blanks]);
    let is_like_the_rows =
        rest.iter().all(|row| (trimmed(row), words(row)) == (trimmed(&first), words(&first)));
    let is_doubtful = match is_like_the_rows {
        true => is_size && numbers.len() == 2,
        false => is_size || words(&first) > 1 || width(first.1) < widths[1],
    };
    let could_be_a_row = is_like_the_rows || width(first.1) == widest && are_spaces_floor(rest);
    if is_size && !could_be_a_row {
        rows.remove(0);
    } else if is_doubtful && labels.is_none() {
        return Err(titles::doubt(first, true, "the size"));
    }
    Ok(())
}

/// Whether spaces separate the cells, as in `. . #`.
fn stand_apart(rows: &[Line]) -> bool {
    let mut words = rows.iter().flat_map(|row| row.1.split_whitespace());
    if !words.all(|word| word.parse::<char>().is_ok()) {
        return false;
    }
    let has_floor = rows.iter().any(|row| row.1.contains(|c: char| c == '.' || c.is_ascii_digit()));
    let rows: Vec<_> =
        rows.iter().filter(|row| !has_floor || !is_blank(row)).map(|row| row.1).collect();
    let count = |text: &str| text.split_whitespace().count();
    let indent = |text: &str| text.len() - text.trim_start().len();
    let is_equal = rows.iter().all(|text| count(text) == count(rows[0]));
    let is_even = rows
        .iter()
        .all(|text| width(text.trim()) + 1 == 2 * count(text) && indent(text) == indent(rows[0]));
    // With another floor than spaces, even gaps make a table, which must not be ragged.
    rows.iter().any(|text| count(text) > 1)
        && if has_floor { is_equal || is_even } else { is_equal && is_even }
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

pub(super) fn are_spaces_floor(rows: &[Line]) -> bool {
    let any = |test: fn(&str) -> bool| rows.iter().any(|row| test(row.1));
    let is_digits = !any(|text| !is_digits(text.trim_end())) && !rows.iter().all(is_blank);
    any(|text| text.trim().contains([' ', '\u{a0}']))
        || !any(|text| text.contains('.')) && !is_digits
}

/// An editor that trims lines turns a row of floor into an empty line.
fn check_empty_lines(rows: &[Line], level: Option<&Level>) -> Result<()> {
    let gaps: Vec<_> = rows.windows(2).filter(|pair| pair[0].0 + 1 < pair[1].0).collect();
    let is_double_spaced = gaps.len() > 1 && gaps.len() + 1 == rows.len();
    let has_spaces = || rows.iter().any(|row| row.1.contains(' ')) && are_spaces_floor(rows);
    if gaps.is_empty() || is_double_spaced || level == Some(&Level::All) || !has_spaces() {
        return Ok(());
    }
    let error = Error::new("this line may be a row of floor").at_line(gaps[0][0].0 + 1);
    Err(error.hint("put spaces in it, or skip it with", [("level", Level::All)]))
}

/// The rows, with `filler` for their spaces and for what the short ones lack.
fn padded(rows: &[Line], filler: char) -> Result<Fields> {
    let widest = rows.iter().map(|row| width(row.1)).max().unwrap_or(0);
    limits::CELLS.check(widest.saturating_mul(rows.len()))?;
    let is_words = |text: &str| {
        text.trim().contains([' ', ',']) && titles::has_word(text) && !text.contains('#')
    };
    if let Some(&(at, text)) = rows.iter().find(|row| width(row.1) < widest)
        && (rows.iter().all(|row| is_digits(row.1)) || rows.iter().all(|row| is_words(row.1)))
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

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_blank((_, text): &Line) -> bool {
    text.trim().is_empty()
}
