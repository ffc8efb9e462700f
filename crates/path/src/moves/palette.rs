//! The costs of a map in a byte a cell. Most maps have a few kinds of ground, and a search's time goes
//! by the memory that it reads.

/// A fuller table would be slow to look through.
const MOST_KINDS: usize = 192;

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    /// For each cell, the place of its cost among the `costs`.
    pub(crate) kinds: Vec<u8>,
    /// A hash table, in which 0 is a free place.
    pub(crate) costs: Box<[f64; 256]>,
    kind_count: usize,
}

impl Palette {
    /// The palette, unless too many of the costs differ.
    pub(super) fn new(costs: &[f64]) -> Option<Self> {
        let mut palette = Self { kinds: Vec::new(), costs: Box::new([0.0; 256]), kind_count: 0 };
        let mut kinds = vec![0; costs.len()];
        for (kind, &cost) in kinds.iter_mut().zip(costs) {
            *kind = palette.kind_of(cost)?;
        }
        Some(Self { kinds, ..palette })
    }

    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> f64 {
        self.costs[usize::from(self.kinds[index])]
    }

    /// Gives a cell a cost, and says whether there was room for it.
    pub(super) fn set(&mut self, index: usize, cost: f64) -> bool {
        self.kind_of(cost).map(|kind| self.kinds[index] = kind).is_some()
    }

    #[inline(always)]
    fn kind_of(&mut self, cost: f64) -> Option<u8> {
        let bits = cost.to_bits();
        let mut kind = (((bits >> 40 ^ bits) as u32).wrapping_mul(0x9e37_79b9) >> 24) as u8;
        loop {
            let known = &mut self.costs[usize::from(kind)];
            if known.to_bits() == bits {
                return Some(kind);
            } else if *known != 0.0 {
                kind = kind.wrapping_add(1);
            } else if self.kind_count < MOST_KINDS {
                (*known, self.kind_count) = (cost, self.kind_count + 1);
            } else {
                return None;
            }
        }
    }
}
