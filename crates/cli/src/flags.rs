//! Flags that mean the same in every command.
//!
//! Give a flag that takes a cell `allow_hyphen_values`, since a Tiled map may have negative ones.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_formats::Format;
use gridwise_render::Drawing;

use crate::output::Output;

/// `--seed`.
#[derive(Args, Clone, Debug)]
pub(crate) struct SeedFlag {
    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedFlag {
    /// Whether a seed was given.
    pub(crate) fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    /// The seed that was given, or a fresh one, which is printed on stderr.
    pub(crate) fn get(&self, output: &Output) -> Result<u64> {
        self.quietly().inspect(|&seed| self.announce(seed, output))
    }

    /// Like [`Self::get`] without the printing, for a command that may turn out not to use it.
    pub(crate) fn quietly(&self) -> Result<u64> {
        // Short enough to type again, and for JavaScript to read exactly.
        let fresh = || getrandom::u32().map_err(|error| anyhow::anyhow!("no fresh seed: {error}"));
        self.seed.map_or_else(|| fresh().map(u64::from), Ok)
    }

    /// Prints `seed` on stderr if it is a fresh one.
    pub(crate) fn announce(&self, seed: u64, output: &Output) {
        if !self.is_given() {
            output.note(format_args!("seed {seed}"));
        }
    }
}

/// Parses the name of a picture to write, so that a wrong one is refused before any work.
pub(crate) fn picture_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Drawing::check_name(text.as_ref()).map(|()| text.into())
}

/// Parses the name of a map to write, so that a wrong one is refused before any work.
pub(crate) fn map_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Format::of(text.as_ref()).map(|_| text.into())
}
