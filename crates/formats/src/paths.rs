//! The paths by which an editor's file names others.

use std::path::{Component, Path, PathBuf};

/// Whether a path names a file here, unlike a URL or `:/automap-tiles.tsx`, which is built in.
pub(crate) fn is_file(path: &str) -> bool {
    let scheme = path.split_once(':').map(|(scheme, _)| scheme);
    let is_url = scheme.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    !path.is_empty() && (!is_url || Path::new(path).is_absolute())
}

/// A path as the editors write it.
pub(crate) fn written(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The absolute path without `.` and `..`, worked out by its words, as the editors do.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    // A browser has no working directory.
    let whole = std::path::absolute(Path::new(".").join(path));
    let mut absolute = PathBuf::new();
    for part in whole.unwrap_or_else(|_| Path::new("/").join(path)).components() {
        match part {
            Component::ParentDir => _ = absolute.pop(),
            part => absolute.push(part),
        }
    }
    absolute
}

/// The way from `folder` to `path`. Both are absolute.
pub(crate) fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    match shared {
        // There is no relative way to another drive.
        0 => path.to_owned(),
        _ if path == folder => ".".into(),
        _ => up.chain(path.components().skip(shared)).collect(),
    }
}
