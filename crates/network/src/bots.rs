//! Every built-in bot by name: the engine's own, and `cnn`.

use gridwise_halite::{Bot, bots};
use gridwise_map::{Error, Result};

use crate::Network;

/// The names of the built-in bots. Every front end takes its list from here.
pub fn names() -> impl Iterator<Item = &'static str> {
    bots::names().chain([Network::BUILT_IN])
}

/// A fresh built-in bot, for one seat of one game.
pub fn by_name(name: &str) -> Result<Box<dyn Bot>> {
    if name == Network::BUILT_IN {
        return Ok(Box::new(Network::cnn()?));
    }
    bots::by_name(name).map_err(|_| {
        let names = names().collect::<Vec<_>>().join(", ");
        Error::new(format!("there is no built-in bot `{name}`: choose from {names}"))
    })
}
