//! Bots at play: one game, a recorded one, one turn, or for another engine.

use std::io::{self, BufReader, Read, Write};

use gridwise_api::halite::{Feed, Play, Roster};
use gridwise_arena::{Answer, Entrant, Report, protocol};
use gridwise_formats::Disk;
use gridwise_halite::{Bot, PlayerId, ShipId};
use pyo3::prelude::*;

use super::bots::{Cast, Orders};
use super::replay::Replay;
use super::state::State;
use crate::callback::Callback;
use crate::error::{Error, Result};
use crate::host;
use crate::interrupt::{Caller, with_caller};
use crate::keywords::Keywords;

/// Why a bot was eliminated, its warnings with their turns, and its standard error.
type ReportRow = (Option<String>, Vec<(u32, String)>, String);

/// A turn, the bot's orders, each ship that moves otherwise, and whether the spawn differs.
type AnswerRow = (u32, Orders, Vec<(ShipId, usize, usize)>, bool);

#[pyfunction]
pub(super) fn play(
    py: Python,
    request: Keywords<Play>,
    cast: Cast,
) -> Result<(Replay, Vec<ReportRow>)> {
    let outcome =
        host::long(py, None, |context, caller| request.0.run(&cast.roster(caller), context))?;
    let row = |report: Report| {
        let warnings = report.warnings.iter().map(|(turn, warning)| (*turn, warning.to_string()));
        (report.elimination.map(|it| it.to_string()), warnings.collect(), report.stderr)
    };
    Ok((outcome.replay.into(), outcome.reports.into_iter().map(row).collect()))
}

#[pyfunction]
pub(super) fn feed(
    py: Python,
    replay: Replay,
    request: Keywords<Feed>,
    cast: Cast,
) -> Result<Vec<AnswerRow>> {
    let fed = host::long(py, None, |context, caller| {
        request.0.run(&replay.0, &cast.roster(caller), context, |_| ())
    })?;
    let row = |answer: &Answer| {
        let changes = answer.changes.iter().map(|(id, then, now)| (*id, then.index(), now.index()));
        (answer.turn, Orders::of(&answer.commands), changes.collect(), answer.spawn_changed)
    };
    Ok(fed.0.iter().map(row).collect())
}

/// What a built-in bot or a model would do.
#[pyfunction]
pub(super) fn ask(py: Python, bot: &str, state: &State, player: PlayerId) -> Result<Orders> {
    state.0.check_player(player)?;
    py.detach(|| {
        let (mut bot, mut commands) = (Entrant::named(bot, &Disk)?.in_process()?, Vec::new());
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
    with_caller(py, |caller| {
        let mut bot = cast.roster(caller).entrant(bot)?.in_process()?;
        protocol::serve(&mut bot, BufReader::new(Pipe(read, caller)), Pipe(write, caller))
    })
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
