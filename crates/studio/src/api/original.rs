//! The designer's own file behind a level: what the page shows of it, and saving it with the edits.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use gridwise_api::grid::Reading;
use gridwise_formats::{Bundle, Entry, Files, Map, Value};
use serde::{Deserialize, Serialize};

use super::files::{Bytes, File, bundle};
use super::preview::picture;
use crate::refusal::{Refusal, Result};
use crate::work::{Work, locked};

/// The files that a level was read from, and the rules by which its terrain was changed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Original {
    files: Vec<File>,
    /// The name of the map among them.
    map: PathBuf,
    /// A value and its cost, or `None` for a wall.
    #[serde(default)]
    rules: Vec<(String, Option<f64>)>,
    #[serde(flatten)]
    reading: Reading,
}

impl Original {
    /// Where the map is taken to lie. A path within it that leads up, as `../tiles.tsx` does, would
    /// be cut short at the root, so the folder is deeper than any such path leads.
    pub(super) fn path(&self) -> PathBuf {
        Path::new(&"/_".repeat(32)).join(self.map.file_name().unwrap_or_default())
    }

    /// The map with the terrain of `edited`.
    pub(super) fn with_edits(&self, edited: &Map, work: &Work) -> Result<Map> {
        let mut rules = Vec::new();
        for (value, cost) in &self.rules {
            if value.contains(char::is_control) || cost.is_some_and(|cost| cost <= 0.0) {
                return Err(Refusal::bad("a rule is a value on one line, and a cost above 0"));
            }
            rules.push((value.clone(), cost.unwrap_or(f64::INFINITY)));
        }
        let map = self.reading.read(&self.path(), &work.context(&bundle(&self.files)));
        Ok(map?.with_edits(edited, &rules)?)
    }
}

/// What the page needs of a map from Tiled or LDtk, to show it as its editor does.
#[derive(Serialize)]
pub(super) struct Outline {
    /// The name of its file.
    map: String,
    /// Its number in an LDtk project.
    level: Option<usize>,
    picture: Option<Bytes>,
    /// A cell's height over its width.
    aspect: Option<f64>,
    is_isometric: bool,
    /// The editor's coordinates of the top left cell.
    origin: [i32; 2],
    /// For each entry of the legend, what a rule can name it by. Its topmost tile comes first.
    names: Vec<Vec<String>>,
    /// The files that it names, and that did not come with it.
    missing: BTreeSet<String>,
}

impl Outline {
    pub(super) fn of(map: &Map, name: &str, files: Dropped) -> Result<Self> {
        Ok(Self {
            map: name.into(),
            level: map.project().map(|project| project.index + 1),
            picture: picture(map)?,
            aspect: map.tile_size().map(|it| f64::from(it.height()) / f64::from(it.width())),
            is_isometric: map.is_isometric(),
            origin: [map.origin().x, map.origin().y],
            names: map.legend().iter().map(names).collect(),
            missing: std::mem::take(&mut locked(&files.missing)),
        })
    }
}

fn names(entry: &Entry) -> Vec<String> {
    let mut names = Vec::new();
    if entry.is_painted() {
        return names;
    }
    if let Value::Tiles(ids) = &entry.value {
        let ids = ids.iter().rev().filter(|&&id| id != 0);
        names.extend(ids.map(|id| (id & Value::TILE_ID).to_string()));
    }
    if names.is_empty() {
        names.push(entry.value.to_string());
    }
    names.extend(entry.aliases.iter().filter(|name| !name.contains(char::is_control)).cloned());
    names
}

/// Files that remember which others were asked for.
pub(super) struct Dropped {
    files: Bundle,
    missing: Mutex<BTreeSet<String>>,
}

impl Dropped {
    pub(super) fn new(files: &[File]) -> Self {
        Self { files: bundle(files), missing: Mutex::default() }
    }
}

impl Files for Dropped {
    fn read(&self, path: &Path) -> gridwise_api::Result<Cow<'_, [u8]>> {
        self.files.read(path)
    }

    fn read_named(&self, path: &Path) -> gridwise_api::Result<Cow<'_, [u8]>> {
        let name = path.file_name().map(|name| name.display().to_string());
        self.read(path).inspect_err(|_| locked(&self.missing).extend(name))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }
}
