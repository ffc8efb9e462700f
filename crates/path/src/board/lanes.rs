//! Scans along a heading, a machine word at a time.
//!
//! The map is laid out as a string of bits once for each heading, so that a step that way is always
//! the next bit. A set bit marks a cell where a scan stops: one that cannot be entered from behind,
//! or one that the owner wants to hear of. The length of a scan is then a count of trailing zeros,
//! whichever way it runs.
//!
//! ```text
//!   . . # . . . . #
//!   > . . . . . . #     going east, the path may have to turn north after the first wall
//!   1 0 0 1 0 0 0 1     stops
//!   0 0 0 1 0 0 0 0     wanted
//! ```

use gridwise_grid::Size;

use super::compass::{Heading, Spot};

/// An unaligned word, less the up to seven bits shifted out of it.
const BITS_PER_READ: usize = 56;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lanes {
    /// The headings that have a lane.
    headings: u8,
    /// For each heading: the bit of cell (0, 0), and the bits per step in x and in y.
    layouts: [[isize; 3]; 8],
    stops: Vec<u8>,
    wanted: Vec<u8>,
}

/// Where a scan stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scan {
    /// The steps to the stop.
    distance: usize,
    /// Whether the stop is a wanted cell, and not an obstacle.
    pub(crate) is_wanted: bool,
}

impl Scan {
    /// The steps that can be taken.
    #[inline]
    pub(crate) fn steps(self) -> usize {
        self.distance - usize::from(!self.is_wanted)
    }

    /// The steps to the wanted cell, if it met one.
    #[inline]
    pub(crate) fn hit(self) -> Option<usize> {
        self.is_wanted.then_some(self.distance)
    }
}

impl Lanes {
    /// Lanes whose scans stop only at the border.
    pub(super) fn new(size: Size, headings: u8) -> Self {
        let (mut layouts, mut bits) = ([[0; 3]; 8], 0);
        for heading in Heading::each(headings) {
            let ([origin, per_x, per_y], length) = layout(size, heading);
            layouts[heading.index()] = [bits + origin, per_x, per_y];
            bits += length;
        }
        let bytes = bits as usize / 8 + 9;
        let mut lanes = Self { headings, layouts, stops: vec![0; bytes], wanted: vec![0; bytes] };
        let (right, bottom) = (size.width() as i32 - 1, size.height() as i32 - 1);
        let rows = (0..=right).flat_map(|x| [Spot { x, y: 0 }, Spot { x, y: bottom }]);
        for spot in rows.chain((0..=bottom).flat_map(|y| [Spot { x: 0, y }, Spot { x: right, y }]))
        {
            for lane in Heading::each(headings) {
                let Spot { x, y } = spot + lane.offset();
                let beyond = lanes.bit(lane, spot) + 1;
                lanes.stops[beyond / 8] |= u8::from(!size.contains((x, y))) << (beyond % 8);
            }
        }
        lanes
    }

    #[inline]
    pub(crate) fn bit(&self, lane: Heading, spot: Spot) -> usize {
        (self.layouts[lane.index()][0] + self.stride(lane, spot)) as usize
    }

    /// How far a move by `offset` shifts a bit of the lane.
    #[inline]
    pub(crate) fn stride(&self, lane: Heading, offset: Spot) -> isize {
        let [_, per_x, per_y] = self.layouts[lane.index()];
        offset.x as isize * per_x + offset.y as isize * per_y
    }

    /// Adds a cell's stops, given the headings by which it can be entered and by which it is wanted.
    #[inline]
    pub(super) fn mark(&mut self, spot: Spot, entrances: u8, wanted: u8) {
        for lane in Heading::each((!entrances | wanted) & self.headings) {
            let bit = self.bit(lane, spot);
            self.stops[bit / 8] |= 1 << (bit % 8);
            self.wanted[bit / 8] |= u8::from(lane.is_in(entrances & wanted)) << (bit % 8);
        }
    }

    pub(super) fn unmark(&mut self, spot: Spot) {
        for lane in Heading::each(self.headings) {
            let bit = self.bit(lane, spot);
            self.stops[bit / 8] &= !(1 << (bit % 8));
            self.wanted[bit / 8] &= !(1 << (bit % 8));
        }
    }

    /// Follows a lane from the cell at `bit`.
    #[inline(always)]
    pub(crate) fn scan(&self, bit: usize) -> Scan {
        self.scan_within(bit, usize::MAX)
    }

    /// The steps to the wanted cell that a scan meets, if that is at most `limit` steps away.
    #[inline(always)]
    pub(crate) fn hit_within(&self, bit: usize, limit: usize) -> Option<usize> {
        self.scan_within(bit, limit).hit().filter(|&steps| steps <= limit)
    }

    #[inline(always)]
    fn scan_within(&self, bit: usize, limit: usize) -> Scan {
        let read = |plane: &[u8], byte: usize| {
            u64::from_le_bytes(plane[byte..byte + 8].try_into().expect("eight bytes"))
        };
        let (mut byte, shift, mut passed) = ((bit + 1) / 8, (bit + 1) % 8, 0);
        loop {
            let stops = read(&self.stops, byte) >> shift;
            if stops != 0 || passed + BITS_PER_READ > limit {
                let is_wanted =
                    (read(&self.wanted, byte) >> shift) & stops & stops.wrapping_neg() != 0;
                return Scan { distance: passed + stops.trailing_zeros() as usize + 1, is_wanted };
            }
            (byte, passed) = (byte + BITS_PER_READ / 8, passed + BITS_PER_READ);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.stops.len() + self.wanted.len()
    }
}

/// The layout of a lane, and its length in bits. Diagonal lines all get the room of the longest.
fn layout(size: Size, heading: Heading) -> ([isize; 3], isize) {
    let (width, height, Spot { x, y }) =
        (size.width() as isize, size.height() as isize, heading.offset());
    // The bits per step in x and y, were the heading east, south or southeast.
    let (origin, per_x, per_y, length) = match (x, y) {
        (_, 0) => (0, 1, width, width * height),
        (0, _) => (0, height, 1, width * height),
        _ if height <= width => {
            ((height - 1) * height, height, 1 - height, (width + height) * height)
        }
        _ => ((width - 1) * width, 1 - width, width, (width + height) * width),
    };
    let mirrored = |step: i32, per: isize, cells: isize| {
        if step < 0 { (per * (cells - 1), -per) } else { (0, per) }
    };
    let ((from_x, per_x), (from_y, per_y)) =
        (mirrored(x, per_x, width), mirrored(y, per_y, height));
    ([origin + from_x + from_y, per_x, per_y], length)
}
