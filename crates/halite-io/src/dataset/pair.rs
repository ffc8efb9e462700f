use gridwise_formats::npy::Element;
use gridwise_formats::{Error, Result};
use gridwise_grid::Point;
use gridwise_halite::{Action, PlayerId, ShipId, Symmetry};

use super::archive::{ArchiveReader, ArchiveWriter};

/// One ship on one turn: where its observation is, and what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// What the ship really did, turned by `symmetry`.
    pub action: Action,
    /// Its cell, turned likewise.
    pub position: Point,
    /// Its board among those of the shard, if that stores boards.
    pub board: usize,
    /// Its game among those of the manifest.
    pub game: usize,
    /// The turn.
    pub turn: u32,
    /// Its player.
    pub player: PlayerId,
    /// Its id.
    pub ship: ShipId,
    /// How the board was turned.
    pub symmetry: Symmetry,
    /// Whether its player spawned on this turn.
    pub spawn: bool,
}

/// Writes an array for each field. They are signed, so that arithmetic on them holds no surprise.
pub(super) fn write(archive: &mut ArchiveWriter, pairs: &[Pair]) -> Result<()> {
    fn column<T: Element>(
        archive: &mut ArchiveWriter,
        name: &str,
        values: impl Iterator<Item = T>,
    ) -> Result<()> {
        let values: Vec<T> = values.collect();
        archive.add(name, &[values.len()], &values)
    }
    let pairs = || pairs.iter();
    column(archive, "move", pairs().map(|pair| pair.action.index() as i8))?;
    column(archive, "x", pairs().map(|pair| pair.position.x))?;
    column(archive, "y", pairs().map(|pair| pair.position.y))?;
    column(archive, "board", pairs().map(|pair| pair.board as i32))?;
    column(archive, "game", pairs().map(|pair| pair.game as i32))?;
    column(archive, "turn", pairs().map(|pair| pair.turn as i32))?;
    column(archive, "player", pairs().map(|pair| pair.player as i8))?;
    column(archive, "ship", pairs().map(|pair| pair.ship as i32))?;
    column(archive, "symmetry", pairs().map(|pair| pair.symmetry.index() as i8))?;
    column(archive, "spawn", pairs().map(|pair| i8::from(pair.spawn)))
}

pub(super) fn read(archive: &mut ArchiveReader) -> Result<Vec<Pair>> {
    let [moves, players, symmetries, spawns] =
        ["move", "player", "symmetry", "spawn"].map(|name| archive.array::<i8, 1>(name));
    let [xs, ys, boards, games, turns, ships] =
        ["x", "y", "board", "game", "turn", "ship"].map(|name| archive.array::<i32, 1>(name));
    let (moves, players, symmetries, spawns) = (moves?.1, players?.1, symmetries?.1, spawns?.1);
    let (xs, ys, boards, games, turns, ships) =
        (xs?.1, ys?.1, boards?.1, games?.1, turns?.1, ships?.1);
    let pair = |index: usize| {
        Some(Pair {
            action: *Action::ALL.get(whole::<usize>(&moves, index)?)?,
            position: Point::new(whole(&xs, index)?, whole(&ys, index)?),
            board: whole(&boards, index)?,
            game: whole(&games, index)?,
            turn: whole(&turns, index)?,
            player: whole(&players, index)?,
            ship: whole(&ships, index)?,
            symmetry: *Symmetry::ALL.get(whole::<usize>(&symmetries, index)?)?,
            spawn: *spawns.get(index)? != 0,
        })
    };
    let damaged =
        |index| Error::new(format!("a number of pair {index} is missing or out of range"));
    (0..moves.len()).map(|index| pair(index).ok_or_else(|| damaged(index))).collect()
}

fn whole<T: TryFrom<i32>>(column: &[impl Copy + Into<i32>], index: usize) -> Option<T> {
    T::try_from((*column.get(index)?).into()).ok()
}
