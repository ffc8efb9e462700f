use crate::{Grid, Point, Size};

/// One bit for each cell of a rectangle, so that a row is read 64 cells at a time.
///
/// Everything off the grid reads as clear.
///
/// ```
/// use gridwise_grid::{BitGrid, Point, Size};
///
/// let mut open = BitGrid::new(Size::new(100, 2)?);
/// open.set(Point::new(66, 1), true);
/// assert_eq!(open.word_at(Point::new(60, 1)), 1 << 6);
/// # Ok::<(), gridwise_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    /// Each row starts a word, lowest bit first. The bits past its end stay clear.
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every bit clear.
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; words_per_row(size) * size.height() as usize] }
    }

    /// A grid with the bits set where `is_set` says.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(Point) -> bool) -> Self {
        let mut bits = Self::new(size);
        size.points().for_each(|point| {
            let (word, bit) = bits.locate(point);
            bits.words[word] |= u64::from(is_set(point)) << bit;
        });
        bits
    }

    /// Its width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether the bit at `point` is set.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.size.contains(point) && {
            let (word, bit) = self.locate(point);
            self.words[word] >> bit & 1 == 1
        }
    }

    /// Sets or clears the bit at `point`, and says whether it changed. Off the grid, nothing does.
    #[inline]
    pub fn set(&mut self, point: Point, value: bool) -> bool {
        let changes = self.size.contains(point) && self.get(point) != value;
        if changes {
            let (word, bit) = self.locate(point);
            self.words[word] ^= 1 << bit;
        }
        changes
    }

    /// The words of row `y`, with column 0 in the lowest bit of the first. Empty off the grid.
    #[inline]
    pub fn row(&self, y: i32) -> &[u64] {
        let length = words_per_row(self.size);
        match self.size.contains(Point::new(0, y)) {
            true => &self.words[y as usize * length..][..length],
            false => &[],
        }
    }

    /// The 64 cells from `point` rightwards, with `point` in the lowest bit.
    #[inline]
    pub fn word_at(&self, point: Point) -> u64 {
        let row = self.row(point.y);
        let word = |index: i32| u128::from(row.get(index as usize).copied().unwrap_or(0));
        let first = point.x >> 6;
        ((word(first + 1) << 64 | word(first)) >> (point.x & 63)) as u64
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The points whose bits are set, row by row.
    pub fn ones(&self) -> impl Iterator<Item = Point> {
        let length = words_per_row(self.size);
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let (left, y) = ((index % length * 64) as i32, (index / length) as i32);
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Point::new(left + rest.trailing_zeros() as i32, y))
        })
    }

    /// The grid with rows and columns swapped, in which a column is read a word at a time.
    pub fn transposed(&self) -> Self {
        let mut swapped = Self::new(self.size.transposed());
        self.ones().for_each(|point| _ = swapped.set(point.transposed(), true));
        swapped
    }

    /// The word and the bit within it that hold a point of the grid.
    #[inline]
    fn locate(&self, point: Point) -> (usize, i32) {
        (point.y as usize * words_per_row(self.size) + point.x as usize / 64, point.x & 63)
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        Self::from_fn(grid.size(), |point| grid[point])
    }
}

const fn words_per_row(size: Size) -> usize {
    (size.width() as usize).div_ceil(64)
}
