//! Shots, their answers, and the marks that they leave.

use std::fmt;
use std::str::FromStr;

use gridwise_grid::Point;

use crate::{Axes, Error, Square};

/// A shot and its answer, written `E7 sunk 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    /// Where it landed.
    pub square: Square,
    /// What the defender said.
    pub answer: Answer,
}

impl Shot {
    /// The shot at a square, a point or `(x, y)`.
    pub fn new(square: impl Into<Point>, answer: Answer) -> Result<Self, Error> {
        Ok(Self { square: square.into().try_into()?, answer })
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.square, self.answer)
    }
}

impl FromStr for Shot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Axes::USUAL.shot(text)
    }
}

/// What the defender says after a shot: `miss`, `hit`, `hit 3`, `sunk` or `sunk 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship, with its length if that was told.
    Hit(Option<usize>),
    /// The last square of a ship, with its length if that was told.
    Sunk(Option<usize>),
}

impl Answer {
    /// The length of the ship, if it was told.
    pub fn length(self) -> Option<usize> {
        match self {
            Self::Miss => None,
            Self::Hit(length) | Self::Sunk(length) => length,
        }
    }

    /// The mark that it leaves on its own square.
    pub fn mark(self) -> Mark {
        match self {
            Self::Miss => Mark::Miss,
            Self::Hit(_) => Mark::Hit,
            Self::Sunk(_) => Mark::Sunk,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mark())?;
        self.length().map_or(Ok(()), |length| write!(f, " {length}"))
    }
}

impl FromStr for Answer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bad = || Error::BadAnswer(text.trim().to_owned());
        let lower = text.to_ascii_lowercase();
        let mut words = lower.split_whitespace();
        let word = words.next();
        let length = words.next().map(str::parse).transpose().map_err(|_| bad())?;
        match (word, length, words.next()) {
            (Some("miss"), None, None) => Ok(Self::Miss),
            (Some("hit"), _, None) => Ok(Self::Hit(length)),
            (Some("sunk"), _, None) => Ok(Self::Sunk(length)),
            _ => Err(bad()),
        }
    }
}

/// What a square of a board shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Mark {
    /// `.`: not fired at.
    #[default]
    Unknown,
    /// `-`: water.
    Miss,
    /// `+`: part of a ship that is still afloat.
    Hit,
    /// `#`: part of a sunk ship.
    Sunk,
}

impl Mark {
    /// Its character in a board file.
    pub const fn symbol(self) -> char {
        match self {
            Self::Unknown => '.',
            Self::Miss => '-',
            Self::Hit => '+',
            Self::Sunk => '#',
        }
    }

    /// The mark that a character of a board file stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let marks = [Self::Unknown, Self::Miss, Self::Hit, Self::Sunk];
        marks.into_iter().find(|mark| mark.symbol() == symbol)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unknown => "unknown",
            Self::Miss => "miss",
            Self::Hit => "hit",
            Self::Sunk => "sunk",
        })
    }
}
