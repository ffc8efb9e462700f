//! Halite III: playing, replays, observations, tournaments and datasets.
//!
//! What a bot's name stands for is up to the front end's [`Roster`]. So is where a tournament keeps
//! its [`Records`], and the [`Destination`] of a dataset's files.
//!
//! ```
//! use gridwise_api::Context;
//! use gridwise_api::halite::{BuiltInBots, Tournament};
//!
//! let request = r#"{"bots": ["random", "greedy"], "sizes": [32], "rounds": 2}"#;
//! let (request, files): (Tournament, _) = (serde_json::from_str(request)?, gridwise_formats::Bundle::new());
//! let rated = request.run(&mut (), &BuiltInBots, &Context::new(&files))?;
//! assert_eq!(rated.games.len(), 4); // each map from both seats
//! assert_eq!(rated.standings.bots[0].bot, "greedy");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dataset;
mod games;
mod observe;
mod options;
mod play;
mod replays;
mod show;
mod tournament;
pub mod viewer;

pub use dataset::{Dataset, Selection, Source, Store, Written};
pub use games::{AllBots, BuiltInBots, Games, Played, Roster, Scores};
pub use gridwise_halite_io::dataset::Destination;
pub use gridwise_halite_io::tournament::Records;
pub use observe::{Observation, Observe};
pub use options::{Clock, ConstantsOption, Preset, Rules, View};
pub use play::{MapOptions, Play};
pub use replays::{Fed, Feed, Verdict, read_replay};
pub use show::{Show, Shown};
pub use tournament::{MapSize, Rated, Tournament};
