//! What happened in a turn.

use gridwise_grid::Point;

use crate::{PlayerId, Ship, ShipId};

/// Something that happened in a turn, beyond moving and mining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// A player is out of the game, and its ships and bank are gone.
    Eliminated(PlayerId, Offence),
    /// A player did something that is allowed but seldom meant.
    Warned(PlayerId, Warning),
    /// This ship became a dropoff.
    Built(Ship),
    /// This ship sank, with this cargo. The ships of one wreck follow each other.
    Wrecked(Ship),
    /// This ship banked this cargo.
    Unloaded(Ship),
    /// This ship appeared on its shipyard.
    Spawned(Ship),
}

/// Why a player was eliminated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Offence {
    /// It sent no commands that could be read; see [`Game::forfeit`](crate::Game::forfeit).
    #[error("it forfeited the game")]
    Forfeit,
    /// It named a ship that is sunk, another player's, or never was.
    #[error("it gave a command to ship {0}, which is not one of its ships")]
    NotItsShip(ShipId),
    /// It gave one ship more than one command.
    #[error("it gave ship {0} more than one command")]
    TwoCommands(ShipId),
    /// It spawned more than once.
    #[error("it spawned more than one ship in a turn")]
    TwoSpawns,
    /// It built where a structure stands.
    #[error("it told ship {0} to build a dropoff on a structure")]
    BuildOnStructure(ShipId),
    /// Its spawn and dropoffs cost more than it had at the start of the turn.
    #[error("it spent {cost} halite with {bank} in the bank")]
    Overspent {
        /// The cost of its commands.
        cost: u64,
        /// What it had.
        bank: u64,
    },
}

/// A likely mistake. Play goes on, unless the game is [`strict`](crate::Constants::strict).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Warning {
    /// A ship could not pay for its move, and stayed.
    #[error("ship {ship} carries {cargo} halite and cannot pay {cost} to move")]
    CannotPay {
        /// The ship.
        ship: ShipId,
        /// What it carried.
        cargo: u32,
        /// What the move cost.
        cost: u32,
    },
    /// Two or more of the player's own ships met on this cell.
    #[error("its own ships collided at {0}")]
    SelfCollision(Point),
}
