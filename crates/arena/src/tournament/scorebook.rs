//! A tournament's records, kept apart from the playing so that games can be played anywhere.

use std::collections::HashMap;
use std::path::Path;

use gridwise_formats::disk;
use gridwise_halite::Replay;
use gridwise_halite_io::replay::{self, Compression};
use gridwise_halite_io::tournament::{Writer, load};

use super::{Fixture, GameResult, Progress, Tournament};
use crate::Error;

/// Which of a tournament's games are played, and how they ended.
#[derive(Debug)]
pub struct Scorebook {
    fixtures: Vec<Fixture>,
    played: HashMap<Fixture, GameResult>,
    writer: Option<Writer>,
}

/// The seed with which the tournament in this results file was begun, if one was.
pub fn seed_of(results: &Path) -> Result<Option<u32>, Error> {
    let begun = results.metadata().is_ok_and(|facts| facts.len() > 0);
    Ok(begun
        .then(|| load(&gridwise_formats::Disk, results))
        .transpose()?
        .map(|earlier| earlier.seed))
}

impl Tournament {
    /// Opens the records, with any games that the results file has.
    pub fn scorebook(&self) -> Result<Scorebook, Error> {
        let fixtures = self.fixtures()?;
        self.replays.as_deref().map(disk::create_folder).transpose()?;
        let open = |path| Writer::open(path, self.seed, &self.constants, self.turn_limit);
        let (writer, earlier) = self.results.as_deref().map(open).transpose()?.unzip();
        let earlier = earlier.into_iter().flatten().map(|game| (game.fixture.clone(), game));
        Ok(Scorebook { fixtures, played: earlier.collect(), writer })
    }

    /// Saves a game in the folder for [`replays`](Self::replays), if there is one.
    pub fn save_replay(&self, fixture: &Fixture, replay: &Replay) -> Result<(), Error> {
        let Some(folder) = &self.replays else { return Ok(()) };
        let place = |bot| self.bots.iter().take_while(|&other| other != bot).count();
        let seats: String = fixture.bots.iter().map(|bot| format!("-{}", place(bot))).collect();
        let name = format!("{}-{}{seats}.hlt", fixture.seed, fixture.size);
        Ok(gridwise_formats::disk::write(
            &folder.join(name),
            replay::encode(replay, Compression::Zstd),
        )?)
    }
}

impl Scorebook {
    /// The games that are still to be played, in order.
    pub fn pending(&self) -> Vec<Fixture> {
        self.fixtures.iter().filter(|&game| !self.played.contains_key(game)).cloned().collect()
    }

    /// Enters a pending game, in the results file too.
    pub fn enter(&mut self, game: GameResult) -> Result<(), Error> {
        self.writer.iter_mut().try_for_each(|writer| writer.append(&game))?;
        self.played.insert(game.fixture.clone(), game);
        Ok(())
    }

    /// The tournament's games that were played, in the order of its fixtures.
    pub fn close(mut self) -> Vec<GameResult> {
        self.fixtures.iter().filter_map(|fixture| self.played.remove(fixture)).collect()
    }

    pub(super) fn start(&self) -> Progress<'static> {
        let resumed = self.fixtures.iter().filter(|&game| self.played.contains_key(game)).count();
        let (games, others) = (self.fixtures.len(), self.played.len() - resumed);
        Progress::Started { games, resumed, others }
    }
}
