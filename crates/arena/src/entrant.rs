//! What a name given for a bot stands for.

use std::fmt;
use std::path::Path;

use gridwise_halite::Bot;

use crate::{Error, bots};

/// A bot that is about to take a seat.
#[non_exhaustive]
pub enum Entrant {
    /// It runs in this process, with no time limit.
    InProcess(Box<dyn Bot>),
    /// `/bin/sh -c` starts it, and it speaks the protocol on its standard input and output.
    Command(String),
    /// A model that could not be loaded. Giving it a seat fails with this error.
    Unusable(Error),
}

impl Entrant {
    /// The built-in bot that has this name, the model in this `.onnx` file, or else the bot that
    /// this shell command starts.
    pub fn new(name: &str) -> Self {
        // `python bot.py model.onnx` ends like a model's name too.
        let has_arguments = name.trim().contains(char::is_whitespace) && !Path::new(name).exists();
        match bots::load(name.trim()) {
            Ok(bot) => Self::InProcess(bot),
            Err(error) if bots::is_model(name.trim()) && !has_arguments => Self::Unusable(error),
            Err(_) => Self::Command(name.to_owned()),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InProcess(bot) => f.debug_tuple("InProcess").field(&bot.name()).finish(),
            Self::Command(command) => f.debug_tuple("Command").field(command).finish(),
            Self::Unusable(error) => f.debug_tuple("Unusable").field(error).finish(),
        }
    }
}
