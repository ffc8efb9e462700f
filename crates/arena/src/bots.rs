//! The bots that run in process: the built-in ones, and models in files.

use std::path::Path;

use gridwise_formats::{Disk, Files, files};
use gridwise_halite::Bot;
use gridwise_network::Network;
pub use gridwise_network::bots::{by_name, names};

use crate::Error;

/// A fresh built-in bot, or the model in a file whose name ends in `.onnx`.
pub fn load(name: &str) -> Result<Box<dyn Bot>, Error> {
    Ok(if is_model(name) { Box::new(model(&Disk, name.as_ref())?) } else { by_name(name)? })
}

/// The model in an `.onnx` file, named after that.
pub fn model(files: &dyn Files, path: &Path) -> gridwise_formats::Result<Network> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    files.parse(path, |bytes| Network::from_bytes(&name, bytes))
}

pub(crate) fn is_model(name: &str) -> bool {
    files::extension(Path::new(name)) == "onnx"
}
