//! Squares and the ships that lie on them.

use std::fmt;
use std::str::FromStr;

use gridwise_grid::Point;

use crate::{Axes, Error, Touching};

/// The longest side of a board: there is a letter for each row.
pub const MAX_SIDE: usize = 26;

/// A square, written as a row letter and a column number. Other [`Axes`] name it otherwise.
///
/// Squares sort in reading order.
///
/// ```
/// let square: gridwise_battleship::Square = "B7".parse()?;
/// assert_eq!((square.x(), square.y()), (6, 1));
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    y: u8,
    x: u8,
}

impl Square {
    /// The square in column `x` and row `y`, both from 0, or `None` if no board is that large.
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < MAX_SIDE && y < MAX_SIDE { Some(Self::at(x, y)) } else { None }
    }

    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self { y: y as u8, x: x as u8 }
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> usize {
        self.x as usize
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> usize {
        self.y as usize
    }

    /// Its place in a [`Grid`](gridwise_grid::Grid).
    pub const fn point(self) -> Point {
        Point::new(self.x as i32, self.y as i32)
    }

    /// The square `dx` columns and `dy` rows away, if the largest board has one.
    pub(crate) fn offset(self, dx: isize, dy: isize) -> Option<Self> {
        Self::new(self.x().checked_add_signed(dx)?, self.y().checked_add_signed(dy)?)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Axes::USUAL.label(*self).fmt(f)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Axes::USUAL.square(text)
    }
}

impl From<Square> for Point {
    #[inline]
    fn from(square: Square) -> Self {
        square.point()
    }
}

impl TryFrom<Point> for Square {
    type Error = Error;

    #[inline]
    fn try_from(point: Point) -> Result<Self, Error> {
        let side = 0..MAX_SIDE as i32;
        if side.contains(&point.x) && side.contains(&point.y) {
            return Ok(Self::at(point.x as usize, point.y as usize));
        }
        Err(Error::OffEveryBoard(point))
    }
}

impl TryFrom<(i32, i32)> for Square {
    type Error = Error;

    fn try_from(point: (i32, i32)) -> Result<Self, Error> {
        Point::from(point).try_into()
    }
}

/// The way a ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Direction {
    /// Along a row. Ships of length 1 count as lying across.
    Across,
    /// Along a column.
    Down,
}

impl Direction {
    /// The directions that give different ships of this length.
    pub(crate) fn of_length(length: usize) -> &'static [Self] {
        if length == 1 { &[Self::Across] } else { &[Self::Across, Self::Down] }
    }
}

/// A straight ship at a place on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    start: Square,
    length: u8,
    direction: Direction,
}

impl Ship {
    /// The ship whose top left square is `start`, or `None` if it is empty or leaves every board.
    pub fn new(start: impl Into<Point>, length: usize, direction: Direction) -> Option<Self> {
        Self::starting_at(start.into().try_into().ok()?, length, direction)
    }

    /// The ship with these two ends, or `None` if they share no row or column of any board.
    pub fn between(one: impl Into<Point>, other: impl Into<Point>) -> Option<Self> {
        let one = Square::try_from(one.into()).ok()?;
        let other = Square::try_from(other.into()).ok()?;
        let (start, end) = (one.min(other), one.max(other));
        match (start.x == end.x, start.y == end.y) {
            (_, true) => Some(Self::at(start, end.x() - start.x() + 1, Direction::Across)),
            (true, _) => Some(Self::at(start, end.y() - start.y() + 1, Direction::Down)),
            _ => None,
        }
    }

    fn starting_at(start: Square, length: usize, direction: Direction) -> Option<Self> {
        let first = if direction == Direction::Across { start.x() } else { start.y() };
        (1..=MAX_SIDE - first).contains(&length).then(|| Self::at(start, length, direction))
    }

    pub(crate) fn at(start: Square, length: usize, direction: Direction) -> Self {
        let direction = if length == 1 { Direction::Across } else { direction };
        Self { start, length: length as u8, direction }
    }

    /// The ship of length 1 on `square`.
    pub(crate) fn on(square: Square) -> Self {
        Self::at(square, 1, Direction::Across)
    }

    /// Every ship of this length that covers `square`, on the largest board.
    pub(crate) fn all_over(square: Square, length: usize) -> impl Iterator<Item = Self> {
        Direction::of_length(length).iter().flat_map(move |&direction| {
            (0..length as isize).filter_map(move |back| {
                let start = match direction {
                    Direction::Across => square.offset(-back, 0),
                    Direction::Down => square.offset(0, -back),
                };
                Self::starting_at(start?, length, direction)
            })
        })
    }

    /// The top left square.
    pub const fn start(self) -> Square {
        self.start
    }

    /// The bottom right square.
    pub fn end(self) -> Square {
        self.square(self.length() - 1)
    }

    /// The number of squares.
    pub const fn length(self) -> usize {
        self.length as usize
    }

    /// The way it lies.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// Its squares, from the start.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.length()).map(move |step| self.square(step))
    }

    /// Whether it lies on `square`.
    pub fn covers(self, square: impl Into<Point>) -> bool {
        let (square, start, end) = (square.into(), self.start.point(), self.end().point());
        (start.x..=end.x).contains(&square.x) && (start.y..=end.y).contains(&square.y)
    }

    /// Whether the two ships overlap, or lie closer than the rule allows.
    pub(crate) fn clashes(self, other: Self, touching: Touching) -> bool {
        let (ends, others) = ([self.start, self.end()], [other.start, other.end()]);
        let dx = ends[0].x.saturating_sub(others[1].x).max(others[0].x.saturating_sub(ends[1].x));
        let dy = ends[0].y.saturating_sub(others[1].y).max(others[0].y.saturating_sub(ends[1].y));
        match touching {
            Touching::Allowed => dx + dy == 0,
            Touching::Corners => dx + dy <= 1,
            Touching::None => dx.max(dy) <= 1,
        }
    }

    /// Its mirror image in the main diagonal.
    pub(crate) fn transposed(self) -> Self {
        let direction = match self.direction {
            Direction::Across => Direction::Down,
            Direction::Down => Direction::Across,
        };
        Self::at(Square::at(self.start.y(), self.start.x()), self.length(), direction)
    }

    /// Its mirror image from left to right, on a board of this width.
    pub(crate) fn mirrored(self, width: usize) -> Self {
        Self { start: Square::at(width - 1 - self.end().x(), self.start.y()), ..self }
    }

    fn square(self, step: usize) -> Square {
        match self.direction {
            Direction::Across => Square::at(self.start.x() + step, self.start.y()),
            Direction::Down => Square::at(self.start.x(), self.start.y() + step),
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Axes::USUAL.ship_text(*self))
    }
}

impl FromStr for Ship {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Axes::USUAL.ship(text)
    }
}
