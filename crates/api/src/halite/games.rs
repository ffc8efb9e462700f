//! Many games under one set of rules, played here over threads or elsewhere.

use gridwise_arena::tournament::{Fixture, GameResult};
use gridwise_arena::{Entrant, Fault, feed};
use gridwise_formats::Files;
use gridwise_grid::{Cancel, Size, parallel};
use gridwise_halite::{Constants, Game, MAX_PLAYERS, Replay, default_side};
use gridwise_map::Place;
use serde::{Deserialize, Serialize};

use super::options::{TimeLimits, build};
use super::{Clock, Rules, Selection};
use crate::{Context, Error, ErrorKind, Result, Threads};

/// What the names of bots stand for, and where their games are played.
pub trait Roster: Sync {
    /// A fresh bot of this name, for one seat of one game.
    fn entrant(&self, name: &str) -> Result<Entrant>;

    /// What [`Games::play`] makes of each fixture, in order, if it is called on other machines.
    /// They may end early only when the request is cancelled.
    fn play_elsewhere(
        &self,
        _games: &Games,
        _fixtures: &mut dyn Iterator<Item = Fixture>,
    ) -> Option<Box<dyn Iterator<Item = Result<Played>> + '_>> {
        None
    }
}

/// Only the built-in bots: a name is never run, nor read as a file.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInBots;

impl Roster for BuiltInBots {
    fn entrant(&self, name: &str) -> Result<Entrant> {
        gridwise_network::bots::by_name(name).map(Entrant::InProcess)
    }
}

/// The built-in bots, the models among these files, and any other name as a shell command.
#[derive(Clone, Copy)]
pub struct AllBots<'a>(pub &'a dyn Files);

impl Roster for AllBots<'_> {
    fn entrant(&self, name: &str) -> Result<Entrant> {
        Entrant::named(name, self.0)
    }
}

/// All that another machine needs to play a request's games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Games {
    pub(super) constants: Constants,
    turn_limit: Option<u32>,
    limits: TimeLimits,
    purpose: Purpose,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Purpose {
    Scores,
    Tournament { keeps_replays: bool },
    Dataset { teacher: Option<String>, selection: Selection },
}

/// A game that has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub(super) result: GameResult,
    pub(super) replay: Option<Replay>,
}

impl Games {
    pub(super) fn new(
        rules: &Rules,
        clock: &Clock,
        purpose: Purpose,
        context: &Context,
    ) -> Result<Self> {
        let (constants, limits) = (rules.constants(context)?, clock.limits()?);
        Ok(Self { constants, turn_limit: rules.turn_limit, limits, purpose })
    }

    /// The start of a game, unless it cannot be played.
    pub(super) fn start(&self, fixture: &Fixture, context: &Context) -> Result<Game> {
        let Fixture { seed, size, .. } = *fixture;
        let game = Game::builder().seed(seed).players(seats(&fixture.bots)?);
        build(game, size, self.constants.clone(), self.turn_limit, context)
    }

    /// Plays one game, and writes nothing.
    pub fn play(&self, fixture: Fixture, roster: &dyn Roster, context: &Context) -> Result<Played> {
        context.budget.meter().check()?;
        let game = self.start(&fixture, context)?;
        let outcome = self.limits.referee(context).play(game, entrants(&fixture.bots, roster)?)?;
        let (mut replay, mut seats) = (outcome.replay, Vec::new());
        for ((bot, end), report) in fixture.bots.iter().zip(&replay.statistics).zip(outcome.reports)
        {
            // A command that the shell cannot run is the user's slip, and no loss to put on record.
            if let (Purpose::Tournament { .. }, Some(out)) = (&self.purpose, &report.elimination)
                && matches!((out.turn, &out.fault), (0, Fault::Exited(126 | 127)))
            {
                let cause = format!("cannot start the bot `{bot}`: {}", out.fault);
                return Err(Error::of_kind(ErrorKind::Io(std::io::ErrorKind::Other), cause));
            }
            seats.push((end.rank, end.score, report.elimination.map(|out| out.to_string())));
        }
        let result = GameResult::new(fixture, seats);
        let is_kept = match self.purpose {
            Purpose::Scores => false,
            Purpose::Tournament { keeps_replays } => keeps_replays,
            Purpose::Dataset { .. } => result.first_fault().is_none(),
        };
        if is_kept {
            self.teach(&mut replay, roster, context)?;
        }
        Ok(Played { result, replay: is_kept.then_some(replay) })
    }

    /// Puts a dataset's teacher's commands in the place of the chosen players'. A replay's states
    /// come from its ships and cells, so they stay as they were.
    pub(super) fn teach(
        &self,
        replay: &mut Replay,
        roster: &dyn Roster,
        context: &Context,
    ) -> Result<()> {
        let Purpose::Dataset { teacher: Some(teacher), selection } = &self.purpose else {
            return Ok(());
        };
        for player in selection.players(replay) {
            let (entrant, mut answers) = (roster.entrant(teacher)?, Vec::new());
            feed(replay, player, u32::MAX, entrant, &context.budget, |answer| answers.push(answer))
                .map_err(|error| error.at(Place::Part(format!("the teacher `{teacher}`"))))?;
            for answer in answers {
                let frame = &mut replay.frames[answer.turn as usize];
                if let Some(Some(commands)) = frame.commands.get_mut(player) {
                    *commands = answer.commands;
                }
            }
        }
        Ok(())
    }

    /// Plays `fixtures`, after `done` others, and shows each game to `keep` as soon as it ends. The
    /// results are in the order of the fixtures.
    pub(super) fn play_all(
        &self,
        fixtures: &[Fixture],
        done: usize,
        threads: Option<Threads>,
        (roster, context): (&dyn Roster, &Context),
        keep: impl Fn(&Played) -> Result<()> + Sync,
    ) -> Result<Vec<GameResult>> {
        let context = &Context { budget: context.budget.started(), ..*context };
        let count = context.counter(done as u64, (done + fixtures.len()) as u64, "games");
        let finish = |played: Played| {
            keep(&played)?;
            count();
            Ok(played.result)
        };
        let results: Result<_> = match roster.play_elsewhere(self, &mut fixtures.iter().cloned()) {
            Some(games) => games.map(|played| finish(played?)).collect(),
            None => {
                let failed = Cancel::new();
                let play = |(): &mut (), index: usize| {
                    let play = || finish(self.play(fixtures[index].clone(), roster, context)?);
                    (!failed.is_cancelled()).then(|| play().inspect_err(|_| failed.cancel()))
                };
                let games = parallel::map(Threads::count(threads), fixtures.len(), || (), play);
                games.into_iter().flatten().collect()
            }
        };
        context.budget.meter().check()?;
        results
    }
}

/// The number of players in a game of these bots.
pub(super) fn seats(bots: &[String]) -> Result<usize> {
    match bots.len() {
        count @ 1..=MAX_PLAYERS => Ok(count),
        count => Err(Error::new(format!("a game has 1 to {MAX_PLAYERS} bots, not {count}"))),
    }
}

pub(super) fn entrants(bots: &[String], roster: &dyn Roster) -> Result<Vec<Entrant>> {
    bots.iter().map(|bot| roster.entrant(bot)).collect()
}

/// A game of these bots on this seed, which picks the size unless one is given.
pub(super) fn fixture(bots: &[String], seed: u32, size: Option<Size>) -> Fixture {
    let square = |side| Size::new(side, side).expect("the contest's sizes are valid");
    Fixture { seed, size: size.unwrap_or_else(|| square(default_side(seed))), bots: bots.to_vec() }
}

/// Asks for a game on each of some seeds, of which only the results are kept.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    /// One for each seat.
    pub bots: Vec<String>,
    /// The maps.
    pub seeds: Vec<u32>,
    /// Their size. By default each seed picks one.
    pub size: Option<Size>,
    /// Games at once.
    pub threads: Option<Threads>,
    /// The rules.
    #[serde(flatten)]
    pub rules: Rules,
    /// The time limits.
    #[serde(flatten)]
    pub clock: Clock,
}

impl Scores {
    /// Plays them, with a warning if a bot is eliminated.
    pub fn run(&self, roster: &dyn Roster, context: &Context) -> Result<Vec<GameResult>> {
        seats(&self.bots)?;
        let games = Games::new(&self.rules, &self.clock, Purpose::Scores, context)?;
        let all: Vec<_> =
            self.seeds.iter().map(|&seed| fixture(&self.bots, seed, self.size)).collect();
        let results = games.play_all(&all, 0, self.threads, (roster, context), |_| Ok(()))?;
        let faults: Vec<_> = results.iter().filter_map(first_fault).collect();
        if let Some(first) = faults.first() {
            context.warn(format!("{} games had an elimination: {first}", faults.len()));
        }
        Ok(results)
    }
}

/// The first elimination in a game, in words.
pub(super) fn first_fault(game: &GameResult) -> Option<String> {
    let (bot, fault) = game.first_fault()?;
    Some(format!("on seed {}, `{bot}` was {fault}", game.fixture.seed))
}
