//! The paths within a Tiled file. They are absolute in memory, and relative in files.

use std::path::{Component, Path, PathBuf};

use gridwise_map::tiled::json::{self, list_mut};
use serde_json::Value as Json;

/// Makes every path absolute, in a file that is in `folder`.
pub(super) fn resolve_all(json: &mut Json, folder: &Path) {
    let folder = absolute(folder);
    rewrite_all(json, &|path| absolute(&folder.join(path)));
}

/// Makes one path absolute, in a file that is in `folder`.
pub(super) fn resolve(path: &mut Json, folder: &Path) {
    rewrite(path, &|path| absolute(&folder.join(path)));
}

/// Makes every path relative to `folder`, where the file is to be.
pub(super) fn relocate_all(json: &mut Json, folder: &Path) {
    let folder = absolute(folder);
    rewrite_all(json, &|path| relative(path, &folder));
}

fn rewrite_all(json: &mut Json, change: &impl Fn(&Path) -> PathBuf) {
    json::visit(json, &mut |owner| {
        for key in ["image", "source", "template", "target"] {
            owner.get_mut(key).into_iter().for_each(|path| rewrite(path, change));
        }
        list_mut(owner, "properties").for_each(|property| rewrite_property(property, change));
    });
}

fn rewrite_property(property: &mut Json, change: &impl Fn(&Path) -> PathBuf) {
    if property["type"] == "file" {
        rewrite(&mut property["value"], change);
    } else {
        list_mut(property, "value").for_each(|part| rewrite_property(part, change));
    }
}

fn rewrite(path: &mut Json, change: &impl Fn(&Path) -> PathBuf) {
    if let Json::String(path) = path
        && is_file(path)
    {
        // Old versions of the editor on Windows wrote backslashes.
        *path = written(&change(Path::new(&path.replace('\\', "/"))));
    }
}

/// Whether a path names a file here, unlike a URL or `:/automap-tiles.tsx`, which is built in.
pub(super) fn is_file(path: &str) -> bool {
    let scheme = path.split_once(':').map(|(scheme, _)| scheme);
    let is_url = scheme.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    !path.is_empty() && (!is_url || Path::new(path).is_absolute())
}

/// A path as Tiled writes it.
pub(super) fn written(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The absolute path without `.` and `..`, worked out by its words, as Tiled does.
pub(super) fn absolute(path: &Path) -> PathBuf {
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
pub(super) fn relative(path: &Path, folder: &Path) -> PathBuf {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    match shared {
        // There is no relative way to another drive.
        0 => path.to_owned(),
        _ if path == folder => ".".into(),
        _ => up.chain(path.components().skip(shared)).collect(),
    }
}
