//! Flags that mean the same in every command.
//!
//! Give a flag that takes a cell `allow_hyphen_values`, since a Tiled map may have negative ones.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridwise_formats::text::quoted;
use gridwise_formats::{Format, Labels, Layout, Map, MapFile, Terrain, TerrainRules};
use gridwise_grid::Budget;
use gridwise_level::Source;
use gridwise_render::Drawing;

use crate::output::Output;
use crate::words;

/// `--layout`, `--labels` and `--tiles`: what a map's file may leave unsaid.
#[derive(Args, Clone, Debug)]
pub(crate) struct ReadingFlags {
    /// The shape of the cells, if the file does not say: square, or hex or diamond with -odd-rows,
    /// -even-rows, -odd-columns or -even-columns
    #[arg(long, value_parser = words::layouts(), hide_possible_values = true)]
    pub(crate) layout: Option<Layout>,

    /// Which labels a text or CSV map has, if they could be cells: none, rows, columns or both
    #[arg(long, value_parser = words::labels(), hide_possible_values = true)]
    pub(crate) labels: Option<Labels>,

    /// The rule file or built-in that a text or CSV map was generated from, which knows its tiles'
    /// costs, open sides and pictures
    #[arg(long, value_name = "SOURCE")]
    pub(crate) tiles: Option<PathBuf>,
}

impl ReadingFlags {
    /// Reads a map.
    pub(crate) fn load(&self, path: &Path) -> Result<Map> {
        let mut map = Map::read(
            &gridwise_formats::Disk,
            path,
            &gridwise_formats::ReadOptions { labels: self.labels, level: None },
        )?;
        if let Some(tiles) = &self.tiles {
            let source = Source::load(&gridwise_formats::Disk, tiles)?;
            map = map.with_tiles_of(source.template()).map_err(|error| error.in_file(path))?;
        }
        let layout = self.layout.unwrap_or(map.layout());
        Ok(map.with_layout(layout))
    }
}

/// `--wall` and `--cost`.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Terrain")]
pub(crate) struct TerrainFlags {
    /// Cells that hold VALUE are walls: a character, number, #rrggbb, tile id or tile name
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    wall: Vec<String>,

    /// Cells that hold VALUE cost N to enter
    #[arg(long, value_name = "VALUE=N", allow_hyphen_values = true, value_parser = TerrainRules::parse_cost)]
    cost: Vec<(String, f64)>,
}

impl TerrainFlags {
    /// What the flags say.
    pub(crate) fn rules(&self) -> TerrainRules {
        let rules = self.wall.iter().fold(TerrainRules::new(), TerrainRules::wall);
        self.cost.iter().fold(rules, |rules, (value, cost)| rules.cost(value, *cost))
    }

    /// The terrain of the map read from `path`, with a warning for each flag that named no cell.
    pub(crate) fn terrain(&self, map: &Map, path: &Path, output: &Output) -> Result<Terrain> {
        let terrain = self.rules().apply(map).map_err(|error| error.in_file(path))?;
        for value in terrain.unmatched() {
            let (value, values) = (quoted(value), map.listed_values());
            output.warn(format_args!("no cell holds {value}: the values are {values}"));
        }
        Ok(terrain)
    }
}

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

/// `--budget` and `--time-limit`.
#[derive(Args, Clone, Debug)]
pub(crate) struct BudgetFlags {
    /// Give up, with exit code 3, after this much work; the same on every machine
    #[arg(long, value_name = "N")]
    budget: Option<u64>,

    /// Give up, with exit code 3, after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

impl BudgetFlags {
    /// What the flags allow.
    pub(crate) fn get(&self) -> Budget {
        let budget = self.budget.into_iter().fold(Budget::new(), Budget::work);
        self.time_limit.into_iter().fold(budget, Budget::time)
    }
}

/// Parses a time in seconds.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, such as 2.5")
}

/// Parses the name of a picture to write, so that a wrong one is refused before any work.
pub(crate) fn picture_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Drawing::check_name(text.as_ref()).map(|()| text.into())
}

/// Parses the name of a map to write, so that a wrong one is refused before any work.
pub(crate) fn map_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    Format::of(text.as_ref()).map(|_| text.into())
}
