//! Replacing a dataset on a disk, which is many files, so that a kill at any moment leaves a whole
//! one.
//!
//! A finished draft is renamed to [`READY`], and that one step makes it the folder's dataset. Its
//! files then move up into the folder, the list last. Until they have, a reader looks in both places,
//! and the next writer completes the move.

use std::fs;
use std::path::{Path, PathBuf};

use gridwise_formats::{Disk, Error, Result, disk};
use tempfile::TempDir;

use super::lock::Lock;
use super::manifest::{FILE_NAME, READY, is_shard_name};
use super::{Destination, Manifest};

const DRAFT_PREFIX: &str = ".gridwise-dataset-draft-";

/// A folder that a dataset is being written to. One that is there stays until the new one is whole.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    draft: TempDir,
    /// Last, so that it outlasts the draft.
    _lock: Lock,
}

impl Folder {
    /// Makes the folder if need be. It is refused while another dataset is being written there.
    pub fn open(path: &Path) -> Result<Self> {
        disk::create_folder(path)?;
        let lock = Lock::take(path)?;
        move_up(path)?;
        check_replaceable(path)?;
        // A run that was killed leaves its draft, which may be large.
        for name in file_names(path).filter(|name| name.starts_with(DRAFT_PREFIX)) {
            _ = fs::remove_dir_all(path.join(name));
        }
        let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(path);
        let draft = draft.map_err(|error| Error::io("cannot write in it", &error).in_file(path))?;
        Ok(Self { path: path.to_owned(), draft, _lock: lock })
    }
}

impl Destination for Folder {
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        disk::write(&self.draft.path().join(name), bytes)
    }

    fn commit(self) -> Result<()> {
        check_replaceable(&self.path)?;
        rename(self.draft.path(), &self.path.join(READY))?;
        move_up(&self.path)
    }
}

/// Moves up the files of a dataset that is ready, if there is one.
fn move_up(folder: &Path) -> Result<()> {
    let ready = folder.join(READY);
    if ready.join(FILE_NAME).exists() {
        let shards = listed_shards(folder)?;
        // The old list goes first, so that no other program reads a mix of two datasets.
        _ = fs::remove_file(folder.join(FILE_NAME));
        for old in file_names(folder).filter(|name| is_shard_name(name) && !shards.contains(name)) {
            _ = fs::remove_file(folder.join(old));
        }
        let names = shards.iter().map(String::as_str).chain([FILE_NAME]);
        for name in names.filter(|name| ready.join(name).exists()) {
            rename(&ready.join(name), &folder.join(name))?;
        }
    }
    _ = fs::remove_dir(ready);
    Ok(())
}

/// Checks that whatever in `folder` is named like a shard belongs to its dataset.
fn check_replaceable(folder: &Path) -> Result<()> {
    let listed = if folder.join(FILE_NAME).exists() { listed_shards(folder)? } else { Vec::new() };
    let strays = file_names(folder).filter(|name| is_shard_name(name) && !listed.contains(name));
    let Some(name) = strays.min() else { return Ok(()) };
    let cause = "it is named like a shard, but is in no dataset: move it, or choose another folder";
    Err(Error::new(cause).in_file(folder.join(name)))
}

fn listed_shards(folder: &Path) -> Result<Vec<String>> {
    Ok(Manifest::load(&Disk, folder)?.shards.into_iter().map(|shard| shard.file).collect())
}

fn file_names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|error| Error::io("cannot write it", &error).in_file(to))
}
