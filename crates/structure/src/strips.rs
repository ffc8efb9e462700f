//! The order of cells in memory.
//!
//! Row by row, each step up or down a wide map would land on another page of memory, and a search
//! would take longer for each cell the larger the map is. So a wide map is cut into upright strips,
//! which are stored one after another. In this crate a `usize` is a cell's place in that order.

use gridwise_grid::{Cell, Size3};

/// The columns in a strip. It is even, so that hexagons lie alike in each.
const STRIP: usize = 64;
/// A map up to so wide is one strip.
const WIDEST_WHOLE: usize = 4 * STRIP;

#[derive(Clone, Copy)]
pub(crate) struct Strips {
    width: usize,
    /// Of all layers.
    rows: usize,
    strip: usize,
}

impl Strips {
    pub(crate) fn of(size: Size3) -> Self {
        let width = size.layer().width() as usize;
        Self {
            width,
            rows: size.volume() / width,
            strip: if width > WIDEST_WHOLE { STRIP } else { width },
        }
    }

    /// The number of places. Some in the last strip have no cell.
    pub(crate) fn len(self) -> usize {
        self.width.next_multiple_of(self.strip) * self.rows
    }

    pub(crate) fn place(self, cell: Cell) -> usize {
        let (row, x) = (cell.index() / self.width, cell.index() % self.width);
        (x / self.strip * self.rows + row) * self.strip + x % self.strip
    }

    pub(crate) fn cell(self, place: usize) -> Cell {
        let (line, x) = (place / self.strip, place % self.strip);
        Cell::new(line % self.rows * self.width + line / self.rows * self.strip + x)
    }

    /// Whether a column is the first of its strip, and whether it is the last.
    pub(crate) fn edges(self, x: usize) -> [bool; 2] {
        [x, x + 1].map(|line| line.is_multiple_of(self.strip))
    }

    /// The place of each cell, in reading order.
    pub(crate) fn places(self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(move |row| {
            (0..self.width).step_by(self.strip).flat_map(move |x| {
                let first = x * self.rows + row * self.strip;
                first..first + self.strip.min(self.width - x)
            })
        })
    }

    /// By place: the `value` of each cell, by its index, and the default where there is none.
    pub(crate) fn arrange<T: Clone + Default>(self, value: impl Fn(usize) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.len()];
        self.places().enumerate().for_each(|(cell, place)| values[place] = value(cell));
        values
    }
}
