//! The native half of the npm package, which only converts values. The public half is in `js/`.
//!
//! Each feature but `api` is built alone into one entry point, and the linker keeps only what that uses.
#![cfg(any(feature = "path", feature = "api"))]
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is public")]

#[cfg(feature = "battleship")]
mod battleship;
#[cfg(feature = "navigation")]
mod crowd;
#[cfg(feature = "main")]
mod generate;
#[cfg(feature = "halite")]
mod halite;
#[cfg(feature = "api")]
mod host;
#[cfg(feature = "main")]
mod level;
#[cfg(feature = "navigation")]
mod navigation;
#[cfg(any(feature = "halite", feature = "studio"))]
mod network;
#[cfg(feature = "path")]
mod path;
#[cfg(any(feature = "path", feature = "navigation"))]
mod points;
#[cfg(feature = "main")]
mod structure;
#[cfg(feature = "studio")]
mod studio;
mod values;
