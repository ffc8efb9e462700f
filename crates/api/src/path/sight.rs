//! Whether one cell can be seen from another.

use gridwise_grid::Cell;
use serde::{Deserialize, Serialize};

use super::{Ground, Place};
use crate::Result;

/// Asks whether the line between the centres of two cells is clear.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Sight {
    /// The cell to look from, or a mark such as S
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub from: Place,

    /// The cell to look at. It may be a wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub to: Place,
}

/// The answer to a [`Sight`].
#[derive(Clone, Debug, Serialize)]
pub struct Sighting {
    /// Whether the line is clear.
    pub visible: bool,
    /// The cells that it joins.
    #[serde(skip)]
    pub ends: [Cell; 2],
    assumed: Vec<String>,
}

impl Sight {
    /// Looks across `ground`.
    pub fn run(&self, ground: &Ground) -> Result<Sighting> {
        let (from, to) = (ground.cell(&self.from)?, ground.cell(&self.to)?);
        let visible = ground.paths.line_of_sight(from, to).map_err(|error| ground.blame(error))?;
        Ok(Sighting { visible, ends: [from, to], assumed: ground.assumed().to_vec() })
    }
}
