use super::{lattice_edges, lattice_neighbors};
use crate::wrap::{resolve, span};
use crate::{Cell, Dir, Edge, Lattice, Metric, Point3, Size3, Square, Topology, Wrap};

/// Cubes joined through their six faces: the four sides of a [`Square`], then up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cube {
    size: Size3,
    wrap: Wrap,
}

impl Cube {
    /// To the next higher layer.
    pub const UP: Dir = Dir::new(4);
    /// To the next lower layer.
    pub const DOWN: Dir = Dir::new(5);

    /// A box of cubes.
    pub const fn new(size: Size3) -> Self {
        Self { size, wrap: Wrap::NONE }
    }

    /// The same lattice, wrapped.
    pub const fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Its width, height and number of layers.
    pub const fn size(&self) -> Size3 {
        self.size
    }

    /// The axes that wrap.
    pub const fn wrap(&self) -> Wrap {
        self.wrap
    }
}

impl Topology for Cube {
    fn cell_count(&self) -> usize {
        self.size.volume()
    }

    #[inline]
    fn dir_count(&self) -> usize {
        6
    }

    #[inline]
    fn opposite(&self, dir: Dir) -> Dir {
        Dir::new(dir.0 ^ if dir < Self::UP { 2 } else { 1 })
    }

    fn dir_name(&self, dir: Dir) -> &str {
        ["north", "east", "south", "west", "up", "down"][dir.index()]
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Dir, Cell)> {
        lattice_neighbors(self, cell)
    }
}

impl Lattice for Cube {
    type Point = Point3;

    #[inline]
    fn cell(&self, point: impl Into<Point3>) -> Option<Cell> {
        let point = point.into();
        let flat = self.wrap.resolve(point.flat(), self.size.layer())?;
        self.size.cell(flat.in_layer(resolve(point.z, self.size.depth(), self.wrap.z)?))
    }

    #[inline]
    fn point(&self, cell: Cell) -> Point3 {
        self.size.point(cell)
    }

    #[inline]
    fn offset(&self, point: impl Into<Point3>, dir: Dir) -> Point3 {
        let point = point.into();
        match dir {
            Self::UP => Point3 { z: point.z.saturating_add(1), ..point },
            Self::DOWN => Point3 { z: point.z.saturating_sub(1), ..point },
            side => (point.flat() + Square::delta(side)).in_layer(point.z),
        }
    }
}

impl Metric for Cube {
    fn edge_capacity(&self) -> usize {
        self.cell_count() * 6
    }

    #[inline]
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        lattice_edges(self, cell, 6)
    }

    #[inline]
    fn distance_bound(&self, from: Cell, to: Cell) -> f64 {
        let (from, to, layer) = (self.point(from), self.point(to), self.size.layer());
        f64::from(
            span(from.x, to.x, layer.width(), self.wrap.x)
                + span(from.y, to.y, layer.height(), self.wrap.y)
                + span(from.z, to.z, self.size.depth(), self.wrap.z),
        )
    }
}
