//! The options that several calls share, from the dataclasses of `gridwise.halite._setup`.

use std::path::PathBuf;
use std::time::Duration;

use gridwise_arena::Referee;
use gridwise_grid::{Cancel, Size};
use gridwise_halite::{Channel, Constants, Game, GameBuilder};
use gridwise_halite_io::{Greeting, constants_to_json, load_constants, snapshot};
use pyo3::prelude::*;

use crate::error::{Error, FormatError, Result};

/// The map and the rules.
#[derive(FromPyObject)]
pub(super) struct Setup {
    size: Option<(u32, u32)>,
    map_players: Option<usize>,
    pub(super) turn_limit: Option<u32>,
    constants: String,
    snapshot: Option<String>,
}

impl Setup {
    pub(super) fn constants(&self) -> Result<Constants> {
        constants_of(&self.constants)
    }

    pub(super) fn builder(&self) -> Result<GameBuilder> {
        let size = self.size.map(|(width, height)| Size::new(width, height)).transpose()?;
        let game = Game::builder().constants(self.constants()?);
        let game = size.into_iter().fold(game, GameBuilder::size);
        let game = self.map_players.into_iter().fold(game, GameBuilder::map_players);
        Ok(self.turn_limit.into_iter().fold(game, GameBuilder::turn_limit))
    }

    pub(super) fn game(&self, seed: u32, players: usize) -> Result<Game> {
        Ok(match &self.snapshot {
            Some(text) => {
                Game::from_state(snapshot::decode(text, self.constants()?, self.turn_limit)?)
            }
            None => self.builder()?.seed(seed).players(players).build()?,
        })
    }
}

/// The time limits of bots that are processes, in seconds.
#[derive(FromPyObject)]
pub(super) struct Clock {
    turn_time: Option<f64>,
    start_time: Option<f64>,
}

impl Clock {
    pub(super) fn referee(&self, cancel: &Cancel) -> Referee {
        // A limit too long to hold is as good as none.
        let [turn, start] = [self.turn_time, self.start_time]
            .map(|limit| limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()));
        Referee::new().turn_time(turn).start_time(start).cancel(cancel)
    }
}

pub(super) fn constants_of(json: &str) -> Result<Constants> {
    Ok(Greeting::from_json(json)?.constants)
}

pub(super) fn channels_of(names: &[String]) -> Result<Vec<Channel>> {
    names.iter().map(|name| Ok(name.parse()?)).collect()
}

/// The constants of a file, or else the contest's, as JSON.
#[pyfunction]
pub(super) fn constants(path: Option<PathBuf>) -> Result<String> {
    // Its advice names a whole command line, which must not be spelled as keywords.
    let refusal = |error: gridwise_formats::Error| match error.kind() {
        gridwise_formats::ErrorKind::Io(_) => Error::from(error),
        _ => FormatError::new_err(error.to_string()).into(),
    };
    let constants = path
        .as_deref()
        .map(|path| load_constants(&gridwise_formats::Disk, path))
        .transpose()
        .map_err(refusal)?;
    Ok(constants_to_json(&constants.unwrap_or_default()))
}

/// Each preset, with the names of its channels.
#[pyfunction]
pub(super) fn presets() -> [(&'static str, Vec<&'static str>); 2] {
    [("basic", Channel::BASIC), ("full", Channel::FULL)]
        .map(|(name, channels)| (name, channels.iter().map(|channel| channel.name()).collect()))
}
