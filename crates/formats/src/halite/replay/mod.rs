//! The official `.hlt` replay: one JSON object, plain or in a zstd frame.

mod read;
mod schema;
mod write;

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use gridwise_halite::Replay;

use crate::{Error, Result, disk, files, limits, text};

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// The official engine spends most of its time on the top level, for somewhat smaller files.
const ZSTD_LEVEL: i32 = 3;
/// Twenty-five times the contest's largest games.
const MAX_JSON_BYTES: u64 = 256 << 20;

/// Whether a replay is written in a zstd frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compression {
    /// As the official engine does by default.
    #[default]
    Zstd,
    /// Plain JSON.
    None,
}

/// Reads a replay.
pub fn load(path: &Path) -> Result<Replay> {
    disk::parse(path, decode)
}

/// Reads a replay, all of whose frames are possible; see [`Replay::check`].
pub fn load_checked(path: &Path) -> Result<Replay> {
    let replay = load(path)?;
    replay.check().map_err(|error| Error::from(error).in_file(path))?;
    Ok(replay)
}

/// Writes a replay.
pub fn save(path: &Path, replay: &Replay, compression: Compression) -> Result<()> {
    disk::write(path, encode(replay, compression))
}

/// `paths`, with each folder among them replaced by the `.hlt` files in it, in order of name.
pub fn expand_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            files.push(path.clone());
            continue;
        };
        let first = files.len();
        files.extend(
            entries
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| files::extension(path) == "hlt"),
        );
        if files.len() == first {
            return Err(Error::new("the folder holds no .hlt replays").in_file(path));
        }
        files[first..].sort();
    }
    Ok(files)
}

/// Reads a replay from its bytes, compressed or not.
pub fn decode(bytes: &[u8]) -> Result<Replay> {
    let json = match bytes.starts_with(&ZSTD_MAGIC) {
        true => Cow::Owned(unpack(bytes)?),
        false if bytes.starts_with(b"{\"") => Cow::Borrowed(bytes),
        false => {
            let text = text::decode(bytes).ok().filter(|text| text.trim_start().starts_with('{'));
            let cause = "this is not a Halite III replay: it is neither zstd nor a JSON object";
            Cow::Owned(text.ok_or_else(|| Error::new(cause))?.into_bytes())
        }
    };
    if json.len() as u64 > MAX_JSON_BYTES {
        return Err(files::too_long(MAX_JSON_BYTES));
    }
    limits::VALUES.check_marks(&json, b",")?;
    read::replay(json.strip_suffix(b"\x1a").unwrap_or(&json))
}

/// The bytes of a replay.
pub fn encode(replay: &Replay, compression: Compression) -> Vec<u8> {
    let json =
        serde_json::to_vec(&write::document(replay)).expect("every key is a string or a number");
    match compression {
        Compression::None => json,
        // The official viewer needs the length in the frame's header, which this call writes.
        Compression::Zstd => zstd::bulk::compress(&json, ZSTD_LEVEL).expect("the level is valid"),
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let decoder = zstd::Decoder::with_buffer(bytes).map_err(Error::new)?;
    files::read_at_most(decoder, MAX_JSON_BYTES).map_err(|error| match error.kind() {
        crate::ErrorKind::Io(ErrorKind::UnexpectedEof) => {
            Error::new("the compressed data ends too soon: is the file cut off?")
                .at(crate::Place::Byte(bytes.len()))
        }
        crate::ErrorKind::Io(_) => Error::new(format!("the compressed data is damaged ({error})")),
        _ => error,
    })
}
