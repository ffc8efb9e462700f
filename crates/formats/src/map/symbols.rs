//! Text maps: a character for each cell.

use std::collections::HashSet;

use super::fields::Fields;
use super::labels::{Kind, Labels, Run};
use super::numbers;
use super::sheets::{self, Sheets};
use crate::text::{self, quoted};
use crate::{Error, Map, Result, Rgba, Value, table};

/// A line's number in the file, and its text.
type Line<'a> = (usize, &'a str);

/// The most lines above a map that are taken for titles and rulers.
const MOST_HEADINGS: usize = 16;

pub(super) fn decode(sheets: &Sheets) -> Result<Map> {
    if is_table(&sheets.body) {
        return numbers::decode_table(sheets, true);
    }
    let mut lines = lines(&sheets.body);
    lines.drain(..count_titles(&lines));
    let said = match sheets.labels {
        Some(labels) => Some(drop_labels(&mut lines, labels)),
        None if drop_evident_labels(&mut lines) => Some(Labels::None),
        None => check_for_title(&lines).map(|()| None)?,
    };
    let mut fields = Fields::for_rows(lines.len());
    let is_spaced = |&(_, line): &Line| line.split_whitespace().all(|c| c.parse::<char>().is_ok());
    if lines.iter().all(is_spaced) {
        let mut rows = lines.iter().filter(|(_, line)| !line.trim().is_empty());
        rows.try_for_each(|&(at, line)| fields.push(at, line.split_whitespace()))?;
    } else {
        rows(&lines).try_for_each(|(at, row)| fields.push(at, row.split_inclusive(|_| true)))?;
    }
    fields.drop_labels(said, false)?;
    fields.into_map(sheets, |symbol| symbol.parse().map(Value::Char).map_err(Error::new))
}

pub(super) fn encode(map: &Map, symbols: &[char]) -> String {
    sheets::join(map, |row| {
        row.iter().map(|&index| symbols[index as usize]).chain(['\n']).collect()
    })
}

/// Whether it is rows such as `.#3.`, which as a table would be one column of names.
pub(super) fn is_bare_terrain(body: &str) -> bool {
    let mut rows = text::lines(body).map(|(_, row)| row);
    rows.clone().all(|row| row.bytes().all(|byte| b".#123456789".contains(&byte)))
        && rows.any(|row| Kind::of(row) == Kind::Name && row.contains(['.', '#']) && !is_color(row))
}

fn is_color(text: &str) -> bool {
    text.parse::<Rgba>().is_ok()
}

/// Whether separators stand between the cells, as in `. . #` or the rows of `numpy.savetxt`.
fn is_table(body: &str) -> bool {
    // A map may itself be drawn with commas and bars.
    let fewest_symbols = match table::separator(body) {
        None | Some(b'\t') => 2,
        Some(b',' | b';') => 3,
        Some(_) => usize::MAX,
    };
    let (mut headings, mut rows, mut odd_rows, mut numeric_rows) = (0, 0, 0, 0);
    let read = table::for_each_row(body, |_, fields| {
        let kinds: Vec<_> = fields.iter().skip(1).take(64).map(|field| Kind::of(field)).collect();
        let is_numeric = !kinds.is_empty() && kinds.iter().all(|&kind| kind == Kind::Number);
        let is_symbolic = fields.len() >= fewest_symbols
            && kinds.iter().all(|kind| !matches!(kind, Kind::Name | Kind::Missing))
            && (Kind::of(fields[0]) != Kind::Name || fields[0].starts_with(char::is_alphabetic));
        if is_numeric || is_symbolic {
            (rows, numeric_rows) = (rows + 1, numeric_rows + usize::from(is_numeric));
        } else if rows == 0 && headings < MOST_HEADINGS && is_words(&fields.concat(), 2) {
            headings += 1;
        } else if fields.len() > 1 && 2 * odd_rows <= numeric_rows {
            odd_rows += 1;
        } else {
            return Err(Error::new("this is no table"));
        }
        Ok(())
    });
    // An error that has a place is the table's own, and worth reporting.
    read.err().is_none_or(|error| error.place().is_some())
        && rows > 0
        && (odd_rows == 0 || odd_rows < numeric_rows)
}

/// The lines that may be rows, without any separator that ends them all.
fn lines(body: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = (1..).zip(body.lines()).collect();
    let is_ending = |separator: char| {
        let mut rows = text::lines(body).map(|(_, row)| row);
        rows.all(|row| row.find(separator) == Some(row.len() - 1) && row.len() > 1)
    };
    if is_ending(',') || is_ending(';') {
        lines.iter_mut().for_each(|(_, line)| *line = line.trim_end_matches(table::is_padding));
    }
    // Where spaces are cells, a whole row of them is no blank line.
    let has_gaps = text::lines(body).last().is_some_and(|(_, row)| row.contains("  "))
        || text::lines(body).filter(|(_, row)| row.contains(' ')).count() > 1;
    let width = text::lines(body).last().map_or(0, |(at, _)| length(lines[at - 1].1));
    let is_floor = |line: &str| has_gaps && line.len() == width && line.bytes().all(|b| b == b' ');
    lines.retain(|(_, line)| !line.trim().is_empty() || is_floor(line));
    lines
}

/// How many lines at the top are of another length than the rows, and in letters that those lack.
fn count_titles(lines: &[Line]) -> usize {
    let Some(&(_, last)) = lines.last() else { return 0 };
    let differs = |&&(_, line): &&Line| {
        length(line) != length(last) && length(line.trim_end()) != length(last.trim_end())
    };
    let above = lines.iter().take(MOST_HEADINGS).take_while(differs).count();
    let symbols = if above > 0 { symbols_of(&lines[above..]) } else { HashSet::new() };
    let is_title = |&&(_, line): &&Line| {
        let foreign: String = line.chars().filter(|symbol| !symbols.contains(symbol)).collect();
        let drawn = line.chars().filter(|c| symbols.contains(c) && c.is_ascii_punctuation());
        is_words(&foreign, 3) && length(&foreign) > drawn.count()
    };
    lines[..above].iter().take_while(is_title).count()
}

/// Refuses a first line that reads like a title, but is as long as a row.
fn check_for_title(lines: &[Line]) -> Result<()> {
    let [(at, first), rows @ ..] = lines else { return Ok(()) };
    let is_plain = first.chars().all(|c| c.is_alphanumeric() || c == ' ') && is_words(first, 3);
    let has_word = first.split(|c: char| !c.is_alphabetic()).any(|run| is_words(run, 3));
    if (is_plain || has_word)
        && !rows.is_empty()
        && !rows.iter().any(|row| row.1.contains(char::is_alphabetic))
    {
        let what = format!("{} may be a row of cells or a heading", quoted(first));
        return Err(Labels::Columns.doubt(what).at_line(*at));
    }
    Ok(())
}

/// Whether the text has a letter, and at least `count` different letters and digits.
fn is_words(text: &str, count: usize) -> bool {
    let characters: HashSet<_> = text.chars().take(200).filter(|c| c.is_alphanumeric()).collect();
    characters.len() >= count && characters.iter().any(|c| c.is_alphabetic())
}

/// Drops the `labels` that the user says there are, and returns those that are still to go: row
/// labels that touch their rows are the first cells.
fn drop_labels(lines: &mut Vec<Line>, labels: Labels) -> Labels {
    lines.drain(..usize::from(labels.has_columns()).min(lines.len()));
    match labelled(lines).filter(|_| labels.has_rows()) {
        Some((_, rows)) => *lines = rows,
        None if labels.has_rows() => return Labels::Rows,
        None => {}
    }
    Labels::None
}

/// Drops row labels that count on and any rulers above them, and says whether there were any.
///
/// ```text
///             1             01234
///    01234567890           0.#...
/// 0  .#.........           1.....
/// ```
fn drop_evident_labels(lines: &mut Vec<Line>) -> bool {
    let is_ruler = |&&(_, line): &&Line| {
        let digits: Vec<_> = line.trim().split_inclusive(|_| true).collect();
        line.chars().all(|c| c.is_alphanumeric() || " \t+-|:".contains(c))
            && (line.starts_with([' ', '\t']) || digits.len() > 2 && Run::of(&digits).is_some())
    };
    let counts = |(labels, _): &(Vec<&str>, _)| labels.len() > 1 && Run::of(labels).is_some();
    let rulers = lines.iter().take(3).take_while(is_ruler).count();
    let apart = (0..=rulers).find_map(|above| labelled(&lines[above..]).filter(counts));
    let touching = || {
        let ([(_, ruler), rows @ ..], 1..) = (&lines[..], rulers) else { return None };
        Run::of(&ruler.trim().split_inclusive(|_| true).collect::<Vec<_>>())?;
        let indent = ruler.len() - ruler.trim_start().len();
        let split = rows.iter().map(|&(at, line)| {
            line.split_at_checked(indent).map(|(label, row)| (label.trim(), (at, row)))
        });
        split.collect::<Option<_>>().filter(counts)
    };
    apart.or_else(touching).map(|(_, rows)| *lines = rows).is_some()
}

/// The first word of each line, and the rest, if a gap, a bar or a colon follows it in all.
fn labelled<'a>(lines: &[Line<'a>]) -> Option<(Vec<&'a str>, Vec<Line<'a>>)> {
    let split = |&(at, line): &Line<'a>| {
        let line = line.trim_start();
        let (label, rest) = line.split_at(line.find([' ', '\t', '|', ':'])?);
        Some((label, (at, rest)))
    };
    let (labels, mut rows): (Vec<_>, Vec<Line>) = lines.iter().map(split).collect::<Option<_>>()?;
    if rows.iter().all(|(_, row)| row.trim_start().starts_with(['|', ':'])) {
        rows.iter_mut().for_each(|(_, row)| *row = &row.trim_start()[1..]);
    }
    // Labels that are set to the left have gaps of several widths after them.
    if rows.iter().all(|(_, row)| length(row.trim()) == length(rows[0].1.trim())) {
        rows.iter_mut().for_each(|(_, row)| *row = row.trim());
    }
    rows.iter().all(|(_, row)| !row.is_empty()).then_some((labels, rows))
}

/// The cells of each line. Spaces are cells too, but for those that only pad.
fn rows<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> {
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let margin = lines.iter().map(|(_, line)| indent(line)).min().unwrap_or(0);
    let width = lines.iter().map(|(_, line)| length(line.trim_end())).max().unwrap_or(0);
    let has_gaps = lines.iter().any(|(_, line)| line.trim().contains(' ') || indent(line) > margin);
    lines.iter().map(move |&(at, line)| {
        let line = if has_gaps { line } else { line.trim_end() };
        let offset = |count| line.char_indices().nth(count).map_or(line.len(), |(at, _)| at);
        let end = if line.len() > width { offset(width) } else { line.len() };
        (at, &line[offset(margin).min(end)..end])
    })
}

fn symbols_of(lines: &[Line]) -> HashSet<char> {
    lines.iter().flat_map(|(_, line)| line.chars()).collect()
}

fn length(line: &str) -> usize {
    line.chars().count()
}
