//! Where routes start and end.

use gridwise_grid::Cell;
use serde::Deserialize;

use super::places::places;
use super::{Ground, Place};
use crate::{Error, Result, spelling};

/// The starts and the goals of routes.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Ends {
    /// A start: a cell, a mark such as S, or a node's name. Repeat it for several
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", required = true))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "places")]
    pub from: Vec<Place>,

    /// A goal. Repeat it for whichever is cheapest to reach
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(required_unless_present = "to_value"))]
    #[serde(deserialize_with = "places")]
    pub to: Vec<Place>,

    /// Every cell that holds VALUE is a goal
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(deserialize_with = "spelling::values")]
    pub to_value: Vec<String>,
}

impl Ends {
    pub(super) fn has_goals(&self) -> bool {
        !self.to.is_empty() || !self.to_value.is_empty()
    }

    /// The cells of the starts and of the goals.
    pub(super) fn cells(&self, ground: &Ground) -> Result<(Vec<Cell>, Vec<Cell>)> {
        if self.from.is_empty() || !self.has_goals() {
            return Err(Error::new("a route needs `from` and `to`"));
        }
        Ok((ground.cells(&self.from, &[])?, ground.cells(&self.to, &self.to_value)?))
    }
}
