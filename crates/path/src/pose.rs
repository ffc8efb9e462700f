use gridwise_grid::{Cell, Dir};

/// Where a unit is, and what its next step's cost depends on besides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Pose {
    /// Its place.
    pub cell: Cell,
    /// The direction of its last step. With none, as after a portal, it may leave any way for free.
    pub heading: Option<Dir>,
    /// Where diagonals alternate, whether it has taken an odd number. `None` if it sets out here.
    pub odd_diagonals: Option<bool>,
}

impl Pose {
    /// A unit on `cell` that faces any way.
    pub const fn new(cell: Cell) -> Self {
        Self { cell, heading: None, odd_diagonals: None }
    }

    /// The same, facing one way.
    pub fn facing(self, heading: impl Into<Option<Dir>>) -> Self {
        Self { heading: heading.into(), ..self }
    }
}

impl From<Cell> for Pose {
    fn from(cell: Cell) -> Self {
        Self::new(cell)
    }
}
