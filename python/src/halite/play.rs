//! Bots at play: one game, many, a recorded one, one turn, or for another engine.

use std::io::{self, BufReader, Read, Write};

use gridwise_arena::{Answer, Entrant, Report, protocol};
use gridwise_grid::parallel;
use gridwise_halite::{Bot, PlayerId, ShipId};
use pyo3::prelude::*;

use super::bots::{Cast, Orders};
use super::replay::Replay;
use super::setup::{Clock, Setup};
use super::state::State;
use crate::callback::{Callback, Progress};
use crate::error::{Error, Result};
use crate::interrupt::{Caller, with_caller};

/// `gridwise.halite._bots.Match`: who plays, on what, and by which clock.
#[derive(FromPyObject)]
pub(super) struct Match {
    pub(super) bots: Vec<String>,
    pub(super) cast: Cast,
    pub(super) setup: Setup,
    pub(super) clock: Clock,
    pub(super) threads: usize,
}

/// Why a bot was eliminated, its warnings with their turns, and its standard error.
type ReportRow = (Option<String>, Vec<(u32, String)>, String);

/// A turn, the bot's orders, each ship that moves otherwise, and whether the spawn differs.
type AnswerRow = (u32, Orders, Vec<(ShipId, usize, usize)>, bool);

#[pyfunction]
pub(super) fn play(
    py: Python,
    game: Match,
    seed: u32,
    names: Vec<String>,
) -> Result<(Replay, Vec<ReportRow>)> {
    let start = game.setup.game(seed, game.bots.len())?;
    let mut outcome = with_caller(py, |caller| {
        let entrants = game.cast.roster(caller).entrants(&game.bots);
        game.clock.referee(caller.cancel()).play(start, entrants)
    })?;
    outcome.replay.seats.iter_mut().zip(names).for_each(|(seat, name)| seat.name = name);
    let row = |report: Report| {
        let warnings = report.warnings.iter().map(|(turn, warning)| (*turn, warning.to_string()));
        (report.elimination.map(|it| it.to_string()), warnings.collect(), report.stderr)
    };
    Ok((outcome.replay.into(), outcome.reports.into_iter().map(row).collect()))
}

/// For each seed, the scores and the first elimination.
#[pyfunction]
pub(super) fn scores(
    py: Python,
    games: Match,
    seeds: Vec<u32>,
    progress: Option<Callback>,
) -> Result<Vec<(Vec<u64>, Option<String>)>> {
    let setup = games.setup.builder()?.players(games.bots.len());
    with_caller(py, |caller| {
        let (roster, referee) = (games.cast.roster(caller), games.clock.referee(caller.cancel()));
        let progress = Progress::new(progress.as_ref(), caller, seeds.len() as u64);
        let play = |seed| -> Result<_> {
            let game = setup.clone().seed(seed).build()?;
            let outcome = referee.play(game, roster.entrants(&games.bots))?;
            progress.advance();
            let fault = outcome.first_elimination().map(|(seat, elimination)| {
                format!("on seed {seed}, `{}` was {elimination}", games.bots[seat])
            });
            Ok((outcome.replay.statistics.iter().map(|player| player.score).collect(), fault))
        };
        let unless_stopped =
            |_: &mut (), item: usize| (!caller.cancel().is_cancelled()).then(|| play(seeds[item]));
        let results = parallel::map(games.threads, seeds.len(), || (), unless_stopped);
        results.into_iter().flatten().collect::<Result<_>>()
    })
}

#[pyfunction]
pub(super) fn feed(
    py: Python,
    replay: Replay,
    bot: &str,
    cast: Cast,
    player: PlayerId,
    until: u32,
) -> Result<Vec<AnswerRow>> {
    let mut rows = Vec::new();
    let keep = |answer: Answer| {
        let changes = answer.changes.iter().map(|(id, then, now)| (*id, then.index(), now.index()));
        let orders = Orders::of(&answer.commands);
        rows.push((answer.turn, orders, changes.collect(), answer.spawn_changed));
    };
    with_caller(py, |caller| {
        let entrant = cast.roster(caller).entrant(bot);
        gridwise_arena::feed(&replay.0, player, until, entrant, caller.cancel(), keep)
    })?;
    Ok(rows)
}

/// What a built-in bot or a model would do.
#[pyfunction]
pub(super) fn ask(py: Python, bot: &str, state: &State, player: PlayerId) -> Result<Orders> {
    state.0.check_player(player)?;
    py.detach(|| {
        let mut commands = Vec::new();
        let mut bot = in_process(bot, Entrant::new(bot))?;
        bot.try_play(&state.0, player, &mut commands).map_err(Error::input)?;
        Ok(Orders::of(&commands))
    })
}

/// Speaks the protocol through `read(most) -> bytes` and `write(bytes) -> count`.
#[pyfunction]
pub(super) fn serve(
    py: Python,
    bot: &str,
    cast: Cast,
    read: Callback,
    write: Callback,
) -> Result<()> {
    with_caller(py, |caller| -> Result<()> {
        let mut bot = in_process(bot, cast.roster(caller).entrant(bot))?;
        Ok(protocol::serve(&mut bot, BufReader::new(Pipe(read, caller)), Pipe(write, caller))?)
    })
}

fn in_process(name: &str, entrant: Entrant) -> Result<Box<dyn Bot>> {
    match entrant {
        Entrant::Unusable(error) => Err(error.into()),
        Entrant::InProcess(bot) => Ok(bot),
        _ => Err(Error::input(format!("there is no built-in bot `{name}`"))),
    }
}

/// Python does the waiting on it, so that Ctrl-C ends that too.
struct Pipe<'a>(Callback, &'a Caller);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes: Vec<u8> = self.0.call(self.1, (buffer.len(),)).ok_or(io::ErrorKind::Other)?;
        bytes.as_slice().read(buffer)
    }
}

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.0.call(self.1, (bytes.to_vec(),)).ok_or(io::ErrorKind::Other)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
