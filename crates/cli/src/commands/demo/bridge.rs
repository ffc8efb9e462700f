//! The demo's crowd: two groups that change sides over a bridge.

use anyhow::Result;
use gridwise_formats::{Format, Map, MapFile, TerrainRules};
use gridwise_grid::Wrap;
use gridwise_path::{Crowd, Walker};
use gridwise_render::path::Overlay;
use gridwise_render::{Figure, palette};
use serde_json::json;

use super::{Scene, timed};
use crate::output::duration;

const ROWS: i32 = 9;
/// The units on each side.
const GROUP: i32 = 45;
const SHOWN_TICK: u64 = 40;

pub(super) fn cross() -> Result<Scene> {
    let row = |y| {
        let river = if (4..6).contains(&y) { "." } else { "#" };
        format!("{0}{1}{0}\n", ".".repeat(20), river.repeat(8))
    };
    let map = Map::decode((0..ROWS).map(row).collect::<String>().as_bytes(), Format::Text)?;
    let ground = map.path_map(&TerrainRules::new().apply(&map)?, Wrap::NONE)?;
    let mut crowd = Crowd::new(&ground);
    for (column, spot) in [(3, 42), (40, 5)] {
        let add = |at| crowd.add(&ground, (column + at / ROWS, at % ROWS), Walker::new());
        let units = (0..GROUP).map(add).collect::<Result<Vec<_>, _>>()?;
        crowd.send_group(&ground, &units, (spot, 4))?;
    }
    let mut cells = Vec::new();
    let (result, seconds) = timed(|| {
        while !crowd.is_settled() {
            crowd.step(&ground)?;
            if crowd.ticks() == SHOWN_TICK {
                cells = crowd.units().map(|unit| unit.cell).collect();
            }
        }
        anyhow::Ok(crowd.ticks())
    });
    let (ticks, units) = (result?, crowd.len());
    let figure = Figure::of_map(&map, None)
        .no_axes()
        .title(format!("And a crowd: {units} units change sides over a bridge, and never collide"))
        .caption(format!("tick {SHOWN_TICK} of {ticks}, all of which took {}", duration(seconds)));
    let (eastward, westward) = cells.split_at(GROUP as usize);
    let overlay = Overlay::new(figure, &map)
        .units(eastward, palette::ACCENT, '>', "going east")
        .units(westward, palette::GOAL, '<', "going west");
    let json = json!({"units": units, "ticks": ticks, "seconds": seconds});
    Ok(Scene { figure: overlay.figure(), json })
}
