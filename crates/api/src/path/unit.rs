//! Who is moving.

use std::path::{Path, PathBuf};

use gridwise_grid::Cell;
use gridwise_map::words::{number, quoted};
use gridwise_map::{Map, Place};
use gridwise_path::Unit;
use serde::Deserialize;

use super::Ground;
use crate::grid::Reading;
use crate::{Context, Error, Result};

/// Everything that may differ between two units on one map.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Unit"))]
#[serde(default, deny_unknown_fields)]
pub struct UnitOptions {
    /// The unit covers N by N cells, and its cell is the top left one
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().unit_size))]
    pub unit_size: u32,

    /// What each change of direction costs
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)
    )]
    pub turn_cost: f64,

    /// The direction that it faces at the start, such as east. A first step another way costs a turn
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIRECTION"))]
    pub heading: Option<String>,

    /// What each cell that touches a wall costs more
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    #[cfg_attr(feature = "clap", arg(allow_negative_numbers = true))]
    pub wall_cost: f64,

    /// The wall cost fades over so many cells, from 1 to 8
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().wall_reach))]
    pub wall_reach: u32,

    /// Diagonal steps are 1 and 2 long in turn, as on a tabletop
    #[cfg_attr(feature = "clap", arg(long))]
    pub alternating_diagonals: bool,

    /// The starts and goals may be walls, as when the map shows the unit and its target
    #[cfg_attr(feature = "clap", arg(long))]
    pub occupied_ends: bool,

    /// A map of numbers, of the same size: each step also costs the height that it climbs
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub heights: Option<PathBuf>,
}

impl Default for UnitOptions {
    fn default() -> Self {
        Self {
            unit_size: 1,
            turn_cost: 0.0,
            heading: None,
            wall_cost: 0.0,
            wall_reach: 1,
            alternating_diagonals: false,
            occupied_ends: false,
            heights: None,
        }
    }
}

impl UnitOptions {
    /// The unit on `ground`, with the heights of its file.
    pub fn read(&self, ground: &Ground, context: &Context) -> Result<Unit<'static>> {
        let unit = self.on_level_ground(ground)?;
        let Some(path) = &self.heights else { return Ok(unit) };
        let heights = read_heights(path, ground.map("a file of heights")?.0, context);
        Ok(climbing(unit, heights.map_err(|error| error.in_file(path))?, ground.least_cost()))
    }

    /// The same for a game, which then need not link the readers of files.
    pub(crate) fn without_files(&self, ground: &Ground) -> Result<Unit<'static>> {
        if self.heights.is_some() {
            return Err(Error::new("no file is read here").hint("leave out", ["heights"]));
        }
        self.on_level_ground(ground)
    }

    /// The unit on `ground`, without any heights.
    pub fn on_level_ground(&self, ground: &Ground) -> Result<Unit<'static>> {
        let heading = self.heading.as_ref().map(|name| ground.direction(name)).transpose()?;
        Ok(Unit::new()
            .size(self.unit_size)
            .turn_cost(self.turn_cost)
            .facing(heading)
            .wall_cost(self.wall_cost)
            .wall_reach(self.wall_reach)
            .alternating_diagonals(self.alternating_diagonals)
            .occupied_ends(self.occupied_ends))
    }
}

/// Makes `unit` pay for what it climbs too, on a map where no cell costs less than `least`.
pub fn climbing(unit: Unit<'static>, heights: Vec<f64>, least: f64) -> Unit<'static> {
    unit.edge_cost(least, move |step| {
        let climb = heights[step.to.index()] - heights[step.from.index()];
        Some(step.cost + if step.dir.is_some() { climb.max(0.0) } else { 0.0 })
    })
}

fn read_heights(path: &Path, map: &Map, context: &Context) -> Result<Vec<f64>> {
    let heights = Reading::default().read(path, context)?;
    if heights.size() != map.size() {
        let (found, wanted) = (heights.size(), map.size());
        return Err(Error::new(format!("the heights are {found}, but the map is {wanted}")));
    }
    let numbers: Vec<_> =
        heights.legend().iter().map(|entry| number(&entry.value.to_string())).collect();
    let height = |(index, &entry): (usize, &u32)| {
        numbers[entry as usize].filter(|height| height.is_finite()).ok_or_else(|| {
            let cell = Cell::new(index);
            Error::new(format!("{} is not a height", quoted(&heights.entry(cell).value)))
                .at(Place::Cell(heights.point(cell)))
        })
    };
    heights.cells().iter().enumerate().map(height).collect()
}
