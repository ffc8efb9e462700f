//! The tree of separators, and where the weight of each arc is kept.
//!
//! A cell's *depth* counts the cells above it, so depths name the cells of any one branch. A
//! separator's *front* is its boundary, the cells above that border its part, and then its own cells,
//! all by rising depth. Each own cell has an arc to and from every earlier cell of the front. The
//! weights lie in a column for each cell of the front, so that the ways through a whole separator are
//! sums of two runs of memory.
//!
//! ```text
//!              boundary   own
//!              0  1  2    3  4  5
//!   own 3      w  w  w
//!       4      w  w  w    w
//!       5      w  w  w    w  w
//! ```

use std::ops::Range;

use gridwise_grid::Cell;

use super::reserve;

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// Each comes just before those below it.
    pub(super) separators: Vec<Separator>,
    /// The cells of each separator in turn. A cell that has moved to the reserve is listed twice.
    pub(super) cells: Vec<Cell>,
    /// For each cell of the map. Its separator is [`NONE`] if it was a wall.
    pub(super) vertices: Vec<Vertex>,
    pub(super) boundaries: Vec<u32>,
    /// Of arcs up and arcs down together.
    pub(super) weight_count: usize,
    /// The places of the reserve that are still free, which are its first.
    pub(super) vacancies: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Separator {
    pub(super) parent: u32,
    /// The first separator after those below this one.
    pub(super) end: u32,
    /// The depth of its first cell.
    pub(super) top: u32,
    pub(super) len: u32,
    pub(super) first_cell: u32,
    pub(super) first_boundary: u32,
    pub(super) boundary_len: u32,
    pub(super) first_weight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vertex {
    pub(super) separator: u32,
    pub(super) depth: u32,
}

/// Sorted so that an arc comes before all those that its weight depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arc {
    pub(super) low: Vertex,
    pub(super) high: Vertex,
    pub(super) is_up: bool,
}

impl Arc {
    #[inline]
    pub(super) fn new(from: Vertex, to: Vertex) -> Self {
        let is_up = from.depth > to.depth;
        if is_up {
            Self { low: from, high: to, is_up }
        } else {
            Self { low: to, high: from, is_up }
        }
    }

    #[inline]
    pub(super) fn ends(self) -> (Vertex, Vertex) {
        if self.is_up { (self.low, self.high) } else { (self.high, self.low) }
    }
}

impl Separator {
    /// Of arcs one way.
    #[inline]
    pub(super) fn arc_count(&self) -> usize {
        let (boundary, len) = (self.boundary_len as usize, self.len as usize);
        boundary * len + len * (len - 1) / 2
    }

    /// The weights between a position of the front and the own cells after it, up to it or down from it.
    #[inline(always)]
    pub(super) fn column(&self, position: usize, is_up: bool) -> Range<usize> {
        let (len, own) =
            (self.len as usize, (position + 1).saturating_sub(self.boundary_len as usize));
        let first = self.first_weight as usize + if is_up { 0 } else { self.arc_count() };
        let start = first + position * len - own * own.saturating_sub(1) / 2;
        start..start + len - own
    }

    /// The weight of the arc between an own cell, by its depth, and an earlier position of the front.
    #[inline(always)]
    pub(super) fn slot(&self, depth: u32, position: usize, is_up: bool) -> usize {
        self.column(position, is_up).end - (self.top + self.len - depth) as usize
    }
}

impl Tree {
    /// A tree of the reserve alone, for a map of so many cells.
    pub(super) fn new(cell_count: usize) -> Self {
        let len = reserve::size(cell_count);
        Self {
            separators: vec![Separator { parent: NONE, end: 1, len, ..Separator::default() }],
            cells: vec![Cell::new(0); len as usize],
            vertices: vec![Vertex { separator: NONE, depth: 0 }; cell_count],
            vacancies: len,
            ..Self::default()
        }
    }

    /// Gives the boundaries and the weights of each separator their places, from the last one on.
    pub(super) fn lay_out(&mut self) {
        let (mut boundaries, mut weights) = (0, 0);
        for separator in self.separators.iter_mut().rev() {
            (separator.first_boundary, separator.first_weight) = (boundaries, weights as u32);
            boundaries += separator.boundary_len;
            weights += 2 * separator.arc_count();
        }
        self.weight_count = weights;
    }

    #[inline(always)]
    pub(super) fn separator(&self, index: u32) -> &Separator {
        &self.separators[index as usize]
    }

    #[inline(always)]
    pub(super) fn boundary(&self, separator: &Separator) -> &[u32] {
        &self.boundaries[separator.first_boundary as usize..][..separator.boundary_len as usize]
    }

    /// The cells whose vertices are in a separator, each after its depth.
    pub(super) fn residents(&self, index: u32) -> impl Iterator<Item = (u32, Cell)> {
        let Separator { top, len, .. } = *self.separator(index);
        let vertices = (top..top + len).map(move |depth| Vertex { separator: index, depth });
        vertices.filter_map(|vertex| Some((vertex.depth, self.resident(vertex)?)))
    }

    /// The cell of a vertex, unless it has none yet or any more.
    #[inline]
    pub(super) fn resident(&self, vertex: Vertex) -> Option<Cell> {
        Some(self.cell_of(vertex)).filter(|cell| self.vertices[cell.index()] == vertex)
    }

    /// The separators just below one.
    pub(super) fn children(&self, index: u32) -> impl Iterator<Item = &Separator> {
        let end = self.separator(index).end;
        let at = move |child: u32| (child < end).then(|| self.separator(child));
        std::iter::successors(at(index + 1), move |child| at(child.end))
    }

    #[inline]
    pub(super) fn vertex_of(&self, cell: Cell) -> Option<Vertex> {
        Some(self.vertices[cell.index()]).filter(|vertex| vertex.separator != NONE)
    }

    #[inline(always)]
    pub(super) fn cell_of(&self, vertex: Vertex) -> Cell {
        let separator = self.separator(vertex.separator);
        self.cells[(separator.first_cell + vertex.depth - separator.top) as usize]
    }

    /// The cell of a depth on the branch that leads to a separator.
    #[inline]
    pub(super) fn above(&self, mut separator: u32, depth: u32) -> Vertex {
        while self.separator(separator).top > depth {
            separator = self.separator(separator).parent;
        }
        Vertex { separator, depth }
    }

    /// Where a cell of a separator's branch is in its front, if it is.
    #[inline(always)]
    pub(super) fn position(&self, separator: &Separator, depth: u32) -> Option<usize> {
        match depth.checked_sub(separator.top) {
            Some(own) => Some((separator.boundary_len + own) as usize),
            None => self.boundary(separator).binary_search(&depth).ok(),
        }
    }

    #[inline(always)]
    pub(super) fn depth(&self, separator: &Separator, position: usize) -> u32 {
        match self.boundary(separator).get(position) {
            Some(&depth) => depth,
            None => separator.top + position as u32 - separator.boundary_len,
        }
    }

    pub(super) fn arc_between(&self, from: Vertex, to: Vertex) -> Option<Arc> {
        let arc = Arc::new(from, to);
        let below = arc.high.separator..self.separator(arc.high.separator).end;
        let is_joined =
            from != to && below.contains(&arc.low.separator) && self.slot(arc).is_some();
        is_joined.then_some(arc)
    }

    /// Where the weight between two cells of one branch is, if they have an arc.
    #[inline]
    pub(super) fn slot(&self, arc: Arc) -> Option<usize> {
        let separator = self.separator(arc.low.separator);
        Some(separator.slot(arc.low.depth, self.position(separator, arc.high.depth)?, arc.is_up))
    }

    /// The first run of cells, from the separator `next` on, that lie below both ends of an arc and have
    /// arcs with both. They begin at the separator of its lower end.
    #[inline(always)]
    pub(super) fn detours(&self, arc: Arc, mut next: u32) -> Option<Detours> {
        let ((from, to), end) = (arc.ends(), self.separator(arc.low.separator).end);
        while next < end {
            let separator = self.separator(next);
            let Some((from, to)) =
                self.position(separator, from.depth).zip(self.position(separator, to.depth))
            else {
                next = separator.end;
                continue;
            };
            let (down, up) = (separator.column(from, false), separator.column(to, true));
            let count = down.len().min(up.len());
            if count > 0 {
                let first =
                    Vertex { separator: next, depth: separator.top + separator.len - count as u32 };
                return Some(Detours {
                    first,
                    count: count as u32,
                    down: (down.end - count) as u32,
                    up: (up.end - count) as u32,
                });
            }
            next += 1;
        }
        None
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.separators[..])
            + size_of_val(&self.cells[..])
            + size_of_val(&self.vertices[..])
            + size_of_val(&self.boundaries[..])
    }
}

/// Some cells of one separator.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detours {
    pub(super) first: Vertex,
    count: u32,
    down: u32,
    up: u32,
}

impl Detours {
    /// The weights down to them, and up from them.
    #[inline(always)]
    pub(super) fn weights<W>(self, values: &[W]) -> (&[W], &[W]) {
        let run = |first: u32| &values[first as usize..][..self.count as usize];
        (run(self.down), run(self.up))
    }
}
