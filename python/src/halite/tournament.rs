//! Tournaments, whose games are played here or by Ray's workers.

use std::path::PathBuf;

use gridwise_arena::tournament::{self as arena, Fixture, GameResult, Standings, Tournament};
use gridwise_grid::Size;
use gridwise_halite_io::tournament::load;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::play::Match;
use super::replay::Replay;
use crate::callback::{Callback, Progress};
use crate::error::{Error, Result};
use crate::interrupt::{Caller, with_caller};

/// `gridwise.halite._tournament.Plan`.
#[derive(FromPyObject)]
pub(super) struct Plan {
    games: Match,
    seed: u32,
    rounds: u32,
    sizes: Option<Vec<(u32, u32)>>,
    players: Vec<usize>,
    gauntlet: bool,
    results: Option<PathBuf>,
    replay_directory: Option<PathBuf>,
}

/// A fixture's seed, size and bots.
type FixtureRow = (u32, (u32, u32), Vec<String>);

/// A fixture, and each seat's rank, score and fault.
type GameRow = (FixtureRow, Vec<(usize, u64, Option<String>)>);

/// The games; the bots, best first; and each meeting's places in that list, wins and interval.
type Tables<'py> = (Vec<GameRow>, Vec<Bound<'py, PyDict>>, Vec<([usize; 2], [usize; 2], [f64; 2])>);

impl Plan {
    fn get(&self, caller: &Caller) -> Result<Tournament> {
        let Match { bots, cast, setup, clock, threads } = &self.games;
        let mut all = Tournament::new(bots)
            .seed(self.seed)
            .rounds(self.rounds)
            .players(self.players.clone())
            .gauntlet(self.gauntlet)
            .constants(setup.constants()?)
            .roster(cast.roster(caller))
            .referee(clock.referee(caller.cancel()))
            .threads(*threads)
            .cancel(caller.cancel());
        if let Some(sizes) = &self.sizes {
            let sizes = sizes.iter().map(|&(width, height)| Size::new(width, height));
            all = all.sizes(sizes.collect::<Result<Vec<_>, _>>()?);
        }
        let all = setup.turn_limit.into_iter().fold(all, Tournament::turn_limit);
        let all = self.results.iter().fold(all, Tournament::results);
        Ok(self.replay_directory.iter().fold(all, Tournament::replays))
    }
}

/// Plays it. `remote`, if given, takes the pending fixtures, and gives an iterator of what
/// [`play_fixtures`] makes of them.
#[pyfunction]
pub(super) fn tournament<'py>(
    py: Python<'py>,
    plan: Plan,
    remote: Option<Callback>,
    progress: Option<Callback>,
) -> Result<Tables<'py>> {
    let games = with_caller(py, |caller| {
        let tournament = plan.get(caller)?;
        match &remote {
            Some(remote) => play_remotely(&tournament, remote, caller, progress.as_ref()),
            None => play_here(&tournament, caller, progress.as_ref()),
        }
    })?;
    tables(py, games)
}

/// Plays these games and writes nothing. Each comes with its replay, if the plan keeps them.
#[pyfunction]
pub(super) fn play_fixtures(
    py: Python,
    plan: Plan,
    fixtures: Vec<FixtureRow>,
) -> Result<Vec<(GameRow, Option<Replay>)>> {
    with_caller(py, |caller| -> Result<_> {
        let tournament = plan.get(caller)?;
        let play = |row| {
            let (game, replay) = tournament.play_one(&fixture(row)?)?;
            Ok((game_row(game), plan.replay_directory.is_some().then(|| replay.into())))
        };
        fixtures.into_iter().map(play).collect()
    })
}

/// The seed of a results file, its tables, and whether its last line was cut off.
#[pyfunction]
pub(super) fn load_results<'py>(
    py: Python<'py>,
    path: PathBuf,
) -> Result<(u32, Tables<'py>, bool)> {
    let results = py.detach(|| load(&gridwise_formats::Disk, &path))?;
    Ok((results.seed, tables(py, results.games)?, results.cut_off))
}

#[pyfunction]
pub(super) fn seed_of(results: PathBuf) -> Result<Option<u32>> {
    Ok(arena::seed_of(&results)?)
}

fn play_here(
    tournament: &Tournament,
    caller: &Caller,
    function: Option<&Callback>,
) -> Result<Vec<GameResult>> {
    let mut progress = Progress::new(function, caller, 0);
    Ok(tournament.play_with(|event| match event {
        arena::Progress::Started { games, resumed, .. } => {
            progress = Progress::new(function, caller, games as u64).resumed(resumed as u64);
        }
        _ => progress.advance(),
    })?)
}

fn play_remotely(
    tournament: &Tournament,
    remote: &Callback,
    caller: &Caller,
    function: Option<&Callback>,
) -> Result<Vec<GameResult>> {
    let (mut book, count) = (tournament.scorebook()?, tournament.fixtures()?.len());
    let pending: Vec<_> = book.pending().into_iter().map(fixture_row).collect();
    let resumed = count - pending.len();
    let progress = Progress::new(function, caller, count as u64).resumed(resumed as u64);
    let games: Callback =
        remote.call(caller, (pending,)).ok_or(gridwise_arena::Error::Cancelled)?;
    let games = games.items::<(GameRow, Option<Replay>)>(caller);
    for ((row, seats), replay) in games {
        let game = GameResult::new(fixture(row)?, seats);
        replay.iter().try_for_each(|replay| tournament.save_replay(&game.fixture, &replay.0))?;
        book.enter(game)?;
        progress.advance();
    }
    Ok(book.close())
}

fn tables(py: Python, games: Vec<GameResult>) -> Result<Tables> {
    let standings = Standings::new(&games);
    let bots = standings.bots.iter().map(|standing| {
        Ok::<_, Error>(fields!(py, standing;
            bot, rating, uncertainty, games, wins, mean_rank, mean_score, eliminations,
        ))
    });
    let meetings = standings.meetings.iter().map(|it| (it.bots, it.ahead, it.interval()));
    Ok((
        games.into_iter().map(game_row).collect(),
        bots.collect::<Result<_>>()?,
        meetings.collect(),
    ))
}

fn fixture((seed, (width, height), bots): FixtureRow) -> Result<Fixture> {
    Ok(Fixture { seed, size: Size::new(width, height)?, bots })
}

fn fixture_row(Fixture { seed, size, bots }: Fixture) -> FixtureRow {
    (seed, (size.width(), size.height()), bots)
}

fn game_row(game: GameResult) -> GameRow {
    let seats = game.ranks.into_iter().zip(game.scores).zip(game.faults);
    (fixture_row(game.fixture), seats.map(|((rank, score), fault)| (rank, score, fault)).collect())
}
