//! The names of outputs, whose endings are checked before any work.

use std::path::PathBuf;

use gridwise_formats::Format;
use gridwise_render::Drawing;

/// Parses the name of a picture to write.
pub(crate) fn picture_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Drawing::check_name(text.as_ref()).map(|()| text.into())
}

/// Parses the name of a map to write.
pub(crate) fn map_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Format::of(text.as_ref()).map(|_| text.into())
}
