//! Clearing a guide of meetings of kinds that no tile can draw.
//!
//! Two kinds that never touch get a third between them. A meeting of three cannot be mended where it
//! is: one of them must run on between the other two, as far as the next such meeting. A solver,
//! which sees only neighbours, would lead that ribbon anywhere. Here it is laid along the shortest
//! of the three boundaries.
//!
//! ```text
//!   a a a a b b        a a a c b b
//!   a a a a b b   ->   a a a c b b
//!   c c c c c c        c c c c c c
//! ```

use std::collections::{BTreeSet, HashSet};

use gridwise_grid::{Cell, Grid, Topology};

use crate::frame::{Frame, Quarters};

/// A ribbon may itself meet a fourth kind, so the guide is gone over again.
const ROUNDS: usize = 3;

/// The sets of kinds that tiles show, one bit a kind.
#[derive(Clone, Debug)]
pub(crate) struct Junctions {
    kinds: usize,
    drawn: BTreeSet<u64>,
}

impl Junctions {
    pub(crate) fn new(tiles: impl IntoIterator<Item = Quarters>, kinds: usize) -> Self {
        Self { kinds, drawn: tiles.into_iter().map(bits).collect() }
    }

    /// Whether some tile shows these two kinds, and no other.
    pub(crate) fn touch(&self, kind: u8, other: u8) -> bool {
        self.drawn.contains(&(bit(kind) | bit(other)))
    }

    /// Mends the kinds at the corners of a frame's cells.
    pub(crate) fn clear(&self, frame: &Frame, corners: &mut Grid<u8>) {
        let probes =
            |cell: Cell| frame.probes(frame.size.point(cell)).map(|probe| frame.inside(probe));
        for cell in (0..ROUNDS).flat_map(|_| frame.lattice.cells()) {
            let shown = |cell: Cell| bits(probes(cell).map(|probe| corners[probe]));
            if let Some(ribbon) = self.ribbon(frame, cell, shown) {
                for probe in ribbon.cells.into_iter().flat_map(probes) {
                    if corners[probe] == ribbon.replaced {
                        corners[probe] = ribbon.kind;
                    }
                }
            }
        }
    }

    fn ribbon(&self, frame: &Frame, cell: Cell, shown: impl Fn(Cell) -> u64) -> Option<Ribbon> {
        let set = shown(cell);
        if set.count_ones() == 1 || self.drawn.contains(&set) {
            return None;
        }
        let members: Vec<u8> = (0..64).filter(|&kind| set & bit(kind) != 0).collect();
        for (at, &replaced) in members.iter().enumerate() {
            if let Some(&other) =
                members[at + 1..].iter().find(|&&other| !self.touch(replaced, other))
            {
                let kind = (0..self.kinds as u8)
                    .find(|&kind| self.touch(kind, replaced) && self.touch(kind, other))?;
                return Some(Ribbon { kind, replaced, cells: vec![cell] });
            }
        }
        let mut shortest: Option<Ribbon> = None;
        for &kind in members.iter().filter(|_| members.len() == 3) {
            let most = shortest.as_ref().map_or(usize::MAX, |ribbon| ribbon.cells.len());
            let pair = set ^ bit(kind);
            if let Some(cells) = boundary(frame, cell, most, |cell| shown(cell) & pair == pair) {
                shortest = Some(Ribbon { kind, replaced: pair.trailing_zeros() as u8, cells });
            }
        }
        shortest
    }
}

/// One kind in the place of another, at the corners of some cells.
struct Ribbon {
    kind: u8,
    replaced: u8,
    cells: Vec<Cell>,
}

/// The connected cells that pass a test, if they are fewer than `most`.
fn boundary(
    frame: &Frame,
    start: Cell,
    most: usize,
    test: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let (mut cells, mut seen, mut next) = (vec![start], HashSet::from([start]), 0);
    while next < cells.len() && cells.len() < most {
        let around = frame.lattice.neighbors(cells[next]).map(|(_, cell)| cell);
        cells.extend(around.filter(|&cell| test(cell) && seen.insert(cell)).collect::<Vec<_>>());
        next += 1;
    }
    (cells.len() < most).then_some(cells)
}

fn bit(kind: u8) -> u64 {
    1 << kind.min(63)
}

fn bits(quarters: Quarters) -> u64 {
    quarters.into_iter().fold(0, |set, kind| set | bit(kind))
}
