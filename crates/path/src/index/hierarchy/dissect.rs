//! Nested dissection: cutting a map again and again along the line with the fewest cells for its balance.
//!
//! A cut at some position along an axis takes the cells from there on that have a neighbour before
//! it. So it also severs wraps and portals, and passes through walls for free.

use std::ops::Range;

use gridwise_grid::{Cell, GaveUp, Meter};

use super::reserve::RESERVE;
use super::tree::{NONE, Separator, Tree, Vertex};
use crate::PathMap;
use crate::map::Tiling;
use crate::moves::{Table, each_dir};

const AXES: usize = 4;
/// A part this small is not cut.
const LEAF: usize = 6;
/// Each side of a cut keeps at least one part in this many.
const BALANCE: usize = 5;
/// The most arcs, one way, for each open cell and in all. Open squares take about 50 at 512x512.
const ARCS_PER_CELL: usize = 96;
const MOST_ARCS: usize = 1 << 27;

/// The tree of a lattice, unless it would have too many arcs.
pub(super) fn dissect(map: &PathMap, meter: &mut Meter) -> Result<Option<Tree>, GaveUp> {
    let Some(table) = map.plain_table() else { return Ok(None) };
    let count = map.shape.cell_count();
    let mut cutter = Cutter {
        steps: Steps { map, table },
        tree: Tree::new(count),
        order: map.cells().filter(|&cell| map.terrain.is_open(cell)).collect(),
        lowest: vec![[0; AXES]; count],
        marks: vec![0; count],
        mark: 0,
        parts: Vec::new(),
        scratch: Vec::new(),
        counts: Default::default(),
    };
    for at in 0..cutter.order.len() {
        cutter.find_lowest(cutter.order[at]);
    }
    cutter.split(0..cutter.order.len(), RESERVE);
    while let Some((part, parent)) = cutter.parts.pop() {
        meter.spend(part.len() as u64)?;
        cutter.cut(part, parent);
    }
    let Cutter { steps, mut tree, .. } = cutter;
    Ok(add_boundaries(&mut tree, steps).then_some(tree))
}

#[derive(Clone, Copy)]
struct Steps<'a> {
    map: &'a PathMap,
    table: &'a Table,
}

impl Steps<'_> {
    /// Gives the open cells that a step leads to from an open one, or comes from.
    #[inline(always)]
    fn for_each_neighbor(self, cell: Cell, mut each: impl FnMut(Cell)) {
        let exits = self.table.exits(cell);
        each_dir(exits.legal()).for_each(|dir| each(self.table.neighbor(cell, dir)));
        if exits.has_portal() {
            let ahead = self.map.portals.at(cell, false).map(|portal| portal.to);
            let others = ahead.chain(self.map.portals.at(cell, true).map(|portal| portal.from));
            others.filter(|&other| self.map.terrain.is_open(other)).for_each(each);
        }
    }

    #[inline(always)]
    fn positions(self, cell: Cell) -> [i32; AXES] {
        let [x, y, z] = self.map.ground.locate(cell);
        [x, y, x + y, if self.map.ground.tiling == Tiling::Cubes { z } else { x - y }]
    }
}

struct Cutter<'a> {
    steps: Steps<'a>,
    tree: Tree,
    /// The open cells, with each part in one piece.
    order: Vec<Cell>,
    /// For each cell and axis, the lowest position of it and its neighbours that no cut has taken.
    lowest: Vec<[i32; AXES]>,
    /// For each cell, the last split that found it, or the highest number once a cut has taken it.
    marks: Vec<u32>,
    mark: u32,
    /// The connected parts still to cut, each with the separator above it.
    parts: Vec<(Range<usize>, u32)>,
    scratch: Vec<Cell>,
    /// For each axis and position: the cells there, and how many more a cut there takes than one before.
    counts: [Vec<(u32, i32)>; AXES],
}

impl Cutter<'_> {
    fn find_lowest(&mut self, cell: Cell) {
        let mut lowest = self.steps.positions(cell);
        self.steps.for_each_neighbor(cell, |other| {
            if self.marks[other.index()] != NONE {
                let positions = self.steps.positions(other);
                lowest = std::array::from_fn(|axis| lowest[axis].min(positions[axis]));
            }
        });
        self.lowest[cell.index()] = lowest;
    }

    /// Makes a separator of a part, or of a line across it, and lists what is left as parts.
    fn cut(&mut self, part: Range<usize>, parent: u32) {
        let line = if part.len() > LEAF { self.best_line(part.clone()) } else { None };
        let (index, first_cell) = (self.tree.separators.len() as u32, self.tree.cells.len());
        let is_taken = |cell: &&Cell| {
            line.is_none_or(|(axis, at)| {
                self.lowest[cell.index()][axis] < at && at <= self.steps.positions(**cell)[axis]
            })
        };
        self.tree.cells.extend(self.order[part.clone()].iter().filter(is_taken));
        self.tree.cells[first_cell..].sort_unstable();
        let top = self.tree.separator(parent).top + self.tree.separator(parent).len;
        for (depth, cell) in (top..).zip(&self.tree.cells[first_cell..]) {
            self.tree.vertices[cell.index()] = Vertex { separator: index, depth };
            self.marks[cell.index()] = NONE;
        }
        let (len, first_cell) = ((self.tree.cells.len() - first_cell) as u32, first_cell as u32);
        let separator =
            Separator { parent, end: index + 1, top, len, first_cell, ..Separator::default() };
        self.tree.separators.push(separator);
        if part.len() > LEAF + len as usize {
            for at in first_cell..first_cell + len {
                let steps = self.steps;
                steps.for_each_neighbor(self.tree.cells[at as usize], |other| {
                    if self.marks[other.index()] != NONE {
                        self.find_lowest(other);
                    }
                });
            }
        }
        self.split(part, index);
    }

    /// The axis and the position of the best cut, if any is balanced.
    fn best_line(&mut self, part: Range<usize>) -> Option<(usize, i32)> {
        let cells = &self.order[part];
        let (mut least, mut most) = ([i32::MAX; AXES], [i32::MIN; AXES]);
        for positions in cells.iter().map(|&cell| self.steps.positions(cell)) {
            least = std::array::from_fn(|axis| least[axis].min(positions[axis]));
            most = std::array::from_fn(|axis| most[axis].max(positions[axis]));
        }
        for (axis, counts) in self.counts.iter_mut().enumerate() {
            counts.clear();
            counts.resize((most[axis] - least[axis]) as usize + 2, (0, 0));
        }
        for &cell in cells {
            let (positions, lowest) = (self.steps.positions(cell), self.lowest[cell.index()]);
            for (axis, counts) in self.counts.iter_mut().enumerate() {
                let [own, lowest] =
                    [positions[axis], lowest[axis]].map(|at| (at - least[axis]) as usize);
                counts[own].0 += 1;
                counts[lowest + 1].1 += 1;
                counts[own + 1].1 -= 1;
            }
        }
        let (mut best, mut best_score) = (None, f64::INFINITY);
        for (axis, counts) in self.counts.iter().enumerate() {
            let (mut before, mut taken) = (0, 0);
            for (at, &(here, change)) in (least[axis]..).zip(counts) {
                taken += change;
                let (rest, fair) = (cells.len() - before, cells.len() / BALANCE);
                let score = f64::from(taken) / (before as f64 * (rest - taken as usize) as f64);
                if before.min(rest) >= fair && score < best_score {
                    (best, best_score) = (Some((axis, at)), score);
                }
                before += here as usize;
            }
        }
        best
    }

    /// Gathers the cells of a range that no cut has taken into connected parts.
    fn split(&mut self, range: Range<usize>, parent: u32) {
        let Self { steps, order, marks, mark, parts, scratch: found, .. } = self;
        *mark += 1;
        // Every neighbour is written, and only a new one is kept, which needs no branch.
        found.resize(found.len().max(range.len() + 1), Cell::new(0));
        let mut count = 0;
        for &seed in &order[range.clone()] {
            if marks[seed.index()] >= *mark {
                continue;
            }
            let (first, mut next) = (count, count);
            (marks[seed.index()], found[count], count) = (*mark, seed, count + 1);
            while next < count {
                steps.for_each_neighbor(found[next], |other| {
                    let known = &mut marks[other.index()];
                    found[count] = other;
                    count += usize::from(*known < *mark);
                    *known = (*known).max(*mark);
                });
                next += 1;
            }
            parts.push((range.start + first..range.start + count, parent));
        }
        order[range.start..][..count].copy_from_slice(&found[..count]);
    }
}

/// Finds each separator's boundary, from the leaves up, and says whether the arcs are few enough.
fn add_boundaries(tree: &mut Tree, steps: Steps) -> bool {
    let most = (ARCS_PER_CELL * tree.cells.len()).clamp(1 << 20, MOST_ARCS);
    let (mut depths, mut arcs) = (Vec::new(), 0);
    for index in (0..tree.separators.len() as u32).rev() {
        let separator = *tree.separator(index);
        depths.clear();
        tree.children(index).for_each(|child| depths.extend(tree.boundary(child)));
        for (_, cell) in tree.residents(index) {
            steps.for_each_neighbor(cell, |other| depths.push(tree.vertices[other.index()].depth));
        }
        depths.retain(|&depth| depth < separator.top);
        depths.sort_unstable();
        depths.dedup();
        let own = &mut tree.separators[index as usize];
        (own.first_boundary, own.boundary_len) =
            (tree.boundaries.len() as u32, depths.len() as u32);
        arcs += own.arc_count();
        if arcs > most {
            return false;
        }
        tree.boundaries.extend(&depths);
        if let Some(parent) = tree.separators.get_mut(separator.parent as usize) {
            parent.end = parent.end.max(separator.end);
        }
    }
    tree.lay_out();
    tree.boundaries.shrink_to_fit();
    true
}
