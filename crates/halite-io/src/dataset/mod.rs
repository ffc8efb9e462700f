//! Pairs of an observation and the move made in it, for training a network.
//!
//! A dataset is a folder of compressed NumPy archives, the shards, which `dataset.json` lists.
//! Windows overlap almost wholly, and a board hardly changes in a turn. So a shard holds each board
//! once, with an array for each channel in which one player's turns follow each other, and a pair is
//! only a place on one of those boards:
//!
//! ```text
//! halite, ships, ...                      int16 [boards, height, width]
//! board, x, y, move, game, turn, ...      one number for each pair
//! ```
//!
//! Both the [`Writer`] and the reader, [`Dataset`], hold one shard's worth of data at a time.

mod archive;
mod batch;
#[cfg(feature = "disk")]
mod folder;
#[cfg(feature = "disk")]
mod lock;
mod manifest;
mod pair;
mod reader;
mod writer;

#[cfg(feature = "disk")]
pub use folder::Folder;
pub use manifest::{ChannelEntry, GameEntry, Layout, Manifest, ShardEntry, Split};
pub use pair::Pair;
pub use reader::{Dataset, Shard};
pub use writer::{Destination, Options, Writer};
