//! What a player can tell its ships to do.

use std::fmt;

use gridwise_grid::Point;

use crate::ShipId;

/// One of a player's orders for a turn. A ship that gets none stays and mines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Command {
    /// Buy a ship, which appears on the shipyard.
    Spawn,
    /// Move a ship by one cell, or keep it where it is.
    Move(ShipId, Direction),
    /// Turn a ship into a dropoff.
    Build(ShipId),
}

/// The protocol's spelling: `g`, `m 3 n` or `c 3`.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spawn => write!(f, "g"),
            Self::Move(ship, direction) => write!(f, "m {ship} {}", direction.letter()),
            Self::Build(ship) => write!(f, "c {ship}"),
        }
    }
}

/// Where a ship goes. `direction as usize` is its place in [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Up the page, to `y - 1`.
    North,
    /// To `x + 1`.
    East,
    /// Down the page, to `y + 1`.
    South,
    /// To `x - 1`.
    West,
    /// Nowhere: the ship mines.
    #[default]
    Stay,
}

impl Direction {
    /// The four that leave the cell, clockwise.
    pub const STEPS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The four steps, then [`Stay`](Self::Stay).
    pub const ALL: [Self; 5] = [Self::North, Self::East, Self::South, Self::West, Self::Stay];

    /// What the move adds to a position, before wrapping.
    #[inline]
    pub const fn offset(self) -> Point {
        Point::new([0, 1, 0, -1, 0][self as usize], [-1, 0, 1, 0, 0][self as usize])
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        [Self::South, Self::West, Self::North, Self::East, Self::Stay][self as usize]
    }

    /// The protocol's letter: `n`, `e`, `s`, `w` or `o`.
    pub const fn letter(self) -> char {
        ['n', 'e', 's', 'w', 'o'][self as usize]
    }

    /// The direction that has this [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }
}

/// What one ship does in a turn: a label to learn, or an agent's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    /// It moves, or stays.
    Move(Direction),
    /// It becomes a dropoff.
    Build,
}

impl Action {
    /// Every action, in the order of their [`index`](Self::index).
    pub const ALL: [Self; 6] = [
        Self::Move(Direction::North),
        Self::Move(Direction::East),
        Self::Move(Direction::South),
        Self::Move(Direction::West),
        Self::Move(Direction::Stay),
        Self::Build,
    ];

    /// Its number as a label: north 0, east 1, south 2, west 3, stay 4, build 5.
    pub const fn index(self) -> usize {
        match self {
            Self::Move(direction) => direction as usize,
            Self::Build => 5,
        }
    }

    /// `north`, `east`, `south`, `west`, `stay` or `build`.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west", "stay", "build"][self.index()]
    }

    /// The command that tells `ship` to do this.
    pub const fn command(self, ship: ShipId) -> Command {
        match self {
            Self::Move(direction) => Command::Move(ship, direction),
            Self::Build => Command::Build(ship),
        }
    }
}
