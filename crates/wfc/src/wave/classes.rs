//! Propagation for rule sets too large to table, class by class.
//!
//! A cell's support is found from whichever is smaller. From the candidates left, it is the union
//! of what their classes accept. From those just lost, it is everything but what the classes that
//! died with them accepted. A candidate is lost once, so a cell costs time linear in the tiles.

use super::trail::Trail;
use super::{Blame, Conflict, Links};
use crate::rules::{Model, Side};
use crate::tile_set::{self, bits};

#[derive(Default)]
pub(super) struct ClassScratch {
    candidates: Vec<u64>,
    lost: Vec<u64>,
    /// The members of the smaller of those two sets.
    listed: Vec<usize>,
    support: Vec<u64>,
}

pub(super) fn propagate(
    model: &Model,
    links: &Links,
    candidates: &mut [u64],
    trail: &mut Trail,
    scratch: &mut ClassScratch,
    end: usize,
) -> Result<(), Conflict> {
    let words = model.all.len();
    scratch.support.resize(words, 0);
    while trail.head < trail.len.min(end) {
        let cell = trail.cells[trail.head];
        let before = &trail.before[trail.head * words..][..words];
        let lists_lost = scratch.load(&candidates[cell as usize * words..][..words], before);
        trail.waiting[cell as usize] = false;
        trail.head += 1;
        for &link in links.of(cell) {
            let side = &model.sides[link.dir as usize];
            if !side.is_disjoint {
                scratch.support_from_classes(side);
            } else if lists_lost {
                scratch.support_from_lost(side);
            } else {
                scratch.support_from_left(side);
            }
            let neighbor = &mut candidates[link.cell as usize * words..][..words];
            if !trail.restrict(link.cell, neighbor, &scratch.support) {
                return Err(Conflict { cell, blame: Blame::Neighbor(link) });
            }
        }
    }
    Ok(())
}

impl ClassScratch {
    /// Lists the candidates lost or those left, whichever are fewer; true for the lost.
    fn load(&mut self, candidates: &[u64], before: &[u64]) -> bool {
        self.candidates.clear();
        self.candidates.extend_from_slice(candidates);
        self.lost.clear();
        self.lost.extend(before.iter().zip(candidates).map(|(before, now)| before & !now));
        let lists_lost = tile_set::count(&self.lost) < tile_set::count(candidates);
        self.listed.clear();
        for (index, &word) in if lists_lost { &self.lost } else { candidates }.iter().enumerate() {
            self.listed.extend(bits(word).map(|bit| index * 64 + bit));
        }
        lists_lost
    }

    fn support_from_left(&mut self, side: &Side) {
        self.support.fill(0);
        for &tile in &self.listed {
            side.class(tile).accepts.add_to(&mut self.support);
        }
    }

    fn support_from_lost(&mut self, side: &Side) {
        self.support.fill(!0);
        for &tile in &self.listed {
            let class = side.class(tile);
            if !class.members.intersects(&self.candidates) {
                class.accepts.remove_from(&mut self.support);
            }
        }
    }

    fn support_from_classes(&mut self, side: &Side) {
        self.support.fill(0);
        for class in side.classes.iter().filter(|class| class.members.intersects(&self.candidates))
        {
            class.accepts.add_to(&mut self.support);
        }
    }
}
