//! Who is next to whom.
//!
//! [`Topology`] is all that generation needs. [`Lattice`] adds coordinates, which a graph lacks,
//! and [`Metric`] adds what a search needs.

mod any;
mod cube;
mod diamond;
mod graph;
mod hex;
mod square;
mod stagger;

pub use any::AnyTopology;
pub use cube::Cube;
pub use diamond::Diamond;
pub use graph::{Graph, GraphBuilder};
pub use hex::Hex;
pub use square::Square;
pub use stagger::Stagger;

/// Cells numbered from 0, joined by labelled edges.
///
/// An implementation promises that [`opposite`](Self::opposite) undoes itself, that every edge has
/// a way back under the opposite label, and that neighbours always come in the same order.
/// As with indexing a slice, methods may panic on a [`Cell`] or a [`Dir`] of another topology.
pub trait Topology {
    /// The number of cells.
    fn cell_count(&self) -> usize;

    /// The number of edge labels.
    fn dir_count(&self) -> usize;

    /// The label of the way back.
    fn opposite(&self, dir: Dir) -> Dir;

    /// The label as a word, such as `north`.
    fn dir_name(&self, dir: Dir) -> &str;

    /// Each edge that leaves `cell`, as its label and the cell that it leads to.
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)>;

    /// Every cell, in order.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(Cell::new)
    }

    /// Every label, in order.
    fn dirs(&self) -> impl Iterator<Item = Dir> {
        (0..self.dir_count()).map(|index| Dir::new(index as u8))
    }

    /// The label called `name`, or failing that, so in another letter case.
    fn dir_named(&self, name: &str) -> Option<Dir> {
        let alike = self.dirs().filter(|&dir| self.dir_name(dir).eq_ignore_ascii_case(name));
        alike.min_by_key(|&dir| self.dir_name(dir) != name)
    }
}

/// A topology whose cells have coordinates, and at most one neighbour in each direction.
pub trait Lattice: Topology {
    /// The coordinates of a cell.
    type Point: Copy;

    /// The cell at `point`. Wrapped axes take any coordinate; past a border there is no cell.
    fn cell(&self, point: impl Into<Self::Point>) -> Option<Cell>;

    /// Where `cell` lies.
    fn point(&self, cell: Cell) -> Self::Point;

    /// The point one step from `point`, on the lattice continued without end.
    fn offset(&self, point: impl Into<Self::Point>, dir: Dir) -> Self::Point;

    /// The neighbour of `cell` in one direction.
    #[inline]
    fn step(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        self.cell(self.offset(self.point(cell), dir))
    }
}

/// A topology whose edges have ids and lengths, so that it can be searched.
pub trait Metric: Topology {
    /// A number above every edge id, to size a table of edges. Borders may leave some ids unused.
    fn edge_capacity(&self) -> usize;

    /// The edges that leave `cell`, in the order of [`Topology::neighbors`].
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge>;

    /// A length that no path between the two cells is shorter than, and that falls by at most an
    /// edge's length along that edge.
    fn distance_bound(&self, _from: Cell, _to: Cell) -> f64 {
        0.0
    }
}

/// A cell's id: its index in any array of values laid over its topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell(u32);

impl Cell {
    /// The cell with this index, which must fit in 32 bits.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The cell's index.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The label of an edge. On a graph, several edges of a cell may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dir(u8);

impl Dir {
    /// The direction with this index.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The direction's index, below [`Topology::dir_count`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One way along an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Unique within the topology, and below [`Metric::edge_capacity`].
    pub id: usize,
    /// The edge's label.
    pub dir: Dir,
    /// The cell that it leads to.
    pub to: Cell,
    /// Its length: 1 through a side, and the square root of 2 through a corner.
    pub length: f64,
}

impl Edge {
    /// An edge, for implementations of [`Metric`].
    pub const fn new(id: usize, dir: Dir, to: Cell, length: f64) -> Self {
        Self { id, dir, to, length }
    }
}

/// The neighbours of a lattice's cell, with its coordinates worked out once.
#[inline]
fn lattice_neighbors<L: Lattice>(lattice: &L, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
    let point = lattice.point(cell);
    lattice.dirs().filter_map(move |dir| Some((dir, lattice.cell(lattice.offset(point, dir))?)))
}

/// The edges of a lattice's cell. Directions from `sides` on pass through a corner.
#[inline]
fn lattice_edges<L: Lattice>(lattice: &L, cell: Cell, sides: usize) -> impl Iterator<Item = Edge> {
    let first_id = cell.index() * lattice.dir_count();
    lattice.neighbors(cell).map(move |(dir, to)| {
        let length = if dir.index() < sides { 1.0 } else { std::f64::consts::SQRT_2 };
        Edge::new(first_id + dir.index(), dir, to, length)
    })
}
