//! One writer at a time in a dataset's folder.
//!
//! The lock is the system's, on an open file, so it ends with its process however that ends. The
//! file itself means nothing, and one that a killed run left is simply locked again.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridwise_formats::{Error, Result};

const FILE_NAME: &str = ".gridwise-dataset-lock";

/// The right to write in a folder, until this is dropped.
#[derive(Debug)]
pub(super) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let failed = |error: io::Error| Error::io("cannot write in it", &error).in_file(folder);
        // Windows cannot lock a file that is open only to append.
        let open =
            || File::options().read(true).append(true).create(true).open(&path).map_err(failed);
        let mut file = open()?;
        let mut locked = file.try_lock();
        if locked.is_ok() && file.metadata().map_err(failed)?.len() > 0 {
            // Its owner removed it just after we opened it, so it no longer guards the folder.
            drop(file);
            file = open()?;
            locked = file.try_lock();
        }
        // A file system that has no locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = locked {
            let cause = "another run is writing a dataset to this folder: wait for it, or choose \
                         another folder";
            return Err(Error::new(cause).in_file(folder));
        }
        Ok(Self { file, path })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if fs::remove_file(&self.path).is_ok() {
            _ = self.file.write_all(b"removed");
        }
    }
}
