use std::fmt;

use gridwise_halite::{Bot, bots};

/// A bot that is about to take a seat.
#[non_exhaustive]
pub enum Entrant {
    /// It runs in this process, with no time limit.
    InProcess(Box<dyn Bot>),
    /// `/bin/sh -c` starts it, and it speaks the protocol on its standard input and output.
    Command(String),
}

impl Entrant {
    /// The built-in bot that has this name, or else the bot that this shell command starts.
    pub fn new(name_or_command: &str) -> Self {
        let built_in = bots::by_name(name_or_command.trim());
        built_in.map_or_else(|_| Self::Command(name_or_command.to_owned()), Self::InProcess)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InProcess(bot) => f.debug_tuple("InProcess").field(&bot.name()).finish(),
            Self::Command(command) => f.debug_tuple("Command").field(command).finish(),
        }
    }
}
