//! Choosing a map's reader and writer.

use std::path::Path;

use super::{moving_ai, numbers, symbols};
use crate::text::{self, quoted};
use crate::{Entry, Error, Map, Result, Value, file, image};

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell: `.txt`.
    Text,
    /// A table: `.csv` or `.tsv`.
    Csv,
    /// A pixel for each cell: `.png`. Tiles that have pictures are written as those.
    Png,
    /// A NumPy array: `.npy`.
    Npy,
    /// A Moving AI benchmark map: `.map`.
    MovingAi,
}

const EXTENSIONS: &[(&str, Format)] = &[
    ("txt", Format::Text),
    ("csv", Format::Csv),
    ("png", Format::Png),
    ("npy", Format::Npy),
    ("map", Format::MovingAi),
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
            _ if bytes.starts_with(b"type octile") => Self::MovingAi,
            _ if file::extension(path) == "tsv" => Self::Csv,
            _ => Self::of(path).unwrap_or(Self::Text),
        }
    }
}

/// A map in a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoded {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// What the user should know if the format cannot hold all that the map says.
    pub notes: Vec<String>,
}

impl Map {
    /// Reads a map file of any format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::parse(path, |bytes| Self::decode(bytes, Format::guess(path, bytes)))
    }

    /// Writes the map in the format that the file's name says, and returns any notes for the user.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        let encoded = self.encode(Format::of(path)?).map_err(|error| error.in_file(path))?;
        file::write(path, encoded.bytes).map(|()| encoded.notes)
    }

    /// Reads a map from memory.
    pub fn decode(bytes: &[u8], format: Format) -> Result<Self> {
        match format {
            Format::Text => symbols::decode(&text::decode(bytes)?),
            Format::Csv => numbers::decode_table(&text::decode(bytes)?),
            Format::Npy => numbers::decode_array(bytes),
            Format::MovingAi => moving_ai::decode(&text::decode(bytes)?),
            Format::Png => {
                let image = image::decode(bytes)?;
                Self::from_values(image.size(), image.values(), |&&color| {
                    Entry::new(Value::Color(color))
                })
            }
        }
    }

    /// Writes the map to memory.
    pub fn encode(&self, format: Format) -> Result<Encoded> {
        let mut notes = Vec::new();
        let bytes = match format {
            Format::Text => symbols::encode(self, &self.symbols(&mut notes)?).into_bytes(),
            Format::Csv => numbers::encode_table(self, &self.fields(&mut notes)).into_bytes(),
            Format::Npy => numbers::encode_array(self, &self.numbers(&mut notes)),
            Format::MovingAi => moving_ai::encode(self)?.into_bytes(),
            Format::Png => image::encode(&match self.picture()? {
                Some(picture) => return Ok(Encoded { bytes: image::encode(&picture), notes }),
                None => self.pixels(&self.colors(&mut notes))?,
            }),
        };
        if self.layout.stagger().is_some() && !matches!(format, Format::Text | Format::Csv) {
            notes.push(format!("the format has no layout: read it with --layout {}", self.layout));
        }
        Ok(Encoded { bytes, notes })
    }
}
