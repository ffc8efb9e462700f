//! Boxes of cells.

use std::ops::RangeInclusive;

use gridwise_grid::Size;

/// A box of cells, by axis. Both corners are in it.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) low: [i32; 2],
    pub(super) high: [i32; 2],
}

impl Area {
    pub(super) fn of(size: Size) -> Self {
        Self { low: [0, 0], high: [size.width() as i32 - 1, size.height() as i32 - 1] }
    }

    pub(super) fn length(self, axis: usize) -> i32 {
        self.high[axis] - self.low[axis] + 1
    }

    /// The parts before and after a line.
    pub(super) fn cut(self, axis: usize, line: i32) -> [Self; 2] {
        let mut halves = [self; 2];
        (halves[0].high[axis], halves[1].low[axis]) = (line - 1, line + 1);
        halves
    }

    /// The coordinates on an axis that both have.
    pub(super) fn shared(self, other: Self, axis: usize) -> RangeInclusive<i32> {
        self.low[axis].max(other.low[axis])..=self.high[axis].min(other.high[axis])
    }

    /// The area without its first and last line, on each axis where that leaves any.
    pub(super) fn inner(self) -> Self {
        let inset = |axis: usize| i32::from(self.length(axis) > 2);
        Self {
            low: [0, 1].map(|axis| self.low[axis] + inset(axis)),
            high: [0, 1].map(|axis| self.high[axis] - inset(axis)),
        }
    }
}
