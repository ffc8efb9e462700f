//! An exact Halite III simulator, with the windows that a network learns to play it from.
//!
//! What a player can see is kept apart from what the referee knows. A [`State`] is the visible
//! board, and it is all that a [`Bot`] or an [`Observer`] is given, so they work alike on a live
//! [`Game`], on a [`Replay`] and behind the contest's protocol.
//!
//! ```
//! use gridwise_halite::{Channel, Game, Observer, bots};
//!
//! let mut game = Game::builder().seed(1).size("32x32".parse()?).turn_limit(50).build()?;
//! assert_eq!(game.state().total_halite(), 141_630); // the contest's own map for this seed
//!
//! game.play(&mut [bots::by_name("random")?, bots::by_name("idle")?]);
//! assert_eq!(game.statistics()[1].score, 5000);
//!
//! let mut observer = Observer::new(Channel::BASIC, 16)?;
//! let windows = observer.windows(game.state(), 0);
//! assert_eq!(windows.len(), game.state().player(0).ships().len() * 33 * 33 * 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bots;
mod command;
mod constants;
mod error;
mod event;
mod game;
mod generator;
mod observe;
mod radar;
pub mod replay;
mod state;
mod torus;
mod twister;

pub use bots::Bot;
pub use command::{Action, Command, Direction};
pub use constants::Constants;
pub use error::Error;
pub use event::{Event, Offence, Warning};
pub use game::{Game, GameBuilder, Statistics};
pub use generator::default_side;
pub use observe::{Camera, Channel, Observer, Planes, Sample, Symmetry};
pub use replay::Replay;
pub use state::{Dropoff, Player, Ship, State, StateBuilder};
pub use torus::Torus;

/// A player's seat, from 0.
pub type PlayerId = usize;

/// A ship's number. All players draw from one counter, and no number is used twice.
pub type ShipId = u32;

/// The most players in a game.
pub const MAX_PLAYERS: usize = 16;

/// The longest side of a map.
pub const MAX_SIDE: u32 = 1024;
