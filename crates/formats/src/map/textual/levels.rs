//! Choosing one map of a file that holds several.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::text::quoted;
use crate::{Error, Result};

/// One map of a file that holds several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    /// Counted from 1.
    Number(usize),
    /// By its name, in a format that has names.
    Name(String),
    /// All blocks of rows as one map. Written `all`.
    All,
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse::<i64>() {
            Ok(..=0) => Err(Error::new("levels count from 1")),
            Ok(number) => Ok(Self::Number(number as usize)),
            Err(_) if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            Err(_) => Ok(Self::Name(text.to_owned())),
        }
    }
}

/// From a number, or from the same text as [`FromStr`].
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a level is a whole number or a name")]
        enum Spelled {
            Number(i64),
            Text(String),
        }
        match Spelled::deserialize(deserializer)? {
            Spelled::Number(number) => number.to_string().parse(),
            Spelled::Text(text) => text.parse(),
        }
        .map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::All => f.write_str("all"),
        }
    }
}

impl Level {
    /// The index of the one that is meant among `count` levels, or `None` for all of them.
    pub(crate) fn among(level: Option<&Self>, count: usize) -> Result<Option<usize>> {
        let levels = if count == 1 { "1 level".into() } else { format!("{count} levels") };
        match level {
            None if count > 1 => Err(Error::new(format!("the file holds {levels}"))
                .hint("choose one with", [("level", "N")])
                .hint("or join them with", [("level", Self::All)])),
            None | Some(Self::All) => Ok(None),
            Some(&Self::Number(number)) if (1..=count).contains(&number) => Ok(Some(number - 1)),
            Some(level) => Err(Error::new(format!(
                "there is no level {}: the file holds {levels}",
                quoted(level)
            ))),
        }
    }
}

/// Keeps the rows of the level. A gap in their lines separates levels, but only between blocks of
/// two rows or more.
pub(super) fn choose<Row>(
    rows: &mut Vec<Row>,
    line: impl Fn(&Row) -> usize,
    level: Option<&Level>,
) -> Result<()> {
    let (mut starts, mut start, mut above) = (vec![0], 0, 0);
    for block in rows.chunk_by(|a, b| line(a) + 1 == line(b)) {
        if above > 1 && block.len() > 1 {
            starts.push(start);
        }
        (start, above) = (start + block.len(), block.len());
    }
    if let Some(index) = Level::among(level, starts.len())? {
        rows.truncate(starts.get(index + 1).copied().unwrap_or(start));
        rows.drain(..starts[index]);
    }
    Ok(())
}
