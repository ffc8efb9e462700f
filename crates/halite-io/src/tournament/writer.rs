//! A tournament's records on a disk.

use std::fs::{File, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gridwise_formats::{Disk, Error, Result, disk, files};
use gridwise_halite::{Constants, Replay};
use serde_json::Value;

use super::{FORMAT, GameResult, Header, Records, VERSION, decode, load};
use crate::constants_to_json;
use crate::replay::{self, Compression};

/// A results file and a folder of replays, or either, or neither.
#[derive(Debug)]
pub struct Archive {
    results: Option<PathBuf>,
    replays: Option<PathBuf>,
    writer: Option<Mutex<Writer>>,
}

impl Archive {
    /// Nothing is read or written yet.
    pub fn new(results: Option<PathBuf>, replays: Option<PathBuf>) -> Self {
        Self { results, replays, writer: None }
    }
}

impl Records for Archive {
    fn seed(&self) -> Result<Option<u32>> {
        match &self.results {
            Some(path) if path.metadata().is_ok_and(|facts| facts.len() > 0) => {
                Ok(Some(load(&Disk, path)?.seed))
            }
            _ => Ok(None),
        }
    }

    fn open(
        &mut self,
        seed: u32,
        rules: &Constants,
        turns: Option<u32>,
    ) -> Result<Vec<GameResult>> {
        if let Some(folder) = &self.replays {
            disk::create_folder(folder)?;
        }
        let Some(path) = &self.results else { return Ok(Vec::new()) };
        let (format, constants) = (FORMAT.into(), serde_json::from_str(&constants_to_json(rules))?);
        let header = Header { format, version: VERSION, seed, turn_limit: turns, constants };
        let (writer, games) = Writer::open(path, &header).map_err(|error| error.in_file(path))?;
        self.writer = Some(writer.into());
        Ok(games)
    }

    fn keeps_replays(&self) -> bool {
        self.replays.is_some()
    }

    fn add(&self, game: &GameResult, replay: Option<&Replay>, name: &str) -> Result<()> {
        if let (Some(folder), Some(replay)) = (&self.replays, replay) {
            disk::write(&folder.join(name), replay::encode(replay, Compression::Zstd))?;
        }
        let Some(writer) = &self.writer else { return Ok(()) };
        let line = serde_json::to_string(game)?;
        writer.lock().unwrap_or_else(PoisonError::into_inner).write_line(&line)
    }
}

/// A results file that is open for more games. No other tournament can open it meanwhile.
#[derive(Debug)]
struct Writer {
    file: File,
    path: PathBuf,
}

impl Writer {
    fn open(path: &Path, header: &Header) -> Result<(Self, Vec<GameResult>)> {
        if path.exists() && !path.is_file() {
            return Err(Error::new("cannot write it: it is not a regular file"));
        }
        // Windows cannot shorten a file that is open to append.
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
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
        let written = self.file.seek(SeekFrom::End(0)).and_then(|before| {
            let written = self.file.write_all(format!("{line}\n").as_bytes());
            written.inspect_err(|_| _ = self.file.set_len(before))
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
