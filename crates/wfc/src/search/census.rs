//! How often each tile has been placed, against how often the sample has it.
//!
//! Drawing by weight does not give a map the sample's frequencies: most cells are forced, and a
//! tile that fits many neighbours is offered more often than one that fits few. So every decided
//! cell is counted, forced or not, and a draw multiplies each weight by
//!
//! ```text
//!   ((expected + 2) / (placed + 2)) ^ 8       expected = its share of the cells decided so far
//! ```
//!
//! Only IEEE arithmetic goes into it, so it is the same on every platform.

use crate::wave::Wave;

/// Added to both counts, so that the first few of a rare tile do not swing its weight.
const SLACK: f64 = 2.0;
/// A tile that the controls keep out of most of the map must not take over the rest.
const GREATEST_RATIO: f64 = 2.0;

/// Stands for the tile of a slot that is undecided, or that the controls decided.
const OPEN: u16 = u16::MAX;
const GIVEN: u16 = u16::MAX - 1;

pub(super) struct Census {
    /// By tile: its share of the weights, and the slots that hold it.
    shares: Vec<f64>,
    placed: Vec<u32>,
    total: u32,
    /// By slot.
    tiles: Vec<u16>,
}

impl Census {
    /// Of the slots that are undecided in this wave.
    pub(super) fn new(wave: &Wave) -> Self {
        let odds = &wave.model().odds;
        let sum: f64 = odds.iter().sum();
        let tile = |slot| if wave.is_decided(slot) { GIVEN } else { OPEN };
        Self {
            shares: odds.iter().map(|odds| odds / sum).collect(),
            placed: vec![0; odds.len()],
            total: 0,
            tiles: wave.links().cells().map(tile).collect(),
        }
    }

    #[inline]
    pub(super) fn notice(&mut self, slot: u32, is_decided: bool, wave: &Wave) {
        let before = self.tiles[slot as usize];
        if before == GIVEN || (before == OPEN && !is_decided) {
            return;
        }
        if before != OPEN {
            self.placed[usize::from(before)] -= 1;
            self.total -= 1;
        }
        self.tiles[slot as usize] = OPEN;
        if is_decided {
            let tile = wave.first_candidate(slot);
            self.tiles[slot as usize] = tile as u16;
            self.placed[tile] += 1;
            self.total += 1;
        }
    }

    /// What to multiply the weight of a tile by.
    #[inline]
    pub(super) fn factor(&self, tile: usize) -> f64 {
        let expected = self.shares[tile] * f64::from(self.total);
        let ratio = (expected + SLACK) / (f64::from(self.placed[tile]) + SLACK);
        let ratio = ratio.min(GREATEST_RATIO);
        let squared = ratio * ratio;
        (squared * squared) * (squared * squared)
    }

    /// How many cells too many or too few the tiles have, in all.
    pub(super) fn gap(&self) -> f64 {
        let gap = |(share, &placed): (&f64, &u32)| {
            (share * f64::from(self.total) - f64::from(placed)).abs()
        };
        self.shares.iter().zip(&self.placed).map(gap).sum()
    }
}
