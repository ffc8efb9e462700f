//! Propagation for rule sets too large to table, class by class.
//!
//! What a neighbour loses is found from whichever is smaller. From the candidates that a cell has
//! left, it keeps the union of what their classes accept. From those just lost, it drops what the
//! classes that died with them accepted, which touches only a few words of its set. A candidate is
//! lost once, so over a whole solve a cell costs time linear in the tiles.

use super::trail::Trail;
use super::{Blame, Conflict, Links};
use crate::rules::{Model, Side};
use crate::tile_set::{self, bits};

/// So few lost candidates are worked from without counting those that are left.
const FEW: usize = 16;

#[derive(Default)]
pub(super) struct ClassScratch {
    /// Of the cell at hand. It may be its own neighbour, so they are copied.
    candidates: Vec<u64>,
    /// The candidates that it has lost, or else those that it has left.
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
    while trail.head < trail.len.min(end) {
        let cell = trail.cells[trail.head];
        let before = &trail.before[trail.head * words..][..words];
        let lists_lost = scratch.load(&candidates[cell as usize * words..][..words], before);
        trail.waiting[cell as usize] = false;
        trail.head += 1;
        for &link in links.of(cell) {
            let side = &model.sides[link.dir as usize];
            let neighbor = &mut candidates[link.cell as usize * words..][..words];
            let survives = match side.is_disjoint && lists_lost {
                true => scratch.drop_unsupported(side, link.cell, neighbor, trail),
                false => trail.restrict(link.cell, neighbor, scratch.support(side)),
            };
            if !survives {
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
        self.list(before.iter().zip(candidates).map(|(before, now)| before & !now));
        let lists_lost =
            self.listed.len() <= FEW || self.listed.len() < tile_set::count(candidates);
        if !lists_lost {
            self.list(candidates.iter().copied());
        }
        lists_lost
    }

    fn list(&mut self, words: impl Iterator<Item = u64>) {
        self.listed.clear();
        for (index, word) in words.enumerate() {
            bits(word).for_each(|bit| self.listed.push(index * 64 + bit));
        }
    }

    /// Takes from a neighbour what only the lost candidates accepted; false if that empties it.
    fn drop_unsupported(&self, side: &Side, cell: u32, set: &mut [u64], trail: &mut Trail) -> bool {
        let mut has_changed = false;
        for class in self.listed.iter().map(|&tile| side.class(tile)) {
            if class.accepts.intersects(set) && !class.members.intersects(&self.candidates) {
                trail.push(cell, set);
                class.accepts.remove_from(set);
                has_changed = true;
            }
        }
        !has_changed || set.iter().any(|&word| word != 0)
    }

    /// All that the candidates left accept.
    fn support(&mut self, side: &Side) -> &[u64] {
        self.support.clear();
        self.support.resize(self.candidates.len(), 0);
        if side.is_disjoint {
            self.listed.iter().for_each(|&tile| side.class(tile).accepts.add_to(&mut self.support));
        } else {
            let present = side.classes.iter().filter(|it| it.members.intersects(&self.candidates));
            present.for_each(|class| class.accepts.add_to(&mut self.support));
        }
        &self.support
    }
}
