//! Datasets for learning, from replays and from games played for the purpose.
//!
//! Games are fetched side by side, on threads or on other machines, but written one after another
//! in the order of their sources. So the bytes do not depend on who fetched what.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use gridwise_grid::{Size, parallel};
use gridwise_halite::{PlayerId, Replay};
use gridwise_halite_io::dataset::{Layout, Manifest, Options, Split, Writer};
use gridwise_halite_io::replay::expand_folders;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::games::{Purpose, first_fault, fixture};
use super::{Clock, Destination, Games, Played, Roster, Rules, View, read_replay};
use crate::{Context, Error, Result, Threads, spelling};

/// Games fetched at once for each thread: few, so that memory does not grow with their number.
const GAMES_AHEAD: usize = 4;
const SHARD_BYTES: usize = 32 << 20;

/// Asks for a dataset.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Dataset {
    /// Play games with this built-in bot or shell command; repeat it for each seat
    #[cfg_attr(feature = "clap", arg(long, value_name = "BOT"))]
    #[serde(default, deserialize_with = "spelling::values")]
    pub bot: Vec<String>,

    /// How many games to play [default: 10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub games: Option<u32>,

    /// The first game's seed; the others count on from it [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(short, long, value_name = "N"))]
    pub seed: Option<u32>,

    /// The seed of each game, with commas between, in place of a first one and a number
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEEDS", value_delimiter = ','))]
    pub seeds: Option<Vec<u32>>,

    /// The map's size [default: each seed picks a side from 32 to 64]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub size: Option<Size>,

    /// The rules of those games.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rules: Rules,

    /// Record the moves that this bot would choose in each state, not those that were made
    #[cfg_attr(feature = "clap", arg(long, value_name = "BOT"))]
    pub teacher: Option<String>,

    /// Store each board once, to cut windows from when reading, or each pair's window, which is
    /// ready to use but far larger
    #[cfg_attr(feature = "clap", arg(long, value_enum, ignore_case = true, default_value_t))]
    #[serde(default)]
    pub store: Store,

    /// Write each training pair in all eight rotations and mirrors, with its move turned to match
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub augment: bool,

    /// The share of the games to hold out
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHARE", default_value_t = default_validation()))]
    #[serde(default = "default_validation")]
    pub validation: f64,

    /// Games at once; results do not depend on it [default: one for each core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// Whose moves are taken.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub selection: Selection,

    /// What an observation holds.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub view: View,

    /// The time limits of the games. A teacher has none.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub clock: Clock,
}

const fn default_validation() -> f64 {
    0.1
}

/// How a dataset stores its observations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the option's help describes both")]
pub enum Store {
    #[default]
    Boards,
    Windows,
}

/// Whose moves are taken. The default is everyone's, and each option narrows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Whose moves"))]
#[serde(default)]
pub struct Selection {
    /// Only this seat's, or those of the bot with this name; can be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEAT|NAME"))]
    #[serde(deserialize_with = "spelling::values")]
    pub player: Vec<String>,

    /// Only each game's winner's
    #[cfg_attr(feature = "clap", arg(long))]
    pub winners: bool,

    /// Only those of players that scored at least this
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub min_score: u64,

    /// Only those of the N games in which a chosen player scored most
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub best: Option<NonZero<usize>>,
}

impl Selection {
    /// The players that it takes from a game. A name may be in any case, and may leave out a ladder
    /// version such as ` v12`.
    pub fn players(&self, replay: &Replay) -> Vec<PlayerId> {
        let mut chosen = Vec::new();
        for (id, (seat, result)) in replay.seats.iter().zip(&replay.statistics).enumerate() {
            let named = self.player.iter().any(|wanted| is_called(wanted, id, &seat.name));
            if (named || self.player.is_empty())
                && (result.rank == 1 || !self.winners)
                && result.score >= self.min_score
            {
                chosen.push(id);
            }
        }
        chosen
    }
}

fn is_called(wanted: &str, id: PlayerId, name: &str) -> bool {
    let (wanted, name) = (wanted.to_lowercase(), name.to_lowercase());
    let is_version = |rest: &str| rest.strip_prefix(" v").is_some_and(|v| v.parse::<u32>().is_ok());
    wanted.parse() == Ok(id)
        || name.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || is_version(rest))
}

/// A recorded game for a dataset.
#[derive(Clone, Debug)]
pub enum Source {
    /// A replay's file, or a folder of them.
    File(PathBuf),
    /// A replay in memory.
    Replay(Arc<Replay>),
}

enum Fetched {
    /// A few words on where the game came from, and the game with the moves to learn.
    Game(String, Box<Replay>),
    /// Why there is none: the replay is damaged, or a bot was eliminated.
    Skipped(String),
}

/// A dataset that was written.
#[derive(Clone, Debug)]
pub struct Written {
    /// What it holds.
    pub manifest: Manifest,
    /// The seed of the first game that was played, if any was.
    pub seed: Option<u32>,
    /// Why each game that was left out was.
    pub skipped: Vec<String>,
}

impl Dataset {
    /// Writes the pairs of `replays`, and then of the games that it plays. The destination is opened
    /// once the request is known to be right, and is not committed after an error.
    pub fn run<D: Destination>(
        &self,
        replays: Vec<Source>,
        open: impl FnOnce() -> Result<D>,
        roster: &dyn Roster,
        context: &Context,
    ) -> Result<Written> {
        let context = &Context { budget: context.budget.started(), ..*context };
        let mut sources = Vec::new();
        for source in replays {
            match source {
                Source::File(path) => {
                    sources.extend(
                        expand_folders(context.files, &[path])?.into_iter().map(Source::File),
                    );
                }
                replay => sources.push(replay),
            }
        }
        let purpose =
            Purpose::Dataset { teacher: self.teacher.clone(), selection: self.selection.clone() };
        let games = Games::new(&self.rules, &self.clock, purpose, context)?;
        let mut seeds = self.seeds(!sources.is_empty(), context)?.peekable();
        let (seed, total) = (seeds.peek().copied(), sources.len() + seeds.len());
        if let Some(seed) = seed {
            games.start(&fixture(&self.bot, seed, self.size), context)?;
        }
        let mut writer = Writer::new(self.options()?, open)?;

        let read =
            self.in_order(sources.into_iter(), |source| fetch(source, &games, roster, context));
        let mut fixtures = seeds.map(|seed| fixture(&self.bot, seed, self.size));
        let played = roster.play_elsewhere(&games, &mut fixtures).unwrap_or_else(|| {
            Box::new(self.in_order(fixtures, |game| games.play(game.clone(), roster, context)))
        });
        let all = read.chain(played.map(|played| played.map(Fetched::from)));
        let skipped = self.write(all, total, &mut writer, context)?;
        context.budget.meter().check()?;
        match skipped.first() {
            Some(first) if skipped.len() == total => Err(Error::new(format!(
                "there is no usable game, so nothing was written: every game was skipped, \
                 beginning with {first}"
            ))),
            _ if writer.is_empty() => {
                Err(Error::new("no chosen player moved a ship, so nothing was written")
                    .hint("check any", ["player", "winners", "min_score"]))
            }
            first => {
                if let Some(first) = first {
                    let count = skipped.len();
                    context
                        .warn(format!("skipped {count} of {total} games, beginning with {first}"));
                }
                Ok(Written { manifest: writer.finish()?, seed, skipped })
            }
        }
    }

    /// The seeds of the games to play.
    fn seeds(
        &self,
        has_replays: bool,
        context: &Context,
    ) -> Result<Box<dyn ExactSizeIterator<Item = u32> + '_>> {
        let Self { games, seed, seeds, size, rules, .. } = self;
        let is_counted = games.is_some() || seed.is_some();
        let has_rules = size.is_some() || rules.turn_limit.is_some() || rules.constants.is_some();
        if self.bot.is_empty() && (is_counted || seeds.is_some() || has_rules) {
            let error = Error::new("a replay has its own seed, size and rules");
            return Err(error.hint("new games need", ["bot"]));
        }
        let seeds: Box<dyn ExactSizeIterator<Item = u32>> = match seeds {
            Some(_) if is_counted => {
                return Err(
                    Error::new("the seeds list every game").hint("leave out", ["games", "seed"])
                );
            }
            Some(seeds) => Box::new(seeds.iter().copied()),
            None if self.bot.is_empty() => Box::new(0..0),
            None => {
                let first = context.seed(seed.map(u64::from)) as u32;
                Box::new((0..games.unwrap_or(10)).map(move |game| first.wrapping_add(game)))
            }
        };
        if seeds.len() == 0 && !has_replays {
            return Err(Error::new("a dataset needs games")
                .hint("give replays, or play some with", ["bot"]));
        }
        Ok(seeds)
    }

    fn options(&self) -> Result<Options> {
        Ok(Options {
            channels: self.view.channels()?.to_vec(),
            radius: self.view.radius,
            layout: match self.store {
                Store::Boards => Layout::Boards,
                Store::Windows => Layout::Windows,
            },
            augment: self.augment,
            validation: self.validation,
            shard_bytes: SHARD_BYTES,
        })
    }

    /// What `work` makes of each item, over threads, in order and only a few ahead of their use.
    fn in_order<I: Sync, T: Send>(
        &self,
        mut items: impl Iterator<Item = I>,
        work: impl Fn(&I) -> T + Sync,
    ) -> impl Iterator<Item = T> {
        let threads = Threads::count(self.threads);
        let next_batch = move || {
            let batch: Vec<_> = items.by_ref().take(threads * GAMES_AHEAD).collect();
            let each = |(): &mut (), index: usize| work(&batch[index]);
            (!batch.is_empty()).then(|| parallel::map(threads, batch.len(), || (), each))
        };
        std::iter::from_fn(next_batch).flatten()
    }

    /// Adds the games that are chosen, and returns why any was skipped. The best wait in memory
    /// until all have been seen, and of equals the earlier stays.
    fn write(
        &self,
        games: impl Iterator<Item = Result<Fetched>>,
        total: usize,
        writer: &mut Writer<impl Destination>,
        context: &Context,
    ) -> Result<Vec<String>> {
        let mut add = |mut source: String, replay: &Replay| {
            context.budget.meter().check()?;
            if let Some(teacher) = &self.teacher {
                source += &format!(", labelled by {teacher}");
            }
            writer.add(&source, replay, &self.selection.players(replay)).map(drop)
        };
        let (mut skipped, mut leaders) = (Vec::new(), BTreeMap::new());
        for (game, number) in games.zip(1..) {
            match (game?, self.selection.best) {
                (Fetched::Skipped(cause), _) => {
                    context.remark(format!("skipped {cause}"));
                    skipped.push(cause);
                }
                (Fetched::Game(source, replay), None) => add(source, &replay)?,
                (Fetched::Game(source, replay), Some(best)) => {
                    let players = self.selection.players(&replay).into_iter();
                    let score = players.map(|player| replay.statistics[player].score).max();
                    leaders.insert((Reverse(score), number), (source, replay));
                    if leaders.len() > best.get() {
                        leaders.pop_last();
                    }
                }
            }
            context.host.progress(number, total as u64, "games");
        }
        let mut leaders = Vec::from_iter(leaders);
        leaders.sort_by_key(|&((_, number), _)| number);
        for (_, (source, replay)) in leaders {
            add(source, &replay)?;
        }
        Ok(skipped)
    }
}

fn fetch(
    source: &Source,
    games: &Games,
    roster: &dyn Roster,
    context: &Context,
) -> Result<Fetched> {
    context.budget.meter().check()?;
    let (name, mut replay) = match source {
        Source::File(path) => match read_replay(path, context) {
            Ok(replay) => (path.display().to_string(), replay),
            Err(error) => return Ok(Fetched::Skipped(error.to_string())),
        },
        Source::Replay(replay) => {
            let names: Vec<_> = replay.seats.iter().map(|seat| seat.name.as_str()).collect();
            (names.join(" against "), Replay::clone(replay))
        }
    };
    games.teach(&mut replay, roster, context)?;
    Ok(Fetched::Game(name, replay.into()))
}

impl From<Played> for Fetched {
    fn from(Played { result, replay }: Played) -> Self {
        match replay {
            Some(replay) => Self::Game(result.fixture.bots.join(" against "), replay.into()),
            None => Self::Skipped(format!("a game: {}", first_fault(&result).unwrap_or_default())),
        }
    }
}

impl Written {
    /// The games, pairs and bytes of one part.
    pub fn totals(&self, split: Split) -> [u64; 3] {
        let shards = || self.manifest.shards.iter().filter(move |shard| shard.split == split);
        let games = self.manifest.games.iter().filter(|game| game.split == split).count() as u64;
        [games, shards().map(|shard| shard.pairs).sum(), shards().map(|shard| shard.bytes).sum()]
    }

    /// The totals of both parts, the seed, and what was skipped.
    pub fn json(&self) -> Json {
        let mut json = json!({"seed": self.seed, "skipped": self.skipped});
        for split in [Split::Train, Split::Validation] {
            let [games, pairs, bytes] = self.totals(split);
            json[split.name()] = json!({"games": games, "pairs": pairs, "bytes": bytes});
        }
        json
    }
}
