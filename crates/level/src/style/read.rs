//! From Tiled maps to a [`Sample`].

use std::collections::{BTreeMap, BTreeSet};

use gridwise_grid::{Point, Size, Topology, Wrap};
use gridwise_map::tiled::{Document, Layer, WangSet};
use gridwise_map::{Entry, Error, Layout, Map, Result, Value};

use super::sample::{Corners, Sample, SampleCell, Stack, Tiles};
use super::thumbnail::Thumbnail;
use crate::frame::Frame;

impl Sample {
    /// The maps have the layers and the tilesets of the first.
    pub(super) fn read(maps: &[Map]) -> Result<Self> {
        let first = &maps[0];
        let document = first.document().ok_or_else(|| Error::new("the map is not from Tiled"))?;
        let (mut sizes, mut cells) = (Vec::new(), Vec::new());
        for (index, map) in maps.iter().enumerate() {
            let frame = Frame::new(map.layout(), map.size().layer(), Wrap::NONE)?;
            let start = cells.len();
            for cell in frame.lattice.cells() {
                let neighbors = frame.lattice.neighbors(cell);
                let neighbors = neighbors.map(|(dir, to)| (dir, start + to.index())).collect();
                let (stack, point) = (stack_of(map.entry(cell)).to_vec(), frame.size.point(cell));
                cells.push(SampleCell { stack, is_wall: false, map: index, point, neighbors });
            }
            sizes.push(frame.size);
        }

        let used: BTreeSet<u32> = cells.iter().flat_map(|cell| cell.stack.clone()).collect();
        let wang_sets: Vec<Corners> =
            document.wang_sets()?.into_iter().map(|set| corners(set, &used)).collect();
        let is_upright = first.layout() == Layout::Square && !first.is_slanted();
        let mut pictures = BTreeMap::new();
        for id in used
            .iter()
            .chain(wang_sets.iter().flat_map(|set| &set.spare))
            .copied()
            .filter(|&id| id != 0)
        {
            pictures.extend(
                thumbnail(document, id, first.tile_size().filter(|_| is_upright))
                    .map(|it| (id, it)),
            );
        }
        let layers = Layer::of_tiles(&document.json);
        let mut is_collision: Vec<bool> =
            layers.iter().map(|layer| layer.name().to_lowercase().contains("colli")).collect();
        let mut is_shown: Vec<bool> =
            layers.iter().zip(&is_collision).map(|(layer, is)| layer.is_visible() && !is).collect();
        is_collision.resize(document.depth(), false);
        is_shown.resize(document.depth(), false);
        if !is_shown.contains(&true) {
            is_shown.fill(true);
        }
        let tiles = Tiles { is_shown, is_collision, is_upright, pictures, wang_sets };
        let is_used = |&layer: &usize| cells.iter().any(|cell: &SampleCell| cell.stack[layer] != 0);
        let ground = tiles.shown_layers().find(is_used).unwrap_or(0);

        let mut sample = Self { layout: first.layout(), sizes, cells, tiles, ground };
        let stacks: Vec<Stack> = sample.cells.iter().map(|cell| cell.stack.clone()).collect();
        for (is_wall, cell) in sample.walls(first, &stacks)?.into_iter().zip(&mut sample.cells) {
            cell.is_wall = is_wall;
        }
        Ok(sample)
    }

    /// Which cells would be walls if they held these stacks, and the maps had no objects.
    pub(super) fn walls(&self, template: &Map, stacks: &[Stack]) -> Result<Vec<bool>> {
        let mut walls = Vec::new();
        for &size in &self.sizes {
            let map = template.with_stacks(size, &stacks[walls.len()..][..size.area()].concat())?;
            let is_wall = |entry: &Entry| {
                let collides = stack_of(entry)
                    .iter()
                    .zip(&self.tiles.is_collision)
                    .any(|(&id, &is)| is && id != 0);
                collides || entry.cost == Some(f64::INFINITY)
            };
            let by_entry: Vec<bool> = map.legend().iter().map(is_wall).collect();
            walls.extend(map.cells().iter().map(|&entry| by_entry[entry as usize]));
        }
        Ok(walls)
    }
}

/// An entry's tile in each layer. One that is not from Tiled has no layers.
pub(crate) fn stack_of(entry: &Entry) -> &[u32] {
    if let Value::Tiles(stack) = &entry.value { stack } else { &[] }
}

/// A set's colours, also for the flips that the sample uses although its tileset does not offer them.
fn corners(set: WangSet, used: &BTreeSet<u32>) -> Corners {
    let mut colors: BTreeMap<u32, [u8; 8]> =
        set.tiles.iter().map(|tile| (tile.id, tile.colors)).collect();
    for &id in used {
        let plain = set.tiles.iter().find(|tile| tile.id == id & Value::TILE_ID);
        colors.extend(plain.map(|tile| (id, tile.flipped(id).colors)));
    }
    let spare = set.tiles.iter().filter(|tile| tile.weight > 0.0).map(|tile| tile.id).collect();
    Corners { names: set.colors, colors, spare }
}

/// What of a tile lies in its own `cell`, or else its mean colour.
fn thumbnail(document: &Document, id: u32, cell: Option<Size>) -> Option<Thumbnail> {
    let picture = document.tile_picture(id)?;
    let part = cell.unwrap_or(picture.size());
    // A picture stands on the bottom left corner of its cell.
    let top = picture.size().height() as i32 - part.height() as i32;
    let pixel = |x: usize, y: usize| {
        picture.get(Point::new(x as i32, top + y as i32)).map_or([0; 4], |color| color.0)
    };
    let thumbnail = Thumbnail::new(part.width() as usize, part.height() as usize, pixel);
    Some(if cell.is_some() { thumbnail } else { thumbnail.blended() })
}
