//! Seeded randomness that is the same on every platform.
//!
//! The bits come from PCG's `mcg_xsl_rr_128_64`. Ranges, weights and shuffles are worked out here,
//! because general libraries are free to change theirs between releases.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

/// The seeded generator of every engine. It is not for secrets.
///
/// ```
/// use gridwise_grid::Rng;
///
/// let roll = Rng::new(7).below(6);
/// assert!(roll < 6);
/// assert_eq!(Rng::new(7).below(6), roll);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(pub(crate) Pcg64Mcg);

impl Rng {
    /// The generator for `seed`. Seeds that are close give unrelated numbers.
    pub fn new(seed: u64) -> Self {
        let high = scramble(seed);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(scramble(high))))
    }

    /// The seed of one work item of a seeded job. With a seed for each item, a result does not
    /// depend on which thread takes which item.
    pub const fn item_seed(seed: u64, item: u64) -> u64 {
        scramble(scramble(seed) ^ item)
    }

    /// The generator for [`item_seed`](Self::item_seed).
    pub fn for_item(seed: u64, item: u64) -> Self {
        Self::new(Self::item_seed(seed, item))
    }

    /// 64 random bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, each equally likely, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        // Lemire's method: the high word of a product, drawn again if the low word shows that it
        // fell in the uneven remainder.
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// [`below`](Self::below) for an index.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `items`, each equally likely.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// An index of `weights`, drawn in proportion to its weight. Only positive weights are drawn.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let candidates = || weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0);
        let total = |scale: f64| candidates().map(|(_, weight)| weight * scale).sum::<f64>();
        let scale = if total(1.0).is_finite() { 1.0 } else { 0.5 / weights.len() as f64 };
        let mut left = self.unit() * total(scale);
        let drawn = candidates().find(|&(_, weight)| {
            left -= weight * scale;
            left < 0.0
        });
        // Rounding may leave a sliver past the last weight.
        drawn.or_else(|| candidates().next_back()).map(|(index, _)| index)
    }

    /// Puts `items` in a random order, each order equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// One step of SplitMix64: a one-to-one map in which every bit affects every other.
const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
