//! New maps in the style of a decorated sample.
//!
//! A cell of a real map is a stack of layers, and hardly any patch of stacks occurs twice, so plain
//! patterns can only copy it. A [`Style`] takes the sample apart, and learns each part at its own
//! scale:
//!
//! ```text
//!   sample --split--> terrain --> kinds of ground --> texture --grow--> guide
//!             |          |                                                |
//!             |          +------> which tiles may touch ------solve--> new terrain
//!             |                                                           |
//!             +-----> objects, and where they stood ----------stamp--> new map
//! ```
//!
//! After the solving and after the stamping, [grafts](graft) of the sample put right what only its
//! tiles can show.

mod baked;
mod brief;
mod character;
mod compose;
mod cut;
mod findings;
mod furnish;
mod graft;
mod landmark;
mod likeness;
mod mend;
mod object;
mod passage;
mod poverty;
mod pricing;
mod read;
mod refine;
mod sample;
mod split;
mod stamp;
mod terms;
mod terrain;
mod thumbnail;
mod touching;

use std::collections::HashMap;

use gridwise_grid::{Point, Size, Wrap};
use gridwise_map::tiled::CollisionLayer;
use gridwise_map::{Entry, Error, Map, Result};
use gridwise_wfc::Rules;
use gridwise_wfc::guide::{Field, Flip, Texture};

pub(crate) use self::brief::Brief;
use self::character::{Shape, Way};
pub(crate) use self::compose::{Composer, Composition, Stop};
pub use self::findings::{Design, Ground};
use self::graft::Stock;
use self::landmark::Landmark;
use self::likeness::Likeness;
use self::object::{CLASSES, Object};
use self::pricing::Pricing;
pub(crate) use self::read::stack_of;
use self::sample::Sample;
pub(crate) use self::sample::Stack;
use self::split::Split;
pub(crate) use self::terms::Sorter;
use self::terrain::{Kind, Terrain, TerrainTile};
use self::touching::Touching;
use crate::Source;
use crate::frame::{Frame, Quarters};
use crate::junctions::Junctions;
use crate::source::class_of;

/// How much each class of objects counts in the guide, where a kind of ground counts 1.
const COVER: [f32; CLASSES] = [0.8, 0.5, 0.3];

/// What was learned from decorated Tiled maps: their kinds of ground, how those lie, and the objects
/// that stand on them. [`Source::style`] gives it.
#[derive(Clone, Debug)]
pub struct Style {
    samples: Vec<Map>,
    /// Of the first sample.
    size: Size,
    /// Of all the samples.
    area: usize,
    is_shown: Vec<bool>,
    by_corners: bool,
    tiles: Vec<TerrainTile>,
    kinds: Vec<Kind>,
    /// The terrain tile of each stack of the sample, and of each tile on its ground layer.
    tile_under: HashMap<Stack, u32>,
    ground_layer: usize,
    pricing: Pricing,
    /// Of a sample that a Wang set describes.
    junctions: Option<Junctions>,
    texture: Texture,
    likeness: Likeness,
    /// By kind: how many rings at the edge it keeps out of.
    margins: Vec<f32>,
    /// Its roads, and then its open ground if that is about one piece.
    ways: Vec<Way>,
    /// The sample has walls, and its open cells are one region.
    is_connected: bool,
    /// The object layer in which the sample marks walls.
    pub(crate) collision_layer: Option<CollisionLayer>,
    landmarks: Vec<Landmark>,
    /// The sample to cut grafts from, without its objects and with them.
    bare_stock: Stock,
    stock: Stock,
    /// Those in which its tiles could draw the sample.
    flips: Vec<Flip>,
    objects: Vec<Object>,
    /// What the tiles of objects are called.
    part_entries: Vec<Entry>,
}

impl Style {
    /// A source with the style of some Tiled maps. Its rules are for their terrain. `drawn` are the
    /// same maps with their shapes.
    pub(crate) fn learn(maps: &[Map], drawn: &[Map]) -> Result<Source> {
        let collision_layer = drawn.iter().filter_map(Map::document).find_map(CollisionLayer::of);
        let sample = &Sample::read(maps, collision_layer.is_some().then_some(drawn))?;
        poverty::check_size(sample)?;
        let split = Split::new(sample);
        let walls = sample.terrain_walls(&maps[0], &split)?;
        let terrain = Terrain::new(sample, split.terrain, &walls);
        poverty::check_terrain(sample, &terrain, !split.objects.is_empty())?;
        let mut objects = object::describe(sample, &terrain, split.objects);
        let touching = Touching::new(sample, &terrain);
        let fields = fields(sample, &terrain, &objects)?;
        let leaders = touching.leaders(&terrain);
        let pricing = Pricing::learn(sample, &terrain, &leaders, &fields);
        let stock = Stock::new(sample, &terrain, &touching, &leaders, &objects);

        let mut rules = Rules::builder(&fields[0].0.lattice);
        for (value, tile) in (0..).zip(&terrain.tiles) {
            rules = rules.tile(value, (tile.count as f64).max(0.5));
        }
        for (tile, dir, other) in touching.pairs() {
            rules = rules.pair(tile as u32, dir, other as u32);
        }

        let margins = character::margins(sample, &terrain);
        let texture = texture(
            sample,
            &terrain,
            fields.into_iter().map(|(_, field)| field).collect(),
            &margins,
        )?;
        let has_walls = sample.cells.iter().any(|cell| cell.is_wall);
        let is_connected =
            has_walls && Shape::new(sample, |cell| !sample.cells[cell].is_wall).share == 1.0;
        let mut ways = character::roads(sample, &terrain, texture.shares());
        ways.extend(character::open_ground(
            sample,
            &terrain,
            texture.shares(),
            &margins,
            is_connected,
        ));
        let quarters = terrain.tiles.iter().map(|tile| tile.quarters);
        let mut style = Self {
            samples: maps.to_vec(),
            size: sample.sizes[0],
            area: sample.cells.len(),
            is_shown: sample.tiles.is_shown.clone(),
            by_corners: terrain.by_corners,
            tile_under: tiles_under(sample, &terrain),
            ground_layer: sample.ground,
            pricing,
            junctions: terrain.is_wang().then(|| Junctions::new(quarters, terrain.kinds.len())),
            likeness: Likeness::new(&sample.sizes, &terrain),
            ways,
            collision_layer,
            landmarks: landmark::find(sample, &terrain, &objects),
            bare_stock: stock.bare(),
            stock,
            flips: character::flips(sample, &terrain),
            texture,
            margins,
            is_connected,
            part_entries: name_parts(&maps[0], sample, &mut objects)?,
            objects,
            tiles: terrain.tiles,
            kinds: terrain.kinds,
        };
        let template = style.template(has_walls)?;
        let source = Source::new(rules.build()?, template)?.with_default_size(style.size);
        Ok(source.with_style(style))
    }

    /// A map whose legend has the terrain tiles. It gives each kind a name, which names its tiles.
    fn template(&mut self, has_walls: bool) -> Result<Map> {
        let stacks: Vec<u32> = self.tiles.iter().flat_map(|tile| tile.stack.clone()).collect();
        let mut template =
            self.samples[0].with_stacks(Size::from_lengths(self.tiles.len(), 1)?, &stacks)?;
        let mut order: Vec<usize> = (0..self.kinds.len()).collect();
        order.sort_by(|&a, &b| self.ground(b).share.total_cmp(&self.ground(a).share));
        for (rank, kind) in (1..).zip(order) {
            let class = class_of(&template.legend()[self.typical_tile(kind)])
                .filter(|&class| self.kinds.iter().all(|kind| kind.name != class));
            if self.kinds[kind].name.is_empty() {
                self.kinds[kind].name =
                    class.map_or_else(|| format!("ground{rank}"), str::to_owned);
            }
        }
        for (entry, tile) in template.legend_mut().iter_mut().zip(&self.tiles) {
            let kind = usize::from(tile.quarters[0]);
            if tile.quarters_of(kind) == 4 {
                entry.aliases.push(format!("terrain:{}", self.kinds[kind].name));
            }
            if has_walls {
                entry.cost = Some(if tile.is_wall {
                    f64::INFINITY
                } else {
                    entry.cost.filter(|cost| cost.is_finite()).unwrap_or(1.0)
                });
            }
        }
        Ok(template)
    }

    /// The commonest of the tiles that have the most of a kind.
    fn typical_tile(&self, kind: usize) -> usize {
        let rank = |&tile: &usize| (self.tiles[tile].quarters_of(kind), self.tiles[tile].count);
        (0..self.tiles.len()).max_by_key(rank).unwrap_or(0)
    }

    /// The terrain tile that a stack has under any objects, if the style has it.
    pub(crate) fn tile_under(&self, stack: &[u32]) -> Option<u32> {
        let bare = || only_layer(stack, self.ground_layer);
        self.tile_under.get(stack).or_else(|| self.tile_under.get(&bare())).copied()
    }

    pub(crate) fn quarters(&self, tile: u32) -> Quarters {
        self.tiles[tile as usize].quarters
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub(crate) fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    pub(crate) fn by_corners(&self) -> bool {
        self.by_corners
    }

    /// How much a guide wishes for an object of a class on a cell, from 0 to 1.
    fn cover(&self, guide: &Field, cell: Point, class: usize) -> f32 {
        let points = [cell, if self.by_corners { cell + Point::new(1, 1) } else { cell }];
        points.map(|point| guide.at(point)[self.kinds.len() + class]).iter().sum::<f32>()
            / (2.0 * COVER[class])
    }
}

/// Each map of a sample as a guide: its kinds, and then what each class of objects covers.
fn fields(sample: &Sample, terrain: &Terrain, objects: &[Object]) -> Result<Vec<(Frame, Field)>> {
    let mut classes = vec![None; sample.cells.len()];
    for object in objects {
        object.cells(sample).for_each(|cell| classes[cell] = Some(object.class));
    }
    let (kinds, mut first) = (terrain.kinds.len(), 0);
    let mut fields = Vec::new();
    for &size in &sample.sizes {
        let frame = Frame::new(sample.layout, size, Wrap::NONE)?.by_corners(terrain.by_corners);
        let field = frame.field(kinds + CLASSES, |cell, quarter, values| {
            values[usize::from(terrain.tiles[terrain.tile_of[first + cell]].quarters[quarter])] +=
                1.0;
            classes[first + cell].iter().for_each(|&class| values[kinds + class] += COVER[class]);
            true
        });
        fields.push((frame, field));
        first += size.area();
    }
    Ok(fields)
}

fn texture(
    sample: &Sample,
    terrain: &Terrain,
    fields: Vec<Field>,
    margins: &[f32],
) -> Result<Texture> {
    let is_ruled = likeness::is_ruled(&fields, terrain.kinds.len());
    let texture = Texture::new(fields, terrain.kinds.len())
        .ok_or_else(|| Error::new("there is no sample"))?;
    let texture = texture.flips(character::flips(sample, terrain));
    let texture = if is_ruled { texture.ruled() } else { texture };
    Ok(if margins.iter().any(|&margin| margin > 1.0) { texture.rimmed() } else { texture })
}

fn tiles_under(sample: &Sample, terrain: &Terrain) -> HashMap<Stack, u32> {
    let own = (0..).zip(&terrain.tiles).map(|(number, tile)| (&tile.stack, number));
    let seen =
        sample.cells.iter().zip(&terrain.tile_of).map(|(cell, &tile)| (&cell.stack, tile as u32));
    let stacks: Vec<(&Stack, u32)> = own.chain(seen).collect();
    let mut under = HashMap::new();
    stacks.iter().for_each(|&(stack, tile)| _ = under.entry(stack.clone()).or_insert(tile));
    for (stack, tile) in
        stacks.into_iter().filter(|&(_, tile)| !terrain.tiles[tile as usize].is_layered)
    {
        under.entry(only_layer(stack, sample.ground)).or_insert(tile);
    }
    under
}

fn only_layer(stack: &[u32], kept: usize) -> Stack {
    stack.iter().enumerate().map(|(layer, &id)| if layer == kept { id } else { 0 }).collect()
}

/// An entry for each distinct part of an object, which each part is given the number of.
fn name_parts(template: &Map, sample: &Sample, objects: &mut [Object]) -> Result<Vec<Entry>> {
    let (mut numbers, mut stacks) = (HashMap::new(), Vec::new());
    for part in objects.iter_mut().flat_map(|object| &mut object.parts) {
        let mut stack = vec![0; sample.tiles.is_shown.len()];
        part.tiles.iter().for_each(|&(layer, id)| stack[layer] = id);
        let next = numbers.len() as u32;
        part.entry = *numbers.entry(stack.clone()).or_insert(next);
        stacks.extend(stack.into_iter().filter(|_| part.entry == next));
    }
    match Size::from_lengths(numbers.len(), 1) {
        Ok(row) => Ok(template.with_stacks(row, &stacks)?.legend().to_vec()),
        Err(_) => Ok(Vec::new()),
    }
}
