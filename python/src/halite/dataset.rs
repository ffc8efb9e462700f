//! Making a dataset, from games that are fetched here or by Ray's workers.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_arena::dataset::{self, Fetched, Source};
use gridwise_halite_io::dataset::{Layout, Options, Selection};
use pyo3::prelude::*;

use super::play::Match;
use super::replay::Replay;
use super::setup::channels_of;
use crate::callback::{Callback, Progress};
use crate::error::{Error, Result};
use crate::interrupt::{Caller, with_caller};

/// `gridwise.halite._making.Recipe`.
#[derive(FromPyObject)]
pub(super) struct Recipe {
    games: Match,
    teacher: Option<String>,
    players: Vec<String>,
    winners: bool,
    min_score: u64,
    best: Option<usize>,
    channels: Vec<String>,
    radius: u32,
    windows: bool,
    augment: bool,
    validation: f64,
}

impl Recipe {
    fn get(&self, caller: &Caller) -> Result<dataset::Recipe> {
        let Match { bots, cast, setup, clock, threads } = &self.games;
        let selection =
            Selection::new().players(&self.players).winners(self.winners).min_score(self.min_score);
        let options = Options::new(&channels_of(&self.channels)?)
            .radius(self.radius)
            .layout(if self.windows { Layout::Windows } else { Layout::Boards })
            .selection(selection)
            .augment(self.augment)
            .validation(self.validation);
        let recipe = dataset::Recipe::new(options)
            .roster(cast.roster(caller))
            .referee(clock.referee(caller.cancel()))
            .threads(*threads)
            .cancel(caller.cancel());
        let recipe = self.teacher.iter().fold(recipe, dataset::Recipe::teacher);
        let recipe = self.best.into_iter().fold(recipe, dataset::Recipe::best);
        Ok(if bots.is_empty() { recipe } else { recipe.bots(bots, setup.builder()?)? })
    }
}

/// A [`Source`] as an argument.
#[derive(FromPyObject)]
pub(super) enum Given {
    Seed(u32),
    Replay(Replay),
    File(PathBuf),
}

impl From<Given> for Source {
    fn from(given: Given) -> Self {
        match given {
            Given::Seed(seed) => Self::Seed(seed),
            Given::Replay(replay) => Self::Replay(replay.0),
            Given::File(path) => Self::File(path),
        }
    }
}

/// A [`Fetched`] that can be pickled: the game and its source, or no game and the reason.
#[derive(FromPyObject, IntoPyObject)]
pub(super) struct Parcel(Option<Replay>, String);

impl From<Fetched> for Parcel {
    fn from(fetched: Fetched) -> Self {
        match fetched {
            Fetched::Game(source, replay) => Self(Some(Replay(replay.into())), source),
            Fetched::Skipped(cause) => Self(None, cause),
        }
    }
}

impl From<Parcel> for Fetched {
    fn from(Parcel(replay, words): Parcel) -> Self {
        match replay {
            Some(replay) => Self::Game(words, Arc::unwrap_or_clone(replay.0).into()),
            None => Self::Skipped(words),
        }
    }
}

/// Writes the games of `sources` and then of `parcels`, `count` in all. Returns why any was skipped.
#[pyfunction]
pub(super) fn make_dataset(
    py: Python,
    out: PathBuf,
    recipe: Recipe,
    sources: Vec<Given>,
    parcels: Callback,
    count: u64,
    progress: Option<Callback>,
) -> Result<Vec<String>> {
    with_caller(py, |caller| {
        let recipe = recipe.get(caller)?;
        let remote = parcels.items(caller).map(|parcel: Parcel| Ok(parcel.into()));
        let games = recipe.fetch(sources.into_iter().map(Source::from)).chain(remote);
        let progress = Progress::new(progress.as_ref(), caller, count);
        let games = games.map(|game| game.inspect(|_| progress.advance()));
        match recipe.write(&out, games) {
            Err(gridwise_arena::Error::NoGames { skipped }) if !skipped.is_empty() => {
                let cause = &skipped[0];
                Err(Error::input(format!("every game was skipped, beginning with {cause}")))
            }
            written => Ok(written?.skipped),
        }
    })
}

/// The games on these seeds, ready for [`make_dataset`] on another machine.
#[pyfunction]
pub(super) fn fetch_games(py: Python, recipe: Recipe, seeds: Vec<u32>) -> Result<Vec<Parcel>> {
    with_caller(py, |caller| -> Result<_> {
        let recipe = recipe.get(caller)?;
        recipe.fetch(seeds.into_iter().map(Source::Seed)).map(|game| Ok(game?.into())).collect()
    })
}
