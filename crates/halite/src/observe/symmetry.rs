use gridwise_grid::{Point, Size};

use crate::{Action, Direction};

/// One of the eight ways to turn and mirror a board. The rules are the same in all of them, so one
/// move teaches a network eight.
///
/// ```
/// use gridwise_halite::{Direction, Symmetry};
///
/// assert_eq!(Symmetry::ALL[1].direction(Direction::North), Direction::East);
/// assert_eq!(Symmetry::ALL[4].direction(Direction::West), Direction::East);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Number `k` swaps left and right if `k >= 4`, then makes `k % 4` quarter turns clockwise.
    /// Number 0, the default, changes nothing.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its place in [`ALL`](Self::ALL).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What becomes of a board's size.
    pub const fn size(self, size: Size) -> Size {
        if self.0 % 2 == 1 { size.transposed() } else { size }
    }

    /// Where a cell of a board of `size` ends up.
    #[inline]
    pub fn point(self, point: impl Into<Point>, size: Size) -> Point {
        let point = point.into();
        let from_end = Point::new(size.width() as i32 - 1, size.height() as i32 - 1) - point;
        let (x, from_right) =
            if self.0 >= 4 { (from_end.x, point.x) } else { (point.x, from_end.x) };
        match self.0 % 4 {
            0 => Point::new(x, point.y),
            1 => Point::new(from_end.y, x),
            2 => Point::new(from_right, from_end.y),
            _ => Point::new(point.y, from_right),
        }
    }

    /// What becomes of a direction.
    pub fn direction(self, direction: Direction) -> Direction {
        if direction == Direction::Stay {
            return direction;
        }
        let quarters = if self.0 >= 4 { 4 - direction as usize } else { direction as usize };
        Direction::STEPS[(quarters + self.index()) % 4]
    }

    /// What becomes of an action.
    pub fn action(self, action: Action) -> Action {
        match action {
            Action::Move(direction) => Action::Move(self.direction(direction)),
            Action::Build => Action::Build,
        }
    }
}
