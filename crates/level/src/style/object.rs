//! An object of the sample, with the surroundings in which it stood.

use std::collections::{BTreeMap, BTreeSet};

use gridwise_grid::Point;

use super::character::depth;
use super::sample::Sample;
use super::terrain::Terrain;
use crate::frame::{Frame, Quarters};

/// Objects of at least so many cells are buildings, and of at least so many, trees. The rest are
/// litter. Each class has a channel in the guide.
const CLASS_AREAS: [usize; 2] = [12, 2];
pub(super) const CLASSES: usize = 3;
/// How far an object's surroundings reach, by class.
const REACH: [i32; CLASSES] = [3, 2, 1];
/// Objects frame a map if they cover its outer two rings this much more than the rest.
const FRAMED: f32 = 1.6;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// Objects with the same tiles have the same design.
    pub(super) design: usize,
    pub(super) class: usize,
    /// The map of the sample that it was on.
    pub(super) map: usize,
    /// Where the top left corner of its box was, and the bottom right one from there.
    pub(super) corner: Point,
    pub(super) extent: Point,
    pub(super) parts: Vec<Part>,
    pub(super) around: Vec<(Point, Quarters)>,
    /// The cells beside it that no other object stood on.
    pub(super) clearing: Vec<Point>,
    /// Those that one did.
    pub(super) hedge: Vec<Point>,
    /// The open cells before a building, from which its door is reached.
    pub(super) doorstep: Vec<Point>,
    /// For the left, top, right and bottom edges: its gap from one that it belongs to.
    pub(super) edge_gaps: [Option<i32>; 4],
    /// How many cells it keeps from the other edges.
    edge_room: i32,
    /// The objects that it touched.
    pub(super) companions: Vec<usize>,
    /// How far the next one of its design was.
    pub(super) spacing: i32,
    /// The kind of ground that it mostly stood on.
    pub(super) host: usize,
}

impl Object {
    /// The cell of the sample that each of its parts was on.
    pub(super) fn cells(&self, sample: &Sample) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|part| sample.cell(self.map, self.corner + part.offset))
    }

    /// Moves a site to the edges that the object belongs to.
    pub(super) fn snapped(&self, frame: &Frame, corner: Point) -> Point {
        let [left, top, right, bottom] = self.edge_gaps;
        let along = |at: i32, near: Option<i32>, far: Option<i32>, room: i32, wraps: bool| {
            near.or(far.map(|gap| room - gap)).filter(|_| !wraps).unwrap_or(at)
        };
        let last = Point::new(frame.size.width() as i32 - 1, frame.size.height() as i32 - 1);
        let room = last - self.extent;
        Point::new(
            along(corner.x, left, right, room.x, frame.wrap.x),
            along(corner.y, top, bottom, room.y, frame.wrap.y),
        )
    }

    pub(super) fn is_too_near_an_edge(&self, frame: &Frame, corner: Point) -> bool {
        let depth = |point: Point| depth(point, frame.size, frame.wrap);
        self.edge_room > 0 && depth(corner).min(depth(corner + self.extent)) < self.edge_room
    }
}

/// One cell of an object.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) offset: Point,
    /// The layers in which it differed from its terrain, each with its tile id.
    pub(super) tiles: Vec<(usize, u32)>,
    /// The terrain tile that it stood on.
    pub(super) under: usize,
    pub(super) is_wall: bool,
    /// It replaces the ground's own tile.
    pub(super) is_baked: bool,
    /// Which of the style's entries for parts names its tiles.
    pub(super) entry: u32,
}

/// The objects with these cells, largest first.
pub(super) fn describe(
    sample: &Sample,
    terrain: &Terrain,
    mut pieces: Vec<Vec<usize>>,
) -> Vec<Object> {
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    let mut owners = vec![None; sample.cells.len()];
    for (object, piece) in pieces.iter().enumerate() {
        piece.iter().for_each(|&cell| owners[cell] = Some(object));
    }
    let survey = Survey { sample, terrain, is_framed: is_framed(sample, &owners), owners };
    let mut objects: Vec<Object> = pieces.iter().map(|piece| survey.object(piece)).collect();

    let mut designs: BTreeMap<Vec<(i32, i32, u32)>, Vec<usize>> = BTreeMap::new();
    for (index, object) in objects.iter().enumerate() {
        let tiles = object.parts.iter().flat_map(|part| {
            let shown = part.tiles.iter().filter(|&&(layer, _)| sample.tiles.is_shown[layer]);
            shown.map(|&(_, id)| (part.offset.x, part.offset.y, id))
        });
        designs.entry(tiles.collect()).or_default().push(index);
    }
    let mut designs: Vec<Vec<usize>> = designs.into_values().collect();
    designs.sort();
    for (design, copies) in designs.iter().enumerate() {
        for (rank, &copy) in copies.iter().enumerate() {
            // Copies are in reading order, so the nearest is seldom far down the list.
            let others =
                copies[rank.saturating_sub(50)..].iter().take(100).filter(|&&other| other != copy);
            let gaps = others.map(|&other| distance(objects[other].corner, objects[copy].corner));
            let spacing = gaps.min().unwrap_or(i32::MAX);
            (objects[copy].design, objects[copy].spacing) = (design, spacing);
        }
    }
    objects
}

/// The top left and bottom right corners of the box around some points.
pub(super) fn bounds(points: impl Iterator<Item = Point>) -> Option<[Point; 2]> {
    points.map(|point| [point; 2]).reduce(|[first, last], [at, _]| {
        [
            Point::new(first.x.min(at.x), first.y.min(at.y)),
            Point::new(last.x.max(at.x), last.y.max(at.y)),
        ]
    })
}

pub(super) fn distance(a: Point, b: Point) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

fn is_framed(sample: &Sample, owners: &[Option<usize>]) -> bool {
    let (mut cells, mut covered) = ([0.0; 2], [0.0; 2]);
    for (cell, owner) in sample.cells.iter().zip(owners) {
        let is_inner = depth(cell.point, sample.sizes[cell.map], Default::default()) >= 2;
        cells[usize::from(is_inner)] += 1.0;
        covered[usize::from(is_inner)] += f32::from(owner.is_some());
    }
    covered[0] / cells[0] > (FRAMED * covered[1] / cells[1]).max(0.3)
}

struct Survey<'a> {
    sample: &'a Sample,
    terrain: &'a Terrain,
    /// By cell: the object on it.
    owners: Vec<Option<usize>>,
    is_framed: bool,
}

impl Survey<'_> {
    fn object(&self, piece: &[usize]) -> Object {
        let Self { sample, terrain, .. } = self;
        let map = sample.cells[piece[0]].map;
        let points = || piece.iter().map(|&cell| sample.cells[cell].point);
        let [corner, far] = bounds(points()).unwrap_or_default();
        let class = CLASS_AREAS.iter().filter(|&&least| piece.len() < least).count();
        let near = |reach: i32| -> BTreeSet<usize> {
            let steps =
                (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
            let cells =
                steps.flat_map(|step| points().filter_map(move |at| sample.cell(map, at + step)));
            cells.filter(|cell| piece.binary_search(cell).is_err()).collect()
        };
        let quarters = |cell: usize| terrain.tiles[terrain.tile_of[cell]].quarters;
        let offset = |cell: usize| sample.cells[cell].point - corner;
        let parts: Vec<Part> = piece.iter().map(|&cell| self.part(cell, corner)).collect();

        let is_doorstep = |&cell: &usize| {
            let is_below = parts
                .iter()
                .any(|part| part.is_wall && part.offset + Point::new(0, 1) == offset(cell));
            class == 0 && is_below && self.owners[cell].is_none() && !sample.cells[cell].is_wall
        };
        let mut hosts = vec![0; terrain.kinds.len()];
        piece
            .iter()
            .flat_map(|&cell| quarters(cell))
            .for_each(|kind| hosts[usize::from(kind)] += 1);
        let companions: BTreeSet<usize> =
            near(1).into_iter().filter_map(|cell| self.owners[cell]).collect();
        let (hedge, clearing): (Vec<usize>, Vec<usize>) =
            near(1).into_iter().partition(|&cell| self.owners[cell].is_some());
        // Houses keep off the edge, and everything keeps out of a frame of trees.
        let room = if self.is_framed { 2 } else { i32::from(class == 0) };
        let depth = |point: Point| depth(point, sample.sizes[map], Default::default());
        Object {
            design: 0,
            class,
            map,
            corner,
            extent: far - corner,
            around: near(REACH[class])
                .into_iter()
                .map(|cell| (offset(cell), quarters(cell)))
                .collect(),
            doorstep: near(1).into_iter().filter(is_doorstep).map(offset).collect(),
            clearing: clearing.into_iter().map(offset).collect(),
            hedge: hedge.into_iter().map(offset).collect(),
            edge_room: room.min(depth(corner)).min(depth(far)),
            parts,
            edge_gaps: self.edge_gaps(map, corner, far),
            companions: companions.into_iter().collect(),
            spacing: 0,
            host: (0..hosts.len()).max_by_key(|&kind| hosts[kind]).unwrap_or(0),
        }
    }

    fn part(&self, cell: usize, corner: Point) -> Part {
        let (drawn, under) = (&self.sample.cells[cell], self.terrain.tile_of[cell]);
        let terrain = &self.terrain.tiles[under].stack;
        let tiles =
            drawn.stack.iter().copied().enumerate().filter(|&(layer, id)| id != terrain[layer]);
        let (offset, is_baked) =
            (drawn.point - corner, drawn.stack[self.sample.ground] != terrain[self.sample.ground]);
        Part { offset, tiles: tiles.collect(), under, is_wall: drawn.is_wall, is_baked, entry: 0 }
    }

    /// An object that reaches an edge may be cut by it, unless it is a single cell.
    fn edge_gaps(&self, map: usize, corner: Point, far: Point) -> [Option<i32>; 4] {
        let size = self.sample.sizes[map];
        let gaps =
            [corner.x, corner.y, size.width() as i32 - 1 - far.x, size.height() as i32 - 1 - far.y];
        let belongs =
            |&gap: &i32| if self.is_framed { gap <= 1 } else { gap == 0 && corner != far };
        gaps.map(|gap| Some(gap).filter(belongs))
    }
}
