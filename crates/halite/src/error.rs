use gridwise_grid::{Point, Size};

use crate::{Channel, PlayerId, ShipId, bots};

/// Why a game, a state, a replay or an observation was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A constant or a setting beyond its limits.
    #[error("{name} is {value}, but must be from {least} to {most}")]
    OutOfRange {
        /// What was set.
        name: &'static str,
        /// Its value.
        value: f64,
        /// The least that is allowed.
        least: f64,
        /// The most that is allowed.
        most: f64,
    },
    /// A number of players for which there is no symmetric map.
    #[error("there is no map for {0} players: maps are made for 1, 2, 4, 8 or 16")]
    MapPlayers(usize),
    /// A size that cannot be shared out equally.
    #[error(
        "a {size} map cannot be shared by {players} players: its width must be a multiple of \
         {columns} and its height a multiple of {rows}"
    )]
    UnevenMap {
        /// The size asked for.
        size: Size,
        /// The number of players.
        players: usize,
        /// How many mirrored tiles lie side by side.
        columns: u32,
        /// How many lie one above another.
        rows: u32,
    },
    /// Something placed outside the map.
    #[error("the {what} at {position} is off the {size} map")]
    OffMap {
        /// `ship`, `structure` or `cell`.
        what: &'static str,
        /// Where it was placed.
        position: Point,
        /// The size of the map.
        size: Size,
    },
    /// Two ships, or two structures, on one cell.
    #[error("there are two {what}s at {position}")]
    Crowded {
        /// `ship` or `structure`.
        what: &'static str,
        /// The cell.
        position: Point,
    },
    /// Two ships with one id.
    #[error("there are two ships with the id {0}")]
    RepeatedShip(ShipId),
    /// A player that the game does not have.
    #[error("there is no player {player}: the game has {count}, numbered from 0")]
    NoSuchPlayer {
        /// The player named.
        player: PlayerId,
        /// The number of players.
        count: usize,
    },
    /// A turn that the replay does not have.
    #[error("there is no turn {turn}: the game has turns 1 to {turns}, and {} is its end", turns + 1)]
    NoSuchTurn {
        /// The turn named.
        turn: u32,
        /// The number of turns played.
        turns: u32,
    },
    /// A recording that began on this turn, and not on the first.
    #[error("a replay starts on turn 1, but this game on turn {0}")]
    AlreadyBegun(u32),
    /// A frame of a replay that describes no possible state.
    #[error("frame {frame}: {cause}")]
    BadFrame {
        /// The frame, from 0.
        frame: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A list of the wrong length.
    #[error("{what}: {found} were given, but {expected} are needed")]
    WrongLength {
        /// What the list holds.
        what: &'static str,
        /// The right length.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A saved game whose record of this player contradicts its board.
    #[error("the saved statistics of player {0} do not fit its ships and structures")]
    WrongStatistics(PlayerId),
    /// Stored planes whose channels are not the observer's.
    #[error("the planes have other channels than the observer")]
    OtherChannels,
    /// A window was asked of an observer that has not looked at a board.
    #[error("there is no board to cut a window from: call `look` first")]
    NothingSeen,
    /// A name that no built-in bot has.
    #[error("there is no built-in bot `{0}`: choose from {names}", names = bots::names().collect::<Vec<_>>().join(", "))]
    UnknownBot(String),
    /// A name that no channel has.
    #[error("there is no channel `{0}`: choose from {names}", names = Channel::FULL.iter().map(|channel| channel.name()).collect::<Vec<_>>().join(", "))]
    UnknownChannel(String),
}

impl Error {
    /// Checks that the setting called `name` is from `least` to `most`.
    pub(crate) fn check_range(
        name: &'static str,
        value: u64,
        least: u64,
        most: u64,
    ) -> Result<(), Self> {
        if (least..=most).contains(&value) {
            return Ok(());
        }
        Err(Self::OutOfRange { name, value: value as f64, least: least as f64, most: most as f64 })
    }

    pub(crate) fn check_length(
        what: &'static str,
        found: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::WrongLength { what, expected, found }) }
    }
}
