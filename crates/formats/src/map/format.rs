//! Choosing a map's reader and writer.

use std::path::{Path, PathBuf};

use super::sheets::Sheets;
use super::{moving_ai, numbers, symbols};
use crate::bundle::Store;
use crate::file::AtomicFile;
use crate::text::{self, quoted};
use crate::tiled::{self, Syntax};
use crate::{Bundle, Error, Labels, Map, Result, file, image};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell: `.txt`.
    Text,
    /// A table: `.csv` or `.tsv`.
    Csv,
    /// A pixel for each cell: `.png`. Tiles that have pictures are written as those,
    /// and a map with layers as a view of its cubes.
    Png,
    /// A NumPy array: `.npy`.
    Npy,
    /// A Moving AI benchmark map: `.map`.
    MovingAi,
    /// A Tiled map in XML: `.tmx`.
    Tmx,
    /// A Tiled map in JSON: `.tmj`.
    Tmj,
    /// A MagicaVoxel model, which is only written: `.vox`.
    Vox,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("txt", Format::Text),
    ("csv", Format::Csv),
    ("png", Format::Png),
    ("npy", Format::Npy),
    ("map", Format::MovingAi),
    ("tmx", Format::Tmx),
    ("tmj", Format::Tmj),
    ("vox", Format::Vox),
];

impl Format {
    /// The format that a file of this name is written in.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = file::extension(path);
        let found = EXTENSIONS.iter().find(|(known, _)| *known == extension);
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<_> = EXTENSIONS.iter().map(|(known, _)| format!(".{known}")).collect();
            let ending = quoted(format!(".{extension}"));
            Error::new(format!("{ending} is not a map format: use {}", known.join(", ")))
                .in_file(path)
        })
    }

    /// The format to read a file in: by its signature, else by its name, else as text.
    fn guess(path: &Path, bytes: &[u8]) -> Self {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Npy,
            _ => match file::extension(path).as_str() {
                "tsv" => Self::Csv,
                "xml" | "tsx" => Self::Tmx,
                "json" | "tsj" => Self::Tmj,
                _ => Self::of(path).unwrap_or(Self::Text),
            },
        }
    }
}

/// A map in a format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Encoded {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// Other files that it refers to: the image of a tileset that was made for it.
    pub beside: Vec<(PathBuf, Vec<u8>)>,
    /// What the user should know if the format cannot hold all that the map says.
    pub notes: Vec<String>,
}

impl Map {
    /// Reads a map file of any format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(Store::Disk, path.as_ref(), None)
    }

    /// Like [`load`](Self::load), for a text or CSV map of which the user may have said what
    /// `labels` it has.
    pub fn load_labelled(path: impl AsRef<Path>, labels: Option<Labels>) -> Result<Self> {
        Self::read(Store::Disk, path.as_ref(), labels)
    }

    /// Like [`load`](Self::load), from files in memory. Nothing is read from the disk.
    pub fn load_from(bundle: &Bundle, name: &str) -> Result<Self> {
        Self::read(Store::Memory(bundle), name.as_ref(), None)
    }

    /// Writes the map in the format that the file's name says, and returns any notes for the user.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        let encoded =
            self.encode_at(Format::of(path)?, path).map_err(|error| error.in_file(path))?;
        let Encoded { bytes, beside, mut notes } = encoded;
        // Nothing is replaced until everything is written.
        let mut drafts = vec![AtomicFile::holding(path, &bytes)?];
        for (path, bytes) in beside {
            drafts.push(AtomicFile::holding(&path, &bytes)?);
            notes.push(format!("its tiles are in {}", path.display()));
        }
        drafts.into_iter().rev().try_for_each(AtomicFile::commit).map(|()| notes)
    }

    /// Reads a map from memory. No file is read, so a Tiled map's tiles have no pictures, and a
    /// tileset in a file of its own is an error: for those, see [`load_from`](Self::load_from).
    pub fn decode(bytes: &[u8], format: Format) -> Result<Self> {
        Self::decode_at(bytes, format, "map".as_ref(), Store::Memory(&Bundle::new()), None)
    }

    /// Writes the map to memory, as if for a file `map` in the working directory.
    pub fn encode(&self, format: Format) -> Result<Encoded> {
        self.encode_at(format, "map".as_ref())
    }

    pub(crate) fn read(store: Store, path: &Path, labels: Option<Labels>) -> Result<Self> {
        store.parse(path, |bytes| {
            Self::decode_at(bytes, Format::guess(path, bytes), path, store, labels)
        })
    }

    fn decode_at(
        bytes: &[u8],
        format: Format,
        path: &Path,
        store: Store,
        labels: Option<Labels>,
    ) -> Result<Self> {
        match format {
            Format::Text | Format::Csv => Self::from_text(&text::decoded(bytes)?, format, labels),
            _ if labels.is_some() => Err(Error::new("--labels is for text and CSV maps")),
            Format::Npy => numbers::decode_array(bytes),
            Format::MovingAi => moving_ai::decode(&text::decoded(bytes)?),
            Format::Vox => Err(Error::new("a .vox model can be written, but not read as a map")),
            Format::Png => Self::from_pixels(&image::decode_exactly(bytes)?),
            Format::Tmx | Format::Tmj => {
                tiled::decode(&text::decoded(bytes)?, path.parent().unwrap_or(path), store)
            }
        }
    }

    /// Goes by the content where that is plainly of another format than the name says.
    fn from_text(text: &str, format: Format, labels: Option<Labels>) -> Result<Self> {
        if moving_ai::is_in(text) {
            return moving_ai::decode(text);
        }
        let sheets = Sheets::split(text, labels)?;
        match format == Format::Csv && !symbols::is_bare_terrain(&sheets.body) {
            true => numbers::decode_table(&sheets, false),
            false => symbols::decode(&sheets),
        }
    }

    fn encode_at(&self, format: Format, path: &Path) -> Result<Encoded> {
        let mut notes = Vec::new();
        let bytes = match format {
            Format::Text => symbols::encode(self, &self.symbols(&mut notes)?).into_bytes(),
            Format::Csv => numbers::encode_table(self, &self.fields(&mut notes)).into_bytes(),
            Format::Npy => numbers::encode_array(self, &self.numbers(&mut notes)),
            Format::MovingAi => moving_ai::encode(self)?.into_bytes(),
            Format::Vox => self.voxels()?.vox()?,
            Format::Png if self.is_solid() => image::encode(&self.solid_view()?),
            Format::Png => image::encode(&match self.picture()? {
                Some(picture) => picture,
                None => self.pixels(&self.colors(&mut notes))?,
            }),
            Format::Tmx => return tiled::encode(self, Syntax::Xml, path),
            Format::Tmj => return tiled::encode(self, Syntax::Json, path),
        };
        let is_bare = format == Format::Npy || format == Format::Png && self.tile_size().is_none();
        if is_bare && self.layout.stagger().is_some() {
            notes.push(format!("the format has no layout: read it with --layout {}", self.layout));
        }
        Ok(Encoded { bytes, notes, beside: Vec::new() })
    }
}
