//! Headings and coordinates on a square grid. A set of headings is a byte.
//!
//! ```text
//!   7 0 1
//!   6 . 2
//!   5 4 3
//! ```

use std::ops::{Add, Mul, Sub};

use crate::moves::each_dir;

static OFFSETS: [Spot; 8] = [
    Spot { x: 0, y: -1 },
    Spot { x: 1, y: -1 },
    Spot { x: 1, y: 0 },
    Spot { x: 1, y: 1 },
    Spot { x: 0, y: 1 },
    Spot { x: -1, y: 1 },
    Spot { x: -1, y: 0 },
    Spot { x: -1, y: -1 },
];

/// One of the eight ways out of a square, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(u8);

impl Heading {
    pub(crate) const STRAIGHT: [Self; 4] = [Self(0), Self(2), Self(4), Self(6)];

    #[inline]
    pub(crate) const fn new(index: u8) -> Self {
        Self(index % 8)
    }

    /// The headings of a set, clockwise.
    #[inline]
    pub(crate) fn each(set: u8) -> impl Iterator<Item = Self> {
        each_dir(set).map(Self)
    }

    /// The heading nearest to an offset that is not zero.
    #[inline]
    pub(crate) fn along(offset: Spot) -> Self {
        Self([7, 0, 1, 6, 0, 2, 5, 4, 3][(3 * offset.y.signum() + offset.x.signum() + 4) as usize])
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }

    #[inline]
    pub(crate) const fn is_in(self, set: u8) -> bool {
        set & self.bit() != 0
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// This heading turned clockwise by so many eighths of a circle.
    #[inline]
    pub(crate) const fn turned(self, eighths: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(eighths))
    }

    #[inline]
    pub(crate) const fn offset(self) -> Spot {
        OFFSETS[self.index()]
    }
}

/// A cell's coordinates, or the difference of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Spot {
    /// The king's moves that this offset takes.
    #[inline]
    pub(crate) fn steps(self) -> i32 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Spot {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Spot {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<i32> for Spot {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}
