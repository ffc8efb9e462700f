//! Halite III, in two forms over one `table`: `fixed` has arrays of one shape, as Gymnasium and
//! PettingZoo need, and `games` has a row for each seat and ship that there is.

mod deeds;
mod eyes;
mod fixed;
mod fleet;
mod games;
mod options;
mod orders;
mod player;
mod scorer;
mod setup;
mod table;

pub use deeds::Deed;
pub use eyes::{Group, Samples};
pub use fixed::Halite;
pub(crate) use fixed::Saved;
pub use games::{Finished, Games, GamesOptions, Outcomes, SeatOutcome, SeatView, ShipOutcome};
pub use options::{Control, HaliteOptions, HaliteReward, View};
pub use player::{Opponent, Player, Pool, Turn};
pub use scorer::Scorer;
pub use setup::Setup;
pub(crate) use table::{SavedTable, Seating, Table};

/// The halite that makes a reward of 1.
const REWARD_UNIT: f64 = 1000.0;
