//! The entropy of a set of tiles, from sums tabled by the byte:
//!
//! ```text
//!   H = log S - L / S        S = sum of w,  L = sum of w log w
//! ```
//!
//! Only IEEE arithmetic and `libm` go into it, so it is the same on every platform.

#[derive(Clone, Debug)]
pub(crate) struct EntropyTables {
    /// `[S, L]` by byte position and byte value.
    sums: Vec<[[f32; 2]; 256]>,
}

impl EntropyTables {
    /// From weights that are positive and at most 1.
    pub(crate) fn new(weights: &[f64]) -> Self {
        let table = |weights: &[f64]| {
            let mut sums = [[0.0; 2]; 256];
            for (bit, &weight) in weights.iter().enumerate() {
                let term = [weight as f32, (weight * libm::log2(weight)) as f32];
                for byte in 0..1 << bit {
                    sums[byte | 1 << bit] = [sums[byte][0] + term[0], sums[byte][1] + term[1]];
                }
            }
            sums
        };
        Self { sums: weights.chunks(8).map(table).collect() }
    }

    /// In bits, for a set that is not empty.
    pub(crate) fn entropy(&self, set: &[u64]) -> f32 {
        let (mut total, mut weighted_logs) = (0.0, 0.0);
        for (word, tables) in set.iter().zip(self.sums.chunks(8)) {
            let mut sums = [0.0; 2];
            for (byte, table) in word.to_le_bytes().into_iter().zip(tables) {
                let term = table[usize::from(byte)];
                sums = [sums[0] + term[0], sums[1] + term[1]];
            }
            total += sums[0];
            weighted_logs += sums[1];
        }
        log2(total) - weighted_logs / total
    }
}

/// The exponent, plus a polynomial in the mantissa that is exact at both ends of its range.
fn log2(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as i32 - 127;
    let x = f32::from_bits(value.to_bits() & 0x007f_ffff | 0x3f80_0000) - 1.0;
    exponent as f32 + x + x * (1.0 - x) * (0.438_07 + x * (-0.236_69 + x * 0.080_31))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tile_set::TileSet;

    #[test]
    fn agrees_with_the_formula() {
        let weights: Vec<f64> =
            (0..150).map(|tile| 1.0 / f64::from(1 + tile * tile % 97)).collect();
        let tables = EntropyTables::new(&weights);
        for stride in 1..150 {
            let members = || (0..150).step_by(stride);
            let total: f64 = members().map(|tile| weights[tile]).sum();
            let exact: f64 =
                members().map(|tile| weights[tile] / total).map(|p| -p * p.log2()).sum();
            let tabled = tables.entropy(&TileSet::of(3, members()));
            assert!((f64::from(tabled) - exact).abs() < 3e-4, "{tabled} for {exact}");
        }
    }
}
