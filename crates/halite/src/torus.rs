//! The board's geometry.

use gridwise_grid::{Point, Size};

use crate::Direction;

/// A rectangle that wraps on both axes. Its methods expect points that are on it, except for
/// [`wrap`](Self::wrap), which puts them there; that keeps division out of the others.
///
/// ```
/// use gridwise_grid::Point;
/// use gridwise_halite::{Direction, Torus};
///
/// let torus = Torus::new("32x32".parse()?);
/// let (from, to) = ((0, 5), (30, 6));
/// assert_eq!(torus.distance(from, to), 3);
/// assert!(torus.toward(from, to).eq([Direction::West, Direction::South]));
/// assert_eq!(torus.step(from, Direction::West), Point::new(31, 5));
/// # Ok::<(), gridwise_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Torus {
    size: Size,
}

impl Torus {
    /// The torus of this size.
    pub const fn new(size: Size) -> Self {
        Self { size }
    }

    /// Its width and height.
    pub const fn size(self) -> Size {
        self.size
    }

    /// The cell that any point stands for.
    #[inline]
    pub fn wrap(self, point: impl Into<Point>) -> Point {
        let point = point.into();
        Point::new(point.x.rem_euclid(self.width()), point.y.rem_euclid(self.height()))
    }

    /// The place of `point` among the values of a grid of this size.
    #[inline]
    pub fn index(self, point: impl Into<Point>) -> usize {
        let point = point.into();
        point.y.wrapping_mul(self.width()).wrapping_add(point.x) as u32 as usize
    }

    /// Where a move from `from` ends.
    #[inline]
    pub fn step(self, from: impl Into<Point>, direction: Direction) -> Point {
        self.shift(from.into(), direction.offset())
    }

    /// The fewest moves between two cells.
    #[inline]
    pub fn distance(self, from: impl Into<Point>, to: impl Into<Point>) -> u32 {
        let (from, to) = (from.into(), to.into());
        let along = |gap: u32, length: u32| gap.min(length.wrapping_sub(gap));
        along(from.x.abs_diff(to.x), self.size.width())
            .wrapping_add(along(from.y.abs_diff(to.y), self.size.height()))
    }

    /// The shortest way from one cell to another, as steps east and steps south.
    #[inline]
    pub fn offset(self, from: impl Into<Point>, to: impl Into<Point>) -> Point {
        let half = Point::new((self.width() - 1) / 2, (self.height() - 1) / 2);
        self.shift(half, to.into() - from.into()) - half
    }

    /// The directions of [`offset`](Self::offset): two, one, or none when already there.
    pub fn toward(
        self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> impl Iterator<Item = Direction> + Clone {
        let Point { x, y } = self.offset(from, to);
        let across = (x != 0).then_some(if x > 0 { Direction::East } else { Direction::West });
        let down = (y != 0).then_some(if y > 0 { Direction::South } else { Direction::North });
        across.into_iter().chain(down)
    }

    /// `point` moved by an `offset` that is no longer than the board.
    #[inline]
    pub(crate) fn shift(self, point: Point, offset: Point) -> Point {
        let fold = |value: i32, length: i32| match value {
            ..0 => value + length,
            _ if value >= length => value - length,
            _ => value,
        };
        Point::new(
            fold(point.x.wrapping_add(offset.x), self.width()),
            fold(point.y.wrapping_add(offset.y), self.height()),
        )
    }

    /// The offsets to the cells within `radius`, ready for [`shift`](Self::shift). As in the
    /// official engine, a cell comes more than once if the board is narrower than the diamond.
    pub(crate) fn diamond(self, radius: u32) -> impl Iterator<Item = Point> {
        let span = -(radius as i32)..=radius as i32;
        span.clone()
            .flat_map(move |y| span.clone().map(move |x| self.wrap(Point::new(x, y))))
            .filter(move |&offset| self.distance(Point::default(), offset) <= radius)
    }

    const fn width(self) -> i32 {
        self.size.width() as i32
    }

    const fn height(self) -> i32 {
        self.size.height() as i32
    }
}

#[cfg(test)]
mod tests {
    use gridwise_grid::{Dir, Lattice, Square, Wrap};

    use super::*;

    #[test]
    fn agrees_with_the_wrapped_square_lattice() {
        for (width, height) in [(1, 1), (2, 3), (5, 4), (8, 7)] {
            let size = Size::new(width, height).unwrap();
            let (torus, square) = (Torus::new(size), Square::four(size).wrapped(Wrap::XY));
            for from in size.points() {
                for direction in Direction::STEPS {
                    let to = square.offset(from, Dir::new(direction as u8));
                    assert_eq!(size.cell(torus.step(from, direction)), square.cell(to));
                }
                for to in size.points() {
                    let (offset, distance) = (torus.offset(from, to), torus.distance(from, to));
                    assert_eq!(torus.wrap(from + offset), to);
                    assert_eq!(offset.x.unsigned_abs() + offset.y.unsigned_abs(), distance);
                    for direction in torus.toward(from, to) {
                        assert_eq!(torus.distance(torus.step(from, direction), to), distance - 1);
                    }
                }
            }
        }
    }
}
