use std::fmt;
use std::str::FromStr;

use crate::{Error, Point, Size};

/// The axes whose two ends are joined. Written `none`, or as the axes' letters: `x`, `y`, `xy`.
///
/// A wrapped axis one cell long makes each cell its own neighbour, and one two cells long joins
/// each pair twice. Flat lattices ignore `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wrap {
    /// The right edge meets the left.
    pub x: bool,
    /// The bottom edge meets the top.
    pub y: bool,
    /// The highest layer meets the lowest.
    pub z: bool,
}

impl Wrap {
    /// Every edge is a border.
    pub const NONE: Self = Self { x: false, y: false, z: false };
    /// A cylinder, like a map of the world.
    pub const X: Self = Self { x: true, ..Self::NONE };
    /// A cylinder lying on its side.
    pub const Y: Self = Self { y: true, ..Self::NONE };
    /// A torus.
    pub const XY: Self = Self { x: true, y: true, z: false };
    /// All three axes of a cube lattice.
    pub const XYZ: Self = Self { z: true, ..Self::XY };

    /// The cell of a map of `size` that `point` stands for, or `None` past a border.
    ///
    /// ```
    /// # use gridwise_grid::{Point, Size, Wrap};
    /// let size = Size::new(4, 4)?;
    /// assert_eq!(Wrap::X.resolve(Point::new(-1, 2), size), Some(Point::new(3, 2)));
    /// assert_eq!(Wrap::X.resolve(Point::new(2, -1), size), None);
    /// # Ok::<(), gridwise_grid::Error>(())
    /// ```
    #[inline]
    pub fn resolve(self, point: impl Into<Point>, size: Size) -> Option<Point> {
        let point = point.into();
        let x = resolve(point.x, size.width(), self.x)?;
        let y = resolve(point.y, size.height(), self.y)?;
        Some(Point::new(x, y))
    }
}

/// Brings a coordinate onto an axis of `length` cells.
#[inline]
pub(crate) fn resolve(at: i32, length: u32, wraps: bool) -> Option<i32> {
    if (at as u32) < length { Some(at) } else { wraps.then(|| at.rem_euclid(length as i32)) }
}

/// The distance between two coordinates of an axis, the short way round if it wraps.
#[inline]
pub(crate) fn span(a: i32, b: i32, length: u32, wraps: bool) -> u32 {
    let direct = a.abs_diff(b);
    if wraps { direct.min(length.saturating_sub(direct)) } else { direct }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let axes = [(self.x, 'x'), (self.y, 'y'), (self.z, 'z')];
        let letters: String = axes.iter().filter(|axis| axis.0).map(|axis| axis.1).collect();
        f.pad(if letters.is_empty() { "none" } else { &letters })
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim().to_ascii_lowercase();
        let wrap = Self { x: word.contains('x'), y: word.contains('y'), z: word.contains('z') };
        if wrap.to_string() == word {
            Ok(wrap)
        } else {
            Err(Error::syntax(text, "a wrap: write none, x, y or xy, and add z for layers"))
        }
    }
}
