//! The keys of a rule file. An unknown one is an error, so that a slip is not silently ignored.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::landscape::Landscape;

/// The version of the format.
pub(super) const VERSION: u32 = 1;

/// The keys of a [`File`] that may stand on its first line.
pub(super) const KEYS: [&str; 4] = ["format", "grid", "size", "pixels"];

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub(super) format: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: u32,
    pub(super) grid: Option<String>,
    pub(super) size: Option<String>,
    pub(super) pixels: Option<String>,
    #[serde(default)]
    pub(super) palette: BTreeMap<char, String>,
    #[serde(default)]
    pub(super) controls: BTreeMap<Spanned<String>, toml::Value>,
    pub(super) landscape: Option<Landscape>,
    pub(super) tile: Vec<Tile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tile {
    pub(super) name: Spanned<String>,
    #[serde(default)]
    pub(super) tags: Vec<String>,
    pub(super) weight: Option<f64>,
    pub(super) size: Option<String>,
    pub(super) turns: Option<usize>,
    #[serde(default)]
    pub(super) mirror: bool,

    pub(super) sockets: Option<String>,
    #[serde(default)]
    pub(super) neighbors: Vec<Spanned<String>>,
    #[serde(default)]
    pub(super) beside: BTreeMap<String, Vec<Spanned<String>>>,

    pub(super) cost: Option<f64>,
    #[serde(default)]
    pub(super) wall: bool,
    pub(super) open: Option<String>,

    pub(super) symbol: Option<String>,
    pub(super) color: Option<String>,
    pub(super) art: Option<String>,
    pub(super) picture: Option<String>,
    pub(super) voxels: Option<String>,
}

impl Tile {
    /// How many turns and mirror images it comes in.
    pub(super) fn variants(&self) -> usize {
        self.turns.unwrap_or(1) * (1 + usize::from(self.mirror))
    }

    /// The tiles and tags that it lists as neighbours, on any side.
    pub(super) fn neighbor_names(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.neighbors.iter().chain(self.beside.values().flatten())
    }

    /// Its name and its tags.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [self.name.get_ref()].into_iter().chain(&self.tags)
    }
}
