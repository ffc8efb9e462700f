//! Reading a whole file, and replacing one so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result, text};

/// The most bytes that are read from one file, or unpacked from it.
pub const MAX_BYTES: u64 = 1 << 30;

/// The bytes of a file that is neither empty nor longer than [`MAX_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path).map_err(|error| Error::io("cannot open it", &error))?;
        let length = file.metadata().map_or(0, |facts| facts.len());
        if length > MAX_BYTES {
            return Err(too_long(MAX_BYTES));
        }
        let bytes = read_expecting(file, length, MAX_BYTES)?;
        if bytes.is_empty() { Err(Error::new("the file is empty")) } else { Ok(bytes) }
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a file and parses its bytes. Any error names the file.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&read(path)?).map_err(|error| error.in_file(path))
}

/// Reads a file, [decodes](text::decode) it and parses the text. Any error names the file.
pub fn parse_text<T>(path: &Path, parse_text: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(path, |bytes| parse_text(&text::decoded(bytes)?))
}

/// All that `source` holds, such as a decompressor, unless that is more than `limit` bytes.
pub(crate) fn read_at_most(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    read_expecting(source, 0, limit)
}

/// The buffer doubles as usual, but never past the limit.
fn read_expecting(mut source: impl Read, expected: u64, limit: u64) -> Result<Vec<u8>> {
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

pub(crate) fn too_long(limit: u64) -> Error {
    Error::new(format!("it holds more than the limit of {limit} bytes"))
}

/// The ending of a file's name, in lower case and without the dot. Empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Creates or replaces a file in one step.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    AtomicFile::holding(path, bytes.as_ref())?.commit()
}

/// Makes a folder, and those above it, unless they exist.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|e| Error::io("cannot make the folder", &e).in_file(path))
}

/// A file that is written beside its destination, and takes its place only when committed.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a file that is to become `path`.
    pub fn create(path: &Path) -> Result<Self> {
        let draft = draft_for(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { draft: BufWriter::new(draft), path: path.to_owned() })
    }

    /// Starts a file that is to become `path`, with `bytes` on the disk, so that only renaming is left.
    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(path)?;
        file.append(bytes)?;
        file.sync().map_err(|error| cannot_write(path, &error))?;
        Ok(file)
    }

    /// Writes `bytes`, with an error that names the file.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    /// Puts the file in its place. Dropping it instead leaves the destination untouched.
    pub fn commit(mut self) -> Result<()> {
        let synced = self.sync();
        let Self { draft, path } = self;
        let commit = || -> io::Result<()> {
            synced?;
            draft.into_inner()?.persist(destination(&path))?;
            Ok(())
        };
        commit().map_err(|error| cannot_write(&path, &error))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.draft.flush()?;
        self.draft.get_ref().as_file().sync_all()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.draft.seek(to)
    }
}

/// An empty file in the destination's folder, with the permissions that the result should have.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let path = destination(path);
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".gridwise-").make_in(folder, |p| File::create_new(p))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

/// The file behind any symbolic link, so that the link survives.
fn destination(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::io("cannot write it", error).in_file(path)
}
