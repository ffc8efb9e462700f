//! The requests that play many games, here or on Ray.

use std::path::PathBuf;

use gridwise_api::halite::{Dataset, Games, Rated, Scores, Source, Tournament};
use gridwise_halite_io::dataset::Folder;
use gridwise_halite_io::tournament::Archive;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::pythonize;

use super::bots::Cast;
use super::replay::Recorded;
use crate::error::{Error, Result};
use crate::keywords::Keywords;
use crate::{host, pickle};

type Progress = Option<Py<PyAny>>;

/// Each game's scores, by seat.
#[pyfunction]
pub(super) fn scores(
    py: Python,
    request: Keywords<Scores>,
    cast: Cast,
    progress: Progress,
) -> Result<Vec<Vec<u64>>> {
    let games =
        host::long(py, progress, |context, caller| request.0.run(&cast.roster(caller), context))?;
    Ok(games.into_iter().map(|game| game.scores).collect())
}

/// The command's JSON, the games, and the tables as text and as HTML.
#[pyfunction]
pub(super) fn tournament<'py>(
    py: Python<'py>,
    request: Keywords<Tournament>,
    results: Option<PathBuf>,
    replay_directory: Option<PathBuf>,
    cast: Cast,
    progress: Progress,
) -> Result<Bound<'py, PyAny>> {
    let rated = host::long(py, progress, |context, caller| match results {
        Some(path) if request.0.bots.is_empty() => Rated::read(&path, context),
        _ => request.0.run(
            &mut Archive::new(results, replay_directory),
            &cast.roster(caller),
            context,
        ),
    })?;
    let [bots, meetings] = rated.tables();
    let (text, html) = (format!("{bots}\n{meetings}"), bots.html() + &meetings.html());
    pythonize(py, &(rated.json(), &rated.games, text.trim_end(), html)).map_err(Error::input)
}

/// The first seed, and why any game was skipped.
#[pyfunction]
pub(super) fn make_dataset(
    py: Python,
    out: PathBuf,
    replays: Vec<Recorded>,
    request: Keywords<Dataset>,
    cast: Cast,
    progress: Progress,
) -> Result<(Option<u32>, Vec<String>)> {
    let replays = replays.into_iter().map(|given| match given {
        Recorded::Replay(replay) => Source::Replay(replay.0),
        Recorded::File(path) => Source::File(path),
    });
    let written = host::long(py, progress, |context, caller| {
        request.0.run(replays.collect(), || Folder::open(&out), &cast.roster(caller), context)
    })?;
    Ok((written.seed, written.skipped))
}

/// A worker's part: plays the fixtures that a roster sent elsewhere. All of them are pickled.
#[pyfunction]
pub(super) fn play_fixtures(
    py: Python,
    games: &[u8],
    fixtures: Vec<PyBackedBytes>,
    cast: Cast,
) -> Result<Vec<Vec<u8>>> {
    let games: Games = pickle::load(games)?;
    host::long(py, None, |context, caller| {
        let play = |fixture: &PyBackedBytes| {
            pickle::save(&games.play(pickle::load(fixture)?, &cast.roster(caller), context)?)
        };
        fixtures.iter().map(play).collect::<Result<_>>()
    })
}
