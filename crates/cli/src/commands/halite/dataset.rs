//! `gridwise halite dataset`.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gridwise_arena::Error;
use gridwise_arena::dataset::{Fetched, Recipe, Source, Summary};
use gridwise_grid::Size;
use gridwise_halite::{Game, GameBuilder};
use gridwise_halite_io::dataset::{Layout, Manifest, Options, Selection, Split};
use gridwise_halite_io::replay;
use serde_json::json;

use super::flags::{ClockFlags, RuleFlags, ViewFlags, seed_or_fresh};
use crate::flags::ThreadsFlag;
use crate::output::{Output, grouped, table};

#[derive(Args)]
pub(crate) struct Dataset {
    /// Replays, or folders of them
    #[arg(value_name = "REPLAY", required_unless_present = "bot")]
    replays: Vec<PathBuf>,
    /// The folder to write; a dataset that is already there is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Record the moves that this bot would choose in each state, not those that were made
    #[arg(long, value_name = "BOT")]
    teacher: Option<String>,
    /// Store each board once, to cut windows from when reading, or each pair's window, which is
    /// ready to use but far larger
    #[arg(long, value_enum, ignore_case = true, default_value_t = Store::Boards)]
    store: Store,
    /// Write each training pair in all eight rotations and mirrors, with its move turned to match
    #[arg(long)]
    augment: bool,
    /// The share of the games to hold out
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    validation: f64,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    filters: FilterFlags,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    new_games: GameFlags,
    #[command(flatten)]
    clock: ClockFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Store {
    Boards,
    Windows,
}

#[derive(Args)]
#[command(next_help_heading = "Whose moves")]
struct FilterFlags {
    /// Only this seat's, or those of the bot with this name; can be repeated
    #[arg(long, value_name = "SEAT|NAME")]
    player: Vec<String>,
    /// Only each game's winner's
    #[arg(long)]
    winners: bool,
    /// Only those of players that scored at least this
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_score: u64,
    /// Only those of the N games in which a chosen player scored most
    #[arg(long, value_name = "N")]
    best: Option<NonZero<usize>>,
}

#[derive(Args)]
#[command(next_help_heading = "New games")]
struct GameFlags {
    /// Play games with this built-in bot or shell command; repeat it for each seat
    #[arg(long, value_name = "BOT")]
    bot: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", requires = "bot", default_value_t = 10)]
    games: u32,
    /// The first game's seed; the others count on from it [default: a fresh one, which is printed]
    #[arg(short, long, value_name = "N", requires = "bot")]
    seed: Option<u32>,
    /// The map's size [default: each seed picks a side from 32 to 64]
    #[arg(long, value_name = "WxH", requires = "bot")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Dataset {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let recipe = self.recipe()?;
        let (files, seed) = (
            replay::expand_folders(&gridwise_formats::Disk, &self.replays)?,
            self.first_seed(output)?,
        );
        let games =
            |first: u32| (0..self.new_games.games).map(move |game| first.wrapping_add(game));
        let count = files.len() + seed.map_or(0, |first| games(first).len());
        let progress = output.progress(count as u64, "games");
        let seeds = seed.into_iter().flat_map(games);
        let sources = files.into_iter().map(Source::File).chain(seeds.map(Source::Seed));
        let games = recipe.fetch(sources).inspect(|game| {
            if let Ok(Fetched::Skipped(cause)) = game {
                progress.suspend(|| output.warn(format_args!("skipped {cause}")));
            }
            progress.inc(1);
        });
        let written = recipe.write(&self.out, games);
        drop(progress);
        ensure!(
            !matches!(written, Err(Error::NoMoves)),
            "no move passed --player, --winners and --min-score, so nothing was written"
        );
        let Summary { manifest, skipped, .. } = written?;
        self.report(&manifest, &skipped, seed, output)
    }

    fn recipe(&self) -> Result<Recipe> {
        let GameFlags { bot: bots, size, rules, .. } = &self.new_games;
        let recipe =
            Recipe::new(self.options()).referee(self.clock.referee()?).threads(self.threads.get());
        let recipe = self.teacher.iter().fold(recipe, Recipe::teacher);
        let recipe = self.filters.best.into_iter().map(NonZero::get).fold(recipe, Recipe::best);
        if bots.is_empty() {
            ensure!(
                !rules.are_given(),
                "a replay has its own rules: --turn-limit and -c need --bot"
            );
            return Ok(recipe);
        }
        let setup = Game::builder().constants(rules.constants()?);
        let setup = size.iter().copied().fold(setup, GameBuilder::size);
        Ok(recipe.bots(bots, rules.turn_limit.into_iter().fold(setup, GameBuilder::turn_limit))?)
    }

    /// That of the games to play, if there are any.
    fn first_seed(&self, output: &Output) -> Result<Option<u32>> {
        let GameFlags { bot: bots, seed, .. } = &self.new_games;
        if bots.is_empty() {
            return Ok(None);
        }
        let first = seed_or_fresh(*seed)?;
        if seed.is_none() {
            output.note(format_args!("seed {first}"));
        }
        Ok(Some(first))
    }

    fn options(&self) -> Options {
        let FilterFlags { player, winners, min_score, .. } = &self.filters;
        Options::new(self.view.channels())
            .radius(self.view.radius)
            .layout(match self.store {
                Store::Boards => Layout::Boards,
                Store::Windows => Layout::Windows,
            })
            .selection(Selection::new().players(player).winners(*winners).min_score(*min_score))
            .augment(self.augment)
            .validation(self.validation)
    }

    fn report(
        &self,
        manifest: &Manifest,
        skipped: &[String],
        seed: Option<u32>,
        output: &Output,
    ) -> Result<()> {
        let totals = |split| {
            let shards = || manifest.shards.iter().filter(move |shard| shard.split == split);
            let games = manifest.games.iter().filter(|game| game.split == split).count() as u64;
            [
                games,
                shards().map(|shard| shard.pairs).sum(),
                shards().map(|shard| shard.bytes).sum(),
            ]
        };
        let parts = [Split::Train, Split::Validation].map(|split| (split.name(), totals(split)));
        let mut json =
            json!({"folder": self.out.to_string_lossy(), "seed": seed, "skipped": skipped});
        for (name, [games, pairs, bytes]) in parts {
            json[name] = json!({"games": games, "pairs": pairs, "bytes": bytes});
        }
        output.note(format_args!("wrote {}", self.out.display()));
        let row = |(name, totals): (&str, [u64; 3])| {
            [name.to_owned()].into_iter().chain(totals.map(grouped)).collect()
        };
        output.answer(&json, |_| table(&["part", "games", "pairs", "bytes"], parts.map(row)))
    }
}
