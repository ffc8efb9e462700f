//! Files that are held in memory, for a reader that must not touch the disk.

use std::path::Path;

use crate::{Error, Image, Result, file, image, text};

/// Named files in memory, such as those dropped on a web page.
///
/// A Tiled map or a rule file may name other files. One that is read from a bundle finds them in
/// the bundle, by the last part of their paths, and nowhere else.
///
/// ```
/// use gridwise_formats::{Bundle, Map};
///
/// let bundle = Bundle::new().with("level.csv", "1,2\n3,4\n");
/// assert_eq!(Map::load_from(&bundle, "level.csv")?.cells().len(), 4);
/// assert!(Map::load_from(&bundle, "Cargo.toml").is_err());
/// # Ok::<(), gridwise_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Bundle(Vec<(String, Vec<u8>)>);

impl Bundle {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. It hides an earlier one of the same name.
    pub fn with(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.push((name.into(), bytes.into()));
        self
    }

    fn get(&self, name: &Path) -> Result<&[u8]> {
        match self.0.iter().rfind(|(known, _)| last_part(known.as_ref()) == name) {
            Some((_, bytes)) if bytes.is_empty() => Err(Error::new("the file is empty")),
            Some((_, bytes)) => Ok(bytes),
            None => Err(Error::new(
                "this file is needed but was not given, and the disk is not searched: \
                 give it together with the others",
            )),
        }
    }
}

/// Where a reader gets its file, and those that it names.
#[derive(Clone, Copy)]
pub(crate) enum Store<'a> {
    Disk,
    Memory(&'a Bundle),
}

impl Store<'_> {
    /// Like [`file::parse`].
    pub(crate) fn parse<T>(self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        match self {
            Self::Disk => file::parse(path, parse),
            Self::Memory(bundle) => {
                let name = last_part(path);
                bundle.get(name).and_then(parse).map_err(|error| error.in_file(name))
            }
        }
    }

    /// Like [`file::parse_text`].
    pub(crate) fn parse_text<T>(
        self,
        path: &Path,
        parse_text: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        self.parse(path, |bytes| parse_text(&text::decoded(bytes)?))
    }

    pub(crate) fn image(self, path: &Path) -> Result<Image> {
        self.check_named(path)?;
        self.parse(path, image::decode)
    }

    /// Refuses a device or a pipe that a file names, since reading that might never end.
    pub(crate) fn check_named(self, path: &Path) -> Result<()> {
        match matches!(self, Self::Disk) && path.exists() && !path.is_file() {
            true => Err(Error::new("it is not a regular file").in_file(path)),
            false => Ok(()),
        }
    }

    #[cfg(feature = "wfc")]
    pub(crate) fn has_file(self, path: &Path) -> bool {
        match self {
            Self::Disk => path.is_file(),
            Self::Memory(bundle) => bundle.get(last_part(path)).is_ok(),
        }
    }

    /// A bundle has no folders.
    #[cfg(feature = "wfc")]
    pub(crate) fn has_folder(self, path: &Path) -> bool {
        matches!(self, Self::Disk) && path.is_dir()
    }
}

fn last_part(path: &Path) -> &Path {
    path.file_name().map_or(path, Path::new)
}
