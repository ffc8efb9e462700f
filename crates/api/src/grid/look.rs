//! Looking at a map: all of it, the neighbours of a cell, or a window on it.

use gridwise_grid::{Cell, Point, Point3, Topology, Wrap};
use gridwise_map::{Map, Terrain};
use gridwise_render::palette::{ACCENT, HIGHLIGHT};
use gridwise_render::{Figure, Mark, grouped};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{cell_json, value_json};
use crate::{Context, Error, Limit, Result, spelling};

/// A map with its size, and a key to its values.
pub fn figure(map: &Map, terrain: Option<&Terrain>) -> Figure {
    let values = match map.value_counts().len() {
        1 => "1 value".into(),
        used => format!("{} values", grouped(used)),
    };
    Figure::of_map(map, terrain)
        .caption(format!("{} {}, {values}", map.size(), map.layout()))
        .key_of_map(map, terrain)
}

/// Asks for the cells around one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Neighbors {
    /// The cell
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub at: Point3,

    /// Join opposite edges: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = crate::words::wraps(), hide_possible_values = true))]
    #[serde(default)]
    pub wrap: Wrap,

    /// Leave out the squares that touch only at a corner
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(default)]
    pub sides_only: bool,
}

/// A cell, and those around it.
#[derive(Clone, Debug)]
pub struct Neighborhood {
    /// The cell.
    pub center: Cell,
    /// Each neighbour, after the name of its direction.
    pub around: Vec<(String, Cell)>,
}

impl Neighbors {
    /// Finds them on `map`.
    pub fn run(&self, map: &Map) -> Result<Neighborhood> {
        let center = map.cell(self.at)?;
        Ok(Neighborhood::of(center, &map.topology(self.wrap, !self.sides_only)?))
    }
}

impl Neighborhood {
    /// The neighbours of `center`.
    pub fn of(center: Cell, topology: &impl Topology) -> Self {
        let named = |(dir, cell)| (topology.dir_name(dir).to_owned(), cell);
        Self { center, around: topology.neighbors(center).map(named).collect() }
    }

    /// The cells, with what `map` holds in them.
    pub fn json(&self, map: &Map) -> Json {
        let describe =
            |cell| json!({"cell": cell_json(map, cell), "value": value_json(map.entry(cell))});
        let mut neighbors = Vec::new();
        for (direction, cell) in &self.around {
            let mut neighbor = describe(*cell);
            neighbor["direction"] = json!(direction);
            neighbors.push(neighbor);
        }
        let mut answer = describe(self.center);
        answer["neighbors"] = neighbors.into();
        answer
    }

    /// The cells, marked on `map`.
    pub fn figure(&self, map: &Map, terrain: Option<&Terrain>) -> Figure {
        let (here, near) = (Mark::disc(ACCENT, '@'), Mark::block(HIGHLIGHT.with_alpha(200), '*'));
        let mut figure = Figure::of_map(map, terrain);
        for &(_, cell) in &self.around {
            figure = figure.mark(map.size().point(cell), near);
        }
        figure
            .mark(map.size().point(self.center), here)
            .key(here, "the cell")
            .key(near, "its neighbours")
    }
}

/// Asks for the square around a cell.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The cell in the middle
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub at: Point3,

    /// Cells on each side of the middle; the window may be wider than the map
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default_radius()))]
    #[serde(default = "Window::default_radius")]
    pub radius: u32,

    /// Repeat the map past these edges: none, x, y or xy
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = crate::words::wraps(), hide_possible_values = true))]
    #[serde(default)]
    pub wrap: Wrap,

    /// What lies past the other edges [default: a wall, or a clear pixel, or no tile]
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    #[serde(default, deserialize_with = "spelling::value")]
    pub pad: Option<String>,
}

impl Window {
    const MOST_RADIUS: u32 = 2048;

    const fn default_radius() -> u32 {
        4
    }

    /// Cuts it out of `map`.
    pub fn run(&self, mut map: Map, context: &Context) -> Result<Map> {
        if self.radius > Self::MOST_RADIUS {
            let (most, radius) = (Self::MOST_RADIUS, self.radius);
            return Err(Error::new(format!("the radius must be from 0 to {most}, not {radius}")));
        }
        context.check(Limit::MapCells, (2 * self.radius as usize + 1).pow(2))?;
        let center = map.cell(self.at)?;
        let padding = map.padding(self.pad.as_deref())?;
        map.window(center, self.radius, self.wrap, padding)
    }

    /// The `window` that was cut out, with the coordinates of its map.
    pub fn figure(&self, window: &Map) -> Figure {
        let corner = self.at.flat() - Point::new(self.radius as i32, self.radius as i32);
        Figure::of_map(window, None).origin(corner).key_of_map(window, None)
    }
}
