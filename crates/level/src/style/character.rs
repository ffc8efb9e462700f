//! What holds of a sample as a whole, and no patch of it shows: which ways up it could be drawn,
//! what keeps away from its edges, and what is all of one piece.

use std::collections::BTreeSet;

use gridwise_grid::{Point, Size, Wrap};
use gridwise_map::Layout;
use gridwise_wfc::guide::{Flip, Network};

use super::passage::LARGEST_POCKET;
use super::sample::Sample;
use super::split::pieces;
use super::terrain::{Terrain, TerrainTile};
use crate::frame::Quarters;

/// A flip is used if tiles exist for this share of the flipped sample's mixed cells.
const DRAWABLE: f32 = 0.93;
/// A kind keeps out of a ring of cells where it has less than this much of its overall share.
const SCARCE: f32 = 0.12;
/// Of the sample's uniform rim, new maps keep this much.
const RIM_KEPT: f32 = 0.85;
/// Ground is joined if its largest piece has this share. It is with less if the rest are specks, and so
/// is a road.
const ONE_PIECE: f32 = 0.97;
const MAIN_PIECE: f32 = 0.85;
const MAIN_ROAD: f32 = 0.6;
/// A road is at most so wide, for at least this share of it, and has this share of the ground.
const WIDEST_ROAD: usize = 5;
const EVEN_WIDTH: f32 = 0.5;
const LEAST_ROAD: f32 = 0.05;
/// Tunnels are joined too, although the sample may hold several sets of them.
const WIDEST_TUNNEL: usize = 7;
const MAIN_TUNNEL: f32 = 0.3;
const WIDEST_CORRIDOR: usize = 4;

/// Ground that new maps keep in one piece.
#[derive(Clone, Debug)]
pub(super) struct Way {
    /// As the guide sees it.
    pub(super) network: Network,
    /// By terrain tile: it is part of it.
    pub(super) has: Vec<bool>,
    /// It is a road whose sides run through tiles, so two of those may touch although it breaks there.
    pub(super) by_corners: bool,
    /// It is all the open ground of a sample that can be walked throughout, and so is worth any work.
    pub(super) is_vital: bool,
    /// Pieces of up to so many cells may lie apart, as pillars do from walls.
    pub(super) pocket: usize,
}

impl Way {
    fn new(terrain: &Terrain, network: Network, has: impl Fn(&TerrainTile) -> bool) -> Self {
        Self {
            network,
            has: terrain.tiles.iter().map(has).collect(),
            by_corners: false,
            is_vital: false,
            pocket: 0,
        }
    }
}

/// The flips of the sample that its tiles could draw.
pub(super) fn flips(sample: &Sample, terrain: &Terrain) -> Vec<Flip> {
    let known: BTreeSet<Quarters> = terrain.tiles.iter().map(|tile| tile.quarters).collect();
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(Point::from);
    let is_drawable = |flip: &Flip| {
        let (mut mixed, mut drawable) = (0, 0);
        for tile in terrain.tiles.iter().filter(|tile| tile.quarters != [tile.quarters[0]; 4]) {
            let from = |corner| corners.iter().position(|&other| other == flip.apply(corner, 1));
            let flipped = corners.map(|corner| tile.quarters[from(corner).unwrap_or(0)]);
            mixed += tile.count;
            drawable += if known.contains(&flipped) { tile.count } else { 0 };
        }
        drawable as f32 >= DRAWABLE * mixed as f32
    };
    let keeps_sides = |flip: &Flip| !flip.transposed && !flip.down;
    let flips = Flip::all().filter(|flip| match sample.layout {
        Layout::Square if terrain.is_wang() => is_drawable(flip),
        // Pictures that no Wang set describes may well have an up, as a cliff does.
        Layout::Square => keeps_sides(flip),
        _ => !flip.transposed,
    });
    flips.collect()
}

/// By kind: how many rings of cells at the edge it keeps out of.
pub(super) fn margins(sample: &Sample, terrain: &Terrain) -> Vec<f32> {
    let kinds = terrain.kinds.len();
    let (mut rings, mut totals) = (Vec::<Vec<f32>>::new(), vec![0.0; kinds]);
    for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
        let ring = depth(cell.point, sample.sizes[cell.map], Wrap::NONE) as usize;
        rings.resize(rings.len().max(ring + 1), vec![0.0; kinds]);
        for kind in terrain.tiles[tile].quarters.map(usize::from) {
            rings[ring][kind] += 1.0;
            totals[kind] += 1.0;
        }
    }
    let share = |counts: &[f32], kind: usize| counts[kind] / counts.iter().sum::<f32>();
    let is_uniform = |ring: &&Vec<f32>| (0..kinds).any(|kind| share(ring, kind) == 1.0);
    let rim = (rings.iter().take_while(is_uniform).count() as f32 * RIM_KEPT).max(1.0);
    let margin = |kind: usize| {
        let is_scarce = |ring: &&Vec<f32>| share(ring, kind) < SCARCE * share(&totals, kind);
        (rings.iter().take_while(is_scarce).count() as f32).min(rim)
    };
    (0..kinds).map(margin).collect()
}

/// How many rings lie between a point and the edge.
pub(super) fn depth(point: Point, size: Size, wrap: Wrap) -> i32 {
    let along =
        |at: i32, length: u32, wraps| if wraps { i32::MAX } else { at.min(length as i32 - 1 - at) };
    along(point.x, size.width(), wrap.x).min(along(point.y, size.height(), wrap.y))
}

/// The kinds that are not walls, the commonest first.
fn open_kinds(terrain: &Terrain, shares: &[f32]) -> Vec<usize> {
    let mut open: Vec<usize> =
        (0..shares.len()).filter(|&kind| !terrain.kinds[kind].is_wall).collect();
    open.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
    open
}

/// Each kind that is a long band of one width.
pub(super) fn roads(sample: &Sample, terrain: &Terrain, shares: &[f32]) -> Vec<Way> {
    let mut roads = Vec::new();
    for kind in
        open_kinds(terrain, shares).into_iter().skip(1).filter(|&kind| shares[kind] >= LEAST_ROAD)
    {
        let quarters = |cell: usize| terrain.tiles[terrain.tile_of[cell]].quarters_of(kind);
        let shape = Shape::new(sample, |cell| quarters(cell) >= 2);
        if shape.share >= MAIN_ROAD && shape.width <= WIDEST_ROAD && shape.evenness >= EVEN_WIDTH {
            // The cells along its sides are only part road.
            let filled: Vec<usize> =
                (0..sample.cells.len()).map(quarters).filter(|&count| count >= 2).collect();
            let fill = filled.iter().sum::<usize>() as f32 / (4 * filled.len()) as f32;
            let network = Network { kinds: vec![kind], width: shape.width as f32 * fill };
            let road = Way::new(terrain, network, |tile| tile.quarters_of(kind) >= 2);
            roads.push(Way { by_corners: terrain.by_corners, ..road });
        }
    }
    roads
}

/// All that is not wall, if it is about one piece. Without walls, it is all that is drawn among empty
/// cells, or else all that a rim encloses.
pub(super) fn open_ground(
    sample: &Sample,
    terrain: &Terrain,
    shares: &[f32],
    margins: &[f32],
    is_connected: bool,
) -> Option<Way> {
    let has_walls = terrain.tiles.iter().any(|tile| tile.is_wall);
    let mut kinds = open_kinds(terrain, shares);
    let is_void = |kind: usize| terrain.kinds[kind].color[3] == 0.0;
    let is_drawn = |stack: &[u32]| sample.tiles.shown_layers().any(|layer| stack[layer] != 0);
    let has_void = !has_walls && (0..shares.len()).any(is_void);
    if has_void {
        kinds.retain(|&kind| !is_void(kind));
    } else if !has_walls {
        let outside = margins.iter().filter(|&&margin| margin == 0.0).count();
        kinds.retain(|&kind| outside == 1 && margins[kind] > 0.0);
    }
    let is_open = |tile: &TerrainTile| match (has_walls, has_void) {
        (true, _) => !tile.is_wall,
        (_, true) => is_drawn(&tile.stack),
        _ => kinds.iter().map(|&kind| tile.quarters_of(kind)).sum::<usize>() >= 2,
    };
    // Among empty cells an object joins two pieces too, as a bridge or a gate does.
    let shape = Shape::new(sample, |cell| {
        is_open(&terrain.tiles[terrain.tile_of[cell]])
            || (has_void && is_drawn(&sample.cells[cell].stack))
    });
    let is_tunnels = has_walls && shape.width <= WIDEST_TUNNEL && shape.share >= MAIN_TUNNEL;
    let is_vital = (has_walls && is_connected) || shape.share == 1.0;
    let has_specks = !has_walls && shape.share >= MAIN_PIECE && shape.second <= LARGEST_POCKET;
    let is_one_piece = shape.share >= ONE_PIECE || has_specks;
    let network = Network { kinds: kinds.clone(), width: shape.width.min(WIDEST_CORRIDOR) as f32 };
    (!kinds.is_empty() && (is_vital || is_tunnels || is_one_piece)).then(|| Way {
        is_vital,
        pocket: if has_specks { shape.second } else { 0 },
        ..Way::new(terrain, network, is_open)
    })
}

/// Of some cells of the sample.
pub(super) struct Shape {
    /// The share of them that lie in the largest piece of their map.
    pub(super) share: f32,
    /// The cells of the largest of the other pieces.
    second: usize,
    /// The commonest width, along a row or a column, and the share of them that have it.
    width: usize,
    evenness: f32,
}

impl Shape {
    pub(super) fn new(sample: &Sample, is_in: impl Fn(usize) -> bool) -> Self {
        const WIDEST: usize = 12;
        let cells: BTreeSet<usize> = (0..sample.cells.len()).filter(|&cell| is_in(cell)).collect();
        let mut widths = [0; WIDEST + 1];
        for cell in cells.iter().map(|&cell| &sample.cells[cell]) {
            let reach = |x: i32, y: i32| {
                let line = (1..WIDEST as i32)
                    .map(|by| sample.cell(cell.map, cell.point + Point::new(x * by, y * by)));
                line.take_while(|cell| cell.is_some_and(&is_in)).count()
            };
            widths
                [(1 + (reach(1, 0) + reach(-1, 0)).min(reach(0, 1) + reach(0, -1))).min(WIDEST)] +=
                1;
        }
        let width = (1..=WIDEST).max_by_key(|&width| widths[width]).unwrap_or(1);
        let area = cells.len().max(1) as f32;
        let (mut largest, mut second) = (vec![0; sample.sizes.len()], 0);
        for piece in pieces(sample, cells, |_, _, _| true) {
            let map = sample.cells[piece[0]].map;
            second = second.max(piece.len().min(largest[map]));
            largest[map] = largest[map].max(piece.len());
        }
        Self {
            share: largest.iter().sum::<usize>() as f32 / area,
            second,
            width,
            evenness: widths[width] as f32 / area,
        }
    }
}
