//! Things that are built into the terrain, and occur once: a door in a cliff, a rug, a tower.
//!
//! Their tiles are too rare for the guide to ask for, so new terrain would lack them. Instead each
//! chooses the site on a first draft that is most like its old surroundings, and is pinned there
//! when the terrain is solved again.

use std::collections::BTreeSet;

use gridwise_grid::{Cell, Point, Rng};

use super::brief::Brief;
use super::object::{self, Object, distance};
use super::sample::Sample;
use super::split::pieces;
use super::terrain::{Terrain, differing};
use crate::frame::{Frame, Quarters};

/// A tile is local if all its cells lie this near the first, and are at most this share of all.
const NEAR: i32 = 8;
const RARE: f32 = 0.01;
/// A landmark covers at most this share of the sample.
const LARGEST: f32 = 0.08;
const TRIES: usize = 2000;
/// The most of its surroundings that may be wrong at a site.
const TOLERABLE: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Landmark {
    /// Its parts are the terrain tiles that they lie over.
    shape: Object,
    /// The commonest ground beside it, and the cells in and beside its box that have only that.
    host: Quarters,
    yard: Vec<Point>,
    /// A building stands on it, so it must have just this shape. A pond may have another.
    is_rigid: bool,
}

/// Where a landmark is to be.
#[derive(Clone, Debug)]
pub(super) struct Site {
    /// Each cell with its terrain tile.
    pub(super) tiles: Vec<(Cell, usize)>,
    /// What the guide must show there and round about.
    pub(super) ground: Vec<(Cell, Quarters)>,
}

/// The pieces of local tiles that are more than a rare bend in a wall, largest first.
pub(super) fn find(sample: &Sample, terrain: &Terrain, objects: &[Object]) -> Vec<Landmark> {
    if !sample.tiles.is_upright {
        return Vec::new();
    }
    let is_local = local_tiles(sample, terrain);
    let is_novel = novel_tiles(sample, terrain, &is_local);
    let buildings = objects.iter().filter(|object| object.class == 0);
    let built: BTreeSet<usize> = buildings.flat_map(|it| it.cells(sample)).collect();
    let cells = (0..sample.cells.len()).filter(|&cell| is_local[terrain.tile_of[cell]]);
    let mut found = pieces(sample, cells.collect(), |_, _, _| true);
    for piece in &mut found {
        // The wall that a pond happens to touch is no part of it.
        let novel = piece.iter().filter(|&&cell| is_novel[terrain.tile_of[cell]]);
        let bounds = object::bounds(novel.map(|&cell| sample.cells[cell].point));
        piece.retain(|&cell| {
            bounds.is_some_and(|bounds| is_within(sample.cells[cell].point, bounds, 0))
        });
    }
    found.retain(|piece| {
        (1..=(LARGEST * sample.cells.len() as f32) as usize).contains(&piece.len())
    });

    let landmark = |shape: Object| {
        let is_beside =
            |it: &&(Point, Quarters)| is_within(it.0, [Point::default(), shape.extent], 1);
        let beside = || shape.around.iter().filter(is_beside);
        let count = |host: &Quarters| beside().filter(|it| it.1 == *host).count();
        let host = beside().map(|it| it.1).max_by_key(count).unwrap_or_default();
        let cells = shape.cells(sample);
        Landmark {
            yard: beside().filter(|it| it.1 == host).map(|it| it.0).collect(),
            is_rigid: 3 * cells.filter(|cell| built.contains(cell)).count() >= shape.parts.len(),
            host,
            shape,
        }
    };
    object::describe(sample, terrain, found).into_iter().map(landmark).collect()
}

fn is_within(point: Point, [first, last]: [Point; 2], margin: i32) -> bool {
    (first.x - margin..=last.x + margin).contains(&point.x)
        && (first.y - margin..=last.y + margin).contains(&point.y)
}

fn local_tiles(sample: &Sample, terrain: &Terrain) -> Vec<bool> {
    let most = (RARE * sample.cells.len() as f32).max(1.0) as usize;
    let is_rare = |tile: usize| terrain.tiles[tile].count <= most && !terrain.is_described(tile);
    let mut is_local: Vec<bool> = (0..terrain.tiles.len()).map(is_rare).collect();
    let mut firsts = vec![None; terrain.tiles.len()];
    for (cell, &tile) in sample.cells.iter().zip(&terrain.tile_of) {
        let (map, point) = *firsts[tile].get_or_insert((cell.map, cell.point));
        is_local[tile] &= map == cell.map && distance(point, cell.point) <= NEAR;
    }
    is_local
}

/// By tile: it is local, and shows what no other does, or is open ground of a kind of its own, as a
/// doorway is.
fn novel_tiles(sample: &Sample, terrain: &Terrain, is_local: &[bool]) -> Vec<bool> {
    let usual = || terrain.tiles.iter().zip(is_local).filter(|it| !it.1).map(|it| it.0);
    let pictures: Vec<_> = usual().map(|tile| sample.tiles.flattened(&tile.stack)).collect();
    let kinds: BTreeSet<u8> = usual().flat_map(|tile| tile.quarters).collect();
    let tiles = terrain.tiles.iter().zip(is_local).map(|(tile, &is_local)| {
        let is_doorway = !tile.is_wall && tile.quarters.iter().any(|kind| !kinds.contains(kind));
        is_local && (is_doorway || sample.tiles.flattened(&tile.stack).is_unlike_all(&pictures))
    });
    tiles.collect()
}

/// Sites for as many of each landmark as some terrain lacks.
pub(super) fn choose_sites(brief: &Brief, tiles: &[usize], rng: &mut Rng) -> Vec<Site> {
    let frame = &brief.frame;
    let (mut is_taken, mut sites) = (brief.is_drawn.clone(), Vec::new());
    for (landmark, lacking) in brief.style.landmarks.iter().zip(lacking(brief, tiles)) {
        for _ in 0..(f64::from(lacking) + rng.unit()) as usize {
            let corners = (0..TRIES).map(|_| frame.size.point(Cell::new(rng.index(tiles.len()))));
            let scored =
                corners.map(|corner| landmark.shape.snapped(frame, corner)).filter_map(|corner| {
                    Some((landmark.misfit(brief, corner, tiles, &is_taken)?, corner))
                });
            let Some((_, corner)) = scored.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let site = landmark.site(brief, corner, &is_taken);
            site.ground.iter().for_each(|(cell, _)| is_taken[cell.index()] = true);
            sites.push(site);
        }
    }
    sites
}

impl Landmark {
    /// The share of the ground at a site that would have to change, unless it may not.
    fn misfit(
        &self,
        brief: &Brief,
        corner: Point,
        tiles: &[usize],
        is_taken: &[bool],
    ) -> Option<f32> {
        let (style, frame) = (&*brief.style, &brief.frame);
        let quarters = |cell: Cell| style.tiles[tiles[cell.index()]].quarters;
        let mut wrong = 0;
        for part in &self.shape.parts {
            let cell = frame.cell(corner + part.offset).filter(|cell| !is_taken[cell.index()])?;
            let wanted = style.tiles[part.under].quarters;
            if !brief.allows(cell, wanted) {
                return None;
            }
            // Plain ground gives way more readily than a road.
            wrong +=
                differing(quarters(cell), wanted).min(1 + 4 * differing(quarters(cell), self.host));
        }
        let around = self.shape.around.iter().map(|&(offset, wanted)| {
            frame.cell(corner + offset).map_or(4, |cell| differing(quarters(cell), wanted))
        });
        let all = (4 * self.shape.around.len().max(1)) as f32;
        let misfit = around.sum::<usize>() as f32 / all;
        (misfit <= TOLERABLE).then_some(misfit + wrong as f32 / all)
    }

    fn site(&self, brief: &Brief, corner: Point, is_taken: &[bool]) -> Site {
        let cell = |offset: Point| brief.frame.cell(corner + offset);
        let parts = self.shape.parts.iter();
        let tiles: Vec<_> =
            parts.filter_map(|part| Some((cell(part.offset)?, part.under))).collect();
        let yard = self.yard.iter().filter_map(|&offset| cell(offset));
        let yard = yard.filter(|&cell| !is_taken[cell.index()] && brief.allows(cell, self.host));
        let own = tiles.iter().map(|&(cell, tile)| (cell, brief.style.tiles[tile].quarters));
        Site { ground: yard.map(|cell| (cell, self.host)).chain(own).collect(), tiles }
    }

    /// How many there are of just its shape.
    fn count(&self, frame: &Frame, tiles: &[usize]) -> usize {
        let is_at = |&corner: &Point| {
            let tile = |offset: Point| frame.cell(corner + offset).map(|cell| tiles[cell.index()]);
            self.shape.parts.iter().all(|part| tile(part.offset) == Some(part.under))
        };
        frame.size.points().filter(is_at).count()
    }
}

/// By landmark: how many more some terrain needs, to have it as densely as the sample.
fn lacking(brief: &Brief, tiles: &[usize]) -> Vec<f32> {
    let style = &brief.style;
    let mut counts = vec![0.0; style.tiles.len()];
    tiles.iter().for_each(|&tile| counts[tile] += 1.0 / style.tiles[tile].count.max(1) as f32);
    let lacking = |landmark: &Landmark| {
        let parts = &landmark.shape.parts;
        let made = match landmark.is_rigid {
            true => landmark.count(&brief.frame, tiles) as f32,
            false => (parts.iter().map(|part| counts[part.under]).sum::<f32>()
                / parts.len() as f32)
                .round(),
        };
        (tiles.len() as f32 / style.area as f32 - made).max(0.0)
    };
    style.landmarks.iter().map(lacking).collect()
}

/// The share of the landmarks that some terrain lacks.
pub(super) fn lack(brief: &Brief, tiles: &[usize]) -> f32 {
    let copies = (tiles.len() as f32 / brief.style.area as f32).max(1.0);
    let lacking = lacking(brief, tiles);
    lacking.iter().sum::<f32>() / copies / lacking.len().max(1) as f32
}

/// The site that lies nearest to a cell, if any is near.
pub(super) fn nearest(sites: &[Site], frame: &Frame, cell: Cell) -> Option<usize> {
    let gap = |site: &Site| {
        site.tiles.iter().map(|it| distance(frame.size.point(it.0), frame.size.point(cell))).min()
    };
    let gaps = sites.iter().enumerate().filter_map(|(at, site)| Some((gap(site)?, at)));
    gaps.min().filter(|&(gap, _)| gap <= NEAR).map(|(_, at)| at)
}
