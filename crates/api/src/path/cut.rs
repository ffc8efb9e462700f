//! Whether new walls would cut starts off from their goals.

use gridwise_path::Query;
use serde::{Deserialize, Serialize};

use super::places::places;
use super::{Ends, Ground, Place, UnitOptions};
use crate::{Context, Effort, Error, Result};

/// Asks whether walls on some cells would leave a start, which now has a route to a goal, with none.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Cut {
    /// Where a wall would stand. Repeat it for several at once
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", required = true))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "places")]
    pub at: Vec<Place>,

    /// Each start must keep a route to some goal.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub ends: Ends,

    /// When to give up.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,

    /// Who is moving.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub unit: UnitOptions,
}

/// The answer to a [`Cut`].
#[derive(Clone, Debug, Serialize)]
pub struct Cutting {
    /// Whether a start would lose its last route.
    pub cuts: bool,
    assumed: Vec<String>,
}

impl Cut {
    /// Tries the walls on `ground`, which stays as it is.
    pub fn run(&self, ground: &Ground, context: &Context) -> Result<Cutting> {
        if self.at.is_empty() {
            return Err(Error::new("a cut needs `at`, `from` and `to`"));
        }
        let (starts, goals) = self.ends.cells(ground)?;
        let query = Query::between(starts, goals)
            .unit(&self.unit.read(ground, context)?)
            .budget(self.effort.within(context));
        let cuts = ground.paths.would_cut(ground.cells(&self.at, &[])?, &query);
        let cuts = cuts.map_err(|error| ground.blame(error))?;
        Ok(Cutting { cuts, assumed: ground.assumed().to_vec() })
    }
}
