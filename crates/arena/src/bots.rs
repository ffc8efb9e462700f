//! The bots that run in process, by name: the engine's own, `cnn`, and models in files.

use std::path::Path;

use gridwise_formats::files;
use gridwise_halite::{Bot, bots};

use crate::{Error, Network};

/// The names of the built-in bots. Every front end takes its list from here.
pub fn names() -> impl Iterator<Item = &'static str> {
    bots::names().chain([Network::BUILT_IN])
}

/// A fresh built-in bot, for one seat of one game. No file is read.
pub fn built_in(name: &str) -> Result<Box<dyn Bot>, Error> {
    match name {
        Network::BUILT_IN => Ok(Box::new(Network::cnn())),
        _ => bots::by_name(name).map_err(|_| Error::UnknownBot(name.to_owned())),
    }
}

/// A fresh built-in bot, or the model in a file whose name ends in `.onnx`.
pub fn load(name: &str) -> Result<Box<dyn Bot>, Error> {
    if is_model(name) { Ok(Box::new(Network::load(name.as_ref())?)) } else { built_in(name) }
}

pub(crate) fn is_model(name: &str) -> bool {
    files::extension(Path::new(name)) == "onnx"
}
