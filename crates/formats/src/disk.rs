//! The file system: reading a whole file, and replacing one so that a failure leaves the old one.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::files::{MAX_BYTES, read_expecting, too_long};
use crate::{Error, Files, Result};

/// The files on the disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        let file = File::open(path).map_err(|error| Error::io("cannot open it", &error))?;
        let length = file.metadata().map_or(0, |facts| facts.len());
        if length > MAX_BYTES {
            return Err(too_long(MAX_BYTES));
        }
        read_expecting(file, length, MAX_BYTES).map(Cow::Owned)
    }

    /// Refuses a device or a pipe, since reading that might never end.
    fn read_named(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        if path.exists() && !path.is_file() {
            return Err(Error::new("it is not a regular file"));
        }
        self.read(path)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn has_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
        paths.sort();
        paths
    }
}

/// Reads a file and parses its bytes. Any error names the file.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    <dyn Files>::parse(&Disk, path, parse)
}

/// Reads a text file and parses it. Any error names the file.
pub fn parse_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    <dyn Files>::parse_text(&Disk, path, parse)
}

/// Creates or replaces a file in one step.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_together([(path, bytes.as_ref())])
}

/// Creates or replaces several files, in this order. None is replaced until all are on the disk.
pub(crate) fn write_together<'a>(
    files: impl IntoIterator<Item = (&'a Path, &'a [u8])>,
) -> Result<()> {
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        let mut draft = AtomicFile::create(path)?;
        draft.append(bytes)?;
        draft.sync().map_err(|error| cannot_write(path, &error))?;
        drafts.push(draft);
    }
    drafts.into_iter().try_for_each(AtomicFile::commit)
}

/// Makes a folder, and those above it, unless they exist.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|e| Error::io("cannot make the folder", &e).in_file(path))
}

/// A file that is written beside its destination, and takes its place only when committed.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<AtomicWriteFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a file that is to become `path`.
    pub fn create(path: &Path) -> Result<Self> {
        // The file behind a symbolic link is replaced, so that the link survives.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if destination.exists() && !destination.is_file() {
            return Err(cannot_write(path, &io::Error::other("it is not a regular file")));
        }
        let draft = AtomicWriteFile::open(destination).map_err(|e| cannot_write(path, &e))?;
        Ok(Self { draft: BufWriter::new(draft), path: path.to_owned() })
    }

    /// Writes `bytes`, with an error that names the file.
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    /// Puts the file in its place. Dropping it instead leaves the destination untouched.
    pub fn commit(self) -> Result<()> {
        let draft = self.draft.into_inner().map_err(io::Error::from);
        draft.and_then(AtomicWriteFile::commit).map_err(|error| cannot_write(&self.path, &error))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.draft.flush()?;
        self.draft.get_ref().sync_all()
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

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::io("cannot write it", error).in_file(path)
}
