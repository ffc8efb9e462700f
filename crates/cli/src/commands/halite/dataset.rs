//! `gridwise halite dataset`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use gridwise_arena::{Entrant, Referee};
use gridwise_formats::halite::dataset::{Layout, Manifest, Options, Selection, Split, Writer};
use gridwise_formats::halite::replay;
use gridwise_grid::{Size, parallel};
use gridwise_halite::{Game, GameBuilder, Replay};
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
    /// How the observations are stored
    #[arg(long, value_enum, default_value_t = Store::Boards)]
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
    /// each board once, to cut windows from when reading
    Boards,
    /// each pair's window, ready to use but far larger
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
    #[arg(long, value_name = "N", requires = "bot")]
    seed: Option<u32>,
    /// The map's size [default: each seed picks a side from 32 to 64]
    #[arg(long, value_name = "WxH", requires = "bot")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Where the games come from: the files, and then the games to play.
struct Sources<'a> {
    files: Vec<PathBuf>,
    bots: &'a [String],
    games: u32,
    first_seed: u32,
    setup: GameBuilder,
    referee: Referee,
}

impl Dataset {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let sources = self.sources(output)?;
        let mut writer = Writer::create(&self.out, self.options())?;
        let (count, threads) = (sources.files.len() + sources.games as usize, self.threads.get());
        let (progress, mut skipped) = (output.progress(count as u64, "games"), Vec::new());
        // A few games at a time, so that memory does not grow with their number.
        for first in (0..count).step_by(4 * threads) {
            let batch = (4 * threads).min(count - first);
            for game in parallel::map(threads, batch, || (), |(), item| sources.fetch(first + item))
            {
                match game {
                    Ok((source, replay)) => _ = writer.add(&source, &replay)?,
                    Err(error) => {
                        progress.suspend(|| output.warn(format_args!("skipped {error:#}")));
                        skipped.push(format!("{error:#}"));
                    }
                }
                progress.inc(1);
            }
        }
        drop(progress);
        ensure!(skipped.len() < count, "there is no usable game, so nothing was written");
        ensure!(
            !writer.is_empty(),
            "no move passed --player, --winners and --min-score, so nothing was written"
        );
        self.report(&writer.finish()?, &skipped, output)
    }

    fn options(&self) -> Options {
        let FilterFlags { player, winners, min_score } = &self.filters;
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

    fn sources(&self, output: &Output) -> Result<Sources<'_>> {
        let GameFlags { bot: bots, games, seed, size, rules } = &self.new_games;
        let first_seed = seed_or_fresh(*seed)?;
        let setup = Game::builder().players(bots.len()).constants(rules.constants()?);
        let setup = size.iter().copied().fold(setup, GameBuilder::size);
        let setup = rules.turn_limit.into_iter().fold(setup, GameBuilder::turn_limit);
        if bots.is_empty() {
            ensure!(
                !rules.are_given(),
                "a replay has its own rules: --turn-limit and -c need --bot"
            );
        } else {
            // A setup that is wrong for one seed is wrong for all.
            setup.clone().build()?;
            if seed.is_none() {
                output.note(format_args!("seed {first_seed}"));
            }
        }
        let (files, games) =
            (replay::expand_folders(&self.replays)?, if bots.is_empty() { 0 } else { *games });
        Ok(Sources { files, bots, games, first_seed, setup, referee: self.clock.referee()? })
    }

    fn report(&self, manifest: &Manifest, skipped: &[String], output: &Output) -> Result<()> {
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
        let mut json = json!({"folder": self.out.to_string_lossy(), "skipped": skipped});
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

impl Sources<'_> {
    /// A game, and a few words on where it came from. An error names it likewise.
    fn fetch(&self, item: usize) -> Result<(String, Replay)> {
        if let Some(file) = self.files.get(item) {
            return Ok((file.display().to_string(), super::load(file)?));
        }
        let seed = self.first_seed.wrapping_add((item - self.files.len()) as u32);
        let entrants = self.bots.iter().map(|bot| Entrant::new(bot)).collect();
        let outcome = self.referee.play(self.setup.clone().seed(seed).build()?, entrants)?;
        for (bot, report) in self.bots.iter().zip(&outcome.reports) {
            if let Some(elimination) = &report.elimination {
                anyhow::bail!("the game on seed {seed}: `{bot}` was {elimination}");
            }
        }
        Ok((self.bots.join(" against "), outcome.replay))
    }
}
