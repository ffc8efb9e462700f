//! Which exception each of the engines' errors becomes, so that `?` works on all of them.

use std::fmt::Display;
use std::io;

use gridwise_formats::{ErrorKind, Labels, Layout, Setting};
use gridwise_grid::GaveUp;
use pyo3::exceptions::PyTypeError;
use pyo3::{PyErr, import_exception};

import_exception!(gridwise._errors, FormatError);
import_exception!(gridwise._errors, GaveUpError);
import_exception!(gridwise._errors, InputError);
import_exception!(gridwise._errors, NoAnswerError);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A Python exception. It can be made without the GIL.
#[derive(Debug)]
pub(crate) struct Error(PyErr);

impl Error {
    /// `gridwise.InputError`, a `ValueError`.
    pub(crate) fn input(message: impl Display) -> Self {
        Self(InputError::new_err(with_keywords(message)))
    }

    /// `TypeError`.
    pub(crate) fn wrong_type(message: impl Display) -> Self {
        Self(PyTypeError::new_err(message.to_string()))
    }

    /// `gridwise.GaveUpError`.
    pub(crate) fn gave_up(message: impl Display) -> Self {
        Self(GaveUpError::new_err(with_keywords(message)))
    }
}

/// An option as a keyword: `wall=0`, `labels="rows"` or `cost={VALUE: N}`.
pub(crate) fn keyword(Setting { name, value, .. }: &Setting) -> String {
    let value = value.as_deref().unwrap_or_default();
    let is_placeholder = !value.contains(char::is_lowercase) && value.contains(char::is_uppercase);
    match value.split_once('=') {
        Some((key, item)) if is_placeholder => format!("{name}={{{key}: {item}}}"),
        _ if value == "true" => format!("{name}=True"),
        _ if is_placeholder || value.is_empty() || value.parse::<f64>().is_ok() => {
            format!("{name}={value}")
        }
        _ => format!("{name}={value:?}"),
    }
}

/// The message with any flags of the command line spelled as keywords: `--wall 0` is `wall=0`.
pub(crate) fn with_keywords(message: impl Display) -> String {
    // A flag is known by the space before it, so the message borrows one.
    let message = format!(" {message}").replace("--cost VALUE=N", "cost={VALUE: N}");
    // What is quoted is a user's own value, or a whole command.
    let is_quoted = [false, true].into_iter().cycle();
    let spelled =
        |(text, is_quoted): (&str, bool)| if is_quoted { text.into() } else { keywords(text) };
    let parts: Vec<_> = message.split('`').zip(is_quoted).map(spelled).collect();
    parts.join("`").split_off(1)
}

fn keywords(text: &str) -> String {
    let mut parts = text.split(" --");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (flag, rest) = first_word(part);
        if !flag.starts_with(|c: char| c.is_ascii_lowercase()) {
            result += &format!(" --{part}");
            continue;
        }
        result += &format!(" {}=", flag.replace('-', "_"));
        let next = rest.strip_prefix(' ').unwrap_or(rest);
        match (flag, first_word(next)) {
            ("labels", (word, rest)) if word.parse::<Labels>().is_ok() => {
                result += &format!("{word:?}{rest}");
            }
            ("layout", (word, rest)) if word.parse::<Layout>().is_ok() => {
                result += &format!("{word:?}{rest}");
            }
            (_, ("", _)) => result += next,
            // Any other word in lower case is the rest of the sentence.
            _ => result += rest,
        }
    }
    result
}

/// The lower-case letters and hyphens that `text` starts with, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(text.len()))
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<GaveUp> for Error {
    fn from(reason: GaveUp) -> Self {
        Self::gave_up(reason)
    }
}

impl From<gridwise_grid::Error> for Error {
    fn from(error: gridwise_grid::Error) -> Self {
        Self::input(error)
    }
}

impl From<gridwise_formats::Error> for Error {
    fn from(error: gridwise_formats::Error) -> Self {
        let message = error.spelled(keyword);
        match error.kind() {
            ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
            ErrorKind::NoAnswer => Self(NoAnswerError::new_err(message)),
            ErrorKind::GaveUp => Self::gave_up(message),
            _ if error.file().is_some() => Self(FormatError::new_err(with_keywords(message))),
            ErrorKind::Input | ErrorKind::TooLarge => Self::input(message),
        }
    }
}

impl From<gridwise_path::Error> for Error {
    fn from(error: gridwise_path::Error) -> Self {
        Self::input(error)
    }
}

impl From<gridwise_wfc::Error> for Error {
    fn from(error: gridwise_wfc::Error) -> Self {
        match error {
            gridwise_wfc::Error::GaveUp(reason) => reason.into(),
            error => Self::input(error),
        }
    }
}

impl From<gridwise_battleship::Error> for Error {
    fn from(error: gridwise_battleship::Error) -> Self {
        if error.is_limit() { Self::gave_up(error) } else { Self::input(error) }
    }
}

impl From<gridwise_halite::Error> for Error {
    fn from(error: gridwise_halite::Error) -> Self {
        Self::input(error)
    }
}
