//! Which exception each of the engines' errors becomes, so that `?` works on all of them.

use std::fmt::Display;
use std::io;

use gridwise_formats::{ErrorKind, Setting};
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
        Self(InputError::new_err(message.to_string()))
    }

    /// `TypeError`.
    pub(crate) fn wrong_type(message: impl Display) -> Self {
        Self(PyTypeError::new_err(message.to_string()))
    }

    /// `gridwise.GaveUpError`.
    pub(crate) fn gave_up(message: impl Display) -> Self {
        Self(GaveUpError::new_err(message.to_string()))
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

impl From<gridwise_formats::Error> for Error {
    fn from(error: gridwise_formats::Error) -> Self {
        let message = error.spelled(keyword);
        match error.kind() {
            ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
            ErrorKind::NoAnswer => Self(NoAnswerError::new_err(message)),
            ErrorKind::GaveUp => Self::gave_up(message),
            _ if error.file().is_some() => Self(FormatError::new_err(message)),
            ErrorKind::Input | ErrorKind::TooLarge => Self::input(message),
        }
    }
}

/// An engine's error has the kind that it has in every front end.
macro_rules! from_engine {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                gridwise_formats::Error::from(error).into()
            }
        }
    )*};
}

from_engine!(
    gridwise_grid::Error,
    gridwise_grid::GaveUp,
    gridwise_battleship::Error,
    gridwise_halite::Error,
    gridwise_path::Error,
    gridwise_wfc::Error
);
