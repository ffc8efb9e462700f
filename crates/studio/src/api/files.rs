//! Files that come with a request, or go back with an answer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gridwise_api::Limit;
use gridwise_formats::text::quoted;
use gridwise_formats::{Bundle, Format, Map, MapFile, files, image};
use gridwise_render::Drawing;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits;
use crate::refusal::{Refusal, Result};

/// Bytes, which are base64 in JSON.
#[derive(Clone, Hash)]
pub(super) struct Bytes(pub(super) Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let bytes = STANDARD.decode(String::deserialize(deserializer)?);
        bytes.map(Self).map_err(|error| serde::de::Error::custom(format!("bad base64: {error}")))
    }
}

/// A file's content. Its name gives its format, and is never used as a path.
#[derive(Deserialize, Serialize, Hash)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub(super) name: String,
    pub(super) data: Bytes,
}

impl File {
    /// 0 for a map. A file of a higher rank may name those of a lower one.
    pub(super) fn rank(&self) -> u8 {
        match files::extension(self.name.as_ref()).as_str() {
            "tmx" | "tmj" | "json" | "ldtk" | "yaml" | "yml" => 3,
            "toml" | "xml" | "ldtkl" => 2,
            "tsx" | "tsj" => 1,
            _ => 0,
        }
    }
}

/// Files that were dropped together: a subject, and what it refers to.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upload {
    pub(super) files: Vec<File>,
}

impl Upload {
    pub(super) fn only(&self) -> Result<&File> {
        match subjects(&self.files)[..] {
            [file] => Ok(file),
            ref all => Err(Refusal::bad(format!("give one file to read, not {}", all.len()))),
        }
    }
}

/// The files that no other could name.
pub(super) fn subjects(files: &[File]) -> Vec<&File> {
    let top = files.iter().map(File::rank).max();
    files.iter().filter(|file| Some(file.rank()) == top).collect()
}

pub(super) fn bundle(files: &[File]) -> Bundle {
    files.iter().fold(Bundle::new(), |bundle, file| bundle.with(&file.name, &*file.data.0))
}

/// A request whose result is wanted as a file. `format` is the ending of that file's name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Export<R> {
    pub(super) format: String,
    pub(super) request: R,
}

/// Files to save, and what the user should know about them.
#[derive(Serialize)]
pub(super) struct Download {
    pub(super) files: Vec<File>,
    pub(super) notes: Vec<String>,
    /// The map's number, in a file that holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) level: Option<usize>,
}

impl Download {
    pub(super) fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            files: vec![File { name: name.into(), data: Bytes(bytes.into()) }],
            notes: Vec::new(),
            level: None,
        }
    }

    /// Adds other files, and the reason for them.
    pub(super) fn with(mut self, other: Self, note: &str) -> Self {
        self.files.extend(other.files);
        self.notes.push(note.into());
        self
    }

    pub(super) fn map(stem: &str, format: &str, map: &Map) -> Result<Self> {
        let name = format!("{stem}.{format}");
        Self::map_at(name.as_ref(), Format::of(name.as_ref())?, map)
    }

    /// A map whose own paths lead from `path`.
    pub(super) fn map_at(path: &Path, format: Format, map: &Map) -> Result<Self> {
        if format == Format::Png {
            let tile = map.tile_size().map_or(1, |tile| tile.area());
            limits::check(Limit::PicturePixels, tile.saturating_mul(map.cells().len()))?;
        }
        let mut encoded = map.encode_flat(format, path)?;
        // A browser renames a second file of one name, and the map would then find the first. So
        // the pictures beside a map are named for what they hold.
        if !encoded.beside.is_empty() {
            let mut hasher = DefaultHasher::new();
            encoded.beside.hash(&mut hasher);
            let ending = format!("{:08x}.{}", hasher.finish() as u32, files::extension(path));
            encoded = map.encode_flat(format, &path.with_extension(ending))?;
        }
        let name = |path: &Path| path.file_name().map_or(path, Path::new).display().to_string();
        let mut download = Self {
            notes: encoded.notes.iter().map(ToString::to_string).collect(),
            level: encoded.level,
            ..Self::file(name(path), encoded.bytes)
        };
        for (path, bytes) in encoded.beside {
            download.files.push(File { name: name(&path), data: Bytes(bytes) });
        }
        Ok(download)
    }

    pub(super) fn drawing(stem: &str, format: &str, drawing: &Drawing) -> Result<Self> {
        let bytes = match format {
            "svg" => drawing.svg().into_bytes(),
            "png" => image::encode(&drawing.pixels()?),
            _ => return Err(Refusal::bad(format!("this cannot be saved as {}", quoted(format)))),
        };
        Ok(Self::file(format!("{stem}.{format}"), bytes))
    }
}
