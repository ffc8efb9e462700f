//! Text as editors and spreadsheets save it. Every text reader starts here.

use std::borrow::Cow;

pub use gridwise_map::words::{listed, number, quoted};

use crate::{Error, Result, limits};

/// Decodes UTF-8 or UTF-16, without any byte order mark, and with every line ending in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    decoded(bytes).map(Cow::into_owned)
}

/// Like [`decode`], without a copy of text that is clean already.
pub(crate) fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let mut text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => Cow::Borrowed(utf8(bytes)?),
    };
    // DOS ends a text file with Ctrl-Z.
    if text.starts_with('\u{feff}') || text.ends_with('\x1a') {
        text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned().into();
    }
    for ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n").into();
        }
    }
    let is_control = |byte: u8| byte.is_ascii_control() && !char::from(byte).is_whitespace();
    if let Some(offset) = text.bytes().position(is_control) {
        let error = Error::new("this is not text: it holds a control character");
        return Err(error.at_line(line_of(text.as_bytes(), offset)));
    }
    limits::LINES.check_marks(text.as_bytes(), b"\n")?;
    if text.trim().is_empty() { Err(Error::new("the file is empty")) } else { Ok(text) }
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|error| {
        Error::new("this is not UTF-8 or UTF-16 text: if it is text, save it as UTF-8")
            .at_line(line_of(bytes, error.valid_up_to()))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Option<_> =
        char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    text.filter(|_| rest.is_empty()).ok_or_else(|| Error::new("the UTF-16 is cut off or damaged"))
}

/// The number of the line that holds the byte at `offset`.
pub(crate) fn line_of(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
