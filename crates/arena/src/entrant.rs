//! What a name given for a bot stands for.

use std::path::Path;

use gridwise_formats::{Files, Result, files};
use gridwise_halite::Bot;
use gridwise_network::{Network, bots};

/// A bot that is about to take a seat.
pub enum Entrant {
    /// It runs in this process, with no time limit.
    InProcess(Box<dyn Bot>),
    /// The system's shell starts it, and it speaks the protocol on its standard input and output.
    Command(String),
}

impl Entrant {
    /// The built-in bot that has this name, the model in this `.onnx` file, or else the bot that
    /// this shell command starts.
    pub fn named(name: &str, files: &dyn Files) -> Result<Self> {
        let path = Path::new(name.trim());
        // `python bot.py model.onnx` ends like a model's name too.
        let has_arguments = name.trim().contains(char::is_whitespace) && !files.has_file(path);
        if files::extension(path) == "onnx" && !has_arguments {
            return Ok(Self::InProcess(Box::new(load_model(files, path)?)));
        }
        Ok(bots::by_name(name.trim()).map_or_else(|_| Self::Command(name.into()), Self::InProcess))
    }

    /// The bot, unless it is a command. That is refused as no built-in bot's name.
    pub fn in_process(self) -> Result<Box<dyn Bot>> {
        match self {
            Self::InProcess(bot) => Ok(bot),
            Self::Command(name) => bots::by_name(&name),
        }
    }
}

/// The model in an `.onnx` file, named after that.
pub fn load_model(files: &dyn Files, path: &Path) -> Result<Network> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    files.parse(path, |bytes| Network::from_bytes(&name, bytes))
}
