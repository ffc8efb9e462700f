//! Samples that are too poor to learn a style from, and why.

use gridwise_map::{Error, Result};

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
    match sample.sizes.iter().find(|size| size.width().min(size.height()) < SHORTEST_SIDE) {
        Some(size) => Err(too_poor(format!(
            "it is {size}, and shapes need at least {SHORTEST_SIDE} cells each way"
        ))),
        None => Ok(()),
    }
}

pub(super) fn check_terrain(sample: &Sample, terrain: &Terrain, has_objects: bool) -> Result<()> {
    let seen = terrain.tiles.iter().filter(|tile| tile.count > 0).count();
    let unique = terrain.tiles.iter().filter(|tile| tile.count == 1).count();
    let cells = sample.cells.len();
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
