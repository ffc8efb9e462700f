//! Connected regions, which answer "unreachable" without a search.
//!
//! Cells in different regions have no route between them for any unit. The converse holds for the
//! default unit unless there are portals, which join regions although they lead only one way.

use gridwise_grid::Cell;

use super::{Diagonal, PathMap};
use crate::board::{Board, Heading};
use crate::moves::{AnyMoves, Moves};

const WALL: u32 = u32::MAX;
const SIDES: u8 = 0b0101_0101;

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    labels: Vec<u32>,
    /// A label above all in use.
    fresh: u32,
}

impl Regions {
    pub(super) fn new(map: &PathMap) -> Self {
        let mut sets = DisjointSets::default();
        let mut labels = match map.board() {
            Some(board) => label_rows(board, map, &mut sets),
            None => label_cells(map, &mut sets),
        };
        let roots = sets.into_roots();
        labels
            .iter_mut()
            .for_each(|label| *label = roots.get(*label as usize).copied().unwrap_or(WALL));
        Self { labels, fresh: roots.len() as u32 }
    }

    /// The region of an open cell.
    #[inline]
    pub(crate) fn of(&self, cell: Cell) -> Option<u32> {
        Some(self.labels[cell.index()]).filter(|&label| label != WALL)
    }

    /// Follows the opening or walling of a cell, unless that may have joined or split regions.
    pub(super) fn mend(&mut self, board: &Board, rule: Diagonal, cell: Cell, open: bool) -> bool {
        let around = board.around(cell);
        let joined = if rule == Diagonal::Always { around } else { around & SIDES };
        if !open {
            self.labels[cell.index()] = WALL;
            return stay_joined(around, joined);
        }
        let mut labels =
            Heading::each(joined).map(|heading| self.labels[board.next(cell, heading).index()]);
        let label = labels.next().unwrap_or(self.fresh);
        let alike = labels.all(|other| other == label);
        self.fresh += u32::from(label == self.fresh);
        self.labels[cell.index()] = label;
        alike && self.fresh != WALL
    }
}

/// Whether the neighbours `joined` to a cell can reach one another round it, side by side.
fn stay_joined(around: u8, joined: u8) -> bool {
    let (before, after) = (around.rotate_left(1), around.rotate_right(1));
    let lone_corners = joined & !SIDES & !before & !after;
    let ends_of_arcs = joined & SIDES & !(after & after.rotate_right(1));
    (lone_corners | ends_of_arcs).count_ones() <= 1
}

/// Gives each run of open squares in a row one set, joined to the runs above it.
fn label_rows(board: &Board, map: &PathMap, sets: &mut DisjointSets) -> Vec<u32> {
    let [north, northeast, west, northwest] = [0, 1, 6, 7].map(Heading::new);
    let reach = north.bit()
        | if map.diagonal() == Diagonal::Always { northeast.bit() | northwest.bit() } else { 0 };
    let mut labels = vec![WALL; map.shape.cell_count()];
    let mut run = WALL;
    for (index, _) in map.terrain.open().iter().enumerate().filter(|(_, open)| **open) {
        let cell = Cell::new(index);
        let around = board.around(cell);
        let mut above = around & reach;
        if !west.is_in(around) {
            run = sets.add();
        } else if northwest.is_in(around) {
            // The square to the west has met this run already.
            above &= if north.is_in(around) { 0 } else { northeast.bit() };
        }
        labels[index] = run;
        Heading::each(above)
            .for_each(|heading| sets.join(run, labels[board.next(cell, heading).index()]));
    }
    labels
}

/// Gives each open cell one set, joined to wherever a step from it leads.
fn label_cells(map: &PathMap, sets: &mut DisjointSets) -> Vec<u32> {
    let labels: Vec<_> =
        map.terrain.open().iter().map(|&open| if open { sets.add() } else { WALL }).collect();
    let moves = AnyMoves::plain(map);
    for (node, &label) in (0..).zip(&labels).filter(|(_, label)| **label != WALL) {
        moves
            .for_each(node, |step| sets.join(label, labels[step.to as usize]))
            .expect("only closures fail");
    }
    labels
}

/// Disjoint sets, each of which points to an earlier one or to itself.
#[derive(Default)]
pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    pub(crate) fn add(&mut self) -> u32 {
        let set = self.0.len() as u32;
        self.0.push(set);
        set
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    pub(crate) fn root(&mut self, mut set: u32) -> u32 {
        while self.0[set as usize] != set {
            self.0[set as usize] = self.0[self.0[set as usize] as usize];
            set = self.0[set as usize];
        }
        set
    }

    fn into_roots(mut self) -> Vec<u32> {
        (0..self.0.len()).for_each(|set| self.0[set] = self.0[self.0[set] as usize]);
        self.0
    }
}
