//! Map files, and choosing the reader and the writer of one.

mod array;
mod moving_ai;
mod ros;
mod signature;
mod textual;

use std::path::{Path, PathBuf};

use signature::Reader;
use textual::write;
pub use textual::{Labels, Level};

use crate::files::extension;
use crate::text::{self, quoted};
use crate::tiled::{self, Syntax};
use crate::{Bundle, Error, Files, Map, Message, Result, image, ldtk, vox};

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
    /// A Tiled map in JSON as web engines need it, with its tilesets embedded and its layers
    /// uncompressed: `.json`.
    Json,
    /// A project of the LDtk editor, of which a map is one level: `.ldtk`.
    Ldtk,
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
    ("json", Format::Json),
    ("ldtk", Format::Ldtk),
    ("vox", Format::Vox),
];

impl Format {
    /// The format that a file of this name is written in.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = extension(path);
        let found = EXTENSIONS.iter().find(|(known, _)| *known == extension);
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known: Vec<_> = EXTENSIONS.iter().map(|(known, _)| format!(".{known}")).collect();
            let ending = quoted(format!(".{extension}"));
            Error::new(format!("{ending} is not a map format: use {}", known.join(", ")))
                .in_file(path)
        })
    }
}

/// A map in a format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Encoded {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// Other files that it refers to: the image of a tileset that was made for it, or the levels of
    /// an LDtk project, in a folder of their own.
    pub beside: Vec<(PathBuf, Vec<u8>)>,
    /// What the user should know if the format cannot hold all that the map says.
    pub notes: Vec<Message>,
    /// The map's number from 1, if the file holds several.
    pub level: Option<usize>,
}

#[cfg(feature = "disk")]
impl Encoded {
    /// Writes it to `path`, with the files beside it, and returns any notes for the user.
    pub fn save(self, path: &Path) -> Result<Vec<Message>> {
        let own = path.parent().unwrap_or(path);
        let folders = self.beside.iter().filter_map(|(path, _)| path.parent());
        for folder in folders.filter(|&it| it != own && Path::new(".").join(own).is_dir()) {
            crate::disk::create_folder(folder)?;
        }
        let beside = self.beside.iter().map(|(path, bytes)| (path.as_path(), bytes.as_slice()));
        crate::disk::write_together(beside.chain([(path, self.bytes.as_slice())]))?;
        Ok(self.notes)
    }
}

/// What a map's file may leave in doubt.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Which labels a text or CSV map has.
    pub labels: Option<Labels>,
    /// The map that is meant, if the file holds several.
    pub level: Option<Level>,
}

impl ReadOptions {
    /// Refuses what makes no sense for a file of one map without labels.
    fn check_needless(&self) -> Result<()> {
        self.check_no_labels()?;
        Level::among(self.level.as_ref(), 1).map(drop)
    }

    fn check_no_labels(&self) -> Result<()> {
        if self.labels.is_some() {
            return Err(
                Error::new("only text and CSV maps have labels").hint("leave out", ["labels"])
            );
        }
        Ok(())
    }
}

/// Reading and writing a [`Map`].
pub trait MapFile: Sized {
    /// Reads a map of any format from `files`.
    fn read(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<Self>;

    /// Writes the map to memory, as for a file at `path`, from which the paths within it lead.
    fn encode_at(&self, format: Format, path: &Path) -> Result<Encoded>;

    /// Reads a map from memory. No file is read, so a Tiled map's tiles have no pictures, and a
    /// tileset in a file of its own is an error: for those, see [`load_from`](Self::load_from).
    fn decode(bytes: &[u8], format: Format) -> Result<Self>;

    /// Reads a drawn map, a table or a pasted array.
    fn from_text(text: &str, options: &ReadOptions) -> Result<Self>;

    /// Its rows as text, to be shown. Unlike a file, that has no comments on the terrain.
    fn to_text(&self) -> Result<String>;

    /// Writes the map to memory, as for a file at `path` that can have no folder beside it. An LDtk
    /// project then holds all of its levels itself.
    fn encode_flat(&self, format: Format, path: &Path) -> Result<Encoded>;

    /// Writes the map to memory, as if for such a file `map` in the working directory.
    fn encode(&self, format: Format) -> Result<Encoded> {
        self.encode_flat(format, "map".as_ref())
    }

    /// Writes the map to memory, in the format that the name `path` says.
    fn encode_for(&self, path: &Path) -> Result<Encoded> {
        self.encode_at(Format::of(path)?, path).map_err(|error| error.in_file(path))
    }

    /// Reads a map of any format from `files`, such as a [`Bundle`].
    fn load_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::read(files, path.as_ref(), &ReadOptions::default())
    }

    /// Reads a map of any format from the disk.
    #[cfg(feature = "disk")]
    fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(&crate::Disk, path)
    }

    /// Writes the map in the format that the file's name says, and returns any notes for the user.
    #[cfg(feature = "disk")]
    fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Message>> {
        self.encode_for(path.as_ref())?.save(path.as_ref())
    }
}

impl MapFile for Map {
    fn read(files: &dyn Files, path: &Path, options: &ReadOptions) -> Result<Self> {
        files.parse(path, |bytes| match signature::reader(path, bytes)? {
            Reader::Of(format) => decode(bytes, format, path, files, options),
            Reader::LdtkLevel => {
                options.check_needless()?;
                ldtk::decode_level(&text::decoded(bytes)?, path, files)
            }
            Reader::Ros => {
                options.check_needless()?;
                ros::decode(&text::decoded(bytes)?, path.parent().unwrap_or(path), files)
            }
        })
    }

    fn to_text(&self) -> Result<String> {
        Ok(write::rows(&self.to_symbols(&mut Vec::new())?, false))
    }

    fn decode(bytes: &[u8], format: Format) -> Result<Self> {
        decode(bytes, format, "map".as_ref(), &Bundle::new(), &ReadOptions::default())
    }

    fn from_text(text: &str, options: &ReadOptions) -> Result<Self> {
        decode(text.as_bytes(), Format::Text, "map".as_ref(), &Bundle::new(), options)
    }

    fn encode_flat(&self, format: Format, path: &Path) -> Result<Encoded> {
        match format {
            Format::Ldtk => ldtk::encode(self, path, ldtk::Levels::Embedded),
            _ => self.encode_at(format, path),
        }
    }

    fn encode_at(&self, format: Format, path: &Path) -> Result<Encoded> {
        let mut notes = Vec::new();
        let bytes = match format {
            Format::Text => write::text(&self.to_symbols(&mut notes)?)?,
            Format::Csv => write::csv(&self.to_fields(&mut notes)?)?,
            Format::Npy => array::encode(self, &self.numbers(&mut notes)?),
            Format::MovingAi => moving_ai::encode(self)?.into_bytes(),
            Format::Vox => vox::encode(&self.voxels()?)?,
            Format::Png if self.is_solid() => image::encode(&self.solid_view()?),
            Format::Png => image::encode(&match self.picture()? {
                Some(picture) => picture,
                None => self.pixels(&self.colors(&mut notes))?,
            }),
            Format::Tmx => return tiled::encode(self, Syntax::Xml, path),
            Format::Tmj => return tiled::encode(self, Syntax::Json, path),
            Format::Json => return tiled::encode(self, Syntax::Web, path),
            Format::Ldtk => return ldtk::encode(self, path, ldtk::Levels::Separate),
        };
        let is_bare = format == Format::Png && self.tile_size().is_none();
        if is_bare && self.layout().stagger().is_some() {
            let note = Message::new("the format has no layout");
            notes.push(note.hint("read it with", [("layout", self.layout())]));
        }
        Ok(Encoded { bytes, notes, ..Encoded::default() })
    }
}

fn decode(
    bytes: &[u8],
    format: Format,
    path: &Path,
    files: &dyn Files,
    options: &ReadOptions,
) -> Result<Map> {
    if let Format::Text | Format::Csv = format {
        let text = text::decoded(bytes)?;
        if !moving_ai::is_in(&text) {
            return textual::decode(&text, format == Format::Csv, options);
        }
    }
    match format {
        Format::Ldtk => options.check_no_labels()?,
        _ => options.check_needless()?,
    }
    let folder = path.parent().unwrap_or(path);
    match format {
        Format::Ldtk => ldtk::decode(&text::decoded(bytes)?, folder, files, options.level.as_ref()),
        Format::Npy => array::decode(bytes),
        Format::MovingAi | Format::Text | Format::Csv => moving_ai::decode(&text::decoded(bytes)?),
        Format::Vox => Err(Error::new("a .vox model can be written, but not read as a map")),
        Format::Png => Map::from_pixels(&image::decode_exactly(bytes)?),
        Format::Tmx | Format::Tmj | Format::Json => {
            tiled::decode(&text::decoded(bytes)?, folder, files)
        }
    }
}
