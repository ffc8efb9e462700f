use std::f64::consts::SQRT_2;

use super::{lattice_edges, lattice_neighbors};
use crate::{Cell, Dir, Edge, Error, Lattice, Metric, Point, Size, Stagger, Topology, Wrap};

/// Squares standing on a corner, stored in staggered lines: a staggered isometric map.
///
/// Cells that are side by side in a line touch at a corner only. The directions are those of
/// [`Square`](crate::Square), turned an eighth clockwise.
///
/// ```text
///     7
///   3   0
/// 6   .   4
///   2   1
///     5
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "crate::saving::SavedDiamond"))]
pub struct Diamond {
    size: Size,
    stagger: Stagger,
    wrap: Wrap,
    corners: bool,
}

/// Each direction's name, and its step in half cells.
const COMPASS: [(&str, (i32, i32)); 8] = [
    ("northeast", (1, -1)),
    ("southeast", (1, 1)),
    ("southwest", (-1, 1)),
    ("northwest", (-1, -1)),
    ("east", (2, 0)),
    ("south", (0, 2)),
    ("west", (-2, 0)),
    ("north", (0, -2)),
];

impl Diamond {
    /// Diamonds joined through their sides.
    pub const fn four(size: Size, stagger: Stagger) -> Self {
        Self { size, stagger, wrap: Wrap::NONE, corners: false }
    }

    /// Diamonds joined through their sides and corners.
    pub const fn eight(size: Size, stagger: Stagger) -> Self {
        Self { corners: true, ..Self::four(size, stagger) }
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
}

impl Topology for Diamond {
    fn cell_count(&self) -> usize {
        self.size.area()
    }

    #[inline]
    fn dir_count(&self) -> usize {
        if self.corners { 8 } else { 4 }
    }

    #[inline]
    fn opposite(&self, dir: Dir) -> Dir {
        Dir::new(dir.0 ^ 2)
    }

    fn dir_name(&self, dir: Dir) -> &str {
        COMPASS[dir.index()].0
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        lattice_neighbors(self, cell)
    }
}

impl Lattice for Diamond {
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
        self.stagger.offset(point.into(), COMPASS[dir.index()].1)
    }
}

impl Metric for Diamond {
    fn edge_capacity(&self) -> usize {
        self.cell_count() * self.dir_count()
    }

    #[inline]
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        lattice_edges(self, cell, 4)
    }

    /// A side step shortens both spans by one, and a corner step shortens one span by two.
    #[inline]
    fn distance_bound(&self, from: Cell, to: Cell) -> f64 {
        let (along, lines) =
            self.stagger.spans(self.point(from), self.point(to), self.size, self.wrap);
        let corner = if self.corners { SQRT_2 } else { 2.0 };
        f64::from(along.min(lines)) + corner * f64::from(along.abs_diff(lines) / 2)
    }
}
