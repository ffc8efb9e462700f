//! Projects of the LDtk editor: `.ldtk`, and `.ldtkl` for levels in files of their own.
//!
//! A project is written by editing the text that was read, so all that does not change stays as it
//! is, byte for byte. [`gridwise_map::ldtk`] says what it all means.

mod draft;
mod entities;
mod fresh;
mod layers;
mod new_level;
mod outline;
mod read;
mod relocate;
mod templates;
mod text;
mod write;

pub(crate) use read::{decode, decode_level};
pub(crate) use write::{Levels, encode};
