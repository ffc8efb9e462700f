//! Replacing a dataset, which is many files, so that a kill at any moment leaves a whole one.
//!
//! A finished draft is renamed to [`READY`], and that one step makes it the folder's dataset. Its
//! files then move up into the folder, the list last. Until they have, a reader looks in both places,
//! and the next writer completes the move.

use std::fs;
use std::path::{Path, PathBuf};

use gridwise_formats::{Error, Result};

use super::Manifest;
use super::manifest::{FILE_NAME, is_shard_name};

const READY: &str = ".gridwise-dataset-ready";

/// Makes `draft` the dataset of `folder`.
pub(super) fn begin(draft: &Path, folder: &Path) -> Result<()> {
    rename(draft, &folder.join(READY))?;
    complete(folder)
}

/// Moves up the files of a dataset that is ready, if there is one.
pub(super) fn complete(folder: &Path) -> Result<()> {
    let ready = folder.join(READY);
    if ready.join(FILE_NAME).exists() {
        let shards: Vec<_> =
            Manifest::load(folder)?.shards.into_iter().map(|shard| shard.file).collect();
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

/// Where a file of the dataset in `folder` is.
pub(super) fn locate(folder: &Path, name: &str) -> PathBuf {
    Some(folder.join(READY).join(name)).filter(|path| path.exists()).unwrap_or(folder.join(name))
}

pub(super) fn file_names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|error| Error::io("cannot write it", &error).in_file(to))
}
