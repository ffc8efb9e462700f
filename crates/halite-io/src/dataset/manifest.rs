use std::path::{Path, PathBuf};

use gridwise_formats::text::quoted;
use gridwise_formats::{Error, Files, Result};
use gridwise_halite::{Action, Channel, PlayerId};
use serde::{Deserialize, Serialize};

pub(super) const FILE_NAME: &str = "dataset.json";
/// The folder within a dataset's from which the files of a new one move up.
pub(super) const READY: &str = ".gridwise-dataset-ready";
const FORMAT: &str = "gridwise-halite-dataset";
const VERSION: u32 = 1;

/// What `dataset.json` says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    format: String,
    version: u32,
    /// How the observations are stored.
    pub layout: Layout,
    /// How far a window reaches each way from its ship.
    pub radius: u32,
    /// The channels, in their order in a window.
    pub channels: Vec<ChannelEntry>,
    /// The name of each label, by its number.
    pub moves: Vec<String>,
    /// The games, which a pair refers to by their place here.
    pub games: Vec<GameEntry>,
    /// The files that hold the pairs.
    pub shards: Vec<ShardEntry>,
}

/// How a dataset stores its observations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// Each board once, from which the reader cuts the windows.
    #[default]
    Boards,
    /// Each pair's window, ready to use, in the array `observations`. It is far larger.
    Windows,
}

/// The part of a dataset that a game belongs to, with all its pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Split {
    /// To learn from.
    Train,
    /// Held out, to measure what was learnt.
    Validation,
}

/// A channel of a dataset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChannelEntry {
    /// Its name, which is also its array's.
    pub name: String,
    /// What a stored number is divided by.
    pub divisor: f32,
}

/// A game in a dataset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameEntry {
    /// Where it came from, such as its replay's path.
    pub source: String,
    /// The seed of its map.
    pub seed: u32,
    /// The part that it is in.
    pub split: Split,
    /// The players whose moves were taken.
    pub players: Vec<PlayerId>,
    /// Those players' scores.
    pub scores: Vec<u64>,
    /// The number of its pairs.
    pub pairs: u64,
}

/// A file of a dataset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShardEntry {
    /// Its name in the dataset's folder.
    pub file: String,
    /// The part that it is in.
    pub split: Split,
    /// The number of its pairs.
    pub pairs: u64,
    /// Its length.
    pub bytes: u64,
}

impl Split {
    /// `train` or `validation`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Validation => "validation",
        }
    }
}

impl Manifest {
    pub(super) fn new(layout: Layout, radius: u32, channels: &[Channel]) -> Self {
        let entry = |channel: &Channel| ChannelEntry {
            name: channel.name().to_owned(),
            divisor: channel.divisor(),
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            layout,
            radius,
            channels: channels.iter().map(entry).collect(),
            moves: Action::ALL.iter().map(|action| action.name().to_owned()).collect(),
            games: Vec::new(),
            shards: Vec::new(),
        }
    }

    pub(super) fn load(files: &dyn Files, folder: &Path) -> Result<Self> {
        files.parse_text(&locate(files, folder, FILE_NAME), |text| {
            let json = gridwise_formats::json::parse(text)?;
            if json["format"] != FORMAT {
                return Err(Error::new(format!(
                    "this is not a dataset: its `format` is not `{FORMAT}`"
                )));
            }
            if json["version"] != VERSION {
                let found = &json["version"];
                return Err(Error::new(format!(
                    "the dataset is of version {found}, but only version {VERSION} is known"
                )));
            }
            let manifest: Self = serde_json::from_str(text)?;
            // Shards are read, and deleted when the dataset is replaced, by these names.
            match manifest.shards.iter().find(|shard| !is_shard_name(&shard.file)) {
                Some(shard) => {
                    Err(Error::new(format!("{} is not the name of a shard", quoted(&shard.file))))
                }
                None => Ok(manifest),
            }
        })
    }
}

/// Where a file of the dataset in `folder` is.
pub(super) fn locate(files: &dyn Files, folder: &Path, name: &str) -> PathBuf {
    let waiting = folder.join(READY).join(name);
    if files.has_file(&waiting) { waiting } else { folder.join(name) }
}

pub(super) fn shard_name(split: Split, number: usize) -> String {
    format!("{}-{number:05}.npz", split.name())
}

pub(super) fn is_shard_name(name: &str) -> bool {
    let parts = name.strip_suffix(".npz").and_then(|stem| stem.split_once('-'));
    matches!(parts, Some(("train" | "validation", number)) if number.parse::<u64>().is_ok())
}
