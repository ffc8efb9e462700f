//! The sample as grafts are cut from it: what each cell holds, how that looks, and what it may touch.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use gridwise_grid::{Dir, Point, Rng, Size, Wrap};

use super::scion::Tissue;
use crate::frame::Frame;
use crate::style::object::Object;
use crate::style::sample::{Sample, Stack};
use crate::style::terrain::{self, Terrain};
use crate::style::touching::Touching;

/// Stands for a neighbour beyond an edge.
pub(super) const NOWHERE: u32 = u32::MAX;
/// A cell's neighbours, by direction.
pub(super) type Links = [u32; 6];
/// A terrain tile is rare if it occurs at most so often.
const RARE: usize = 2;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::style) struct Holding {
    pub(in crate::style) tile: u32,
    /// One of the stock's pieces, or 0 for no object.
    pub(in crate::style) piece: u32,
}

impl Holding {
    pub(in crate::style) fn bare(tile: usize) -> Self {
        Self { tile: tile as u32, piece: 0 }
    }
}

/// Which cells count as alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    /// Only those with the same tiles.
    Exact,
    /// Also the variants of a terrain tile.
    Form,
    /// Also all objects of a class.
    Outline,
    /// Those of about one colour.
    Tone,
    /// Those whose lowest layer is.
    Ground,
    /// Those with as many layers.
    Depth,
}

/// A code for each view.
type Codes = [u32; 6];

/// One cell of all the objects that are just alike.
#[derive(Clone, Debug, Default)]
struct Piece {
    /// The first such object, and which of its parts.
    part: (usize, usize),
    codes: Codes,
    /// By direction: the piece that must be there, [`NOWHERE`] if an edge must, or else 0.
    bonds: Links,
    /// A bit for each direction in which it has a doorstep.
    doors: u8,
    is_wall: bool,
}

#[derive(Clone, Debug)]
struct Tile {
    codes: Codes,
    doors: u8,
    /// A bit for each direction in which it may have the edge of the map.
    ends: u8,
    is_wall: bool,
}

/// How well two terrain tiles meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Never,
    Allowed,
    /// They or their variants met in the sample.
    Seen,
    /// No two do. A graft that asks for this ends only where the map and its donor agree.
    Perfect,
}

#[derive(Clone, Debug)]
pub(in crate::style) struct Stock {
    sizes: Vec<Size>,
    pub(super) cells: Vec<Holding>,
    links: Vec<Links>,
    pub(super) dirs: usize,
    tiles: Vec<Tile>,
    pieces: Vec<Piece>,
    /// By object: the piece of its first part, which the others follow.
    first_pieces: Vec<u32>,
    /// By tile, direction and other tile.
    fits: Vec<Fit>,
}

impl Stock {
    /// `leaders` has, for each terrain tile, the commonest of its variants.
    pub(in crate::style) fn new(
        sample: &Sample,
        terrain: &Terrain,
        touching: &Touching,
        leaders: &[usize],
        objects: &[Object],
    ) -> Self {
        let tile = |tile: &terrain::TerrainTile| Tile {
            codes: [0; 6],
            doors: 0,
            ends: 0,
            is_wall: tile.is_wall,
        };
        let mut stock = Self {
            sizes: sample.sizes.clone(),
            cells: terrain.tile_of.iter().map(|&tile| Holding::bare(tile)).collect(),
            links: sample.cells.iter().map(|cell| links(cell.neighbors.iter().copied())).collect(),
            dirs: sample.dir_count(),
            tiles: terrain.tiles.iter().map(tile).collect(),
            pieces: vec![Piece::default()],
            first_pieces: Vec::new(),
            fits: fits(sample, terrain, touching, leaders),
        };
        stock.cut_pieces(sample, objects);
        stock.find_bonds(sample, objects);
        stock.find_ends(terrain, leaders);
        stock.find_doors(sample, terrain);
        stock.give_codes(sample, terrain, leaders, objects);
        stock
    }

    /// The same without its objects.
    pub(in crate::style) fn bare(&self) -> Self {
        let mut bare = self.clone();
        bare.cells.iter_mut().for_each(|cell| cell.piece = 0);
        bare
    }

    fn cut_pieces(&mut self, sample: &Sample, objects: &[Object]) {
        let mut known = HashMap::new();
        for (index, object) in objects.iter().enumerate() {
            let parts = object.parts.iter().map(|part| (part.offset, &part.tiles, part.is_wall));
            let first = *known.entry(Vec::from_iter(parts)).or_insert_with(|| {
                self.pieces.extend(object.parts.iter().enumerate().map(|(at, part)| Piece {
                    part: (index, at),
                    bonds: [if object.parts.len() > 1 { NOWHERE } else { 0 }; 6],
                    is_wall: part.is_wall,
                    ..Piece::default()
                }));
                (self.pieces.len() - object.parts.len()) as u32
            });
            self.first_pieces.push(first);
            for (piece, cell) in (first..).zip(object.cells(sample)) {
                self.cells[cell].piece = piece;
            }
        }
    }

    /// An object that only ever reaches an edge may be cut by it, and so must stay there.
    fn find_bonds(&mut self, sample: &Sample, objects: &[Object]) {
        for object in objects {
            let cells: Vec<usize> = object.cells(sample).collect();
            for &cell in &cells {
                let piece = &mut self.pieces[self.cells[cell].piece as usize];
                for &(dir, next) in &sample.cells[cell].neighbors {
                    let (is_own, at) =
                        (cells.binary_search(&next).is_ok(), sample.cells[next].point);
                    piece.bonds[dir.index()] = if is_own { self.cells[next].piece } else { 0 };
                    let is_below = at == sample.cells[cell].point + Point::new(0, 1);
                    let is_door = is_below && object.doorstep.contains(&(at - object.corner));
                    piece.doors |= u8::from(is_door) << dir.index();
                }
            }
        }
    }

    /// A rare tile may be part of a picture, which an edge must not cut.
    fn find_ends(&mut self, terrain: &Terrain, leaders: &[usize]) {
        let mut counts = vec![0; self.tiles.len()];
        for (&tile, links) in terrain.tile_of.iter().zip(&self.links) {
            counts[leaders[tile]] += 1;
            (0..self.dirs)
                .for_each(|dir| self.tiles[tile].ends |= u8::from(links[dir] == NOWHERE) << dir);
        }
        for (at, tile) in self.tiles.iter_mut().enumerate() {
            if counts[leaders[at]] > RARE || terrain.is_described(at) {
                tile.ends = u8::MAX;
            }
        }
    }

    /// A rare wall that one can stand below may be the mouth of a cave.
    fn find_doors(&mut self, sample: &Sample, terrain: &Terrain) {
        for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
            for &(dir, next) in &cell.neighbors {
                let below = &sample.cells[next];
                let is_door = terrain.tiles[tile].is_wall
                    && terrain.tiles[tile].count <= RARE
                    && below.point == cell.point + Point::new(0, 1)
                    && !below.is_wall;
                self.tiles[tile].doors |= u8::from(is_door) << dir.index();
            }
        }
    }

    fn give_codes(
        &mut self,
        sample: &Sample,
        terrain: &Terrain,
        leaders: &[usize],
        objects: &[Object],
    ) {
        let part = |piece: &Piece| &objects[piece.part.0].parts[piece.part.1];
        let mut stacks: Vec<(Stack, usize)> =
            terrain.tiles.iter().map(|tile| (tile.stack.clone(), 0)).collect();
        for part in self.pieces[1..].iter().map(part) {
            let mut stack = terrain.tiles[part.under].stack.clone();
            part.tiles.iter().for_each(|&(layer, id)| stack[layer] = id);
            stacks.push((stack, 0));
        }
        let count = self.tiles.len();
        for cell in &self.cells {
            let at =
                if cell.piece == 0 { cell.tile as usize } else { count + cell.piece as usize - 1 };
            stacks[at].1 += 1;
        }
        let tones = terrain::tones(sample, &stacks);
        let depth = |at: usize| {
            sample
                .tiles
                .shown_layers()
                .filter(|&layer| layer > sample.ground && stacks[at].0[layer] != 0)
                .count()
        };
        let codes =
            |numbers: [usize; 6]| numbers.map(|number| Rng::item_seed(2, number as u64) as u32);
        for (at, (tile, &leader)) in self.tiles.iter_mut().zip(leaders).enumerate() {
            let [tone, ground] = [tones[at], terrain.tiles[at].tones[1]].map(usize::from);
            tile.codes = codes([at, leader, leader, tone, ground, depth(at)]);
        }
        for (at, piece) in (count..).zip(&mut self.pieces[1..]) {
            let outline = count + objects[piece.part.0].class;
            piece.codes = codes([at, at, outline, 256 + usize::from(tones[at]), 0, depth(at)]);
        }
    }

    /// The size and the cells of each map.
    pub(super) fn maps(&self) -> impl Iterator<Item = (Size, Range<usize>)> {
        self.sizes.iter().scan(0, |first, &size| {
            *first += size.area();
            Some((size, *first - size.area()..*first))
        })
    }

    /// The cells of a map of the sample that has just this shape.
    pub(in crate::style) fn map_like(&self, frame: &Frame) -> Option<&[Holding]> {
        let map = self.maps().find(|map| map.0 == frame.size && frame.wrap == Wrap::NONE);
        map.map(|(_, cells)| &self.cells[cells])
    }

    pub(super) fn tissue(&self) -> Tissue<'_> {
        Tissue { cells: &self.cells, links: &self.links }
    }

    /// Whether a terrain tile may be a door, which is reached from the cell below.
    pub(in crate::style) fn is_door(&self, tile: usize) -> bool {
        self.tiles[tile].doors != 0
    }

    /// The piece that a part of an object is.
    pub(in crate::style) fn piece(&self, object: usize, part: usize) -> u32 {
        self.first_pieces[object] + part as u32
    }

    /// The object and the part on a cell, if there is one.
    pub(in crate::style) fn part(&self, cell: Holding) -> Option<(usize, usize)> {
        (cell.piece != 0).then(|| self.pieces[cell.piece as usize].part)
    }

    #[inline]
    pub(super) fn code(&self, cell: Holding, view: View) -> u32 {
        match cell.piece == 0 || view == View::Ground {
            true => self.tiles[cell.tile as usize].codes[view as usize],
            false => self.pieces[cell.piece as usize].codes[view as usize],
        }
    }

    pub(super) fn codes(&self, view: View) -> Vec<u32> {
        self.cells.iter().map(|&cell| self.code(cell, view)).collect()
    }

    #[inline]
    pub(in crate::style) fn is_wall(&self, cell: Holding) -> bool {
        match cell.piece {
            0 => self.tiles[cell.tile as usize].is_wall,
            piece => self.pieces[piece as usize].is_wall,
        }
    }

    #[inline]
    pub(super) fn back(&self, dir: usize) -> usize {
        if dir < self.dirs / 2 { dir + self.dirs / 2 } else { dir - self.dirs / 2 }
    }

    /// Whether the cell in that direction may be the way to a door.
    #[inline]
    pub(super) fn has_door(&self, cell: Holding, dir: usize) -> bool {
        (self.tiles[cell.tile as usize].doors | self.pieces[cell.piece as usize].doors) >> dir & 1
            == 1
    }

    /// Whether two cells may touch, with their terrain fitting at least so well.
    #[inline]
    pub(super) fn meet(&self, own: Holding, dir: usize, next: Holding, least: Fit) -> bool {
        let suits = |own: Holding, dir: usize, next: Holding| {
            let piece = &self.pieces[own.piece as usize];
            let blocks = self.is_wall(next) && (next.piece != 0 || piece.doors >> dir & 1 == 1);
            match piece.bonds[dir] {
                0 => !(blocks && self.has_door(own, dir)),
                bond => bond == next.piece,
            }
        };
        let pair = (own.tile as usize * self.dirs + dir) * self.tiles.len() + next.tile as usize;
        self.fits[pair] >= least
            && (own.piece | next.piece == 0
                || (suits(own, dir, next) && suits(next, self.back(dir), own)))
    }

    /// Whether a cell may have the edge of the map in that direction.
    #[inline]
    pub(super) fn may_end(&self, cell: Holding, dir: usize) -> bool {
        let piece = &self.pieces[cell.piece as usize];
        matches!(piece.bonds[dir], 0 | NOWHERE)
            && (self.tiles[cell.tile as usize].ends & !piece.doors) >> dir & 1 == 1
    }
}

pub(super) fn links(neighbors: impl Iterator<Item = (Dir, usize)>) -> Links {
    let mut links = [NOWHERE; 6];
    neighbors.for_each(|(dir, next)| links[dir.index()] = next as u32);
    links
}

fn fits(sample: &Sample, terrain: &Terrain, touching: &Touching, leaders: &[usize]) -> Vec<Fit> {
    let (count, dirs) = (terrain.tiles.len(), sample.dir_count());
    let mut seen = HashSet::new();
    for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
        seen.extend(
            cell.neighbors
                .iter()
                .map(|&(dir, next)| (leaders[tile], dir, leaders[terrain.tile_of[next]])),
        );
    }
    let mut fits = vec![Fit::Never; count * dirs * count];
    for (tile, dir, other) in touching.pairs() {
        let is_seen = seen.contains(&(leaders[tile], dir, leaders[other]));
        fits[(tile * dirs + dir.index()) * count + other] =
            if is_seen { Fit::Seen } else { Fit::Allowed };
    }
    fits
}
