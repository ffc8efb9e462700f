//! What a style found in its sample, for people to look at.

use gridwise_grid::Size;
use gridwise_map::{Map, Result, Rgba};

use super::Style;

/// A kind of ground.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Its Wang colour, the class of its commonest tile, or else a name such as `ground2`. It names
    /// the tiles that are all of this kind.
    pub name: String,
    /// Its colour, roughly.
    pub color: Rgba,
    /// Its share of the sample.
    pub share: f64,
    /// Its commonest tile, as a value of the source's rules.
    pub tile: u32,
    /// Whether it cannot be walked on.
    pub is_wall: bool,
    /// Whether new maps keep it in one piece, as a road or the floor of a cave.
    pub is_joined: bool,
}

/// An object, with all its copies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// A class that one of its tiles has, or else the id of its first tile. Either names it.
    pub name: String,
    /// How many copies the sample has.
    pub count: usize,
    /// The name of the ground that the first stands on.
    pub ground: String,
    /// Its tiles, with nothing around or under them.
    pub map: Map,
}

impl Style {
    /// The kinds of ground, the commonest first.
    pub fn grounds(&self) -> Vec<Ground> {
        let mut grounds: Vec<Ground> =
            (0..self.kinds.len()).map(|kind| self.ground(kind)).collect();
        grounds.sort_by(|a, b| b.share.total_cmp(&a.share));
        grounds
    }

    /// The objects, the largest first.
    pub fn designs(&self) -> Result<Vec<Design>> {
        let mut designs: Vec<Design> = Vec::new();
        for object in &self.objects {
            if let Some(design) = designs.get_mut(object.design) {
                design.count += 1;
                continue;
            }
            let size = Size::new(object.extent.x as u32 + 1, object.extent.y as u32 + 1)?;
            let depth = self.tiles[0].stack.len();
            let mut stacks = vec![0; size.area() * depth];
            for part in &object.parts {
                let cell = size.cell(part.offset).map_or(0, |cell| cell.index());
                let shown = part.tiles.iter().filter(|&&(layer, _)| self.is_shown[layer]);
                shown.for_each(|&(layer, id)| stacks[cell * depth + layer] = id);
            }
            let entries =
                || object.parts.iter().map(|part| &self.part_entries[part.entry as usize]);
            let first = stacks
                .iter()
                .find(|&&id| id != 0)
                .map_or(0, |id| id & gridwise_map::Value::TILE_ID);
            let name = entries()
                .find_map(crate::source::class_of)
                .map_or_else(|| first.to_string(), str::to_owned);
            let (ground, map) =
                (self.kinds[object.host].name.clone(), self.samples[0].with_stacks(size, &stacks)?);
            designs.push(Design { name, count: 1, ground, map });
        }
        Ok(designs)
    }

    /// The maps that it was learned from.
    pub fn samples(&self) -> &[Map] {
        &self.samples
    }

    pub(crate) fn ground(&self, kind: usize) -> Ground {
        let [red, green, blue, opacity] = self.kinds[kind].color;
        let channel = |value: f32| (value * 255.0 / opacity.max(1.0)) as u8;
        let quarters = self.tiles.iter().map(|tile| tile.count * tile.quarters_of(kind));
        Ground {
            name: self.kinds[kind].name.clone(),
            color: Rgba([channel(red), channel(green), channel(blue), opacity as u8]),
            share: quarters.sum::<usize>() as f64 / (4 * self.area) as f64,
            tile: self.typical_tile(kind) as u32,
            is_wall: self.kinds[kind].is_wall,
            is_joined: self.ways.iter().any(|way| way.network.kinds.contains(&kind)),
        }
    }
}
