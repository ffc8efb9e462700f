//! Objects that are drawn into the ground's own tiles, such as a shell on sand.
//!
//! Such a picture has plain ground all round its outside, stands out within, and is always put
//! together the same way. A pond has plain ground around it too, but its tiles make many shapes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gridwise_grid::Dir;

use super::sample::{Sample, Stack};
use super::split::pieces;

/// Plain ground has at least this share of the cells, and a tile of an object at most this.
const PLAIN_SHARE: f32 = 0.02;
const MOST_CELLS: usize = 36;

/// The cells of each baked object, after replacing them in `terrain` with the plain ground.
pub(super) fn lift(sample: &Sample, terrain: &mut [Stack]) -> Vec<Vec<usize>> {
    let tiles = &sample.tiles;
    let is_bare = |stack: &Stack| {
        tiles.shown_layers().all(|layer| layer == sample.ground || stack[layer] == 0)
    };
    let ids: Vec<u32> =
        terrain.iter().map(|stack| if is_bare(stack) { stack[sample.ground] } else { 0 }).collect();
    let mut counts = BTreeMap::<u32, usize>::new();
    let mut partners = HashMap::<(u32, Dir), BTreeSet<u32>>::new();
    for (cell, &id) in sample
        .cells
        .iter()
        .zip(&ids)
        .filter(|&(_, id)| tiles.is_upright && tiles.pictures.contains_key(id))
    {
        *counts.entry(id).or_default() += 1;
        cell.neighbors
            .iter()
            .for_each(|&(dir, next)| _ = partners.entry((id, dir)).or_default().insert(ids[next]));
    }
    let is_common = |id: &u32| counts[id] as f32 >= PLAIN_SHARE * ids.len() as f32;
    let tiles_itself = |&id: &u32| {
        (0..4).all(|dir| partners.get(&(id, Dir::new(dir))).is_some_and(|seen| seen.contains(&id)))
    };
    let mut plains: Vec<u32> =
        counts.keys().copied().filter(is_common).filter(tiles_itself).collect();
    plains.sort_by_key(|id| std::cmp::Reverse(counts[id]));

    let mut left: BTreeSet<usize> = (0..ids.len())
        .filter(|&cell| counts.contains_key(&ids[cell]) && !is_common(&ids[cell]))
        .collect();
    let mut objects = Vec::new();
    for plain in plains {
        let picture = |cell: usize| tiles.picture(ids[cell]);
        let ends_plain = |cell: usize, dir: Dir| picture(cell).ends_like(dir, tiles.picture(plain));
        let is_rigid = |cell: usize, dir: Dir| {
            let is_wang = tiles.wang_sets.iter().any(|set| set.colors.contains_key(&ids[cell]));
            !is_wang && partners[&(ids[cell], dir)].len() == 1
        };
        // The inner corner of a shore is nearly all plain, but only ever goes on into more shore.
        let meets_plain = |cell: usize, dir: Dir| {
            let mut seen = partners.get(&(ids[cell], dir)).into_iter().flatten();
            seen.any(|&other| !tiles.picture(other).stands_out_from(tiles.picture(plain)))
        };
        let joins = |cell, dir: Dir, next| {
            !ends_plain(cell, dir) && !ends_plain(next, Dir::new(dir.index() as u8 ^ 2))
        };
        for piece in pieces(sample, left.clone(), joins) {
            let is_whole = |&cell: &usize| {
                let neighbors = &sample.cells[cell].neighbors;
                (0..4).map(Dir::new).all(|dir| {
                    let goes_on =
                        neighbors.iter().any(|&(to, next)| to == dir && piece.contains(&next));
                    if goes_on {
                        ends_plain(cell, dir) || is_rigid(cell, dir)
                    } else {
                        ends_plain(cell, dir) && meets_plain(cell, dir)
                    }
                })
            };
            let stands_out = |&cell: &usize| picture(cell).stands_out_from(tiles.picture(plain));
            if piece.len() <= MOST_CELLS
                && piece.iter().all(is_whole)
                && piece.iter().any(stands_out)
            {
                for cell in &piece {
                    left.remove(cell);
                    terrain[*cell][sample.ground] = plain;
                }
                objects.push(piece);
            }
        }
    }
    objects
}
