//! A whole number for each square of a small board, and sums of them along ships, for
//! [`super::clusters`]. Every loop here has a fixed length, and compiles to vector arithmetic.

use std::array;
use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use crate::plane::{Bits, LANES, REACH, byte_lanes};

/// A whole number. `u16` wraps, and `f32` is exact below 2^24. Every processor multiplies vectors
/// of these, which is not so for `u32`.
pub(super) trait Word:
    'static + Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    /// For each byte, its bits.
    const BITS: &[[Self; 8]; 256];

    /// For a count below 2^23.
    fn value(self) -> u32;
}

impl Word for Wrapping<u16> {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);
    const BITS: &[[Self; 8]; 256] = &byte_lanes(Self::ZERO, Self::ONE);

    fn value(self) -> u32 {
        self.0.into()
    }
}

impl Word for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const BITS: &[[Self; 8]; 256] = &byte_lanes(Self::ZERO, Self::ONE);

    /// Adding 2^23 puts it in the low bits. A cast checks its range, which is far slower.
    fn value(self) -> u32 {
        (self + 8_388_608.0).to_bits() & 0x7f_ffff
    }
}

type Lanes<W> = [W; LANES];

/// The squares in reading order, with a ship's length of zeros before and after them.
#[repr(align(16))]
pub(super) struct Sheet<W>([W; REACH + LANES + REACH]);

impl<W: Word> Default for Sheet<W> {
    fn default() -> Self {
        Self([W::ZERO; REACH + LANES + REACH])
    }
}

impl<W: Word> Sheet<W> {
    #[inline(always)]
    pub(super) fn lanes(&self) -> &Lanes<W> {
        self.ahead(0)
    }

    /// At each square, the value that many lanes further on.
    #[inline(always)]
    pub(super) fn ahead(&self, lanes: usize) -> &Lanes<W> {
        self.0[REACH + lanes..].first_chunk().expect("no ship is longer than the reach")
    }

    #[inline(always)]
    pub(super) fn behind(&self, lanes: usize) -> &Lanes<W> {
        self.0[REACH - lanes..].first_chunk().expect("no ship is longer than the reach")
    }

    #[inline(always)]
    pub(super) fn lanes_mut(&mut self) -> &mut Lanes<W> {
        self.0[REACH..].first_chunk_mut().expect("the lanes follow the reach")
    }

    #[inline(always)]
    pub(super) fn set(&mut self, value: impl Fn(usize) -> W) {
        self.lanes_mut().iter_mut().enumerate().for_each(|(at, lane)| *lane = value(at));
    }

    #[inline(always)]
    pub(super) fn add(&mut self, value: impl Fn(usize) -> W) {
        self.lanes_mut().iter_mut().enumerate().for_each(|(at, lane)| *lane = *lane + value(at));
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, value: impl Fn(usize) -> W) {
        self.lanes_mut().iter_mut().enumerate().for_each(|(at, lane)| *lane = *lane - value(at));
    }

    /// 1 on these squares, and 0 on the others.
    pub(super) fn mark(&mut self, squares: Bits) {
        let chunks = self.lanes_mut().as_chunks_mut().0.iter_mut();
        chunks.zip(squares.to_le_bytes()).for_each(|(to, byte)| *to = W::BITS[usize::from(byte)]);
    }

    pub(super) fn sum(&self) -> W {
        let merge = |a: [W; 8], b: &[W; 8]| array::from_fn(|lane| a[lane] + b[lane]);
        self.lanes()
            .as_chunks()
            .0
            .iter()
            .fold([W::ZERO; 8], merge)
            .into_iter()
            .fold(W::ZERO, W::add)
    }
}

/// The instance of a function of this module for a length from 1 to 5.
macro_rules! by_length {
    ($length:expr, $function:ident) => {
        [
            $function::<W, 1>,
            $function::<W, 2>,
            $function::<W, 3>,
            $function::<W, 4>,
            $function::<W, 5>,
        ][$length - 1]
    };
}

pub(super) use by_length;

#[inline(always)]
fn total<W: Word>(sheets: &[&Lanes<W>], at: usize) -> W {
    sheets.iter().map(|lanes| lanes[at]).reduce(W::add).unwrap_or(W::ZERO)
}

/// At each start: the sum over the ship's squares, less that over the joints between them. A joint
/// has the lane of the square before it.
pub(super) fn gather<W: Word, const LENGTH: usize>(
    squares: &Sheet<W>,
    joints: &Sheet<W>,
    step: usize,
    sums: &mut Lanes<W>,
) {
    let squares: [_; LENGTH] = array::from_fn(|k| squares.ahead(k * step));
    let joints: [_; LENGTH] = array::from_fn(|k| joints.ahead(k * step));
    for (at, sum) in sums.iter_mut().enumerate() {
        *sum = total(&squares, at) - total(&joints[..LENGTH - 1], at);
    }
}

/// Takes the value at each start from the ship's squares and joints.
pub(super) fn occupy<W: Word, const LENGTH: usize>(
    starts: &Sheet<W>,
    step: usize,
    squares: &mut Lanes<W>,
    joints: &mut Lanes<W>,
) {
    let starts: [_; LENGTH] = array::from_fn(|k| starts.behind(k * step));
    for at in 0..LANES {
        let going_on = total(&starts[..LENGTH - 1], at);
        joints[at] = joints[at] - going_on;
        squares[at] = squares[at] - going_on - starts[LENGTH - 1][at];
    }
}

/// At each square, the sum over the starts of the ships that cover it.
pub(super) fn cover<W: Word, const LENGTH: usize>(
    starts: &Sheet<W>,
    step: usize,
    sums: &mut Sheet<W>,
) {
    let starts: [_; LENGTH] = array::from_fn(|k| starts.behind(k * step));
    sums.set(|at| total(&starts, at));
}

/// Adds the sum over the ship's squares at each of the `starts` that holds 1.
pub(super) fn collect<W: Word, const LENGTH: usize>(
    squares: &Sheet<W>,
    step: usize,
    starts: &Sheet<W>,
    sums: &mut Sheet<W>,
) {
    let squares: [_; LENGTH] = array::from_fn(|k| squares.ahead(k * step));
    sums.add(|at| starts.lanes()[at] * total(&squares, at));
}
