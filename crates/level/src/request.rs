//! What to make from a source.

use gridwise_grid::{Size3, Wrap};
use gridwise_map::Map;
use gridwise_wfc::{Method, Order, WORLD_VERSION};
use serde::Deserialize;
#[cfg(feature = "clap")]
use {gridwise_formats::words, strum::VariantNames};

use crate::{Controls, Meaning, Region};

/// A level to make. By default it has the source's own size and controls.
///
/// Serde lets only the innermost of nested groups refuse unknown fields. So a struct that flattens
/// this one puts it last, and leaves them to it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct Request {
    /// The size in cells, WxH, or WxHxD for cubes
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub size: Option<Size3>,

    /// Make opposite edges meet: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = words::wraps()))]
    #[cfg_attr(feature = "clap", arg(hide_possible_values = true))]
    pub wrap: Wrap,

    /// What it must be like, beyond the source's own controls.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub controls: Controls,

    /// Drop the source's own controls and landscape
    #[cfg_attr(feature = "clap", arg(long))]
    pub bare: bool,

    /// A partly drawn map, which gives the size. What is drawn is kept, even where it breaks the
    /// rules. Its holes are `?` in text, clear pixels in a picture, and empty cells in Tiled.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub fill: Option<Map>,

    /// The value that marks the holes of the map to fill, instead of the usual one
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    pub hole: Vec<String>,

    /// Make a hole in the map to fill, whose clear pixels and empty cells then stay as they are
    #[cfg_attr(feature = "clap", arg(long, value_name = "REGION", allow_hyphen_values = true))]
    pub erase: Vec<Region>,

    /// A rough map to follow, of any size and format. It gives the size, unless that is set.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub guide: Option<Map>,

    /// The value GUIDE of the guide stands for the source's VALUE, whatever its name or colour
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "GUIDE=VALUE", allow_hyphen_values = true)
    )]
    pub means: Vec<Meaning>,

    /// The algorithm of an endless world; 1 drops connectivity [default: 2]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub world_version: Option<u32>,

    /// Solve blocks of the map again, to come nearer to the sample's frequencies in about three times the time
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Solver"))]
    pub polish: bool,

    /// Which cell is decided next
    #[cfg_attr(feature = "clap", arg(long, default_value_t, help_heading = "Solver"))]
    #[cfg_attr(feature = "clap", arg(value_parser = words::Words::<Order>::new(Order::VARIANTS)))]
    pub order: Order,

    /// How contradictions are mended: by local repair, by a complete search, or by both in turn
    #[cfg_attr(feature = "clap", arg(long, default_value_t, help_heading = "Solver"))]
    #[cfg_attr(feature = "clap", arg(value_parser = words::Words::<Method>::new(Method::VARIANTS)))]
    pub method: Method,

    /// Refuse a map that needs more MiB of memory than this, by default 4096
    #[cfg_attr(feature = "clap", arg(long, value_name = "MIB", help_heading = "Solver"))]
    pub memory_limit: Option<u32>,
}

impl Request {
    /// A level of this size, or a world in chunks of it.
    pub fn of_size(size: impl Into<Size3>) -> Self {
        Self { size: Some(size.into()), ..Self::default() }
    }

    /// The version of the world that it asks for: its own, or else the newest.
    pub fn version_of_world(&self) -> u32 {
        self.world_version.unwrap_or(WORLD_VERSION)
    }
}
