//! Maps that are drawn with a character for each cell.

use super::fields::{Fields, Kind};
use super::labels::{self, Labels};
use super::levels::{self, Level};
use super::titles::{self, Role, width};
use crate::text::{Line, quoted};
use crate::{Error, Result, limits, table};

pub(super) fn read(text: &str, labels: Option<Labels>, level: Option<&Level>) -> Result<Fields> {
    let has_dots = text.contains('.');
    let mut lines: Vec<Line> =
        (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).collect();
    unwrap(&mut lines);
    let (mut rows, mut headings, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
    for (&line, role) in lines.iter().zip(titles::roles(&lines)) {
        if role == Role::Title {
            headings.push(line)
        } else {
            rows.push(line)
        }
        doubtful.extend((role == Role::Either).then_some(line));
    }
    // Spaces on a line of their own, away from any row, are not a row themselves.
    let blocks = rows.chunk_by(|a, b| a.0 + 1 == b.0).filter(|block| {
        !block.iter().all(is_blank) || !has_dots && block.len() == 1 && headings.is_empty()
    });
    let rows: Vec<Line> = blocks.flatten().copied().collect();
    let numbers: Vec<_> = rows.iter().map(|row| row.0).collect();
    let mut rows = rows[levels::choose(&numbers, &headings, level)?].to_vec();

    let labels = labels::drop_margin(&mut rows, labels);
    if labels.is_none()
        && let Some(&line) = doubtful.iter().find(|line| rows.binary_search(line).is_ok())
    {
        return titles::doubt(line, "a heading");
    }
    drop_size(&mut rows, labels)?;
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
    let rows: Vec<Line> = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).collect();
    // An editor may have taken the spaces off their ends.
    padded(&rows, ' ')
}

/// Takes off the quotes around all lines, and a comma or a semicolon that ends them all.
fn unwrap(lines: &mut [Line]) {
    let is_ended = |(_, text): &Line| {
        text.trim_end().len() > 1 && text.find([',', ';']) == Some(text.trim_end().len() - 1)
    };
    let in_quotes = |text: &str| {
        text.trim_matches(table::is_padding)
            .strip_prefix('"')?
            .strip_suffix('"')
            .map(|row| !row.contains('"'))
    };
    if lines.iter().all(|(_, text)| in_quotes(text) == Some(true)) {
        for (_, text) in lines {
            let bare = text.trim_matches(table::is_padding);
            *text = &bare[1..bare.len() - 1];
        }
    } else if lines.len() > 1 && lines.iter().all(is_ended) {
        lines.iter_mut().for_each(|(_, text)| *text = &text[..text.trim_end().len() - 1]);
    }
}

/// Drops a first line that gives the size, and refuses any other line of numbers that is no row.
fn drop_size(rows: &mut Vec<Line>, labels: Option<Labels>) -> Result<()> {
    let Some(last) = rows.iter().rposition(|row| !is_blank(row)).filter(|&last| last > 0) else {
        return Ok(());
    };
    let words = |text: &str| text.split_whitespace().count();
    let model = rows
        .iter()
        .find(|row| titles::numbers(row.1).is_none() && !is_blank(row))
        .unwrap_or(&rows[last])
        .1;
    let is_like =
        |a: &str, b: &str| width(a.trim_end()) == width(b.trim_end()) && words(a) == words(b);
    let others: Vec<_> = rows[1..=last].iter().map(|row| row.1).collect();
    let fits = |text: &str| others.iter().all(|row| is_like(text, row));
    if let Some(numbers) = titles::numbers(rows[0].1) {
        let widest = |trim: fn(&str) -> &str| {
            rows[1..].iter().map(|row| width(trim(row.1))).max().unwrap_or(0)
        };
        let widths = [widest(|text| text), widest(str::trim_end), words(model)];
        if titles::is_size(&numbers, &widths, &[last, rows.len() - 1]) && !fits(rows[0].1) {
            rows.remove(0);
        } else if labels.is_none()
            && numbers.len() == 2
            && titles::is_size(&numbers, &widths, &[last])
        {
            return titles::doubt(rows[0], "the size");
        }
    }
    let is_stray = |(y, (_, text)): &(usize, &Line)| match titles::numbers(text) {
        Some(_) if words(text) > 1 => width(text) != width(model) || *y == 0 && !fits(text),
        Some(_) => *y == 0 && width(text) < width(model) && titles::numbers(model).is_none(),
        None => false,
    };
    match rows.iter().enumerate().find(is_stray) {
        Some((_, &line)) if labels.is_none() => {
            titles::doubt(line, "numbers that are not the map's size")
        }
        _ => Ok(()),
    }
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
    rows.iter().any(|(_, text)| text.trim().contains([' ', '\u{a0}']))
        || !rows.iter().any(|(_, text)| text.contains('.'))
            && (!is_digits || rows.iter().all(is_blank))
}

/// An editor that trims lines turns a row of floor into an empty line.
fn check_empty_lines(rows: &[Line]) -> Result<()> {
    let is_double_spaced = rows.len() > 2 && rows.windows(2).all(|pair| pair[0].0 + 1 < pair[1].0);
    match rows.windows(2).find(|pair| pair[0].0 + 1 < pair[1].0) {
        Some(pair)
            if !is_double_spaced
                && rows.iter().any(|row| row.1.contains(' '))
                && are_spaces_floor(rows) =>
        {
            let error = Error::new("this line may be a row of floor");
            Err(error
                .hint("put spaces in it, or skip it with", [("level", Level::All)])
                .at_line(pair[0].0 + 1))
        }
        _ => Ok(()),
    }
}

/// The rows, with `filler` for their spaces and for what the short ones lack.
fn padded(rows: &[Line], filler: char) -> Result<Fields> {
    let widest = rows.iter().map(|row| width(row.1)).max().unwrap_or(0);
    limits::CELLS.check(widest.saturating_mul(rows.len()))?;
    if let Some(&(at, text)) = rows.iter().find(|row| width(row.1) < widest) {
        let is_digits = rows.iter().all(|row| row.1.bytes().all(|byte| byte.is_ascii_digit()));
        if is_digits
            || rows.iter().all(|row| {
                row.1.contains(' ') && titles::has_word(row.1) && !row.1.contains(['#', '.'])
            })
        {
            return Err(Error::new(format!(
                "{} is shorter than other rows, in what is no drawn map",
                quoted(text)
            ))
            .at_line(at));
        }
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
