//! Where readers get their files.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Error, Image, Result, image, text};

/// The most bytes that are read from one file, or unpacked from it.
pub const MAX_BYTES: u64 = 1 << 30;

/// A place that holds files: a disk, an upload, or a game's embedded assets or archive.
///
/// A Tiled map or a rule file may name other files, which are then asked for by their paths from
/// its folder.
pub trait Files: Sync {
    /// The bytes of a file.
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>>;

    /// Like [`read`](Self::read), for a file that another file names, and not the user.
    fn read_named(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        self.read(path)
    }

    /// Whether there is a file at `path`.
    fn has_file(&self, path: &Path) -> bool {
        self.read(path).is_ok()
    }

    /// Whether there is a folder at `path`.
    fn has_folder(&self, _path: &Path) -> bool {
        false
    }

    /// The paths of what `folder` holds, in order. There are none if it cannot be listed.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl dyn Files + '_ {
    /// Reads a file and parses its bytes. Any error names the file.
    pub fn parse<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parsed(path, self.read(path), parse)
    }

    /// Reads a file, [decodes](text::decode) it and parses the text. Any error names the file.
    pub fn parse_text<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.parse(path, |bytes| parse(&text::decoded(bytes)?))
    }

    /// Like `parse`, for a file that another file names.
    pub fn parse_named<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parsed(path, self.read_named(path), parse)
    }

    /// Reads a picture that another file names.
    pub fn image(&self, path: &Path) -> Result<Image> {
        self.parse_named(path, image::decode)
    }
}

fn parsed<T>(
    path: &Path,
    bytes: Result<Cow<[u8]>>,
    parse: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let result = match bytes {
        Ok(bytes) if bytes.is_empty() => Err(Error::new("the file is empty")),
        Ok(bytes) => parse(&bytes),
        Err(error) => Err(error),
    };
    result.map_err(|error| error.in_file(path))
}

/// Named files in memory, such as those dropped on a web page or embedded in a game.
///
/// A file is found by the last part of its path, and the disk is never searched.
///
/// ```
/// use gridwise_formats::{Bundle, Map, MapFile};
///
/// let bundle = Bundle::new().with("level.csv", "1,2\n3,4\n");
/// assert_eq!(Map::load_from(&bundle, "level.csv")?.cells().len(), 4);
/// assert!(Map::load_from(&bundle, "Cargo.toml").is_err());
/// # Ok::<(), gridwise_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Bundle(Vec<(PathBuf, Vec<u8>)>);

impl Bundle {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. It hides an earlier one of the same name.
    pub fn with(mut self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.push((last_part(name.as_ref()).to_owned(), bytes.into()));
        self
    }
}

impl Files for Bundle {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        let name = last_part(path);
        match self.0.iter().rfind(|(known, _)| known == name) {
            Some((_, bytes)) => Ok(Cow::Borrowed(bytes)),
            None => Err(Error::new(
                "this file is needed but was not given, and the disk is not searched: \
                 give it together with the others",
            )
            .in_file(name)),
        }
    }

    /// All of its files are in every folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<_> = self.0.iter().map(|(name, _)| folder.join(name)).collect();
        paths.sort();
        paths
    }
}

fn last_part(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}

/// All that `source` holds, such as a decompressor, unless that is more than `limit` bytes.
pub fn read_at_most(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    read_expecting(source, 0, limit)
}

/// The buffer doubles as usual, but never past the limit.
pub(crate) fn read_expecting(mut source: impl Read, expected: u64, limit: u64) -> Result<Vec<u8>> {
    let failed = |error: io::Error| Error::io("cannot read it", &error);
    let mut bytes = Vec::new();
    while let Some(left) = limit.checked_sub(bytes.len() as u64) {
        let room = expected.max(bytes.len() as u64).max(1 << 12).min(left) + 1;
        bytes.try_reserve_exact(room as usize).map_err(|error| failed(error.into()))?;
        if source.by_ref().take(room).read_to_end(&mut bytes).map_err(failed)? < room as usize {
            return Ok(bytes);
        }
    }
    Err(too_long(limit))
}

/// The error for a file of more than `limit` bytes.
pub fn too_long(limit: u64) -> Error {
    Error::new(format!("it holds more than the limit of {limit} bytes"))
}

/// The ending of a file's name, in lower case and without the dot. Empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
