//! The names of outputs, whose endings are checked before any work.

use std::path::{Path, PathBuf};

use gridwise_formats::{Error, Format, files};
use gridwise_render::Drawing;

/// Parses the name of a picture to write.
pub(crate) fn picture_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Drawing::check_name(text.as_ref()).map(|()| text.into())
}

/// Parses the name of a picture or a GIF to write.
pub(crate) fn picture_or_film_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    if is_gif(text.as_ref()) {
        return Ok(text.into());
    }
    picture_name(text).map_err(|_| Error::new("the name must end in .gif, .png or .svg"))
}

pub(crate) fn is_gif(path: &Path) -> bool {
    files::extension(path) == "gif"
}

/// Parses the name of a map to write.
pub(crate) fn map_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Format::of(text.as_ref()).map(|_| text.into())
}
