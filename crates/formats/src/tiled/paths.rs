//! The paths within a Tiled file. They are absolute in memory, and relative in files.

use std::path::{Path, PathBuf};

use gridwise_map::tiled::json::{self, list_mut};
use serde_json::Value as Json;

pub(super) use crate::paths::{absolute, is_file, relative, written};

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
