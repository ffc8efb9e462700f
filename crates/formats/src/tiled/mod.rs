//! Maps and tilesets of the Tiled editor: `.tmx`, `.tmj`, `.json`, `.tsx` and `.tsj`.
//!
//! Both syntaxes, in every version, are read into today's JSON, whole, so that whatever Gridwise has
//! no use for is written back as it came. [`gridwise_map::tiled`] says what it all means.

mod complete;
mod data;
mod embedded;
mod from_xml;
mod link;
mod paths;
mod project;
mod read;
mod schema;
pub(crate) mod sheet;
mod to_xml;
mod upgrade;
mod web;
mod write;

pub(crate) use read::decode;
pub use read::load_wang_set;
pub(crate) use write::{Syntax, encode};
