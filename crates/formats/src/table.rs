//! Rows of fields, separated by commas, semicolons, tabs or spaces.

use crate::{Error, Result};

/// A row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Its fields, trimmed and unquoted, without the empty ones at the end.
    pub fields: Vec<String>,
}

/// The rows of [decoded](crate::text::decode) text that hold anything.
///
/// The separator is the one that a first line `sep=;` names, or else the first of tab, semicolon,
/// comma and bar that occurs in most lines, or else any run of spaces.
pub fn rows(text: &str) -> Result<Vec<Row>> {
    let named = text.strip_prefix("sep=").and_then(|rest| match rest.as_bytes() {
        [separator, b'\n', ..] => Some(*separator),
        _ => None,
    });
    let mut rows = match named.or_else(|| separator(text)) {
        Some(separator) => separated(text, separator)?,
        None => crate::text::lines(text)
            .map(|(line, row)| Row { line, fields: row.split_whitespace().map(unquoted).collect() })
            .collect(),
    };
    for row in &mut rows {
        while row.fields.pop_if(|field| field.is_empty()).is_some() {}
    }
    rows.retain(|row| !row.fields.is_empty() && (named.is_none() || row.line > 1));
    Ok(rows)
}

fn separator(text: &str) -> Option<u8> {
    let sample: Vec<_> = crate::text::lines(text).take(50).collect();
    b"\t;,|".iter().copied().find(|&separator| {
        let holders = sample.iter().filter(|(_, line)| line.contains(char::from(separator)));
        2 * holders.count() >= sample.len()
    })
}

fn separated(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut dialect = csv::ReaderBuilder::new();
    dialect.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut reader = dialect.from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(Error::new)? {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let blanks = text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count();
        rows.push(Row {
            line: line as usize + blanks,
            fields: record.iter().map(unquoted).collect(),
        });
    }
    Ok(rows)
}

/// A field that a space before its quotes kept from being unquoted.
fn unquoted(field: &str) -> String {
    field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field).to_owned()
}

/// One line of comma-separated fields, quoted where they need it.
pub fn line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |field: &str| match field.contains([',', ';', '|', '"', '\t', '\n']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field.to_owned(),
    };
    fields.into_iter().map(|field| quote(field.as_ref())).collect::<Vec<_>>().join(",") + "\n"
}
