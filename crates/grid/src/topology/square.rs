use std::f64::consts::SQRT_2;

use super::{lattice_edges, lattice_neighbors};
use crate::wrap::span;
use crate::{Cell, Dir, Edge, Lattice, Metric, Point, Size, Topology, Wrap};

/// Squares with four neighbours, or with eight.
///
/// The sides come first, clockwise, so they have the same numbers either way. Corner `4 + k` lies
/// between side `k` and the next.
///
/// ```text
/// 7 0 4
/// 3 . 1
/// 6 2 5
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    size: Size,
    wrap: Wrap,
    corners: bool,
}

const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
const NAMES: [&str; 8] =
    ["north", "east", "south", "west", "northeast", "southeast", "southwest", "northwest"];

impl Square {
    /// Up the page.
    pub const NORTH: Dir = Dir::new(0);
    /// To the right.
    pub const EAST: Dir = Dir::new(1);
    /// Down the page.
    pub const SOUTH: Dir = Dir::new(2);
    /// To the left.
    pub const WEST: Dir = Dir::new(3);
    /// Up and to the right.
    pub const NORTHEAST: Dir = Dir::new(4);
    /// Down and to the right.
    pub const SOUTHEAST: Dir = Dir::new(5);
    /// Down and to the left.
    pub const SOUTHWEST: Dir = Dir::new(6);
    /// Up and to the left.
    pub const NORTHWEST: Dir = Dir::new(7);

    /// Squares joined through their sides.
    pub const fn four(size: Size) -> Self {
        Self { size, wrap: Wrap::NONE, corners: false }
    }

    /// Squares joined through their sides and corners.
    pub const fn eight(size: Size) -> Self {
        Self { size, wrap: Wrap::NONE, corners: true }
    }

    /// The same lattice, wrapped.
    pub const fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The axes that wrap.
    pub const fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// What one step in `dir` adds to a point.
    #[inline]
    pub const fn delta(dir: Dir) -> Point {
        let (x, y) = STEPS[dir.index()];
        Point::new(x, y)
    }
}

impl Topology for Square {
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
        NAMES[dir.index()]
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        lattice_neighbors(self, cell)
    }
}

impl Lattice for Square {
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
        point.into() + Self::delta(dir)
    }
}

impl Metric for Square {
    fn edge_capacity(&self) -> usize {
        self.cell_count() * self.dir_count()
    }

    #[inline]
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        lattice_edges(self, cell, 4)
    }

    #[inline]
    fn distance_bound(&self, from: Cell, to: Cell) -> f64 {
        let (from, to) = (self.point(from), self.point(to));
        let across = span(from.x, to.x, self.size.width(), self.wrap.x);
        let down = span(from.y, to.y, self.size.height(), self.wrap.y);
        let diagonal = if self.corners { SQRT_2 } else { 2.0 };
        f64::from(across.abs_diff(down)) + diagonal * f64::from(across.min(down))
    }
}
