//! Episodes as plain data, to be gone back to or stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::lane::Clock;
use crate::{Error, Player, Result, battleship, halite, maze};

/// The episodes of some games at one moment. It holds no options, so it is loaded into games that
/// were made with the same.
///
/// Serde leaves out who plays, who may be any code: keep [`players`](Self::players) beside it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot(pub(crate) Vec<Option<Episode>>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Episode {
    pub(crate) clock: Clock,
    pub(crate) progress: Progress,
}

/// What does not follow from an episode's seed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Progress {
    Battleship(battleship::Saved),
    Halite(Box<halite::Saved>),
    Maze(maze::Saved),
    /// One of [`Games`](crate::Games).
    Table(Box<halite::SavedTable>),
}

impl Snapshot {
    /// The number of games.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// That of one of its games alone.
    pub fn game(&self, index: usize) -> Option<Self> {
        self.0.get(index).map(|episode| Self(vec![episode.clone()]))
    }

    /// Who is in each seat of each game.
    pub fn players(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.0.iter().flatten().flat_map(|episode| match &episode.progress {
            Progress::Halite(saved) => &saved.table.players[..],
            Progress::Table(table) => &table.players,
            _ => &[],
        })
    }

    /// Seats its [`players`](Self::players) again, after serde has loaded it.
    pub fn seat(&mut self, mut players: impl Iterator<Item = Arc<Player>>) {
        for episode in self.0.iter_mut().flatten() {
            match &mut episode.progress {
                Progress::Halite(saved) => saved.table.seat(&mut players),
                Progress::Table(table) => table.seat(&mut players),
                _ => {}
            }
        }
    }

    /// An episode for each of `count` games: its own, or the only one for all.
    pub(crate) fn episodes(&self, count: usize) -> Result<impl Iterator<Item = &Option<Episode>>> {
        if self.count() != count && self.count() != 1 {
            let found = self.count();
            return Err(Error::Invalid(format!(
                "the state is of {found} games, not of 1 or {count}"
            )));
        }
        Ok(self.0.iter().cycle().take(count))
    }
}

/// The error for a snapshot that does not fit.
pub(crate) fn foreign() -> Error {
    Error::Invalid("the state comes from an environment with other options".into())
}
