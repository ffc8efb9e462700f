//! Perlin's noise, a row at a time.
//!
//! Along a line of knots, the blend of their slopes is `level + slope * dy` in each column. With
//! those two rows for the lines above and below, a row of cells is a few products of arrays.

use gridwise_grid::{Rng, Size};

/// Adds a layer of noise to `heights`, which are row by row. Its `wavelength` is in cells.
pub(super) fn add(heights: &mut [f32], size: Size, wavelength: f32, strength: f32, rng: &mut Rng) {
    let width = size.width() as usize;
    let [left, top] = [(); 2].map(|()| rng.unit() as f32);
    let columns: Vec<_> = (0..width).map(|x| between(x, wavelength, left)).collect();
    let mut lines = [(); 2].map(|()| Line::new(&columns, strength, rng));
    let mut above = 0;
    for (y, row) in heights.chunks_mut(width).enumerate() {
        let (line, dy) = between(y, wavelength, top);
        if line > above {
            lines.swap(0, 1);
            (lines[1], above) = (Line::new(&columns, strength, rng), line);
        }
        let lower = eased(dy);
        for (line, dy, share) in [(&lines[0], dy, 1.0 - lower), (&lines[1], dy - 1.0, lower)] {
            for ((height, level), slope) in row.iter_mut().zip(&line.levels).zip(&line.slopes) {
                *height += share * (level + slope * dy);
            }
        }
    }
}

/// The knot before a cell, and how far the cell lies towards the next.
fn between(cell: usize, wavelength: f32, shift: f32) -> (usize, f32) {
    let at = cell as f64 / f64::from(wavelength) + f64::from(shift);
    (at as usize, (at - (at as usize) as f64) as f32)
}

fn eased(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

struct Line {
    levels: Vec<f32>,
    slopes: Vec<f32>,
}

impl Line {
    fn new(columns: &[(usize, f32)], strength: f32, rng: &mut Rng) -> Self {
        // A knot has a height of its own too, or the noise would be 0 on a visible lattice.
        let mut knot = || {
            let bits = rng.next_u64();
            [0, 16, 32].map(|shift| f32::from((bits >> shift) as i16) / 32768.0 * strength)
        };
        let knots: Vec<_> =
            (0..columns.last().map_or(0, |last| last.0 + 2)).map(|_| knot()).collect();
        let blend = |&(knot, dx): &(usize, f32)| {
            let (left, right, share) = (knots[knot], knots[knot + 1], eased(dx));
            let level = |knot: [f32; 3], dx: f32| 0.3 * knot[2] + knot[0] * dx;
            let mixed = |left: f32, right: f32| left + (right - left) * share;
            (mixed(level(left, dx), level(right, dx - 1.0)), mixed(left[1], right[1]))
        };
        let (levels, slopes) = columns.iter().map(blend).unzip();
        Self { levels, slopes }
    }
}
