//! Pillars, and the loops that are left without them.
//!
//! Cells, the steps between them, and the corners that one can walk round are the points, edges and
//! faces of a surface. Its holes are the loops, and Euler's formula counts them without a search.

use gridwise_map::{Map, Result, Terrain};

use crate::ground::{Ground, OPEN, UP};

/// A map's ground, with its pillars taken away.
pub(super) struct Cleared {
    pub(super) ground: Ground,
    /// On a map with layers: the obstacles that float, which are no loops but count in the formula.
    floating: usize,
}

impl Cleared {
    pub(super) fn new(map: &Map, terrain: &Terrain, ground: &Ground, pillar: u32) -> Result<Self> {
        let (dirs, around) = ground.dirs();
        let mut sides = Ground::own_sides(map, terrain)?;
        let mut is_seen: Vec<bool> = sides.iter().map(|&sides| sides != 0).collect();
        let (mut floating, mut has_pillars) = (0, false);
        let (mut obstacle, mut stack) = (Vec::new(), Vec::new());
        for first in 0..ground.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let mut is_enclosed = true;
            obstacle.clear();
            stack.push(first);
            while let Some(cell) = stack.pop() {
                if obstacle.len() <= pillar as usize {
                    obstacle.push(cell);
                }
                is_enclosed = is_enclosed && (0..dirs).all(|dir| ground.beside(cell, dir) != cell);
                let layers = (around..dirs).map(|dir| ground.beside(cell, dir));
                for level in layers.chain([cell]) {
                    for next in ground.touching(level).chain([level]) {
                        if !std::mem::replace(&mut is_seen[next], true) {
                            stack.push(next);
                        }
                    }
                }
            }
            let is_small = obstacle.len() <= pillar as usize;
            if is_enclosed && is_small && stands_free(&obstacle, ground, &sides) {
                obstacle.iter().for_each(|&cell| sides[cell] = OPEN);
                has_pillars = true;
            } else if is_enclosed && dirs > around {
                floating += 1;
            }
        }
        let ground = if has_pillars { ground.with_sides(&sides) } else { ground.clone() };
        Ok(Self { ground, floating })
    }

    /// The loops of ground that has so many regions.
    pub(super) fn loops(&self, regions: usize) -> usize {
        let (ground, (dirs, around)) = (&self.ground, self.ground.dirs());
        // Each face is counted at one of its cells.
        let corners: &[(usize, usize)] = match (around, dirs) {
            (6, _) => &[(0, 1), (1, 2)],
            (_, 4) => &[(1, 2)],
            _ => &[(1, 2), (1, UP), (2, UP)],
        };
        let (mut points, mut ends, mut faces, mut solids) = (0, 0, 0, 0);
        for cell in ground.cells() {
            let own = corners.iter().filter(|&&(one, other)| ground.rounds(cell, one, other));
            let own = own.count();
            let is_closed = |(dir, one, other)| ground.rounds(ground.beside(cell, dir), one, other);
            points += 1;
            ends += ground.ways(cell).count_ones() as usize;
            faces += own;
            solids += usize::from(
                own == 3 && [(UP, 1, 2), (2, 1, UP), (1, 2, UP)].into_iter().all(is_closed),
            );
        }
        (regions + self.floating + ends / 2 + solids).saturating_sub(points + faces)
    }
}

/// Whether the ground round an obstacle is open towards it, and mostly more than one cell wide.
fn stands_free(obstacle: &[usize], ground: &Ground, own_sides: &[u8]) -> bool {
    let (dirs, around) = ground.dirs();
    let (mut beside, mut wide) = (0, 0);
    for &cell in obstacle {
        for dir in (0..dirs).filter(|&dir| ground.has(ground.beside(cell, dir))) {
            let next = ground.beside(cell, dir);
            if own_sides[next] >> ground.opposite(dir) & 1 == 0 {
                return false;
            }
            beside += 1;
            wide +=
                usize::from((0..around).any(|dir| ground.rounds(next, dir, ground.turned(dir))));
        }
    }
    2 * wide > beside
}
