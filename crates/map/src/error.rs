use std::path::{Path, PathBuf};
use std::{fmt, io};

use gridwise_grid::{GaveUp, Point3};

use crate::{Message, Setting};

/// The result of anything that a user's file or request may make fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong, where, and how to mend it. It prints as `level.txt: line 3: the cause: a hint`.
///
/// The code that finds the fault gives the cause, and its callers add the place and the file.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    file: Option<PathBuf>,
    place: Option<Place>,
    message: Message,
}

/// What sort of failure an [`Error`] is, which picks an exit code, an exception or a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A file or a request is wrong.
    Input,
    /// The request asks for more than this front end allows.
    TooLarge,
    /// The operating system refused.
    Io(io::ErrorKind),
    /// The request is sound, and it is proved to have no answer.
    NoAnswer,
    /// The work was stopped before it had an answer.
    GaveUp,
}

/// A place in a file. Lines and columns count from 1, as editors show them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line.
    Line(usize),
    /// A line, and a character or a field within it.
    Column(usize, usize),
    /// An offset from the start of a binary file.
    Byte(usize),
    /// A cell of a map.
    Cell(Point3),
    /// A part with a name, such as ``layer `Ground` `` or `turn 7`.
    Part(String),
}

impl Error {
    /// An error in the input.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Input, Message::new(cause))
    }

    /// An error of any kind.
    pub fn of_kind(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details { kind, file: None, place: None, message: message.into() }))
    }

    /// A failure of the operating system, after the words for what was tried.
    pub fn io(attempt: &str, error: &io::Error) -> Self {
        let message = error.to_string();
        let reason = message.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::of_kind(ErrorKind::Io(error.kind()), format!("{attempt}: {reason}"))
    }

    /// Adds a [hint](Message::hint).
    #[must_use]
    pub fn hint(
        mut self,
        advice: impl fmt::Display,
        options: impl IntoIterator<Item = impl Into<Setting>>,
    ) -> Self {
        self.0.message = self.0.message.hint(advice, options);
        self
    }

    /// Names the place, unless a closer one is named already.
    #[must_use]
    pub fn at(mut self, place: Place) -> Self {
        if self.0.file.is_none() {
            self.0.place.get_or_insert(place);
        }
        self
    }

    /// Names the line, unless a closer place is named already.
    #[must_use]
    pub fn at_line(self, line: usize) -> Self {
        self.at(Place::Line(line))
    }

    /// Names the file, unless the fault lies in another file that this one refers to.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// Where in the file the fault lies.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The cause and the hints, without the file and the place.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// All of it, with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Setting) -> String) -> String {
        let file = self.file().map(|file| format!("{}: ", file.display())).unwrap_or_default();
        let place = self.place().map(|place| format!("{place}: ")).unwrap_or_default();
        format!("{file}{place}{}", self.message().spelled(spell))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

impl std::error::Error for Error {}

/// The hint names the limit that was met, and no other.
impl From<GaveUp> for Message {
    fn from(reason: GaveUp) -> Self {
        match reason {
            GaveUp::Work => Self::new(reason).hint("allow more with", ["budget"]),
            GaveUp::Time => Self::new(reason).hint("allow more with", ["time_limit"]),
            _ => Self::new(reason),
        }
    }
}

impl From<GaveUp> for Error {
    fn from(reason: GaveUp) -> Self {
        Self::of_kind(ErrorKind::GaveUp, reason)
    }
}

impl From<gridwise_grid::Error> for Error {
    fn from(error: gridwise_grid::Error) -> Self {
        Self::new(error)
    }
}

#[cfg(feature = "battleship")]
impl From<gridwise_battleship::Error> for Error {
    fn from(error: gridwise_battleship::Error) -> Self {
        let kind = match error {
            gridwise_battleship::Error::Impossible => ErrorKind::NoAnswer,
            _ if error.is_limit() => ErrorKind::GaveUp,
            _ => ErrorKind::Input,
        };
        Self::of_kind(kind, Message::new(error))
    }
}

#[cfg(feature = "halite")]
impl From<gridwise_halite::Error> for Error {
    fn from(error: gridwise_halite::Error) -> Self {
        Self::new(error)
    }
}

#[cfg(feature = "path")]
impl From<gridwise_path::Error> for Error {
    fn from(error: gridwise_path::Error) -> Self {
        match error {
            gridwise_path::Error::GaveUp(reason) => reason.into(),
            error => Self::new(error),
        }
    }
}

#[cfg(feature = "wfc")]
impl From<gridwise_wfc::Error> for Error {
    fn from(error: gridwise_wfc::Error) -> Self {
        match error {
            gridwise_wfc::Error::GaveUp(reason) => reason.into(),
            gridwise_wfc::Error::Thwarted { reason } => Self::of_kind(ErrorKind::GaveUp, reason),
            error => Self::new(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the JSON ends too soon: is the file cut off?",
            Some((cause, _)) => cause,
            None => return Self::new(message),
        };
        Self::new(cause).at(Place::Column(error.line(), error.column()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Column(line, column) => write!(f, "line {line}, column {column}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Cell(point) if point.z == 0 => write!(f, "cell {}", point.flat()),
            Self::Cell(point) => write!(f, "cell {point}"),
            Self::Part(name) => f.write_str(name),
        }
    }
}
