//! Many games between bots, played side by side, and what they say about each bot's strength.
//!
//! ```
//! use gridwise_arena::tournament::{Standings, Tournament};
//!
//! let tournament = Tournament::new(["random", "greedy"]).sizes(["32x32".parse()?]).rounds(2);
//! let games = tournament.play()?;
//! assert_eq!(games.len(), 4); // each map from both seats
//! assert_eq!(Standings::new(&games).bots[0].bot, "greedy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod schedule;
mod scorebook;
mod standings;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridwise_grid::{Cancel, Size, parallel};
use gridwise_halite::{Constants, Game, Replay};
pub use gridwise_halite_io::tournament::{Fixture, GameResult};
pub use scorebook::{Scorebook, seed_of};
pub use standings::{Meeting, Standing, Standings};

use crate::{Error, Fault, Outcome, Referee, Roster};

/// A set of games: in each round a new seed, on each size, with every line-up in every seat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    bots: Vec<String>,
    seed: u32,
    rounds: u32,
    sizes: Vec<Size>,
    players: Vec<usize>,
    gauntlet: bool,
    constants: Constants,
    turn_limit: Option<u32>,
    roster: Roster,
    referee: Referee,
    threads: usize,
    cancel: Cancel,
    results: Option<PathBuf>,
    replays: Option<PathBuf>,
}

/// What a running tournament tells its watcher.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Play begins.
    Started {
        /// The games of the whole tournament.
        games: usize,
        /// Those that the results file has already.
        resumed: usize,
        /// The games in that file that are no part of this tournament. They stay in it.
        others: usize,
    },
    /// A game has ended, and is saved.
    Played(&'a GameResult),
}

impl Tournament {
    /// A tournament between these built-in bots and commands; see [`Roster`].
    pub fn new(bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let square = |side| Size::new(side, side).expect("the contest's sizes are valid");
        Self {
            bots: bots.into_iter().map(Into::into).collect(),
            seed: 0,
            rounds: 10,
            sizes: [32, 40, 48, 56, 64].map(square).into(),
            players: vec![2],
            gauntlet: false,
            constants: Constants::default(),
            turn_limit: None,
            roster: Roster::new(),
            referee: Referee::new(),
            threads: 0,
            cancel: Cancel::new(),
            results: None,
            replays: None,
        }
    }

    /// The first round's seed; each later round takes the next. The default is 0.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// How many seeds are played. The default is 10.
    pub fn rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// The sizes of the maps. The default is the contest's five.
    pub fn sizes(self, sizes: impl IntoIterator<Item = Size>) -> Self {
        Self { sizes: sizes.into_iter().collect(), ..self }
    }

    /// The numbers of players in a game. The default is 2 alone. Where there are more seats than
    /// bots, a bot takes several.
    pub fn players(self, counts: impl IntoIterator<Item = usize>) -> Self {
        Self { players: counts.into_iter().collect(), ..self }
    }

    /// Whether only the first bot meets the others: one at a time, which takes all other seats.
    pub fn gauntlet(self, gauntlet: bool) -> Self {
        Self { gauntlet, ..self }
    }

    /// The rules' numbers, if not the contest's.
    pub fn constants(self, constants: Constants) -> Self {
        Self { constants, ..self }
    }

    /// The last turn of each game. By default it follows from the size.
    pub fn turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: Some(turns), ..self }
    }

    /// What the names of the bots stand for.
    pub fn roster(self, roster: Roster) -> Self {
        Self { roster, ..self }
    }

    /// The referee, for its time limits. The token is that of [`cancel`](Self::cancel).
    pub fn referee(self, referee: Referee) -> Self {
        Self { referee, ..self }
    }

    /// How many games run at once. The default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops the tournament and its bots soon after `token` is cancelled.
    pub fn cancel(self, token: &Cancel) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Adds each game to this file as it ends, and does not play those that the file has already.
    pub fn results(self, path: impl Into<PathBuf>) -> Self {
        Self { results: Some(path.into()), ..self }
    }

    /// Saves each game in this folder as `SEED-WxH-BOTS.hlt`, where BOTS gives each seat's place
    /// in the list of bots, from 0.
    pub fn replays(self, folder: impl Into<PathBuf>) -> Self {
        Self { replays: Some(folder.into()), ..self }
    }

    /// Plays it. The results come in the order of the [`fixtures`](Self::fixtures).
    pub fn play(&self) -> Result<Vec<GameResult>, Error> {
        self.play_with(|_| ())
    }

    /// Like [`play`](Self::play), and tells `watch` how it goes.
    pub fn play_with(
        &self,
        mut watch: impl FnMut(Progress) + Send,
    ) -> Result<Vec<GameResult>, Error> {
        let book = self.scorebook()?;
        watch(book.start());
        let pending = book.pending();

        let (desk, failed) = (Mutex::new((book, watch)), Cancel::new());
        let play_and_enter = |fixture| -> Result<(), Error> {
            let (result, replay) = self.play_one(fixture)?;
            self.save_replay(fixture, &replay)?;
            let (book, watch) = &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
            book.enter(result.clone())?;
            watch(Progress::Played(&result));
            Ok(())
        };
        let outcomes = parallel::map(
            self.threads,
            pending.len(),
            || (),
            |(), index| {
                (!failed.is_cancelled())
                    .then(|| play_and_enter(&pending[index]).inspect_err(|_| failed.cancel()))
            },
        );
        outcomes.into_iter().flatten().collect::<Result<(), _>>()?;
        Ok(desk.into_inner().unwrap_or_else(PoisonError::into_inner).0.close())
    }

    /// Plays one game, and writes nothing; see [`scorebook`](Self::scorebook).
    pub fn play_one(&self, fixture: &Fixture) -> Result<(GameResult, Replay), Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let game = self.game(fixture.seed, fixture.size, fixture.bots.len())?;
        let entrants = self.roster.entrants(&fixture.bots);
        let outcome = self.referee.clone().cancel(&self.cancel).play(game, entrants)?;
        check_commands(fixture, &outcome)?;
        let seats = outcome.replay.statistics.iter().zip(&outcome.reports).map(|(end, report)| {
            (end.rank, end.score, report.elimination.as_ref().map(ToString::to_string))
        });
        Ok((GameResult::new(fixture.clone(), seats), outcome.replay))
    }

    fn game(&self, seed: u32, size: Size, players: usize) -> Result<Game, Error> {
        let game = Game::builder().seed(seed).size(size).players(players);
        let game = self.turn_limit.into_iter().fold(game, |game, turns| game.turn_limit(turns));
        Ok(game.constants(self.constants.clone()).build()?)
    }
}

/// A command that the shell cannot run is a slip of the user's, and no loss to put on record.
fn check_commands(fixture: &Fixture, outcome: &Outcome) -> Result<(), Error> {
    for (bot, report) in fixture.bots.iter().zip(&outcome.reports) {
        if let Some(elimination) = &report.elimination
            && elimination.turn == 0
            && matches!(elimination.fault, Fault::Exited(126 | 127))
        {
            let cause = std::io::Error::other(elimination.fault.clone());
            return Err(Error::Launch { command: bot.clone(), cause });
        }
    }
    Ok(())
}
