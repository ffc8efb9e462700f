//! The native half of the npm package, which only converts values. The public half is in `js/`.
//!
//! Each feature is built alone into one entry point, and the linker keeps only what that uses.
#![cfg(any(feature = "path", feature = "battleship", feature = "halite", feature = "studio"))]
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is public")]

#[cfg(feature = "battleship")]
mod battleship;
#[cfg(feature = "crowd")]
mod crowd;
#[cfg(feature = "main")]
mod generate;
#[cfg(feature = "halite")]
mod halite;
mod host;
#[cfg(feature = "main")]
mod level;
#[cfg(any(feature = "halite", feature = "studio"))]
mod network;
#[cfg(feature = "path")]
mod path;
#[cfg(feature = "path")]
mod points;
#[cfg(feature = "main")]
mod structure;
#[cfg(feature = "studio")]
mod studio;
