//! A number for each square of the classic board, laid out for vector arithmetic.

use std::array;
use std::ops::{Add, Index, Mul, Sub};

use crate::area::Area;
use crate::{Direction, Ship, Square};

pub(crate) const SIDE: usize = 10;
pub(crate) const SQUARES: usize = SIDE * SIDE;

/// The squares in reading order, padded with zeros to whole vectors.
pub(crate) const LANES: usize = SQUARES.next_multiple_of(8);
/// The length of the longest ship.
pub(crate) const LONGEST: usize = 5;
/// How far the last square of the longest ship is from its first.
pub(crate) const REACH: usize = (LONGEST - 1) * SIDE;

/// A set of squares: bit `y * SIDE + x`.
pub(crate) type Bits = u128;

const FIRST_COLUMN: Bits = ((1 << SQUARES) - 1) / ((1 << SIDE) - 1);

pub(crate) fn index(square: Square) -> usize {
    square.y() * SIDE + square.x()
}

pub(crate) fn square(index: usize) -> Square {
    Square::at(index % SIDE, index / SIDE)
}

pub(crate) fn bits(area: &Area) -> Bits {
    area.rows[..SIDE].iter().rev().fold(0, |bits, &row| bits << SIDE | Bits::from(row))
}

pub(crate) fn squares_of(ship: Ship) -> Bits {
    ship.squares().fold(0, |bits, square| bits | 1 << index(square))
}

/// By direction, the starts of the ships of this length that lie on `open`. A ship of length 1 lies
/// across.
#[inline]
pub(crate) fn starts(open: Bits, length: usize) -> [Bits; 2] {
    let [mut across, mut down] = [open, if length > 1 { open } else { 0 }];
    for _ in 1..length {
        across &= (across & !FIRST_COLUMN) >> 1;
        down &= down >> SIDE;
    }
    [across, down]
}

/// The squares, and those that share an edge with them. Some may be past the last row.
pub(crate) fn around(squares: Bits) -> Bits {
    let beside = (squares << 1) & !FIRST_COLUMN | (squares & !FIRST_COLUMN) >> 1;
    squares | beside | squares << SIDE | squares >> SIDE
}

/// The part of `within` that hangs together with `squares`.
pub(crate) fn connected(mut squares: Bits, within: Bits) -> Bits {
    while around(squares) & within != squares {
        squares = around(squares) & within;
    }
    squares
}

/// The places of the set bits, lowest first.
pub(crate) fn members(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Plane(pub(crate) [f32; LANES]);

impl Plane {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);
    pub(crate) const ONE: Self = Self([1.0; LANES]);

    /// 1 on the squares of the set, and 0 elsewhere.
    pub(crate) fn of(bits: Bits) -> Self {
        let mut plane = Self::ZERO;
        for (lanes, byte) in plane.0.as_chunks_mut::<8>().0.iter_mut().zip(bits.to_le_bytes()) {
            *lanes = BYTE_LANES[usize::from(byte)];
        }
        plane
    }

    /// The squares that hold more than 0.
    pub(crate) fn support(&self) -> Bits {
        let byte =
            |lanes: &[f32]| (0..8).fold(0, |byte, bit| byte | u8::from(lanes[bit] > 0.0) << bit);
        Bits::from_le_bytes(array::from_fn(|at| self.0.get(8 * at..8 * at + 8).map_or(0, byte)))
    }

    #[inline(always)]
    pub(crate) fn map(&self, convert: impl Fn(f32) -> f32) -> Self {
        Self(array::from_fn(|lane| convert(self.0[lane])))
    }

    pub(crate) fn sum(&self) -> f32 {
        self.reduce(|a, b| a + b)
    }

    pub(crate) fn max(&self) -> f32 {
        self.reduce(|a, b| if a > b { a } else { b })
    }

    /// Scaled so that its largest value is 1, unless it is all zeros.
    pub(crate) fn relative(&self) -> Self {
        *self * (1.0 / self.max().max(f32::MIN_POSITIVE))
    }

    /// At each start, the sum over the squares of the ship that starts there.
    /// Where no ship can start, the result has no meaning.
    pub(crate) fn along_ships(&self, length: usize, direction: Direction) -> Self {
        let mut padded = [0.0; LANES + REACH];
        padded[..LANES].copy_from_slice(&self.0);
        window_sums(&padded, 0, length, direction)
    }

    /// At each square, the sum over the starts of the ships that cover it.
    /// Where no ship can start, this plane must hold 0.
    pub(crate) fn over_squares(&self, length: usize, direction: Direction) -> Self {
        let mut padded = [0.0; LANES + REACH];
        padded[REACH..].copy_from_slice(&self.0);
        window_sums(&padded, REACH - (length - 1) * step(direction), length, direction)
    }

    /// Eight running values and then one, in a fixed order, so that every platform rounds alike.
    #[inline(always)]
    fn reduce(&self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let merge = |a: [f32; 8], b: &[f32; 8]| array::from_fn(|lane| combine(a[lane], b[lane]));
        self.0.as_chunks().0.iter().fold([0.0; 8], merge).into_iter().fold(0.0, &combine)
    }
}

const BYTE_LANES: [[f32; 8]; 256] = byte_lanes(0.0, 1.0);

/// For each byte, a lane for each of its bits.
pub(crate) const fn byte_lanes<T: Copy>(zero: T, one: T) -> [[T; 8]; 256] {
    let (mut table, mut entry) = ([[zero; 8]; 256], 0);
    while entry < 256 * 8 {
        if (entry / 8) >> (entry % 8) & 1 == 1 {
            table[entry / 8][entry % 8] = one;
        }
        entry += 1;
    }
    table
}

fn step(direction: Direction) -> usize {
    if direction == Direction::Across { 1 } else { SIDE }
}

#[inline(always)]
fn window_sums(padded: &[f32], first: usize, length: usize, direction: Direction) -> Plane {
    fn sums<const LENGTH: usize>(padded: &[f32], step: usize) -> Plane {
        let shifted: [&[f32]; LENGTH] = array::from_fn(|k| &padded[k * step..][..LANES]);
        Plane(array::from_fn(|lane| shifted.iter().map(|values| values[lane]).sum()))
    }
    let (padded, step) = (&padded[first..], step(direction));
    match length {
        2 => sums::<2>(padded, step),
        3 => sums::<3>(padded, step),
        4 => sums::<4>(padded, step),
        _ => sums::<5>(padded, step),
    }
}

impl Index<usize> for Plane {
    type Output = f32;

    fn index(&self, square: usize) -> &f32 {
        &self.0[square]
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),+) => {$(
        impl $trait for Plane {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )+};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Plane {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
