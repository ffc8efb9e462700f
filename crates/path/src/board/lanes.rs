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
//!   0 1 1 1 0 0 0 0     wanted
//! ```
//!
//! Most rays of a search end at a wall, and are of no use. So on a straight lane the cells that lead
//! up to a wanted one are set with it, and one bit says whether a scan is worth making.

use std::ops::Range;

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
        // A word of cells may begin before the first of them that is on the map.
        let (mut layouts, mut bits) = ([[0; 3]; 8], 64);
        for heading in Heading::each(headings) {
            let ([origin, per_x, per_y], length) = layout(size, heading);
            layouts[heading.index()] = [bits + origin, per_x, per_y];
            bits += length;
        }
        let bytes = (bits as usize / 8 + 17).next_multiple_of(8);
        let mut lanes = Self { headings, layouts, stops: vec![0; bytes], wanted: vec![0; bytes] };
        let (right, bottom) = (size.width() as i32 - 1, size.height() as i32 - 1);
        for lane in Heading::each(headings) {
            let Spot { x, y } = lane.offset();
            let last_row = (0..=right).map(|x| Spot { x, y: y.max(0) * bottom });
            let last_column = (0..=bottom).map(|y| Spot { x: x.max(0) * right, y });
            last_row.filter(|_| y != 0).chain(last_column.filter(|_| x != 0)).for_each(|spot| {
                let beyond = lanes.bit(lane, spot) + 1;
                lanes.stops[beyond / 8] |= 1 << (beyond % 8);
            });
        }
        lanes
    }

    /// Takes in the rows of a band once row `y` has filled it, or is the last, and empties it.
    pub(super) fn absorb(&mut self, band: &mut Band, y: usize, size: Size) {
        if y % 8 != 7 && y + 1 != size.height() as usize {
            return;
        }
        let rows = (y - y % 8) as i32..y as i32 + 1;
        for lane in Heading::each(self.headings) {
            let Spot { x, y } = lane.offset();
            if y == 0 {
                self.absorb_along(band, lane, rows.clone());
            } else if x == 0 || runs_by_rows(size) {
                self.absorb_across(band, lane, rows.start);
            } else {
                self.absorb_singly(band, lane, rows.clone());
            }
        }
        band.planes.iter_mut().for_each(|plane| plane.fill(0));
    }

    /// For a lane along the rows, a product gathers one bit from each of eight cells. They are written
    /// 64 at a time, because a write has to wait for an earlier one that it overlaps.
    fn absorb_along(&mut self, band: &Band, lane: Heading, rows: Range<i32>) {
        let is_east = lane.offset().x > 0;
        for (y, x) in rows.flat_map(|y| (0..band.width as i32).step_by(64).map(move |x| (y, x))) {
            let first = self.bit(lane, Spot { x: if is_east { x } else { x + 63 }, y });
            for (plane, bits) in [&mut self.stops, &mut self.wanted].into_iter().enumerate() {
                let mut cells = 0;
                for (at, word) in band.words(plane, lane, x, y).take(8).enumerate() {
                    cells |= word.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
                }
                set_word(bits, first, if is_east { cells } else { cells.reverse_bits() });
            }
        }
    }

    /// For a lane that crosses the rows, eight words add up to a byte for each of eight lines.
    fn absorb_across(&mut self, band: &mut Band, lane: Heading, top: i32) {
        let (step, per_x) = (lane.offset(), self.stride(lane, Spot { x: 1, y: 0 }));
        let y = if step.y > 0 { top } else { top + 7 };
        // A slanting line may enter the map on the band's last row.
        let x = -7 * step.x.max(0);
        let first = self.bit(lane, Spot { x, y });
        for (plane, bits) in [&mut self.stops, &mut self.wanted].into_iter().enumerate() {
            let mut sums = std::mem::take(&mut band.sums);
            sums.clear();
            sums.resize((band.width + 7).div_ceil(8), 0);
            for at in 0..8 {
                let words = band.words(plane, lane, x + at * step.x, y + at * step.y);
                sums.iter_mut().zip(words).for_each(|(sum, word)| *sum |= word << at);
            }
            for (lines, sum) in (0..).step_by(8).zip(&sums).filter(|(_, sum)| **sum != 0) {
                for (line, byte) in (lines..).zip(sum.to_le_bytes()) {
                    set_bits(bits, first.wrapping_add_signed(line * per_x), byte);
                }
            }
            band.sums = sums;
        }
    }

    fn absorb_singly(&mut self, band: &Band, lane: Heading, rows: Range<i32>) {
        for (y, x) in rows.flat_map(|y| (0..band.width as i32).map(move |x| (y, x))) {
            let bit = self.bit(lane, Spot { x, y });
            for (plane, bits) in [&mut self.stops, &mut self.wanted].into_iter().enumerate() {
                set_bits(bits, bit, band.planes[plane][band.index(x, y)] >> lane.index() & 1);
            }
        }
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

    /// Sets the cells that lead up to the wanted ones, once all bands have been absorbed.
    pub(super) fn finish(&mut self) {
        (0..self.stops.len() / 8).rev().for_each(|word| _ = self.spread(word));
    }

    /// Gives the cells of a word that are no stops the bit of the next stop, and says whether that
    /// changed the first of them.
    #[inline(always)]
    fn spread(&mut self, word: usize) -> bool {
        let (stops, wanted) = (self.stops.as_chunks().0, self.wanted.as_chunks_mut().0);
        let (mut clear, before) =
            (!u64::from_le_bytes(stops[word]), u64::from_le_bytes(wanted[word]));
        let beyond = wanted.get(word + 1).map_or(0, |next| u64::from(next[0]) << 63);
        let mut bits = before & !clear | beyond & clear;
        if bits | before == 0 {
            return false;
        }
        for shift in [1, 2, 4, 8, 16, 32] {
            (bits, clear) = (bits | bits >> shift & clear, clear & clear >> shift);
        }
        wanted[word] = bits.to_le_bytes();
        (bits ^ before) & 1 != 0
    }

    /// Sets a cell's stops, given the headings by which it can be entered and by which it is wanted.
    pub(super) fn mark(&mut self, spot: Spot, entrances: u8, wanted: u8) {
        for lane in Heading::each(self.headings) {
            let bit = self.bit(lane, spot);
            let (is_stop, is_wanted) =
                (lane.is_in(!entrances | wanted), lane.is_in(entrances & wanted));
            if !is_stop && self.stops[bit / 8] >> (bit % 8) & 1 == 0 {
                continue;
            }
            for (plane, is_set) in [(&mut self.stops, is_stop), (&mut self.wanted, is_wanted)] {
                plane[bit / 8] = plane[bit / 8] & !(1 << (bit % 8)) | u8::from(is_set) << (bit % 8);
            }
            // The word before is spread in any case, since this very bit may be the first of its own.
            self.spread(bit / 64);
            _ = (0..bit / 64).rev().find(|&word| !self.spread(word));
        }
    }

    /// Whether a scan along a straight lane from the cell at `bit` would meet a wanted one.
    #[inline(always)]
    pub(crate) fn is_promising(&self, bit: usize) -> bool {
        self.wanted[(bit + 1) / 8] >> ((bit + 1) % 8) & 1 != 0
    }

    /// Follows a lane from the cell at `bit`.
    #[inline(always)]
    pub(crate) fn scan(&self, bit: usize) -> Scan {
        self.scan_within(bit, usize::MAX)
    }

    /// The steps to the next stop.
    #[inline(always)]
    pub(crate) fn distance(&self, bit: usize) -> usize {
        self.scan(bit).distance
    }

    /// The steps to the wanted cell that a scan along a straight lane meets, if that is at most `limit` steps away.
    #[inline(always)]
    pub(crate) fn hit_within(&self, bit: usize, limit: usize) -> Option<usize> {
        self.is_promising(bit)
            .then(|| self.scan_within(bit, limit).hit())?
            .filter(|&steps| steps <= limit)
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

/// Eight rows of cells, each with the headings in which it is a stop, and in which it is wanted.
pub(super) struct Band {
    width: usize,
    planes: [Vec<u8>; 2],
    /// Working memory.
    sums: Vec<u64>,
}

impl Band {
    /// The blank cells on either side of a row.
    const MARGIN: usize = 16;

    pub(super) fn new(width: usize) -> Self {
        Self {
            width,
            sums: Vec::new(),
            planes: [0, 1].map(|_| vec![0; 8 * (width + 2 * Self::MARGIN)]),
        }
    }

    pub(super) fn row(&mut self, y: usize) -> (&mut [u8], &mut [u8]) {
        let cells = self.index(0, y as i32)..self.index(self.width as i32, y as i32);
        let [stops, wanted] = &mut self.planes;
        (&mut stops[cells.clone()], &mut wanted[cells])
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        (y as usize % 8 * (self.width + 2 * Self::MARGIN) + Self::MARGIN)
            .wrapping_add_signed(x as isize)
    }

    /// A lane's bits of a row from one cell on, eight cells to a word, each as the lowest of a byte.
    #[inline(always)]
    fn words(&self, plane: usize, lane: Heading, x: i32, y: i32) -> impl Iterator<Item = u64> {
        let end = self.index((self.width + Self::MARGIN) as i32, y);
        let (words, _) = self.planes[plane][self.index(x, y)..end].as_chunks();
        words
            .iter()
            .map(move |&bytes| u64::from_le_bytes(bytes) >> lane.index() & 0x0101_0101_0101_0101)
    }
}

/// Sets the bits of a byte from any bit on. Where that is out of range, the byte is of no cell.
#[inline(always)]
fn set_bits(bits: &mut [u8], first: usize, byte: u8) {
    if let Some(pair) = bits.get_mut(first / 8..).and_then(<[u8]>::first_chunk_mut) {
        *pair = (u16::from_le_bytes(*pair) | u16::from(byte) << (first % 8)).to_le_bytes();
    }
}

/// Sets the bits of a word from any bit on.
#[inline(always)]
fn set_word(bits: &mut [u8], first: usize, word: u64) {
    let bytes = bits[first / 8..].first_chunk_mut().expect("lanes have room to spare");
    *bytes = (u128::from_le_bytes(*bytes) | u128::from(word) << (first % 8)).to_le_bytes();
}

/// Whether a diagonal line has a bit for each row, and not for each column.
fn runs_by_rows(size: Size) -> bool {
    size.height() <= 2 * size.width()
}

/// The layout of a lane, and its length in bits. Diagonal lines all get the room of the longest.
fn layout(size: Size, heading: Heading) -> ([isize; 3], isize) {
    let (width, height, Spot { x, y }) =
        (size.width() as isize, size.height() as isize, heading.offset());
    // The bits per step in x and y, were the heading east, south or southeast.
    let (origin, per_x, per_y, length) = match (x, y) {
        (_, 0) => (0, 1, width, width * height),
        (0, _) => (0, height, 1, width * height),
        _ if runs_by_rows(size) => {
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
