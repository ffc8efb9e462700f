//! Samples that are too poor to learn a style from, and why.

use gridwise_grid::{Cell, Point, Size};
use gridwise_map::{Error, Result};

use super::object::bounds;
use super::sample::Sample;
use super::terrain::Terrain;

const SHORTEST_SIDE: u32 = 8;
/// The most distinct tiles of terrain. Every pair of them is compared.
const MOST_TILES: usize = 2048;
/// With more of its cells holding a tile that is nowhere else, a map is a picture cut into squares.
const MOST_UNIQUE: f32 = 0.5;

pub(super) fn too_poor(why: String) -> Error {
    Error::new(format!("the sample is too poor to learn a style from: {why}"))
        .hint("to copy its patterns as they are, use", [("pattern", 2)])
}

pub(super) fn check_size(sample: &Sample) -> Result<()> {
    for (map, whole) in sample.sizes.iter().enumerate() {
        let drawn = sample
            .cells
            .iter()
            .filter(|cell| cell.map == map && cell.stack.iter().any(|&id| id != 0));
        let [first, last] = bounds(drawn.map(|cell| cell.point))
            .unwrap_or([Point::default(), whole.point(Cell::new(whole.area() - 1))]);
        let size = Size::new((last - first).x as u32 + 1, (last - first).y as u32 + 1)?;
        if size.width().min(size.height()) < SHORTEST_SIDE {
            let what = if size == *whole { "it" } else { "what is drawn on it" };
            return Err(too_poor(format!(
                "{what} is {size}, and shapes need at least {SHORTEST_SIDE} cells each way"
            )));
        }
    }
    Ok(())
}

pub(super) fn check_terrain(sample: &Sample, terrain: &Terrain, has_objects: bool) -> Result<()> {
    let seen = terrain.tiles.iter().filter(|tile| tile.count > 0).count();
    let unique = terrain.tiles.iter().filter(|tile| tile.count == 1).count();
    let cells = sample.cells.iter().filter(|cell| cell.stack.iter().any(|&id| id != 0)).count();
    let why = if seen == 1 && !has_objects {
        "every cell holds the same tiles".to_owned()
    } else if unique as f32 > MOST_UNIQUE * cells as f32 {
        format!(
            "{unique} of its {cells} cells hold tiles that occur nowhere else, so it shows no other way to lay them"
        )
    } else if terrain.tiles.len() > MOST_TILES {
        format!(
            "its ground has {} different stacks of tiles, and the most is {MOST_TILES}",
            terrain.tiles.len()
        )
    } else {
        return Ok(());
    };
    Err(too_poor(why))
}
