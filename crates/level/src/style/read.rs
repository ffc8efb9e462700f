//! From Tiled maps or LDtk levels to a [`Sample`].

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gridwise_grid::{Point, Size, Topology, Wrap};
use gridwise_map::ldtk::Project;
use gridwise_map::tiled::{Document, Layer, WangSet};
use gridwise_map::{Entry, Error, Image, Layout, Map, Result, Value};

use super::sample::{Corners, Sample, SampleCell, Stack, Tiles};
use super::split::Split;
use super::thumbnail::Thumbnail;
use crate::frame::Frame;

/// A layer of collisions that is drawn in more different tiles is no overlay, but the walls' own art.
const MOST_MARKERS: usize = 6;

impl Sample {
    /// The maps have the layers and the tilesets of the first. `fenced` are the same maps with their
    /// shapes, if those mark collisions.
    pub(super) fn read(maps: &[Map], fenced: Option<&[Map]>) -> Result<Self> {
        let first = &maps[0];
        let (mut sizes, mut cells) = (Vec::new(), Vec::new());
        for (index, map) in maps.iter().enumerate() {
            let frame = Frame::new(map.layout(), map.size().layer(), Wrap::NONE)?;
            let start = cells.len();
            for cell in frame.lattice.cells() {
                let neighbors = frame.lattice.neighbors(cell);
                let neighbors = neighbors.map(|(dir, to)| (dir, start + to.index())).collect();
                let (stack, point) = (stack_of(map.entry(cell)).to_vec(), frame.size.point(cell));
                let is_fenced = match fenced.map(|maps| &maps[index]) {
                    Some(drawn) => drawn.entry(drawn.cell(map.point(cell))?).collides(),
                    None => false,
                };
                cells.push(SampleCell {
                    stack,
                    is_wall: false,
                    is_fenced,
                    map: index,
                    point,
                    neighbors,
                });
            }
            sizes.push(frame.size);
        }

        let mut tiles = match (first.document(), first.project()) {
            (Some(document), _) => Tiles::of_tiled(first, document, &cells)?,
            (None, Some(project)) => Tiles::of_ldtk(first, project, &cells),
            (None, None) => return Err(Error::new("the map is from neither Tiled nor LDtk")),
        };
        if !tiles.is_shown.contains(&true) {
            tiles.is_shown.fill(true);
        }
        let is_used = |&layer: &usize| cells.iter().any(|cell: &SampleCell| cell.stack[layer] != 0);
        let ground = tiles.shown_layers().find(is_used).unwrap_or(0);

        let mut sample = Self { layout: first.layout(), sizes, cells, tiles, ground };
        let stacks: Vec<Stack> = sample.cells.iter().map(|cell| cell.stack.clone()).collect();
        for (is_wall, cell) in sample.walls(first, &stacks)?.into_iter().zip(&mut sample.cells) {
            (cell.is_wall, cell.is_fenced) =
                (is_wall || cell.is_fenced, cell.is_fenced && !is_wall);
        }
        Ok(sample)
    }

    /// Which cells would be walls without their objects. Shapes make walls of the terrain that they
    /// mostly cover where it is bare.
    pub(super) fn terrain_walls(&self, template: &Map, split: &Split) -> Result<Vec<bool>> {
        let covered: BTreeSet<usize> = split.objects.iter().flatten().copied().collect();
        let mut votes: HashMap<&Stack, i64> = HashMap::new();
        for cell in (0..self.cells.len()).filter(|cell| !covered.contains(cell)) {
            *votes.entry(&split.terrain[cell]).or_default() +=
                if self.cells[cell].is_fenced { 1 } else { -1 };
        }
        let mut walls = self.walls(template, &split.terrain)?;
        for (is_wall, stack) in walls.iter_mut().zip(&split.terrain) {
            *is_wall |= votes.get(stack).is_some_and(|&votes| votes > 0);
        }
        Ok(walls)
    }

    /// Which cells would be walls if they held these stacks, and the maps had no objects.
    fn walls(&self, template: &Map, stacks: &[Stack]) -> Result<Vec<bool>> {
        let mut walls = Vec::new();
        for &size in &self.sizes {
            let map = template.with_stacks(size, &stacks[walls.len()..][..size.area()].concat())?;
            let by_entry: Vec<bool> = map.legend().iter().map(Entry::collides).collect();
            walls.extend(map.cells().iter().map(|&entry| by_entry[entry as usize]));
        }
        Ok(walls)
    }
}

impl Tiles {
    fn of_tiled(first: &Map, document: &Document, cells: &[SampleCell]) -> Result<Self> {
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
                document
                    .tile_picture(id)
                    .map(|it| (id, thumbnail(&it, first.tile_size().filter(|_| is_upright)))),
            );
        }
        let layers = Layer::of_tiles(&document.json);
        let is_overlay = |depth: usize| {
            let ids = cells.iter().map(|cell: &SampleCell| cell.stack[depth]).filter(|&id| id != 0);
            layers[depth].is_of_collisions() && BTreeSet::from_iter(ids).len() <= MOST_MARKERS
        };
        let mut is_shown: Vec<bool> = (0..layers.len())
            .map(|depth| layers[depth].is_visible() && !is_overlay(depth))
            .collect();
        is_shown.resize(document.depth(), false);
        let is_wide = |&id: &u32| {
            let sizes = document.tile_picture(id).map(|it| it.size()).zip(first.tile_size());
            sizes.is_some_and(|(tile, cell)| 2 * tile.width() > 3 * cell.width())
        };
        let wide = pictures.keys().copied().filter(is_wide).collect();
        Ok(Self { is_shown, is_upright, pictures, wide, wang_sets })
    }

    /// An IntGrid is not drawn, so it follows the tiles as a layer of collisions does.
    fn of_ldtk(first: &Map, project: &Project, cells: &[SampleCell]) -> Self {
        let used: BTreeSet<(usize, u32)> =
            cells.iter().flat_map(|cell| cell.stack.iter().copied().enumerate()).collect();
        let picture = |(layer, id)| {
            Some((id, thumbnail(&project.tile_picture(layer, id)?, first.tile_size())))
        };
        let pictures = used.into_iter().filter_map(picture).collect();
        let (is_shown, wide) = (project.shown_layers(), BTreeSet::new());
        Self { is_shown, is_upright: true, pictures, wide, wang_sets: Vec::new() }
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
fn thumbnail(picture: &Image, cell: Option<Size>) -> Thumbnail {
    let part = cell.unwrap_or(picture.size());
    // A picture stands on the bottom left corner of its cell.
    let top = picture.size().height() as i32 - part.height() as i32;
    let pixel = |x: usize, y: usize| {
        picture.get(Point::new(x as i32, top + y as i32)).map_or([0; 4], |color| color.0)
    };
    let thumbnail = Thumbnail::new(part.width() as usize, part.height() as usize, pixel);
    if cell.is_some() { thumbnail } else { thumbnail.blended() }
}
