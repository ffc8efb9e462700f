//! New levels from a sample, a Tiled file, a rule file or a built-in.
//!
//! Whatever the rules come from becomes a [`Source`]. A [`Request`] says what to make of it, and the
//! level is a [`Map`](gridwise_map::Map) in the source's own terms: its characters, colours or tiles.
//!
//! ```
//! use gridwise_formats::Bundle;
//! use gridwise_grid::Size;
//! use gridwise_level::{Placed, Request, Source};
//!
//! let files = Bundle::new().with("room.txt", "#####\n#...#\n#....\n#...#\n##.##\n");
//! let source = Source::load(&files, "room.txt")?;
//!
//! let mut request = Request::of_size(Size::new(40, 20)?);
//! request.controls.pin.push(Placed::new((5, 5), ["."]));
//! let level = source.generate(&request, 7)?;
//! assert!(level.entry(level.cell((5, 5))?).is_named("."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Job`] prepares a request once for many seeds, and takes a budget. A [`World`] has no edges.

mod batch;
mod built_in;
mod controls;
mod dress;
mod fill;
mod frame;
mod guidance;
mod job;
mod junctions;
mod landscape;
mod load;
mod prices;
mod region;
mod request;
mod rivers;
mod rule_file;
mod sample;
mod sketch;
mod source;
mod style;
mod styled;
mod terms;
mod tileset_xml;
mod wang;
mod world;

pub use batch::BatchEntry;
pub use built_in::{BUILT_INS, BuiltIn};
pub use controls::Controls;
pub use job::{Job, Outcome};
pub use load::LoadOptions;
pub use region::{Region, Zone};
pub use request::Request;
pub use sketch::Meaning;
pub use source::{Source, WALKABLE};
pub use style::{Design, Ground, Style};
pub use terms::{Ban, Count, Placed, Weight};
pub use world::World;
