//! The Gridwise studio: pages to paint, watch and play in, and the JSON API behind them.
//!
//! The pages hold no algorithms. A request carries all that its answer depends on, files included,
//! so no handler reads a path or runs a command. The feature `server` offers [`Handlers`] over HTTP,
//! and `crates/web` runs them in a browser's worker. `docs/studio.md` describes the API.

mod api;
mod handlers;
mod limits;
mod refusal;
#[cfg(feature = "server")]
mod server;
mod work;

pub use handlers::Handlers;
#[cfg(feature = "server")]
pub use server::{Error, Studio};
