//! The official `.hlt` replay: one JSON object, plain or in a zstd frame.

mod read;
mod schema;
mod write;

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use gridwise_formats::{Error, ErrorKind, Files, Place, Result, files, limits, text, zstd};
use gridwise_halite::Replay;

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
pub fn load(files: &dyn Files, path: &Path) -> Result<Replay> {
    files.parse(path, decode)
}

/// `paths`, with each folder among them replaced by the `.hlt` files in it, in order of name.
pub fn expand_folders(files: &dyn Files, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut replays = Vec::new();
    for path in paths {
        if !files.has_folder(path) {
            replays.push(path.clone());
            continue;
        }
        let mut inside = files.list(path);
        inside.retain(|path| files::extension(path) == "hlt");
        if inside.is_empty() {
            return Err(Error::new("the folder holds no .hlt replays").in_file(path));
        }
        replays.append(&mut inside);
    }
    Ok(replays)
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
        Compression::Zstd => zstd::compress(&json, ZSTD_LEVEL),
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let decoder = zstd::decoder(bytes).map_err(Error::new)?;
    files::read_at_most(decoder, MAX_JSON_BYTES).map_err(|error| match error.kind() {
        ErrorKind::Io(io::ErrorKind::UnexpectedEof) => {
            Error::new("the compressed data ends too soon: is the file cut off?")
                .at(Place::Byte(bytes.len()))
        }
        ErrorKind::Io(_) => Error::new(format!("the compressed data is damaged ({error})")),
        _ => error,
    })
}
