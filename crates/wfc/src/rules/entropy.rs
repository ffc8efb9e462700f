//! The entropy of a set of tiles, from sums tabled by the byte:
//!
//! ```text
//!   H = log S - L / S        S = sum of w,  L = sum of w log w
//! ```
//!
//! Only IEEE arithmetic and `libm` go into it, so it is the same on every platform.

/// Entropy is at most 14 bits, so this many steps to a bit make a rank of 14 bits.
const STEPS: f32 = 1024.0;
/// With so few tiles, the rank of every set is tabled too.
const FEW_TILES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct EntropyTables {
    /// `[S, L]` by byte position and byte value, for whole words.
    sums: Vec<[[f32; 2]; 256]>,
    /// By set; empty unless the tiles are few.
    ranks: Vec<u16>,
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
        let mut sums: Vec<_> = weights.chunks(8).map(table).collect();
        sums.resize(sums.len().next_multiple_of(8), [[0.0; 2]; 256]);
        let tables = Self { sums, ranks: Vec::new() };
        let sets = if weights.len() <= FEW_TILES { 1 << weights.len() } else { 0 };
        Self { ranks: (0..sets).map(|set| tables.rank(&[set])).collect(), ..tables }
    }

    /// The entropy of a set that is not empty, in small steps.
    #[inline(always)]
    pub(crate) fn rank(&self, set: &[u64]) -> u16 {
        match self.ranks.is_empty() {
            true => (self.entropy(set) * STEPS) as u16,
            false => self.ranks[set[0] as usize],
        }
    }

    /// In bits, for a set that is not empty.
    #[inline(always)]
    fn entropy(&self, set: &[u64]) -> f32 {
        let add = |a: [f32; 2], b: [f32; 2]| [a[0] + b[0], a[1] + b[1]];
        let mut sums = [0.0; 2];
        for (&word, tables) in set.iter().zip(self.sums.as_chunks::<8>().0) {
            // Large sets are mostly empty words, and in small ones the test would be mispredicted.
            if set.len() <= 4 || word != 0 {
                let term = |at: usize| tables[at][usize::from((word >> (8 * at)) as u8)];
                let four = |at| add(add(term(at), term(at + 1)), add(term(at + 2), term(at + 3)));
                sums = add(sums, add(four(0), four(4)));
            }
        }
        log2(sums[0]) - sums[1] / sums[0]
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
