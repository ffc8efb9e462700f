//! Maps as tables of numbers, characters, colours or names.

use super::fields::{Fields, Kind, Row};
use super::labels::{self, Labels};
use super::levels::{self, Level};
use super::titles;
use crate::{Error, Result, Rgba, table, text};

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
    table::for_each_row(body, |line, row| fields.push(line, row.iter().copied()))?;
    let mut headings = take_titles(&mut fields);
    let spelled: Vec<_> = headings.iter().map(|row| fields.spell(&row.ids).join(" ")).collect();
    let titles: Vec<_> =
        headings.iter().zip(&spelled).map(|(row, title)| (row.line, title.as_str())).collect();
    let lines: Vec<_> = fields.rows.iter().map(|row| row.line).collect();
    let level = levels::choose(&lines, &titles, level)?;
    fields.rows.truncate(level.end);
    fields.rows.drain(..level.start);

    // A heading without a corner is as short as a title.
    if let Some(index) =
        headings.iter().position(|row| Some(&(row.line + 1)) == lines.get(level.start))
    {
        fields.rows.insert(0, headings.swap_remove(index));
        let is_said = labels == Some(Labels::Both)
            && fields.rows[0].ids.len() + 1 == fields.rows[1].ids.len();
        if !is_said && !labels::has_corner(&fields) {
            fields.rows.remove(0);
        }
    }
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
        match record.iter().all(str::is_empty) {
            true => Ok(()),
            false => fields.push(line, record),
        }
    })?;
    Ok(fields)
}

/// Says what the cells are. Outside a CSV, a digit among other characters is a character too.
pub(super) fn settle_kind(fields: &mut Fields, is_csv: bool) {
    let counts = fields.counts(0, 0);
    let (numbers, all) = (fields.kinds(&counts)(Kind::Number), counts.iter().sum::<usize>());
    let is_single = |(word, &count): (&String, &usize)| count == 0 || word.parse::<char>().is_ok();
    if !is_csv && numbers < all && fields.words.iter().zip(&counts).all(is_single) {
        fields.kind = Kind::Symbol;
    } else if 2 * numbers >= all {
        fields.kind = Kind::Number;
    }
}

/// Takes out the rows of words that start a block, and are of another length than the last row.
fn take_titles(fields: &mut Fields) -> Vec<Row> {
    let width = fields.rows.last().map_or(0, |row| row.ids.len());
    if fields.rows.iter().all(|row| row.ids.len() == width) {
        return Vec::new();
    }
    let counts = fields.counts(0, 0);
    let last = fields.spell(fields.rows.last().map_or(&[][..], |row| &row.ids));
    let has_names = last.iter().skip(1).any(|field| Kind::of(field) == Kind::Name);
    let (words, mut above) = (&fields.words, None);
    let is_title = |row: &mut Row| {
        let of_kind =
            |kind| row.ids.iter().filter(move |&&id| Kind::of(&words[id as usize]) == kind);
        let is_title = row.ids.len() != width
            && above != Some(row.line - 1)
            && of_kind(Kind::Name).any(|&id| words[id as usize].len() > 2)
            && 2 * of_kind(Kind::Number).count() <= row.ids.len()
            && (!has_names || of_kind(Kind::Name).all(|&id| counts[id as usize] == 1));
        above = (!is_title).then_some(row.line);
        is_title
    };
    fields.rows.extract_if(.., is_title).collect()
}

/// Drops a first row that gives the size of the rest.
fn drop_size(fields: &mut Fields, labels: Option<Labels>) -> Result<(), Error> {
    let [first, second, ..] = &fields.rows[..] else { return Ok(()) };
    let (text, width) = (fields.spell(&first.ids).join(" "), second.ids.len());
    let is_size = titles::numbers(&text)
        .is_some_and(|numbers| titles::is_size(&numbers, &[width], &[fields.rows.len() - 1]));
    match labels {
        Some(labels) if labels.has_columns() => {}
        _ if is_size && first.ids.len() < width.min(4) && !labels::has_corner(fields) => {
            drop(fields.rows.remove(0))
        }
        None if is_size && first.ids.len() == 2 && width == 2 && fields.rows.len() > 2 => {
            return Err(titles::doubt((first.line, &text), first.line, "the size"));
        }
        _ => {}
    }
    Ok(())
}
