//! Flags that several Halite commands share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use gridwise_arena::Referee;
use gridwise_halite::{Channel, Constants, Observer};
use gridwise_halite_io::load_constants;

use crate::flags::seconds;
use crate::words;

/// The time limits of bots that run as processes.
#[derive(Args)]
#[command(next_help_heading = "Time limits")]
pub(super) struct ClockFlags {
    /// How long a bot may take over a turn [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    turn_time: Option<Duration>,
    /// How long a bot may take to start and send its name [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_time: Option<Duration>,
    /// Wait for bots without limit
    #[arg(long, conflicts_with_all = ["turn_time", "start_time"])]
    no_timeout: bool,
}

impl ClockFlags {
    /// A referee with these limits. From here on, Ctrl-C stops the bots too.
    pub(super) fn referee(&self) -> Result<Referee> {
        gridwise_arena::supervise().context("cannot watch over the bots' processes")?;
        let limit =
            |asked: Option<Duration>, usual| (!self.no_timeout).then(|| asked.unwrap_or(usual));
        Ok(Referee::new()
            .turn_time(limit(self.turn_time, Referee::TURN_TIME))
            .start_time(limit(self.start_time, Referee::START_TIME)))
    }
}

/// The flags that change the rules.
#[derive(Args)]
pub(super) struct RuleFlags {
    /// The last turn [default: 400 at 32x32, up to 500 at 64x64]
    #[arg(long, value_name = "N")]
    pub(super) turn_limit: Option<u32>,
    /// A JSON file of the constants to change
    #[arg(short, long, value_name = "FILE")]
    constants_file: Option<PathBuf>,
}

impl RuleFlags {
    pub(super) fn are_given(&self) -> bool {
        self.turn_limit.is_some() || self.constants_file.is_some()
    }

    pub(super) fn constants(&self) -> Result<Constants> {
        Ok(self
            .constants_file
            .as_deref()
            .map(|path| load_constants(&gridwise_formats::Disk, path))
            .transpose()?
            .unwrap_or_default())
    }
}

/// What an observation holds.
#[derive(Args)]
#[command(next_help_heading = "Observation")]
pub(super) struct ViewFlags {
    /// A set of channels: basic has halite, ships and structures, and full has all
    #[arg(long, value_enum, ignore_case = true, default_value_t = Preset::Basic)]
    preset: Preset,
    /// Channels of your own choice, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "preset")]
    #[arg(value_parser = words::channels())]
    channels: Vec<Channel>,
    /// How far a window reaches each way from its ship
    #[arg(long, value_name = "N", default_value_t = Observer::DEFAULT_RADIUS)]
    pub(super) radius: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    Basic,
    Full,
}

impl ViewFlags {
    pub(super) fn channels(&self) -> &[Channel] {
        match (self.channels.as_slice(), self.preset) {
            ([], Preset::Basic) => Channel::BASIC,
            ([], Preset::Full) => Channel::FULL,
            (chosen, _) => chosen,
        }
    }
}

/// The seed that was given, or a fresh one. It has 32 bits, as the contest's maps do.
pub(super) fn seed_or_fresh(seed: Option<u32>) -> Result<u32> {
    seed.map_or_else(
        || getrandom::u32().map_err(|error| anyhow::anyhow!("no fresh seed: {error}")),
        Ok,
    )
}
