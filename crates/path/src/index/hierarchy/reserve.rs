//! Room for steps that the map did not have when it was cut up, as where a wall is pulled down.
//!
//! Such a step may join two parts that no arc does. So above all separators stands one more, the
//! *reserve*, which is empty at first. One end of a new step moves there, and every separator between
//! its neighbours and the top gains it for its boundary. No way through lower cells passes the reserve,
//! so the other arcs keep their weights, but for those that went through the place that it has left.

use std::collections::{BTreeMap, BTreeSet};

use gridwise_grid::Cell;

use super::tree::{Tree, Vertex};
use super::weight::Weight;
use crate::PathMap;
use crate::moves::{AnyMoves, Move, Moves};
use crate::search::node;

/// Its number among the separators.
pub(super) const RESERVE: u32 = 0;

/// The places of the reserve on a map of so many cells. Each one in use slows queries a little.
pub(super) fn size(cell_count: usize) -> u32 {
    (cell_count / 16).clamp(32, 256) as u32
}

/// What the weights have yet to hear of the reserve.
#[derive(Clone, Debug, Default)]
pub(super) struct Arrivals {
    /// The cells that have moved there, each with the vertex that it has left, if it had one.
    pub(super) moved: BTreeMap<Cell, Option<Vertex>>,
    /// Whether a step has been made that has no arc yet.
    lack_arcs: bool,
}

impl Arrivals {
    /// Sees to it that the steps near an edited cell can have arcs, and says whether there was room.
    pub(super) fn admit(&mut self, tree: &mut Tree, map: &PathMap, edited: Cell) -> bool {
        let mut cells = Vec::new();
        map.shape.for_each_near(edited, 1, |cell| cells.push(cell));
        cells.retain(|&cell| map.terrain.is_open(cell));
        for cell in cells {
            let mut others = vec![cell];
            for_each_neighbor(map, cell, |other| others.push(other));
            if !others.into_iter().all(|other| self.join(tree, [cell, other])) {
                return false;
            }
        }
        true
    }

    fn join(&mut self, tree: &mut Tree, cells: [Cell; 2]) -> bool {
        for cell in cells {
            if tree.vertex_of(cell).is_none() && !self.lift(tree, cell) {
                return false;
            }
        }
        let [from, to] = cells.map(|cell| tree.vertices[cell.index()]);
        if from == to || tree.arc_between(from, to).is_some() {
            return true;
        }
        self.lack_arcs = true;
        from.separator == RESERVE || to.separator == RESERVE || self.lift(tree, cells[0])
    }

    /// Moves a cell to the reserve, above those that are there, unless it is full.
    fn lift(&mut self, tree: &mut Tree, cell: Cell) -> bool {
        let Some(depth) = tree.vacancies.checked_sub(1) else { return false };
        self.moved.insert(cell, tree.vertex_of(cell));
        tree.vertices[cell.index()] = Vertex { separator: RESERVE, depth };
        (tree.cells[depth as usize], tree.vacancies, self.lack_arcs) = (cell, depth, true);
        true
    }

    /// Gives every step from or to the reserve its arc, and with it all that the new arcs call for.
    /// They weigh nothing yet, and are put among the `weights` unless there are none.
    pub(super) fn add_arcs<W: Weight>(&self, tree: &mut Tree, map: &PathMap, weights: &mut Vec<W>) {
        let mut gains = BTreeSet::new();
        for (depth, cell) in tree.residents(RESERVE).filter(|_| self.lack_arcs) {
            for_each_neighbor(map, cell, |other| {
                let mut index = tree.vertices[other.index()].separator;
                while index != RESERVE && tree.position(tree.separator(index), depth).is_none() {
                    gains.insert((index, depth));
                    index = tree.separator(index).parent;
                }
            });
        }
        if gains.is_empty() {
            return;
        }
        let (mut depths, mut columns) = (Vec::new(), Vec::new());
        for &(index, depth) in &gains {
            let separator = tree.separator(index);
            let position = tree.boundary(separator).partition_point(|&other| other < depth);
            // Of two separators that gain at the very same place, the later one lies first.
            depths.push((separator.first_boundary as usize + position, !index, depth));
            for is_up in [true, false] {
                columns.push((separator.column(position, is_up).start, separator.len as usize));
            }
        }
        depths.sort_unstable();
        columns.sort_unstable();
        insert_runs(&mut tree.boundaries, depths.iter().map(|&(at, _, depth)| (at, 1, depth)));
        if !weights.is_empty() {
            insert_runs(weights, columns.iter().map(|&(at, len)| (at, len, W::NONE)));
        }
        gains.iter().for_each(|&(index, _)| tree.separators[index as usize].boundary_len += 1);
        tree.lay_out();
    }
}

/// Gives the cells that a step leads to from `cell`, or comes from. A wall has none.
fn for_each_neighbor(map: &PathMap, cell: Cell, mut each: impl FnMut(Cell)) {
    for backward in [false, true].into_iter().filter(|_| map.terrain.is_open(cell)) {
        let each = |step: Move| each(Cell::new(step.to as usize));
        AnyMoves::plain(map)
            .backward(backward)
            .for_each(node(cell), each)
            .expect("only closures fail");
    }
}

/// Inserts runs, each as its place, its length and its value, by rising place. No value moves twice.
fn insert_runs<T: Copy + Default>(
    values: &mut Vec<T>,
    runs: impl DoubleEndedIterator<Item = (usize, usize, T)> + Clone,
) {
    let (mut end, mut shift) = (values.len(), runs.clone().map(|(_, len, _)| len).sum());
    values.reserve_exact(shift);
    values.resize(end + shift, T::default());
    for (at, len, value) in runs.rev() {
        values.copy_within(at..end, at + shift);
        (end, shift) = (at, shift - len);
        values[at + shift..][..len].fill(value);
    }
}
