//! A set of squares as one word per row.
//!
//! It has a fixed size and is `Copy`, so a search keeps its whole state on the stack and backtracks
//! by dropping it.

use std::array;
use std::ops::{BitAnd, BitOr, Range, Sub};

use crate::{Direction, MAX_SIDE, Ship, Square, Touching};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) rows: [u32; MAX_SIDE],
}

impl Area {
    pub(crate) fn board(width: usize, height: usize) -> Self {
        Self { rows: array::from_fn(|y| if y < height { (1 << width) - 1 } else { 0 }) }
    }

    pub(crate) fn contains(&self, square: Square) -> bool {
        self.rows[square.y()] >> square.x() & 1 == 1
    }

    pub(crate) fn insert(&mut self, square: Square) {
        self.rows[square.y()] |= 1 << square.x();
    }

    pub(crate) fn remove(&mut self, square: Square) {
        self.rows[square.y()] &= !(1 << square.x());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows == [0; MAX_SIDE]
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    /// The squares in reading order.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..MAX_SIDE).flat_map(move |y| ones(self.rows[y]).map(move |x| Square::at(x, y)))
    }

    pub(crate) fn first(&self) -> Option<Square> {
        let y = self.rows.iter().position(|&row| row != 0)?;
        Some(Square::at(self.rows[y].trailing_zeros() as usize, y))
    }

    /// The square at place `index` in reading order.
    pub(crate) fn nth(&self, mut index: usize) -> Option<Square> {
        for (y, &row) in self.rows.iter().enumerate() {
            match index.checked_sub(row.count_ones() as usize) {
                Some(rest) => index = rest,
                None => return ones(row).nth(index).map(|x| Square::at(x, y)),
            }
        }
        None
    }

    /// Whether the whole ship lies inside.
    pub(crate) fn holds(&self, ship: Ship) -> bool {
        let body = Block::of(ship);
        self.rows[body.rows].iter().all(|row| row & body.columns == body.columns)
    }

    /// Whether a square inside lies under the ship, or too near it for another ship.
    pub(crate) fn meets(&self, ship: Ship, touching: Touching) -> bool {
        let meets = |block: Block| self.rows[block.rows].iter().any(|row| row & block.columns != 0);
        Block::claimed(ship, touching).into_iter().any(meets)
    }

    /// Removes the squares that the ship denies to other ships.
    pub(crate) fn clear(&mut self, ship: Ship, touching: Touching) {
        for block in Block::claimed(ship, touching) {
            self.rows[block.rows].iter_mut().for_each(|row| *row &= !block.columns);
        }
    }

    /// The starts of the ships of this length and direction that lie inside.
    pub(crate) fn starts(&self, length: usize, direction: Direction) -> Self {
        let mut starts = *self;
        for step in 1..length {
            match direction {
                Direction::Across => {
                    (0..MAX_SIDE).for_each(|y| starts.rows[y] &= self.rows[y] >> step);
                }
                Direction::Down => {
                    (step..MAX_SIDE).for_each(|y| starts.rows[y - step] &= self.rows[y]);
                    starts.rows[MAX_SIDE - step] = 0;
                }
            }
        }
        starts
    }

    /// Every ship of this length that lies inside.
    pub(crate) fn ships(self, length: usize) -> impl Iterator<Item = Ship> {
        Direction::of_length(length).iter().flat_map(move |&direction| {
            let starts = self.starts(length, direction).squares();
            starts.map(move |start| Ship::at(start, length, direction))
        })
    }

    /// The number of ships of this length that lie inside.
    pub(crate) fn ship_count(&self, length: usize) -> usize {
        let directions = Direction::of_length(length).iter();
        directions.map(|&direction| self.starts(length, direction).len()).sum()
    }

    /// The squares that share an edge with a square inside.
    pub(crate) fn neighbors(&self) -> Self {
        let row = |y: usize| self.rows.get(y).copied().unwrap_or(0);
        let around = |y| row(y) << 1 | row(y) >> 1 | row(y + 1) | row(usize::wrapping_sub(y, 1));
        Self { rows: array::from_fn(around) } & Self::board(MAX_SIDE, MAX_SIDE)
    }

    pub(crate) fn transposed(&self) -> Self {
        self.squares().map(|square| Square::at(square.y(), square.x())).collect()
    }
}

impl FromIterator<Square> for Area {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut area = Self::default();
        squares.into_iter().for_each(|square| area.insert(square));
        area
    }
}

impl BitAnd for Area {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { rows: array::from_fn(|y| self.rows[y] & other.rows[y]) }
    }
}

impl BitOr for Area {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { rows: array::from_fn(|y| self.rows[y] | other.rows[y]) }
    }
}

impl Sub for Area {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { rows: array::from_fn(|y| self.rows[y] & !other.rows[y]) }
    }
}

/// The places of the set bits, lowest first.
pub(crate) fn ones(mut word: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// A rectangle of squares.
#[derive(Clone)]
struct Block {
    columns: u32,
    rows: Range<usize>,
}

impl Block {
    const NOTHING: Self = Self { columns: 0, rows: 0..0 };

    fn of(ship: Ship) -> Self {
        let (start, end) = (ship.start(), ship.end());
        Self { columns: (2 << end.x()) - (1 << start.x()), rows: start.y()..end.y() + 1 }
    }

    /// The ship and the margin that the rules keep around it.
    fn claimed(ship: Ship, touching: Touching) -> [Self; 2] {
        let body = Self::of(ship);
        match touching {
            Touching::Allowed => [body, Self::NOTHING],
            Touching::Corners => [body.clone().wider(), body.taller()],
            Touching::None => [body.wider().taller(), Self::NOTHING],
        }
    }

    fn wider(self) -> Self {
        Self { columns: self.columns << 1 | self.columns | self.columns >> 1, ..self }
    }

    fn taller(self) -> Self {
        let rows = self.rows.start.saturating_sub(1)..MAX_SIDE.min(self.rows.end + 1);
        Self { rows, ..self }
    }
}
