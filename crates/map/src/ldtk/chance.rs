//! The random numbers of auto-layer rules, which depend only on a seed and a cell.
//!
//! The editor runs on JavaScript, where a product is rounded to a double before its low 32 bits are
//! taken. The same is done here, so that the editor draws the same tiles when it runs the rules again.

use gridwise_grid::{Point, Rng};

use super::gradients::GRADIENTS;

/// The noise repeats after this many of its own cells.
const PERIOD: i64 = 50;

/// A number from 0 to below `bound`.
pub(super) fn roll(seed: i64, at: Point, bound: i64) -> i64 {
    let low_bits = |number: f64| number as i64 as i32;
    let sum =
        low_bits(seed as f64 + f64::from(at.x) * 374_761_393.0 + f64::from(at.y) * 668_265_263.0);
    let mixed = low_bits(f64::from(sum ^ sum >> 13) * 1_274_126_177.0);
    i64::from(mixed ^ mixed >> 16).checked_rem(bound).unwrap_or(0)
}

/// Perlin noise around 0. Each octave is twice as fine and half as strong as the one before.
pub(super) fn noise(seed: i64, at: Point, scale: f64, octaves: u8) -> f64 {
    let (mut sum, mut fineness) = (0.0, 1.0);
    for octave in 0..octaves {
        let [x, y] = [at.x, at.y].map(|at| f64::from(at) * scale * fineness);
        sum += gradient_noise(seed + i64::from(octave), x, y) / fineness;
        fineness *= 2.0;
    }
    sum
}

fn gradient_noise(seed: i64, x: f64, y: f64) -> f64 {
    let slope = |right: i64, down: i64| {
        let (column, row) = (i64::from(x as i32) + right, i64::from(y as i32) + down);
        let hash = (seed * 1013 + column % PERIOD * 1619 + row % PERIOD * 31337) as u32;
        let [across, along] = GRADIENTS[usize::from((hash ^ hash >> 8) as u8)];
        across * (x - column as f64) + along * (y - row as f64)
    };
    let blend = |from: f64, to: f64, at: f64| {
        let share = at.fract();
        let eased = share * share * share * (6.0 * share * share - 15.0 * share + 10.0);
        from * (1.0 - eased) + to * eased
    };
    blend(blend(slope(0, 0), slope(1, 0), x), blend(slope(0, 1), slope(1, 1), x), y)
}

/// A number that stands for all of these, on any platform. The seeds and ids of what is added to a
/// project come from it, so the same request writes the same file.
pub fn fingerprint(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, Rng::item_seed)
}
