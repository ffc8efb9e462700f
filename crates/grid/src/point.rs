//! Coordinates. They are signed, so that a step may leave the map before it is wrapped or refused.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use crate::Error;

/// A column and a row, or the difference of two such. Written `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing down.
    pub y: i32,
}

impl Point {
    /// The point in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point with `x` and `y` swapped.
    pub const fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    /// The same column and row in layer `z`.
    pub const fn in_layer(self, z: i32) -> Point3 {
        Point3::new(self.x, self.y, z)
    }
}

/// Saturates, so that a far point stays off the map.
impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

/// Saturates, so that a far point stays off the map.
impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for (i32, i32) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{},{}", self.x, self.y))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match numbers(text, &[','])[..] {
            [x, y] => Ok(Self::new(x, y)),
            _ => Err(Error::syntax(text, "a cell: write X,Y, such as 3,4")),
        }
    }
}

/// A column, a row and a layer. Written `X,Y,Z`; `X,Y` is read as layer 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point3 {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing down.
    pub y: i32,
    /// The layer, growing up from the ground.
    pub z: i32,
}

impl Point3 {
    /// The point in column `x` and row `y` of layer `z`.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The column and row alone.
    pub const fn flat(self) -> Point {
        Point::new(self.x, self.y)
    }
}

impl From<Point> for Point3 {
    fn from(point: Point) -> Self {
        point.in_layer(0)
    }
}

impl From<(i32, i32)> for Point3 {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y, 0)
    }
}

impl From<(i32, i32, i32)> for Point3 {
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self::new(x, y, z)
    }
}

impl fmt::Display for Point3 {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{},{},{}", self.x, self.y, self.z))
    }
}

impl FromStr for Point3 {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match numbers(text, &[','])[..] {
            [x, y] => Ok(Self::new(x, y, 0)),
            [x, y, z] => Ok(Self::new(x, y, z)),
            _ => Err(Error::syntax(text, "a cell: write X,Y, such as 3,4, or X,Y,Z with layers")),
        }
    }
}

/// A hexagon's place on two axes 60 degrees apart, where a direction is the same step everywhere.
///
/// ```text
///      0,-1   1,-1
///  -1,0    q,r    1,0
///     -1,1     0,1
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axial {
    /// Grows to the right.
    pub q: i32,
    /// Grows down.
    pub r: i32,
}

impl Axial {
    /// The hexagon at `q`, `r`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The number of steps to `other` on an endless plane.
    pub const fn distance(self, other: Self) -> u64 {
        let (q, r) = (self.q as i64 - other.q as i64, self.r as i64 - other.r as i64);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }
}

/// The numbers between the separators, or none if any part is not a number.
pub(crate) fn numbers<N: FromStr>(text: &str, separators: &[char]) -> Vec<N> {
    let parts: Option<_> = text.split(separators).map(|part| part.trim().parse().ok()).collect();
    parts.unwrap_or_default()
}
