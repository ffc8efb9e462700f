use std::fmt;
use std::sync::Arc;

use gridwise_grid::{Cell, Point, Point3};

/// A cell, named by its id or by its coordinates.
///
/// Wherever a place is wanted, give a [`Cell`], a [`Point`], a [`Point3`], `(x, y)` or `(x, y, z)`.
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

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::Point(point.into())
    }
}

impl From<(i32, i32)> for Place {
    fn from(point: (i32, i32)) -> Self {
        Point::from(point).into()
    }
}

impl From<(i32, i32, i32)> for Place {
    fn from(point: (i32, i32, i32)) -> Self {
        Self::Point(point.into())
    }
}

/// A list that takes no allocation to hold one place, or to be cloned.
#[derive(Clone, Debug)]
pub(crate) enum Places {
    One(Place),
    Many(Arc<[Place]>),
}

impl Places {
    pub(crate) fn new(places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let mut places = places.into_iter().map(Into::into).peekable();
        match places.next() {
            Some(only) if places.peek().is_none() => Self::One(only),
            first => Self::Many(first.into_iter().chain(places).collect()),
        }
    }

    pub(crate) fn as_slice(&self) -> &[Place] {
        match self {
            Self::One(place) => std::slice::from_ref(place),
            Self::Many(places) => places,
        }
    }
}
