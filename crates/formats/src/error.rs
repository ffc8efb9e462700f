use std::path::{Path, PathBuf};
use std::{fmt, io};

use gridwise_grid::Point3;

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a file, and where. It prints as `level.txt: line 3: the cause`.
///
/// The code that finds the fault gives the cause, and its callers add the place and the file.
#[derive(Debug)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<Place>,
    cause: String,
    io_kind: Option<io::ErrorKind>,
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
    /// An error that says what is wrong and, where that is known, how to mend it.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, place: None, cause: cause.to_string(), io_kind: None }
    }

    /// Names the place, unless a closer one is named already.
    pub fn at(mut self, place: Place) -> Self {
        if self.file.is_none() {
            self.place.get_or_insert(place);
        }
        self
    }

    /// Names the line, unless a closer place is named already.
    pub fn at_line(self, line: usize) -> Self {
        self.at(Place::Line(line))
    }

    /// Names the file, unless the fault lies in another file that this one refers to.
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where in the file the fault lies.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// The kind of failure, if it came from the operating system and not from the file's content.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// A failure of the operating system, after the words for what was tried.
    pub(crate) fn io(attempt: &str, error: &io::Error) -> Self {
        let message = error.to_string();
        let reason = message.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self { io_kind: Some(error.kind()), ..Self::new(format!("{attempt}: {reason}")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

impl From<gridwise_grid::Error> for Error {
    fn from(error: gridwise_grid::Error) -> Self {
        Self::new(error)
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
