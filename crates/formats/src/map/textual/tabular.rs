//! Maps as tables of numbers, characters, colours or names.

use super::fields::{Fields, Kind, Row};
use super::labels::{self, Labels};
use super::levels::{self, Level};
use super::titles;
use crate::{Result, Rgba, table, text};

/// The most lines above a table that are taken for titles.
const MOST_TITLES: usize = 50;

/// Whether separators stand between the cells. A map may itself be drawn with commas and bars.
pub(super) fn is_table(body: &str, is_csv: bool) -> bool {
    let separator = table::separator(body).map(char::from);
    let lines: Vec<_> = text::lines(body).map(|(_, line)| line).take(50).collect();
    if is_csv {
        // Rows such as `.#3.` are no column of names.
        let is_terrain = |line: &&str| line.bytes().all(|byte| b".#123456789".contains(&byte));
        let is_drawn = |line: &&str| Kind::of(line) == Kind::Name && line.parse::<Rgba>().is_err();
        return !(lines.iter().all(is_terrain) && lines.iter().any(is_drawn));
    }
    // A first line of numbers may be the size of either.
    let has_size = lines.len() > 1 && titles::numbers(lines[0]).is_some();
    let (rows, others): (Vec<&str>, _) =
        lines[has_size.into()..].iter().partition(|line| is_row(line, separator));
    rows.len() > others.iter().filter(|line| !titles::has_word(line)).count()
}

/// Whether the line has numbers or single characters between separators, after any label.
fn is_row(line: &str, separator: Option<char>) -> bool {
    let line = line.trim_end_matches(table::is_padding);
    let fields: Vec<_> = match separator {
        Some(separator) => line.split(separator).take(64).collect(),
        None => line.split_whitespace().take(64).collect(),
    };
    let kinds: Vec<_> =
        fields.iter().map(|field| Kind::of(field.trim().trim_matches('"'))).collect();
    let [first, ref rest @ ..] = kinds[..] else { return false };
    let count = |kind| rest.iter().filter(|&&each| each == kind).count();
    let is_label = rest.len() > 1 && line.trim_start_matches('"').starts_with(char::is_alphabetic);
    if count(Kind::Name) + count(Kind::Missing) > 0 || first == Kind::Name && !is_label {
        return false;
    }
    // A few letters among numbers are marks.
    let is_numeric = 2 * count(Kind::Number) > rest.len() && count(Kind::Symbol) == 0;
    match separator {
        Some('\t') => !rest.is_empty(),
        Some(',' | ';') => is_numeric || rest.len() > 1,
        _ => is_numeric && first != Kind::Symbol,
    }
}

pub(super) fn read(
    body: &str,
    is_csv: bool,
    labels: Option<Labels>,
    level: Option<&Level>,
) -> Result<Fields> {
    let mut fields = Fields::new(Kind::Name);
    table::for_each_row(body, |line, row| fields.push(line, row.iter().copied()).map(drop))?;
    drop_titles(&mut fields, labels);
    levels::choose(&mut fields.rows, |row| row.line, level)?;
    drop_size(&mut fields, labels)?;
    let blanks =
        |row: &Row| row.ids.iter().take_while(|&&id| fields.words[id as usize].is_empty()).count();
    fields.drop_columns(fields.rows.iter().map(blanks).min().unwrap_or(0));
    labels::drop_edges(&mut fields, labels, true)?;
    settle_kind(&mut fields, is_csv);
    Ok(fields)
}

/// Every record is a row, and every field a cell.
pub(super) fn exactly(body: &str) -> Result<Fields> {
    let mut fields = Fields::new(Kind::Name);
    let separator = table::separator(body).filter(|&separator| separator != b'|').unwrap_or(b',');
    table::for_each_record(body, separator, |line, record| {
        if !record.iter().all(str::is_empty) {
            fields.push(line, record)?;
        }
        Ok(())
    })?;
    Ok(fields)
}

/// Says what the cells are. Outside a CSV, a digit among other characters is a character too.
pub(super) fn settle_kind(fields: &mut Fields, is_csv: bool) {
    let counts = fields.counts(0, 0);
    let (numbers, all) =
        (fields.kinds(&counts)[Kind::Number as usize], counts.iter().sum::<usize>());
    let is_single = |(word, &count): (&String, &usize)| count == 0 || word.parse::<char>().is_ok();
    if !is_csv && numbers < all && fields.words.iter().zip(&counts).all(is_single) {
        fields.kind = Kind::Symbol;
    } else if 2 * numbers >= all {
        fields.kind = Kind::Number;
    }
}

/// Drops the rows of words that start a block, and are of another length than the last row.
fn drop_titles(fields: &mut Fields, labels: Option<Labels>) {
    let Some(last) = fields.rows.last() else { return };
    let (width, counts) = (last.ids.len(), fields.counts(0, 0));
    let has_names = fields.spell(&last.ids[1..]).iter().any(|field| Kind::of(field) == Kind::Name);
    let is_title = |rows: &[Row]| {
        let ids = &rows[0].ids;
        if ids.len() == width {
            return false;
        }
        let kind = |id: u32| Kind::of(&fields.words[id as usize]);
        let names: Vec<_> = ids.iter().filter(|&&id| kind(id) == Kind::Name).collect();
        // A heading without a corner is as short as a title.
        let is_heading = rows.get(1).is_some_and(|below| below.ids.len() == ids.len() + 1)
            && (labels == Some(Labels::Both) || labels::has_corner(fields, rows));
        fields.spell(names.iter().copied()).iter().any(|name| name.len() > 2)
            && 2 * ids.iter().filter(|&&id| kind(id) == Kind::Number).count() <= ids.len()
            && (!has_names || names.iter().all(|&&id| counts[id as usize] == 1))
            && !is_heading
    };
    let mut titles = Vec::new();
    for block in fields.rows.chunk_by(|a, b| a.line + 1 == b.line) {
        let count =
            (0..block.len().min(MOST_TITLES)).take_while(|&y| is_title(&block[y..])).count();
        titles.extend(block[..count].iter().map(|row| row.line));
    }
    fields.rows.retain(|row| titles.binary_search(&row.line).is_err());
}

/// Drops a first row that gives the size of the rest.
fn drop_size(fields: &mut Fields, labels: Option<Labels>) -> Result<()> {
    let [first, second, ..] = &fields.rows[..] else { return Ok(()) };
    let text = fields.spell(&first.ids).join(" ");
    let (width, height) = (second.ids.len(), fields.rows.len() - 1);
    let numbers = titles::numbers(&text).unwrap_or_default();
    if !titles::is_size(&numbers, &[width], &[height]) || labels.is_some_and(Labels::has_columns) {
        return Ok(());
    }
    if first.ids.len() < width.min(4) && !labels::has_corner(fields, &fields.rows) {
        fields.rows.remove(0);
    } else if labels.is_none() && first.ids.len() == 2 && width == 2 && height > 1 {
        return Err(titles::doubt((first.line, &text), true, "the size"));
    }
    Ok(())
}
