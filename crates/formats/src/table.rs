//! Rows of fields, separated by commas, semicolons, tabs or spaces.

use crate::text::{self, number, quoted};
use crate::{Error, Place, Result, limits};

/// A row of a table.
#[cfg(any(feature = "battleship", feature = "path"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Its line in the file, from 1.
    pub(crate) line: usize,
    /// Its fields, trimmed and unquoted, without the empty ones at the end.
    pub(crate) fields: Vec<String>,
}

/// All that [`for_each_row`] visits, for a small table.
#[cfg(any(feature = "battleship", feature = "path"))]
pub(crate) fn rows(text: &str) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for_each_row(text, |line, fields| {
        rows.push(Row::new(line, fields));
        Ok(())
    })?;
    Ok(rows)
}

/// Gives `visit` the line number and the fields of each row of [decoded](crate::text::decode) text
/// that holds anything.
///
/// The separator is the one that a first line `sep=;` names, or else the first of tab, semicolon,
/// comma and bar that occurs within most lines, or else any run of spaces. A number whose comma or
/// point may as well separate thousands is an error.
pub(crate) fn for_each_row(
    text: &str,
    mut visit: impl FnMut(usize, &[&str]) -> Result<()>,
) -> Result<()> {
    for (line, row) in (1..).zip(text.lines()) {
        limits::ROW_BYTES.check(row.len()).map_err(|error| error.at_line(line))?;
    }
    let (separator, is_named) = (separator(text), named_separator(text).is_some());
    let mut decimals = Decimals::between(separator);
    let mut visit = |line: usize, mut fields: Vec<&str>| {
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.is_empty() || is_named && line == 1 {
            return Ok(());
        }
        decimals.see(line, &fields);
        visit(line, &fields)
    };
    match separator {
        Some(separator) => {
            for_each_record(text, separator, |line, record| visit(line, trimmed(record)))?
        }
        None => text::lines(text).try_for_each(|(line, row)| visit(line, spaced(row)))?,
    }
    decimals.check()
}

#[cfg(any(feature = "battleship", feature = "path"))]
impl Row {
    pub(crate) fn new(line: usize, fields: &[&str]) -> Self {
        Self { line, fields: fields.iter().map(|&field| field.to_owned()).collect() }
    }
}

/// The separator of the table's fields, unless that is spaces.
pub(crate) fn separator(text: &str) -> Option<u8> {
    let sample: Vec<_> = text::lines(text)
        .map(|(_, line)| line.trim_end_matches(is_padding))
        .filter(|line| !line.is_empty())
        .take(50)
        .collect();
    let most =
        |test: &dyn Fn(&str) -> bool| 2 * sample.iter().filter(|l| test(l)).count() >= sample.len();
    let has_spaced_numbers = |line: &str| {
        let is_number = |word: &str| !word.ends_with(',') && number(word).is_some();
        line.contains(' ') && line.split_whitespace().all(is_number)
    };
    let separates = |&separator: &u8| {
        // Every second piece is in quotes.
        let occurs = |line: &str| {
            line.split('"').step_by(2).any(|part| part.contains(char::from(separator)))
        };
        most(&|line| occurs(line) && !(separator == b',' && has_spaced_numbers(line)))
    };
    // Only a CSV, here of one column, doubles the quotes within quotes.
    let is_csv = || sample.iter().any(|line| line.starts_with('"') && line.contains("\"\""));
    (named_separator(text).or_else(|| b"\t;,|".iter().copied().find(separates)))
        .or_else(|| is_csv().then_some(b','))
}

fn named_separator(text: &str) -> Option<u8> {
    match text.strip_prefix("sep=")?.as_bytes() {
        [separator, b'\n', ..] => Some(*separator),
        _ => None,
    }
}

/// What spreadsheets and scripts leave at the end of a line.
pub(crate) fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}

/// Gives `visit` the line number and the fields of each record of a CSV, just as they stand.
pub(crate) fn for_each_record(
    text: &str,
    separator: u8,
    mut visit: impl FnMut(usize, &csv::StringRecord) -> Result<()>,
) -> Result<()> {
    let mut dialect = csv::ReaderBuilder::new();
    dialect.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut record) = (dialect.from_reader(text.as_bytes()), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(Error::new)? {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let blanks = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        visit(line as usize + blanks, &record)?;
    }
    Ok(())
}

fn trimmed(record: &csv::StringRecord) -> Vec<&str> {
    let mut fields: Vec<_> = record.iter().map(|field| unquoted(field.trim())).collect();
    // A row may end in another separator, as in `1,2;`.
    if let Some(last) = fields.last_mut()
        && number(last.trim_end_matches(is_padding)).is_some()
    {
        *last = last.trim_end_matches(is_padding);
    }
    fields
}

/// The words of a line. Those in double quotes are one field.
fn spaced(line: &str) -> Vec<&str> {
    // A comma or a semicolon that stands apart from the last word is a word itself.
    let bare = line.trim_end_matches([',', ';']);
    let mut rest = if bare.ends_with(char::is_whitespace) { line } else { bare };
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let in_quotes = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let (field, after) = in_quotes
            .filter(|(field, after)| {
                !field.starts_with(' ') && after.chars().next().is_none_or(char::is_whitespace)
            })
            .or_else(|| rest.split_once(char::is_whitespace))
            .unwrap_or((rest, ""));
        fields.push(field);
        rest = after.trim_start();
    }
    fields
}

/// A field that a space before its quotes kept from being unquoted.
fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
}

/// What a table shows of its decimal mark. `1,234` alone does not say whether it has one.
#[derive(Default)]
struct Decimals {
    has_semicolons: bool,
    /// For the comma and for the point: whether some number can only have it as its decimal mark.
    is_proven: [bool; 2],
    /// Likewise, the first number in which it may separate thousands.
    doubts: [Option<(String, Place)>; 2],
}

impl Decimals {
    fn between(separator: Option<u8>) -> Self {
        Self { has_semicolons: separator == Some(b';'), ..Self::default() }
    }

    fn see(&mut self, line: usize, fields: &[&str]) {
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        for (column, &field) in (1..).zip(fields).filter(|(_, field)| field.len() > 2) {
            let parts = field.trim_start_matches('-').split_once([',', '.']);
            let Some((whole, rest)) = parts.filter(|(a, b)| is_digits(a) && is_digits(b)) else {
                continue;
            };
            let mark = usize::from(field.contains('.'));
            if whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3 {
                self.doubts[mark]
                    .get_or_insert_with(|| (field.to_owned(), Place::Column(line, column)));
            } else {
                self.is_proven[mark] = true;
            }
        }
    }

    fn check(self) -> Result<()> {
        let ([comma, point], [with_comma, with_point]) = (self.is_proven, self.doubts);
        let has_decimal_commas = comma || self.has_semicolons && !point && with_point.is_none();
        let doubt = if has_decimal_commas { with_point.filter(|_| !point) } else { with_comma };
        let Some((field, place)) = doubt else { return Ok(()) };
        let (whole, fraction) = (field.replace([',', '.'], ""), field.replace(',', ".") + "0");
        let cause = format!("{} is ambiguous: write {whole} or {fraction}", quoted(field));
        Err(Error::new(cause).at(place))
    }
}

/// A writer of records of these `fields`. Text is quoted if a reader could split it elsewhere.
pub(crate) fn writer(fields: &[String]) -> csv::Writer<Vec<u8>> {
    let has_separators = fields.iter().any(|field| field.contains([';', '|', ' ', '\t']));
    let style =
        if has_separators { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    csv::WriterBuilder::new().flexible(true).quote_style(style).from_writer(Vec::new())
}

/// The text, after an apostrophe if a spreadsheet would run it as a formula.
pub(crate) fn guarded(text: String) -> String {
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// The text that was [`guarded`].
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}

/// Apostrophes are looked through, so that text which starts with its own comes back whole.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
        && text.parse::<f64>().is_err()
}
