//! The tiles of a sample's terrain, and the kinds of ground that they show.
//!
//! Each quarter of a tile is of one kind. A Wang set names the kinds. Without one, quarters of about
//! one colour are a kind, unless a whole tile of it is a wall and another is not.

use std::collections::{BTreeSet, HashMap};

use gridwise_grid::Rng;
use gridwise_map::Layout;

use super::sample::{Corners, Sample, Stack};
use super::thumbnail::Pixel;
use crate::frame::Quarters;

/// Colours further apart than this are of two kinds, while there is room for another.
const COLOR_GAP: f32 = 28.0;
const MOST_KINDS: usize = 10;
/// Tiles that are not squares show one kind each, so there are more kinds, and more alike.
const WHOLE_TILE_GAP: f32 = 12.0;
const MOST_WHOLE_TILE_KINDS: usize = 20;
/// So many colours are tried as the next kind.
const MOST_CENTERS: usize = 500;
const TONE_GAP: f32 = 32.0;
const MOST_TONES: usize = 32;
/// A Wang set with more colours in use than this does not name the kinds.
const MOST_WANG_KINDS: usize = 32;
/// A Wang set names the kinds if it has this share of the cells.
const WANG_SHARE: f32 = 0.5;

pub(super) struct Terrain {
    pub(super) tiles: Vec<TerrainTile>,
    /// By cell of the sample.
    pub(super) tile_of: Vec<usize>,
    pub(super) kinds: Vec<Kind>,
    /// Whether kinds meet within tiles rather than between them.
    pub(super) by_corners: bool,
}

#[derive(Clone, Debug)]
pub(super) struct TerrainTile {
    pub(super) stack: Stack,
    /// How many cells of the sample have it. A tile that only its Wang set knows has none.
    pub(super) count: usize,
    pub(super) quarters: Quarters,
    /// Tiles of about one mean colour, which look alike from afar, have one tone. The first is that
    /// of the whole stack, and the second that of its ground alone.
    pub(super) tones: [u8; 2],
    /// It has tiles above the ground, which leave no room for an object.
    pub(super) is_layered: bool,
    pub(super) is_wall: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// Its colour in the Wang set, if it has one.
    wang_color: Option<u8>,
    /// That colour's name, until the style gives every kind one.
    pub(super) name: String,
    pub(super) color: Pixel,
    pub(super) is_wall: bool,
    /// It was seen in a tile of several colours, which may be a wall although some of them are floor.
    is_mixed: bool,
}

impl Terrain {
    /// From each cell's stack without objects, and whether that is a wall.
    pub(super) fn new(sample: &Sample, stacks: Vec<Stack>, walls: &[bool]) -> Self {
        let (mut tiles, mut numbers) = (Vec::<TerrainTile>::new(), HashMap::new());
        let (mut tile_of, mut wall_counts) = (Vec::new(), Vec::new());
        for (stack, &is_wall) in stacks.into_iter().zip(walls) {
            let tile = *numbers.entry(stack.clone()).or_insert(tiles.len());
            if tile == tiles.len() {
                let is_layered = sample
                    .tiles
                    .shown_layers()
                    .any(|layer| layer > sample.ground && stack[layer] != 0);
                tiles.push(TerrainTile {
                    stack,
                    count: 0,
                    quarters: [0; 4],
                    tones: [0; 2],
                    is_layered,
                    is_wall,
                });
                wall_counts.push(0);
            }
            tiles[tile].count += 1;
            wall_counts[tile] += usize::from(is_wall);
            tiles[tile].is_wall = 2 * wall_counts[tile] > tiles[tile].count;
            tile_of.push(tile);
        }
        let mut terrain = Self { tiles, tile_of, kinds: Vec::new(), by_corners: false };
        let mut unlabelled: Vec<usize> = (0..terrain.tiles.len()).collect();
        if let Some(set) = terrain.main_wang_set(sample) {
            unlabelled.retain(|&tile| !terrain.label_by_corners(sample, set, tile));
            terrain.add_spare_tiles(sample, set, &unlabelled);
        }
        terrain.label_by_color(sample, &unlabelled);
        terrain.label_tones(sample, 0, usize::MAX);
        terrain.label_tones(sample, 1, sample.ground + 1);
        terrain.by_corners = terrain.mixed_tiles() > terrain.mixed_sides(sample);
        terrain
    }

    /// Whether a Wang set describes nearly all of it.
    pub(super) fn is_wang(&self) -> bool {
        let described = self.tile_of.iter().filter(|&&tile| self.is_described(tile)).count();
        self.by_corners && 10 * described >= 9 * self.tile_of.len()
    }

    /// Whether all that a tile shows are Wang colours.
    pub(super) fn is_described(&self, tile: usize) -> bool {
        let kinds = self.tiles[tile].quarters.map(usize::from);
        kinds.iter().all(|&kind| self.kinds[kind].wang_color.is_some())
    }

    fn main_wang_set<'a>(&self, sample: &'a Sample) -> Option<&'a Corners> {
        let cells = |set: &Corners| -> usize {
            let members =
                self.tiles.iter().filter(|tile| corners(sample, set, &tile.stack).is_some());
            members.map(|tile| tile.count).sum()
        };
        let has_corners =
            |set: &&Corners| set.colors.values().any(|colors| corners_of(colors) != [0; 4]);
        let set = sample.tiles.wang_sets.iter().filter(has_corners).max_by_key(|set| cells(set))?;
        let is_enough = cells(set) as f32 >= WANG_SHARE * self.tile_of.len() as f32;
        let used = self.tiles.iter().filter_map(|tile| corners(sample, set, &tile.stack)).flatten();
        (is_enough
            && BTreeSet::from_iter(used).len() <= MOST_WANG_KINDS
            && !matches!(sample.layout, Layout::Hex(_)))
        .then_some(set)
    }

    /// Labels a tile, if it is of the set.
    fn label_by_corners(&mut self, sample: &Sample, set: &Corners, tile: usize) -> bool {
        let stack = &self.tiles[tile].stack;
        let Some(corners) = corners(sample, set, stack) else { return false };
        let colors = colors(sample, stack, false);
        for (quarter, corner) in corners.into_iter().enumerate() {
            let kind = self.kind_of(corner).unwrap_or(self.kinds.len());
            let name =
                set.names.get(usize::from(corner).wrapping_sub(1)).cloned().unwrap_or_default();
            let found = Kind {
                wang_color: Some(corner),
                name,
                color: colors[quarter],
                is_wall: self.tiles[tile].is_wall,
                is_mixed: false,
            };
            let is_purest = corners == [corner; 4]
                && !self.tiles[..tile].iter().any(|other| {
                    other.count >= self.tiles[tile].count
                        && self::corners(sample, set, &other.stack) == Some(corners)
                });
            if kind == self.kinds.len() {
                self.kinds.push(found);
            } else if is_purest {
                self.kinds[kind] = found;
            }
            self.tiles[tile].quarters[quarter] = kind as u8;
        }
        true
    }

    fn kind_of(&self, wang_color: u8) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.wang_color == Some(wang_color))
    }

    /// Adds the set's tiles for meetings of the sample's kinds that the sample happens to lack. Each
    /// takes the layer and the collisions of the most similar tile that was seen.
    fn add_spare_tiles(&mut self, sample: &Sample, set: &Corners, unlabelled: &[usize]) {
        let seen: Vec<TerrainTile> = (0..self.tiles.len())
            .filter(|tile| !unlabelled.contains(tile))
            .map(|tile| self.tiles[tile].clone())
            .collect();
        let ground = sample.ground;
        let known: BTreeSet<[u8; 8]> =
            seen.iter().map(|tile| set.colors[&tile.stack[ground]]).collect();
        for (&id, colors) in set.spare.iter().map(|id| (id, &set.colors[id])) {
            let kinds = corners_of(colors).map(|corner| self.kind_of(corner));
            if known.contains(colors) || kinds.contains(&None) {
                continue;
            }
            let quarters = kinds.map(|kind| kind.unwrap_or(0) as u8);
            let sorted = |mut quarters: Quarters| {
                quarters.sort_unstable();
                quarters
            };
            let unlikeness =
                |tile: &&TerrainTile| differing(sorted(tile.quarters), sorted(quarters));
            let Some(like) = seen.iter().min_by_key(unlikeness) else { continue };
            let mut stack = like.stack.clone();
            stack[ground] = id;
            self.tiles.push(TerrainTile { stack, count: 0, quarters, ..*like });
        }
    }

    /// Adds kinds for the colours that most need one, and gives each quarter the nearest kind.
    fn label_by_color(&mut self, sample: &Sample, tiles: &[usize]) {
        let (gap, most) = match sample.tiles.is_upright {
            true => (COLOR_GAP, MOST_KINDS),
            false => (WHOLE_TILE_GAP, MOST_WHOLE_TILE_KINDS),
        };
        let mut quarters: Vec<(Kind, f32)> = Vec::new();
        for tile in tiles.iter().map(|&tile| &self.tiles[tile]) {
            let colors = colors(sample, &tile.stack, false);
            let kind = |color| Kind {
                wang_color: None,
                name: String::new(),
                color,
                is_wall: tile.is_wall,
                is_mixed: colors.iter().any(|&other| distance(other, color) > gap / 2.0),
            };
            quarters.extend(colors.map(|color| (kind(color), tile.count as f32)));
        }
        while self.kinds.len() < most {
            let far: Vec<&(Kind, f32)> =
                quarters.iter().filter(|(quarter, _)| self.nearest(quarter).1 > gap).collect();
            // What a new kind would gain: its cells, and more so the worse they are served now.
            let gain = |center: &Kind| -> f32 {
                let near = far.iter().filter(|(other, _)| center.distance(other) <= gap / 2.0);
                near.map(|(_, count)| count).sum::<f32>() * self.nearest(center).1.min(4.0 * gap)
            };
            let gains = far
                .iter()
                .step_by(far.len() / MOST_CENTERS + 1)
                .map(|(center, _)| (gain(center), center));
            let Some((_, center)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.kinds.push(center.clone());
        }
        for (&tile, quarters) in tiles.iter().zip(quarters.as_chunks::<4>().0) {
            self.tiles[tile].quarters =
                quarters.each_ref().map(|(quarter, _)| self.nearest(quarter).0 as u8);
        }
    }

    /// Gives each tile one of its tones, by the lowest `depth` layers.
    fn label_tones(&mut self, sample: &Sample, which: usize, depth: usize) {
        let lowest = |stack: &Stack| -> Stack {
            stack
                .iter()
                .enumerate()
                .map(|(layer, &id)| if layer < depth { id } else { 0 })
                .collect()
        };
        let stacks: Vec<_> = self.tiles.iter().map(|it| (lowest(&it.stack), it.count)).collect();
        for (tile, tone) in self.tiles.iter_mut().zip(tones(sample, &stacks)) {
            tile.tones[which] = tone;
        }
    }

    /// The kind that is most like a quarter, and how far it is.
    fn nearest(&self, quarter: &Kind) -> (usize, f32) {
        let distances = self.kinds.iter().map(|kind| kind.distance(quarter)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f32::MAX))
    }

    /// The length of the boundaries between kinds within tiles, in half sides.
    fn mixed_tiles(&self) -> usize {
        let length = |[a, b, c, d]: Quarters| differing([a, b, c, d], [b, c, d, a]);
        self.tiles.iter().map(|tile| tile.count * length(tile.quarters)).sum()
    }

    /// Likewise between tiles.
    fn mixed_sides(&self, sample: &Sample) -> usize {
        let quarters = |cell: usize| self.tiles[self.tile_of[cell]].quarters;
        let mut length = 0;
        for (index, cell) in sample.cells.iter().enumerate() {
            for &(dir, next) in &cell.neighbors {
                length += usize::from(
                    quarters(index)[dir.index() % 4] != quarters(next)[(dir.index() + 3) % 4],
                );
            }
        }
        length
    }
}

impl Kind {
    fn distance(&self, other: &Self) -> f32 {
        let mismatch = match self.is_wall == other.is_wall || self.wang_color.is_some() {
            true => 0.0,
            false if other.is_mixed => COLOR_GAP / 2.0,
            false => 1000.0,
        };
        distance(self.color, other.color) + mismatch
    }
}

impl TerrainTile {
    /// How many of its quarters are of a kind.
    pub(super) fn quarters_of(&self, kind: usize) -> usize {
        self.quarters.iter().filter(|&&own| usize::from(own) == kind).count()
    }
}

/// A number for each of some stacks, which those of about one mean colour share. Each comes with how
/// often it occurs.
pub(super) fn tones(sample: &Sample, stacks: &[(Stack, usize)]) -> Vec<u8> {
    let colors: Vec<Pixel> = stacks.iter().map(|it| colors(sample, &it.0, true)[0]).collect();
    let mut by_count: Vec<usize> = (0..stacks.len()).collect();
    by_count.sort_by_key(|&stack| std::cmp::Reverse(stacks[stack].1));
    let mut tones: Vec<Pixel> = Vec::new();
    for color in by_count.into_iter().map(|stack| colors[stack]) {
        if tones.len() < MOST_TONES && tones.iter().all(|&tone| distance(tone, color) > TONE_GAP) {
            tones.push(color);
        }
    }
    let nearest = |&color: &Pixel| {
        let gaps = (0..).zip(&tones).map(|(at, &tone)| (at, distance(tone, color)));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at)
    };
    colors.iter().map(nearest).collect()
}

fn distance(a: Pixel, b: Pixel) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

/// The colour of each quarter of a stack, or if they are `blended` its mean colour four times. A
/// tile without a picture gets a colour of its own.
fn colors(sample: &Sample, stack: &[u32], blended: bool) -> [Pixel; 4] {
    let mut shown = sample.tiles.shown_layers().map(|layer| stack[layer]);
    if let Some(id) = shown.find(|id| *id != 0 && !sample.tiles.pictures.contains_key(id)) {
        let [red, green, blue, ..] = Rng::item_seed(0, id.into()).to_le_bytes().map(f32::from);
        return [[red, green, blue, 255.0]; 4];
    }
    let picture = sample.tiles.flattened(stack);
    if blended { picture.blended().corners() } else { picture.corners() }
}

/// In how many quarters two tiles differ.
#[inline]
pub(super) fn differing(a: Quarters, b: Quarters) -> usize {
    (0..4).filter(|&quarter| a[quarter] != b[quarter]).count()
}

/// The Wang colours at the corners of a stack that shows one tile, on the ground.
fn corners(sample: &Sample, set: &Corners, stack: &[u32]) -> Option<Quarters> {
    let mut shown = sample.tiles.shown_layers().filter(|&layer| stack[layer] != 0);
    let only = shown.next().filter(|&layer| layer == sample.ground && shown.next().is_none())?;
    set.colors.get(&stack[only]).map(corners_of)
}

fn corners_of(colors: &[u8; 8]) -> Quarters {
    [7, 1, 3, 5].map(|place| colors[place])
}
