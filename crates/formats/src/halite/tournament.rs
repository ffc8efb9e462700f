//! A tournament's results, as JSON Lines: a header, then a line for each game as it ends.
//!
//! The file only grows, so whatever stops a tournament can spoil no more than the line that was
//! being written. That line is left out on reading, and its game is played again.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use gridwise_grid::Size;
use gridwise_halite::{Constants, MAX_PLAYERS};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::constants_to_json;
use crate::{Error, Result, disk, files, limits, text};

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

/// A results file that is open for more games. No other tournament can open it meanwhile.
#[derive(Debug)]
pub struct Writer {
    file: File,
    path: PathBuf,
}

impl GameResult {
    /// A result from the rank, the score and any fault of each seat.
    pub fn new(
        fixture: Fixture,
        seats: impl IntoIterator<Item = (usize, u64, Option<String>)>,
    ) -> Self {
        let (ranks, scores, faults) = seats.into_iter().collect();
        Self { fixture, ranks, scores, faults }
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
pub fn load(path: &Path) -> Result<Results> {
    disk::parse(path, decode)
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
        Error::new(cause).at(crate::Place::Column(number, error.column()))
    })
}

impl Writer {
    /// Opens or starts a results file, and returns the games that it has. They must have been played
    /// by the same rules. `seed` is kept in a new file, for whoever resumes it.
    pub fn open(
        path: &Path,
        seed: u32,
        constants: &Constants,
        turn_limit: Option<u32>,
    ) -> Result<(Self, Vec<GameResult>)> {
        let constants = serde_json::from_str(&constants_to_json(constants))?;
        let header =
            Header { format: FORMAT.to_owned(), version: VERSION, seed, turn_limit, constants };
        Self::open_for(path, &header).map_err(|error| error.in_file(path))
    }

    /// Adds a game.
    pub fn append(&mut self, game: &GameResult) -> Result<()> {
        self.write_line(&serde_json::to_string(game)?)
    }

    fn open_for(path: &Path, header: &Header) -> Result<(Self, Vec<GameResult>)> {
        if path.exists() && !path.is_file() {
            return Err(Error::new("cannot write it: it is not a regular file"));
        }
        let file = File::options().read(true).append(true).create(true).open(path);
        let file = file.map_err(|error| Error::io("cannot write it", &error))?;
        // A file system that has no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::new("another tournament is writing to it"));
        }
        let bytes = files::read_at_most(&file, files::MAX_BYTES)?;
        let mut writer = Self { file, path: path.to_owned() };
        if bytes.is_empty() {
            writer.write_line(&serde_json::to_string(header)?)?;
            return Ok((writer, Vec::new()));
        }
        let results = decode(&bytes)?;
        results.header.check_rules(header)?;
        writer.end_last_line(&bytes, results.cut_off)?;
        Ok((writer, results.games))
    }

    fn end_last_line(&mut self, bytes: &[u8], cut_off: bool) -> Result<()> {
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let kept = if cut_off { &bytes[..whole] } else { bytes };
        if kept.contains(&0) || str::from_utf8(kept).is_err() {
            return Err(Error::new("games can be added only to UTF-8 text: save it as that"));
        }
        if cut_off {
            self.file.set_len(whole as u64).map_err(|error| Error::io("cannot write it", &error))
        } else if whole < bytes.len() {
            self.write_line("")
        } else {
            Ok(())
        }
    }

    /// A line that does not fit on the disk is taken back.
    fn write_line(&mut self, line: &str) -> Result<()> {
        let written = self.file.metadata().and_then(|before| {
            let written = self.file.write_all(format!("{line}\n").as_bytes());
            written.inspect_err(|_| _ = self.file.set_len(before.len()))
        });
        written.map_err(|error| Error::io("cannot write it", &error).in_file(&self.path))
    }
}

impl Header {
    fn check_rules(&self, wanted: &Self) -> Result<()> {
        let limit = |turns: Option<u32>| {
            turns.map_or("the usual turn limit".to_owned(), |turns| {
                format!("a turn limit of {turns}")
            })
        };
        let mut constants = wanted.constants.as_object().into_iter().flatten();
        let same =
            |a: &Value, b: &Value| a == b || a.as_f64().is_some_and(|a| Some(a) == b.as_f64());
        let (then, now) = match constants.find(|&(name, value)| !same(&self.constants[name], value))
        {
            Some((name, value)) => (format!("{name} {}", self.constants[name]), value.to_string()),
            None if self.turn_limit == wanted.turn_limit => return Ok(()),
            None => (limit(self.turn_limit), limit(wanted.turn_limit)),
        };
        Err(Error::new(format!(
            "its games were played with {then}, not {now}: use the same rules, or another file"
        )))
    }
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
