//! Text as editors and spreadsheets save it. Every text reader starts here.

use std::borrow::Cow;

pub use gridwise_map::words::{listed, number, quoted};

use crate::{Error, Result, limits};

/// A line's number from 1, and its text.
pub type Line<'a> = (usize, &'a str);

/// Decodes UTF-8, or UTF-16 that has its byte order mark, and ends every line in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    decoded(bytes).map(Cow::into_owned)
}

/// Like [`decode`], without a copy of text that is clean already.
pub(crate) fn decoded(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (mut text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let line = line_of(text.as_bytes(), text.find('\u{fffd}').unwrap_or(0));
        return Err(
            Error::new("this is not UTF-8 text: if it is text, save it as UTF-8").at_line(line)
        );
    }
    // DOS ends a text file with Ctrl-Z.
    if text.ends_with('\x1a') {
        text.to_mut().pop();
    }
    for ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n").into();
        }
    }
    let is_control = |byte: u8| byte.is_ascii_control() && !char::from(byte).is_whitespace();
    if let Some(offset) = text.bytes().position(is_control) {
        let error = Error::new("it holds a control character: if it is text, save it as UTF-8");
        return Err(error.at_line(line_of(text.as_bytes(), offset)));
    }
    limits::LINES.check_marks(text.as_bytes(), b"\n")?;
    if text.trim().is_empty() { Err(Error::new("the file is empty")) } else { Ok(text) }
}

/// The number of the line that holds the byte at `offset`.
pub fn line_of(text: &[u8], offset: usize) -> usize {
    1 + text.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// The lines that are not blank, trimmed, each with its number from 1.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
