//! Choosing one map of a file that holds several.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::text::{Line, quoted};
use crate::{Error, Result};

/// One map of a file that holds several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    /// Counted from 1.
    Number(usize),
    /// By its title.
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

/// Which rows make up the level, given each row's line. A gap in the lines separates levels, but
/// only between blocks of two rows or more.
pub(super) fn choose(
    rows: &[usize],
    titles: &[Line],
    level: Option<&Level>,
) -> Result<Range<usize>> {
    let (mut levels, mut end, mut above) = (Vec::<Range<usize>>::new(), 0, 0);
    for block in rows.chunk_by(|a, b| a + 1 == *b) {
        end += block.len();
        match levels.last_mut() {
            Some(level) if above < 2 || block.len() < 2 => level.end = end,
            _ => levels.push(end - block.len()..end),
        }
        above = block.len();
    }
    if let Some(Level::Name(name)) = level
        && let Some(index) = titles.iter().position(|(_, title)| is_called(title, name))
    {
        // A title that hangs on the rows above it is theirs, as in Sokoban collections.
        let below = levels.partition_point(|level| rows[level.start] < titles[index].0);
        let hanging =
            titles[..=index].chunk_by(|a, b| a.0 + 1 == b.0).next_back().map_or(0, |run| run[0].0);
        let is_footer = below > 0 && rows[levels[below - 1].end - 1] + 1 == hanging;
        if let Some(level) = levels.get(below - usize::from(is_footer)) {
            return Ok(level.clone());
        }
    }
    Ok(Level::among(level, levels.len())?.map_or(0..rows.len(), |index| levels[index].clone()))
}

/// Whether the title is `name`, as in `; name`, `'name'` or `Title: name`.
fn is_called(title: &str, name: &str) -> bool {
    let is_name =
        |text: &str| text.trim_matches([';', '#', '=', '\'', '"', ' ']).eq_ignore_ascii_case(name);
    is_name(title) || title.split_once(':').is_some_and(|(_, value)| is_name(value))
}
