//! Pictures of grids, for the terminal, SVG, PNG and GIF.
//!
//! An engine's result is described once, as a [`Figure`]: coloured cells with labels, marks and
//! lines. The figure then draws itself as text or as a [`Drawing`], which is SVG and becomes a PNG
//! through the same SVG. So the three never disagree, and all take their colours from [`palette`].
//!
//! ```
//! use gridwise_formats::{Format, Map, MapFile};
//! use gridwise_grid::Point;
//! use gridwise_render::{Figure, Mark, Terminal, palette};
//!
//! let map = Map::decode(b"..#\n...\n", Format::Text)?;
//! let figure = Figure::of_map(&map, None).mark(Point::new(0, 1), Mark::disc(palette::START, 'S'));
//! assert_eq!(figure.text(Terminal::PLAIN), "  0\n0 ..#\n1 S..\n");
//! assert!(figure.drawing().svg().starts_with("<svg"));
//! # Ok::<(), gridwise_formats::Error>(())
//! ```

#[cfg(feature = "battleship")]
pub mod battleship;
#[cfg(feature = "halite")]
pub mod halite;
pub mod path;
#[cfg(feature = "wfc")]
pub mod wfc;

mod animation;
mod chart;
mod drawing;
mod figure;
pub mod palette;
mod table;
mod words;

pub use animation::Animation;
pub use chart::Chart;
pub use drawing::{Anchor, Drawing, Font, Paint, Rect};
pub use figure::{Figure, Mark, Terminal};
pub use table::Table;
pub use words::{counted, duration, grouped};
