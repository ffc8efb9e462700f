//! Sweeping away the small pieces of a kind that its samples have no match for.
//!
//! Patches see only a few points, so they cannot tell one lake from a dozen puddles.

use gridwise_grid::{Cell, Grid, Regions, Square, Topology, Wrap};

use super::field::Field;

/// A piece of more points is no crumb.
const LARGEST: usize = 24;

/// How many small pieces some samples have.
#[derive(Clone, Debug)]
pub(super) struct Crumbs {
    /// By kind and size: the pieces of at most twice that size, for each point.
    densities: Vec<[f32; LARGEST + 1]>,
}

impl Crumbs {
    pub(super) fn new(samples: &[Field], kinds: usize) -> Self {
        let area: usize = samples.iter().map(|sample| sample.size().area()).sum();
        let mut densities = vec![[0.0; LARGEST + 1]; kinds];
        for sample in samples {
            let leaders = sample.leaders(kinds);
            for piece in small_pieces(&leaders, Wrap::NONE, 2 * LARGEST) {
                let sizes =
                    &mut densities[usize::from(leaders[piece[0]])][piece.len().div_ceil(2)..];
                sizes.iter_mut().for_each(|density| *density += 1.0 / area as f32);
            }
        }
        Self { densities }
    }

    /// Gives each crumb too many to the kind that is most around it.
    pub(super) fn sweep(&self, field: &mut Field, wrap: Wrap) {
        let (size, kinds) = (field.size(), self.densities.len());
        let (lattice, mut leaders) = (Square::four(size).wrapped(wrap), field.leaders(kinds));
        let mut kept = vec![0_usize; kinds];
        for piece in small_pieces(&leaders, wrap, LARGEST) {
            let kind = usize::from(leaders[piece[0]]);
            let mut around = vec![0; kinds];
            for (_, next) in piece.iter().flat_map(|&cell| lattice.neighbors(cell)) {
                around[usize::from(leaders[next])] += 1;
            }
            around[kind] = 0;
            let heir = (0..kinds).filter(|&other| around[other] > 0).max_by_key(|&it| around[it]);
            let allowed = self.densities[kind][piece.len()] * size.area() as f32;
            let Some(heir) = heir.filter(|_| kept[kind] as f32 + 0.5 >= allowed) else {
                kept[kind] += 1;
                continue;
            };
            for cell in piece {
                let shares = &mut field.at_mut(size.point(cell))[..kinds];
                shares.fill(0.0);
                (shares[heir], leaders[cell]) = (1.0, heir as u8);
            }
        }
    }
}

/// The pieces of one kind that have at most so many points, the smallest first.
fn small_pieces(leaders: &Grid<u8>, wrap: Wrap, most: usize) -> Vec<Vec<Cell>> {
    let lattice = Square::four(leaders.size()).wrapped(wrap);
    let regions =
        Regions::with_edges(&lattice, |_| true, |from, _, to| leaders[from] == leaders[to]);
    let mut pieces = vec![Vec::new(); regions.count()];
    for cell in lattice.cells() {
        if let Some(piece) = regions.of(cell).filter(|&piece| regions.sizes()[piece] <= most) {
            pieces[piece].push(cell);
        }
    }
    pieces.retain(|piece| !piece.is_empty());
    // Of equals, those that stay should lie anywhere, and not all at the top.
    pieces.sort_by_key(|piece| (piece.len(), (piece[0].index() as u32).wrapping_mul(0x9e37_79b9)));
    pieces
}
