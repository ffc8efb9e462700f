//! The flags that say who is moving.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridwise_formats::path::climbing;
use gridwise_formats::text::{number, quoted};
use gridwise_formats::{Error, Map, MapFile, Place};
use gridwise_grid::Cell;
use gridwise_path::Unit;

use super::level::Level;

#[derive(Args)]
#[command(next_help_heading = "Unit")]
pub(super) struct UnitFlags {
    /// The unit covers N by N cells, and its cell is the top left one
    #[arg(long, value_name = "N", default_value_t = 1)]
    unit_size: u32,

    /// What each change of direction costs
    #[arg(long, value_name = "N", default_value_t = 0.0, allow_negative_numbers = true)]
    turn_cost: f64,

    /// The starts and goals may be walls, as when the map shows the unit and its target
    #[arg(long)]
    occupied_ends: bool,

    /// A map of numbers, of the same size: each step also costs the height that it climbs
    #[arg(long, value_name = "FILE")]
    heights: Option<PathBuf>,
}

impl UnitFlags {
    pub(super) fn has_occupied_ends(&self) -> bool {
        self.occupied_ends
    }

    pub(super) fn get(&self, level: &Level) -> Result<Unit<'static>> {
        let unit = Unit::new()
            .size(self.unit_size)
            .turn_cost(self.turn_cost)
            .occupied_ends(self.occupied_ends);
        let Some(path) = &self.heights else { return Ok(unit) };
        let heights =
            heights(path, level.map("--heights")?).map_err(|error| error.in_file(path))?;
        Ok(climbing(unit, &level.ground, heights))
    }
}

fn heights(path: &Path, map: &Map) -> gridwise_formats::Result<Vec<f64>> {
    let heights = Map::load(path)?;
    if heights.size() != map.size() {
        return Err(Error::new(format!(
            "the heights are {}, but the map is {}",
            heights.size(),
            map.size()
        )));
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
