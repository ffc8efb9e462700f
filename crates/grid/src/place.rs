use std::fmt;

use crate::{Cell, Point, Point3};

/// A cell, named by its id or by its coordinates.
///
/// Wherever a place is wanted, give a [`Cell`], a [`Point3`], `(x, y, z)`, or whatever serves as a
/// [`Point`], such as `(x, y)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// By id, which is the only way on a graph.
    Cell(Cell),
    /// By coordinates. A flat map has only layer 0.
    Point(Point3),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Cell(cell) => write!(f, "cell {}", cell.index()),
            Self::Point(point) if point.z == 0 => point.flat().fmt(f),
            Self::Point(point) => point.fmt(f),
        }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Point3> for Place {
    fn from(point: Point3) -> Self {
        Self::Point(point)
    }
}

impl<T: Into<Point>> From<T> for Place {
    fn from(point: T) -> Self {
        Self::Point(point.into().in_layer(0))
    }
}

impl From<(i32, i32, i32)> for Place {
    fn from(point: (i32, i32, i32)) -> Self {
        Self::Point(point.into())
    }
}
