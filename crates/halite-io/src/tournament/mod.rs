//! A tournament's results, as JSON Lines: a header, then a line for each game as it ends.
//!
//! The file only grows, so whatever stops a tournament can spoil no more than the line that was
//! being written. That line is left out on reading, and its game is played again.

#[cfg(feature = "disk")]
mod writer;

use std::collections::HashMap;
use std::path::Path;

use gridwise_formats::{Error, Files, Place, Result, limits, text};
use gridwise_grid::Size;
use gridwise_halite::{Constants, MAX_PLAYERS, Replay};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
#[cfg(feature = "disk")]
pub use writer::Archive;

const FORMAT: &str = "gridwise-halite-tournament";
const VERSION: u32 = 1;

/// What a results file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// The seed with which the tournament was begun.
    pub seed: u32,
    /// The games, in the order in which they ended.
    pub games: Vec<GameResult>,
    /// Whether the last line was cut off, and so left out.
    pub cut_off: bool,
    #[cfg_attr(not(feature = "disk"), expect(dead_code, reason = "only a writer compares rules"))]
    header: Header,
}

/// One game of a tournament: a map, and who sits where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fixture {
    /// The map's seed.
    pub seed: u32,
    /// The map's size.
    #[serde(with = "size_as_text")]
    pub size: Size,
    /// For each seat, a built-in bot's name or a command.
    pub bots: Vec<String>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The game.
    #[serde(flatten)]
    pub fixture: Fixture,
    /// Each seat's place, from 1.
    pub ranks: Vec<usize>,
    /// Each seat's score.
    pub scores: Vec<u64>,
    /// For each seat, when and why it was eliminated, if it was.
    pub faults: Vec<Option<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    seed: u32,
    turn_limit: Option<u32>,
    constants: Value,
}

/// Where a tournament keeps its games, so that it can be resumed. By default that is nowhere.
pub trait Records: Sync {
    /// The seed with which the tournament was begun, if it was.
    fn seed(&self) -> Result<Option<u32>> {
        Ok(None)
    }

    /// Gets ready for more games, and returns those that it has, if they are by the same rules.
    fn open(&mut self, _seed: u32, _: &Constants, _turns: Option<u32>) -> Result<Vec<GameResult>> {
        Ok(Vec::new())
    }

    /// Whether it keeps each game's replay.
    fn keeps_replays(&self) -> bool {
        false
    }

    /// Adds a game, and any replay of it under this name.
    fn add(&self, _game: &GameResult, _replay: Option<&Replay>, _name: &str) -> Result<()> {
        Ok(())
    }
}

impl Records for () {}

impl GameResult {
    /// A result from the rank, the score and any fault of each seat.
    pub fn new(
        fixture: Fixture,
        seats: impl IntoIterator<Item = (usize, u64, Option<String>)>,
    ) -> Self {
        let (ranks, scores, faults) = seats.into_iter().collect();
        Self { fixture, ranks, scores, faults }
    }

    /// The bot in the first seat that had a fault, and that fault.
    pub fn first_fault(&self) -> Option<(&str, &str)> {
        let mut seats = self.fixture.bots.iter().zip(&self.faults);
        seats.find_map(|(bot, fault)| Some((bot.as_str(), fault.as_deref()?)))
    }

    fn check(&self) -> Result<()> {
        let seats = self.fixture.bots.len();
        if seats > MAX_PLAYERS {
            return Err(Error::new(format!("a game has at most {MAX_PLAYERS} seats, not {seats}")));
        }
        if seats == 0 || [self.ranks.len(), self.scores.len(), self.faults.len()] != [seats; 3] {
            return Err(Error::new(
                "`bots`, `ranks`, `scores` and `faults` must each have an entry for every seat",
            ));
        }
        match (1..=seats).find(|rank| !self.ranks.contains(rank)) {
            Some(rank) => Err(Error::new(format!("no seat has rank {rank} of {seats}"))),
            None => Ok(()),
        }
    }
}

/// Reads a results file.
pub fn load(files: &dyn Files, path: &Path) -> Result<Results> {
    files.parse(path, decode)
}

fn decode(bytes: &[u8]) -> Result<Results> {
    // The cut may have gone through a character, so it is looked for before the text is decoded.
    let last_line = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let cut_off = last_line.len() < bytes.len()
        && last_line.starts_with(b"{")
        && serde_json::from_slice::<IgnoredAny>(last_line).is_err_and(|error| error.is_eof());
    let text = text::decode(&bytes[..bytes.len() - if cut_off { last_line.len() } else { 0 }])?;
    let mut lines = text::lines(&text).filter(|(_, line)| !line.trim().is_empty());
    for (number, line) in lines.clone() {
        limits::ROW_BYTES.check(line.len()).map_err(|error| error.at_line(number))?;
    }
    let header = read_header(lines.next().unwrap_or((1, "")))?;

    let (mut games, mut seen) = (Vec::new(), HashMap::new());
    for (number, line) in lines {
        let game: GameResult = read_line((number, line))?;
        game.check().map_err(|error| error.at_line(number))?;
        if let Some(first) = seen.insert(game.fixture.clone(), number) {
            return Err(Error::new(format!(
                "this game is also on line {first}: remove one of the two"
            ))
            .at_line(number));
        }
        games.push(game);
    }
    Ok(Results { seed: header.seed, games, cut_off, header })
}

fn read_header((number, line): (usize, &str)) -> Result<Header> {
    let json: Value = serde_json::from_str(line).unwrap_or_default();
    let cause = match &json["version"] {
        _ if json["format"] != FORMAT => format!(
            "these are not a tournament's results, which start with a line whose `format` is `{FORMAT}`"
        ),
        found if *found != VERSION => {
            format!("the results are of version {found}, but only version {VERSION} is known")
        }
        _ => return read_line((number, line)),
    };
    Err(Error::new(cause).at_line(number))
}

fn read_line<T: DeserializeOwned>((number, line): (usize, &str)) -> Result<T> {
    serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::new(cause).at(Place::Column(number, error.column()))
    })
}

mod size_as_text {
    use gridwise_grid::Size;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(size: &Size, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(size)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Size, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
