//! Straight scans, a machine word at a time.
//!
//! The map is laid out as a string of bits once for each of north, east, south and west, so that a
//! step in that direction is always the next bit. A set bit marks a cell where a scan must stop: the
//! last one before a wall, or a cell that the owner wants to hear of. The length of a scan is then a
//! count of trailing zeros, whichever way it runs.
//!
//! ```text
//!   . . # . . . . #
//!   > . . . . . . #     going east, the path may have to turn north after the first wall
//!   0 0 0 1 0 0 1 0     stops
//!   0 0 0 1 0 0 0 0     wanted
//! ```

use super::compass::{Heading, Spot};

/// An unaligned word, less the up to seven bits shifted out of it.
const BITS_PER_READ: usize = 56;

#[derive(Clone, Debug)]
pub(crate) struct Lanes {
    /// For each straight heading: the bit of cell (0, 0), and the bits per step in x and in y.
    layouts: [[isize; 3]; 4],
    stops: Vec<u8>,
    wanted: Vec<u8>,
}

impl Lanes {
    pub(crate) fn new(width: usize, height: usize) -> Self {
        let (w, h, n) = (width as isize, height as isize, (width * height) as isize);
        let layouts = [[h - 1, h, -1], [n, 1, w], [2 * n, h, 1], [3 * n + w - 1, -1, w]];
        let bytes = (4 * width * height).div_ceil(8) + 8;
        Self { layouts, stops: vec![0; bytes], wanted: vec![0; bytes] }
    }

    /// The bit of `spot` in the lane of a straight heading.
    #[inline]
    pub(crate) fn bit(&self, lane: Heading, spot: Spot) -> usize {
        (self.layouts[lane.index() / 2][0] + self.stride(lane, spot)) as usize
    }

    /// How far a move by `offset` shifts a bit of the lane.
    #[inline]
    pub(crate) fn stride(&self, lane: Heading, offset: Spot) -> isize {
        let [_, per_x, per_y] = self.layouts[lane.index() / 2];
        offset.x as isize * per_x + offset.y as isize * per_y
    }

    /// Marks a cell for every lane, given as sets of headings. A wanted cell is also a stop.
    #[inline]
    pub(crate) fn mark(&mut self, spot: Spot, stops: u8, wanted: u8) {
        for lane in Heading::STRAIGHT {
            let bit = self.bit(lane, spot);
            for (plane, set) in [(&mut self.stops, stops | wanted), (&mut self.wanted, wanted)] {
                let byte = &mut plane[bit / 8];
                *byte = *byte & !(1 << (bit % 8)) | u8::from(lane.is_in(set)) << (bit % 8);
            }
        }
    }

    /// The steps from `bit` to the next stop. The first step must be legal, so that there is one.
    #[inline]
    pub(crate) fn run(&self, bit: usize) -> usize {
        let mut at = bit + 1;
        loop {
            let bytes =
                self.stops[at / 8..].first_chunk().expect("the planes end in a word of padding");
            let word = u64::from_le_bytes(*bytes) >> (at % 8);
            if word != 0 {
                return at + word.trailing_zeros() as usize - bit;
            }
            at += BITS_PER_READ;
        }
    }

    #[inline]
    pub(crate) fn is_wanted(&self, bit: usize) -> bool {
        self.wanted[bit / 8] >> (bit % 8) & 1 != 0
    }

    pub(crate) fn bytes(&self) -> usize {
        self.stops.len() + self.wanted.len()
    }
}
