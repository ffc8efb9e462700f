//! Cutting the least piece of one map that can be set into another.
//!
//! A few cells are taken over. Where one does not fit its old neighbour, that is taken over too, and
//! so on until the piece ends in cells that do fit:
//!
//! ```text
//!   map            donor          map with the graft
//!   . . . . .      . + - + .      . + - + .
//!   . . ? . .      . | x | .      . | x | .      taking x takes all its pen
//!   . . . . .      . + - + T      . + - + .      but not the tree
//! ```

use super::stock::{Fit, Holding, Links, NOWHERE, Stock, View};

/// The cells of a map, and which are neighbours.
#[derive(Clone, Copy)]
pub(super) struct Tissue<'a> {
    pub(super) cells: &'a [Holding],
    pub(super) links: &'a [Links],
}

/// Where a graft is to start.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// A cell of the map, and the donor's cell that it is to get.
    pub(super) cell: u32,
    pub(super) source: u32,
    /// The donor is the map itself, and not the sample.
    pub(super) is_own: bool,
    /// At least so many cells around it are taken too, and at most so many in all.
    pub(super) least: usize,
    pub(super) most: usize,
    pub(super) fit: Fit,
}

pub(super) struct Scion {
    /// Each cell that is taken over, with the donor's.
    pub(super) taken: Vec<(u32, u32)>,
    /// By cell: the donor's, if it is taken over.
    sources: Vec<u32>,
}

impl Scion {
    pub(super) fn new(cells: usize) -> Self {
        Self { taken: Vec::new(), sources: vec![NOWHERE; cells] }
    }

    /// Says whether there is such a piece.
    pub(super) fn cut(&mut self, stock: &Stock, map: Tissue, donor: Tissue, cut: Cut) -> bool {
        self.taken.drain(..).for_each(|(cell, _)| self.sources[cell as usize] = NOWHERE);
        self.take(cut.cell, cut.source);
        let form = |cell: Holding| stock.code(cell, View::Form);
        let mut done = 0;
        while let Some(&(cell, source)) = self.taken.get(done) {
            let new = donor.cells[source as usize];
            let is_same = new == map.cells[cell as usize];
            for dir in 0..stock.dirs {
                let (next, from) =
                    (map.links[cell as usize][dir], donor.links[source as usize][dir]);
                if next == NOWHERE {
                    if !is_same && !stock.may_end(new, dir) {
                        return false;
                    }
                    continue;
                }
                if self.sources[next as usize] == NOWHERE {
                    let is_wanted = self.taken.len() < cut.least && from != NOWHERE;
                    let fit = if from == NOWHERE { Fit::Allowed } else { cut.fit };
                    let old = map.cells[next as usize];
                    let may_end = match fit {
                        Fit::Perfect => {
                            form(old) == form(donor.cells[from as usize])
                                && stock.meet(new, dir, old, Fit::Allowed)
                        }
                        fit => stock.meet(new, dir, old, fit),
                    };
                    if !is_wanted && (is_same || may_end) {
                        continue;
                    }
                    if from == NOWHERE || self.taken.len() >= cut.most {
                        return false;
                    }
                    self.take(next, from);
                }
                if !stock.meet(
                    new,
                    dir,
                    donor.cells[self.sources[next as usize] as usize],
                    Fit::Allowed,
                ) {
                    return false;
                }
            }
            done += 1;
        }
        true
    }

    fn take(&mut self, cell: u32, source: u32) {
        self.sources[cell as usize] = source;
        self.taken.push((cell, source));
    }
}
