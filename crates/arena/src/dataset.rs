//! Datasets for learning, from replays and from games played for the purpose.
//!
//! Games are fetched side by side, on threads or on other machines, but written one after another
//! in the order of their sources. So the bytes do not depend on who fetched what.
//!
//! ```no_run
//! use gridwise_arena::dataset::{Recipe, Source};
//! use gridwise_halite_io::dataset::Options;
//! use gridwise_halite::{Channel, Game};
//!
//! let recipe = Recipe::new(Options::new(Channel::FULL))
//!     .bots(["random", "greedy"], Game::builder())?
//!     .teacher("captain");
//! recipe.write("data".as_ref(), recipe.fetch((0..10).map(Source::Seed)))?;
//! # Ok::<(), gridwise_arena::Error>(())
//! ```

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwise_grid::{Cancel, parallel};
use gridwise_halite::{GameBuilder, Replay};
use gridwise_halite_io::dataset::{Manifest, Options, Writer};
use gridwise_halite_io::replay;

use crate::{Error, Referee, Roster, feed};

/// Games fetched at once for each thread: few, so that memory does not grow with their number.
const GAMES_AHEAD: usize = 4;

/// How a dataset is made.
#[derive(Clone, Debug)]
#[must_use]
pub struct Recipe {
    options: Options,
    bots: Vec<String>,
    setup: GameBuilder,
    teacher: Option<String>,
    best: Option<usize>,
    roster: Roster,
    referee: Referee,
    threads: usize,
    cancel: Cancel,
}

/// Where a game comes from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A replay on disk.
    File(PathBuf),
    /// A replay in memory.
    Replay(Arc<Replay>),
    /// The recipe's bots play on this seed.
    Seed(u32),
}

/// What came of a [`Source`].
#[derive(Clone, Debug)]
pub enum Fetched {
    /// A few words on where the game came from, and the game with the moves to learn.
    Game(String, Box<Replay>),
    /// Why there is none: the replay is damaged, or a bot was eliminated.
    Skipped(String),
}

/// A dataset that was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// What it holds.
    pub manifest: Manifest,
    /// Why each skipped game was.
    pub skipped: Vec<String>,
}

impl Recipe {
    /// A recipe for replays. To play games it needs [`bots`](Self::bots).
    pub fn new(options: Options) -> Self {
        Self {
            options,
            bots: Vec::new(),
            setup: GameBuilder::default(),
            teacher: None,
            best: None,
            roster: Roster::new(),
            referee: Referee::new(),
            threads: 0,
            cancel: Cancel::new(),
        }
    }

    /// Who plays, by seat, and on what. Each game sets its own seed.
    pub fn bots(
        self,
        bots: impl IntoIterator<Item = impl Into<String>>,
        setup: GameBuilder,
    ) -> Result<Self, Error> {
        let bots: Vec<_> = bots.into_iter().map(Into::into).collect();
        let setup = setup.players(bots.len());
        // A setup that is wrong for one seed is wrong for all.
        setup.clone().build()?;
        Ok(Self { bots, setup, ..self })
    }

    /// Records the moves that this bot would choose in each state, not those that were made.
    pub fn teacher(self, bot: impl Into<String>) -> Self {
        Self { teacher: Some(bot.into()), ..self }
    }

    /// Keeps only this many games: those in which a chosen player scored most, and of equals the
    /// earlier. They are held in memory until all have been seen.
    pub fn best(self, games: usize) -> Self {
        Self { best: Some(games), ..self }
    }

    /// What the names of the bots and of the teacher stand for.
    pub fn roster(self, roster: Roster) -> Self {
        Self { roster, ..self }
    }

    /// The referee, for its time limits, of which a teacher has none. The token is that of
    /// [`cancel`](Self::cancel).
    pub fn referee(self, referee: Referee) -> Self {
        Self { referee, ..self }
    }

    /// How many games are fetched at once. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops the work and its bots soon after `token` is cancelled.
    pub fn cancel(self, token: &Cancel) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Reads or plays the games, in order and only a few ahead of their use.
    pub fn fetch(
        &self,
        mut sources: impl Iterator<Item = Source>,
    ) -> impl Iterator<Item = Result<Fetched, Error>> {
        let at_once = parallel::thread_count(self.threads).saturating_mul(GAMES_AHEAD);
        let next_batch = move || {
            let batch: Vec<_> = sources.by_ref().take(at_once).collect();
            let fetch = |_: &mut (), item: usize| self.fetch_one(&batch[item]);
            (!batch.is_empty()).then(|| parallel::map(self.threads, batch.len(), || (), fetch))
        };
        std::iter::from_fn(next_batch).flatten()
    }

    /// Writes `games` to `folder`. After an error, a dataset that was there is as it was.
    pub fn write(
        &self,
        folder: &Path,
        games: impl Iterator<Item = Result<Fetched, Error>>,
    ) -> Result<Summary, Error> {
        let mut writer = Writer::create(folder, self.options.clone())?;
        let mut add = |source: &str, replay: &Replay| match self.cancel.is_cancelled() {
            true => Err(Error::Cancelled),
            false => Ok(writer.add(source, replay)?),
        };
        let (mut usable, mut skipped, mut leaders) = (0, Vec::new(), BTreeMap::new());
        for game in games {
            let (source, replay) = match game? {
                Fetched::Game(source, replay) => (source, replay),
                Fetched::Skipped(cause) => {
                    skipped.push(cause);
                    continue;
                }
            };
            usable += 1;
            let Some(best) = self.best else {
                add(&source, &replay)?;
                continue;
            };
            leaders.insert((Reverse(self.score(&replay)), usable), (source, replay));
            if leaders.len() > best {
                leaders.pop_last();
            }
        }
        let mut leaders = Vec::from_iter(leaders);
        leaders.sort_by_key(|&((_, arrival), _)| arrival);
        for (_, (source, replay)) in leaders {
            add(&source, &replay)?;
        }
        match usable {
            _ if self.cancel.is_cancelled() => Err(Error::Cancelled),
            0 => Err(Error::NoGames { skipped }),
            _ if writer.is_empty() => Err(Error::NoMoves),
            _ => Ok(Summary { manifest: writer.finish()?, skipped }),
        }
    }

    fn fetch_one(&self, source: &Source) -> Result<Fetched, Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let mut fetched = match source {
            Source::File(path) => match replay::load_checked(&gridwise_formats::Disk, path) {
                Ok(replay) => Fetched::Game(path.display().to_string(), replay.into()),
                Err(error) => Fetched::Skipped(error.to_string()),
            },
            Source::Replay(replay) => {
                let names: Vec<_> = replay.seats.iter().map(|seat| seat.name.as_str()).collect();
                Fetched::Game(names.join(" against "), Replay::clone(replay).into())
            }
            &Source::Seed(seed) => self.play(seed)?,
        };
        if let (Fetched::Game(source, replay), Some(teacher)) = (&mut fetched, &self.teacher) {
            self.relabel(replay, teacher).map_err(|error| match error {
                Error::Bot { turn, fault } => Error::Teacher { bot: teacher.clone(), turn, fault },
                other => other,
            })?;
            *source += &format!(", labelled by {teacher}");
        }
        Ok(fetched)
    }

    fn play(&self, seed: u32) -> Result<Fetched, Error> {
        let game = self.setup.clone().seed(seed).build()?;
        let referee = self.referee.clone().cancel(&self.cancel);
        let outcome = referee.play(game, self.roster.entrants(&self.bots))?;
        Ok(match outcome.first_elimination() {
            Some((seat, elimination)) => {
                let bot = &self.bots[seat];
                Fetched::Skipped(format!("the game on seed {seed}: `{bot}` was {elimination}"))
            }
            None => Fetched::Game(self.bots.join(" against "), outcome.replay.into()),
        })
    }

    /// A replay's states come from its ships and cells, so other commands leave them as they were.
    fn relabel(&self, replay: &mut Replay, teacher: &str) -> Result<(), Error> {
        for player in self.options.chosen_players(replay) {
            let (entrant, mut answers) = (self.roster.entrant(teacher), Vec::new());
            feed(replay, player, u32::MAX, entrant, &self.cancel, |answer| answers.push(answer))?;
            for answer in answers {
                let frame = &mut replay.frames[answer.turn as usize];
                if let Some(Some(commands)) = frame.commands.get_mut(player) {
                    *commands = answer.commands;
                }
            }
        }
        Ok(())
    }

    fn score(&self, replay: &Replay) -> Option<u64> {
        let players = self.options.chosen_players(replay).into_iter();
        players.map(|player| replay.statistics[player].score).max()
    }
}
