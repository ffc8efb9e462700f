use super::{lattice_edges, lattice_neighbors};
use crate::{Cell, Dir, Edge, Error, Lattice, Metric, Point, Size, Stagger, Topology, Wrap};

/// Hexagons stored in a rectangle, with every other row or column pushed half a cell along.
///
/// Directions go clockwise, and each is the same [`Axial`](crate::Axial) step in every layout.
/// [`Stagger`] converts between points and axial coordinates.
///
/// ```text
/// staggered rows    staggered columns
///      4   5                4
///    3   .   0          3   .   5
///      2   1            2       0
///                           1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::saving::SavedHex"))]
pub struct Hex {
    size: Size,
    stagger: Stagger,
    wrap: Wrap,
}

/// Each direction's name, and its step in half cells.
type Compass = [(&'static str, (i32, i32)); 6];

const POINTED_TOP: Compass = [
    ("east", (2, 0)),
    ("southeast", (1, 1)),
    ("southwest", (-1, 1)),
    ("west", (-2, 0)),
    ("northwest", (-1, -1)),
    ("northeast", (1, -1)),
];
const FLAT_TOP: Compass = [
    ("southeast", (1, 1)),
    ("south", (0, 2)),
    ("southwest", (-1, 1)),
    ("northwest", (-1, -1)),
    ("north", (0, -2)),
    ("northeast", (1, -1)),
];

impl Hex {
    /// Hexagons in `size` columns and rows.
    pub const fn new(size: Size, stagger: Stagger) -> Self {
        Self { size, stagger, wrap: Wrap::NONE }
    }

    /// The same lattice, wrapped. Staggered lines wrap only if their number is even.
    pub fn wrapped(self, wrap: Wrap) -> Result<Self, Error> {
        self.stagger.check_wrap(self.size, wrap).map(|()| Self { wrap, ..self })
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Its layout.
    pub const fn stagger(&self) -> Stagger {
        self.stagger
    }

    /// The axes that wrap.
    pub const fn wrap(&self) -> Wrap {
        self.wrap
    }

    const fn compass(&self) -> &'static Compass {
        if self.stagger.is_rows() { &POINTED_TOP } else { &FLAT_TOP }
    }
}

impl Topology for Hex {
    fn cell_count(&self) -> usize {
        self.size.area()
    }

    #[inline]
    fn dir_count(&self) -> usize {
        6
    }

    #[inline]
    fn opposite(&self, dir: Dir) -> Dir {
        Dir::new((dir.0 + 3) % 6)
    }

    fn dir_name(&self, dir: Dir) -> &str {
        self.compass()[dir.index()].0
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        lattice_neighbors(self, cell)
    }
}

impl Lattice for Hex {
    type Point = Point;

    #[inline]
    fn cell(&self, point: impl Into<Point>) -> Option<Cell> {
        self.size.cell(self.wrap.resolve(point, self.size)?)
    }

    #[inline]
    fn point(&self, cell: Cell) -> Point {
        self.size.point(cell)
    }

    #[inline]
    fn offset(&self, point: impl Into<Point>, dir: Dir) -> Point {
        self.stagger.offset(point.into(), self.compass()[dir.index()].1)
    }
}

impl Metric for Hex {
    fn edge_capacity(&self) -> usize {
        self.cell_count() * 6
    }

    #[inline]
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        lattice_edges(self, cell, 6)
    }

    /// Each change of line also moves half a cell along it for free.
    #[inline]
    fn distance_bound(&self, from: Cell, to: Cell) -> f64 {
        let (along, lines) =
            self.stagger.spans(self.point(from), self.point(to), self.size, self.wrap);
        f64::from(lines + along.saturating_sub(lines) / 2)
    }
}
