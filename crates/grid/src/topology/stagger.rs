//! Staggered lines, as hexagons and diamonds are stored in a rectangle.
//!
//! All four layouts are one in *doubled* coordinates: `y` numbers the lines, and `x` counts half
//! cells along a line. A step is then the same sum everywhere.
//!
//! ```text
//! 0,0   2,0   4,0
//!    1,1   3,1   5,1
//! ```

use std::fmt;
use std::str::FromStr;

use crate::wrap::span;
use crate::{Axial, Error, Point, Size, Wrap};

/// Which lines are pushed half a cell along: rows to the right, or columns down.
///
/// Staggered rows make hexagons with a pointed top, and staggered columns make flat tops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Rows 1, 3, 5... are pushed right. Written `odd-rows`.
    OddRows,
    /// Rows 0, 2, 4... are pushed right. Written `even-rows`.
    EvenRows,
    /// Columns 1, 3, 5... are pushed down. Written `odd-columns`.
    OddColumns,
    /// Columns 0, 2, 4... are pushed down. Written `even-columns`.
    EvenColumns,
}

impl Stagger {
    /// All four layouts.
    pub const ALL: [Self; 4] = [Self::OddRows, Self::EvenRows, Self::OddColumns, Self::EvenColumns];

    /// Whether rows are staggered, rather than columns.
    pub const fn is_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// Whether the cell at `point` is in a line that is pushed along.
    pub const fn is_pushed(self, point: Point) -> bool {
        self.push(self.along_rows(point).y) == 1
    }

    /// The layout of a part of the map whose top left cell is `origin`.
    pub const fn seen_from(self, origin: Point) -> Self {
        match (self.is_rows(), self.is_pushed(origin)) {
            (true, false) => Self::OddRows,
            (true, true) => Self::EvenRows,
            (false, false) => Self::OddColumns,
            (false, true) => Self::EvenColumns,
        }
    }

    /// The axial coordinates of the hexagon stored at `point`.
    pub fn to_axial(self, point: impl Into<Point>) -> Axial {
        let Point { x: along, y: line } = self.along_rows(point.into());
        let slanted = self.along_rows(Point::new(along.saturating_sub(self.drift(line)), line));
        Axial::new(slanted.x, slanted.y)
    }

    /// Where the hexagon at `axial` is stored.
    pub const fn to_point(self, axial: Axial) -> Point {
        let Point { x: along, y: line } = self.along_rows(Point::new(axial.q, axial.r));
        self.along_rows(Point::new(along.saturating_add(self.drift(line)), line))
    }

    /// The whole cells by which the slanted axial axis has moved along `line`.
    const fn drift(self, line: i32) -> i32 {
        (line >> 1) + (line & self.push(0))
    }

    /// 1 for a pushed line, and 0 for the others.
    const fn push(self, line: i32) -> i32 {
        (line & 1) ^ matches!(self, Self::EvenRows | Self::EvenColumns) as i32
    }

    /// Transposes the column layouts, so that `y` numbers the lines. It is its own inverse.
    const fn along_rows(self, point: Point) -> Point {
        if self.is_rows() { point } else { point.transposed() }
    }

    /// The point that is `half_cells` to the right and down from `point`, where one line counts as
    /// one half cell.
    #[inline]
    pub(super) fn offset(self, point: Point, half_cells: (i32, i32)) -> Point {
        let (point, step) = (self.along_rows(point), self.along_rows(half_cells.into()));
        self.along_rows(point + Point::new((self.push(point.y) + step.x) >> 1, step.y))
    }

    /// The doubled coordinates of a cell of a map.
    pub(super) const fn doubled(self, point: Point) -> Point {
        let Point { x: along, y: line } = self.along_rows(point);
        Point::new(2 * along + self.push(line), line)
    }

    /// How far apart two cells are: in half cells along the lines, and in lines.
    #[inline]
    pub(super) fn spans(self, from: Point, to: Point, size: Size, wrap: Wrap) -> (u32, u32) {
        let (from, to) = (self.doubled(from), self.doubled(to));
        let (size, wraps) = match self.is_rows() {
            true => (size, [wrap.x, wrap.y]),
            false => (size.transposed(), [wrap.y, wrap.x]),
        };
        let along = span(from.x, to.x, 2 * size.width(), wraps[0]);
        (along, span(from.y, to.y, size.height(), wraps[1]))
    }

    /// Refuses a wrap that would put two pushed lines, or two unpushed ones, side by side.
    pub(super) fn check_wrap(self, size: Size, wrap: Wrap) -> Result<(), Error> {
        let (lines, count, wraps) = match self.is_rows() {
            true => ("rows", size.height(), wrap.y),
            false => ("columns", size.width(), wrap.x),
        };
        if wraps && count % 2 == 1 { Err(Error::OddStagger { lines, count }) } else { Ok(()) }
    }
}

impl fmt::Display for Stagger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::OddRows => "odd-rows",
            Self::EvenRows => "even-rows",
            Self::OddColumns => "odd-columns",
            Self::EvenColumns => "even-columns",
        })
    }
}

impl FromStr for Stagger {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |stagger: &Self| stagger.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            Error::syntax(text, "a stagger: write odd-rows, even-rows, odd-columns or even-columns")
        })
    }
}
