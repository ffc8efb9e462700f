//! Options that several Halite requests share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use gridwise_arena::Referee;
use gridwise_grid::Size;
use gridwise_halite::{Channel, Constants, Game, GameBuilder, Observer};
use gridwise_halite_io::{changed_constants, load_constants};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Context, Error, Limit, Result, Seconds};

/// What changes the rules.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Rules {
    /// The last turn [default: 400 at 32x32, up to 500 at 64x64]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub turn_limit: Option<u32>,

    /// A JSON file of the constants to change
    #[cfg_attr(feature = "clap", arg(short, long = "constants-file", value_name = "FILE"))]
    pub constants: Option<ConstantsOption>,
}

/// The constants to change, by their official names.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected the constants to change, by name, or a file of them")]
pub enum ConstantsOption {
    /// Those in a JSON file.
    File(PathBuf),
    /// These.
    Changes(Map<String, Value>),
}

impl From<OsString> for ConstantsOption {
    fn from(path: OsString) -> Self {
        Self::File(path.into())
    }
}

impl Rules {
    /// The contest's constants, with the changes.
    pub fn constants(&self, context: &Context) -> Result<Constants> {
        match &self.constants {
            None => Ok(Constants::default()),
            Some(ConstantsOption::File(path)) => load_constants(context.files, path),
            Some(ConstantsOption::Changes(changes)) => changed_constants(changes),
        }
    }
}

/// Finishes setting up a game, if the front end allows it.
pub(super) fn build(
    mut game: GameBuilder,
    size: Size,
    constants: Constants,
    turn_limit: Option<u32>,
    context: &Context,
) -> Result<Game> {
    check_game(size, constants.clone().for_game(size, turn_limit)?.max_turns, context)?;
    if let Some(turns) = turn_limit {
        game = game.turn_limit(turns);
    }
    Ok(game.size(size).constants(constants).build()?)
}

/// Refuses a game that is larger or longer than the front end allows.
pub(super) fn check_game(size: Size, turns: u32, context: &Context) -> Result<()> {
    context.check(Limit::SeaCells, size.area())?;
    context.check(Limit::Turns, turns as usize)
}

/// The time limits of bots that run as processes.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Time limits"))]
#[serde(default)]
pub struct Clock {
    /// How long a bot may take over a turn [default: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub turn_time: Option<Seconds>,

    /// How long a bot may take to start and send its name [default: 30]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub start_time: Option<Seconds>,

    /// Wait for bots without limit
    #[cfg_attr(feature = "clap", arg(long, conflicts_with_all = ["turn_time", "start_time"]))]
    pub no_timeout: bool,
}

/// What a [`Clock`] comes to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeLimits {
    turn: Option<Duration>,
    start: Option<Duration>,
}

impl Clock {
    pub(super) fn limits(&self) -> Result<TimeLimits> {
        let limit = |name, asked: Option<Seconds>, usual| match asked {
            _ if self.no_timeout => Ok(None),
            Some(Seconds(Duration::ZERO)) => {
                Err(Error::new("no bot answers in 0 seconds").hint("allow more with", [name]))
            }
            _ => Ok(Some(asked.map_or(usual, |seconds| seconds.0))),
        };
        Ok(TimeLimits {
            turn: limit("turn_time", self.turn_time, Referee::TURN_TIME)?,
            start: limit("start_time", self.start_time, Referee::START_TIME)?,
        })
    }
}

impl TimeLimits {
    pub(super) fn referee(self, context: &Context) -> Referee {
        Referee::new().turn_time(self.turn).start_time(self.start).budget(&context.budget)
    }
}

/// What an observation holds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Observation"))]
pub struct View {
    /// A set of channels: basic has halite, ships and structures, and full has all [default: basic]
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true))]
    pub preset: Option<Preset>,

    /// Channels of your own choice, with commas between
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = crate::words::one_of(Channel::FULL, Channel::name)))]
    pub channels: Option<Vec<Channel>>,

    /// How far a window reaches each way from its ship
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = default_radius()))]
    #[serde(default = "default_radius")]
    pub radius: u32,
}

/// A set of channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the option's help describes both")]
pub enum Preset {
    Basic,
    Full,
}

pub(super) const fn default_radius() -> u32 {
    Observer::DEFAULT_RADIUS
}

impl View {
    /// The channels, in their order.
    pub fn channels(&self) -> Result<&[Channel]> {
        match (&self.channels, self.preset) {
            (None, None | Some(Preset::Basic)) => Ok(Channel::BASIC),
            (None, Some(Preset::Full)) => Ok(Channel::FULL),
            (Some(chosen), None) => Ok(chosen),
            (Some(_), Some(_)) => Err(Error::new("the channels are chosen twice")
                .hint("leave out", ["preset", "channels"])),
        }
    }
}
