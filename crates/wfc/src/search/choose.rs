//! The two choices of a step: which cell, and which of its tiles.

use gridwise_grid::Rng;

use super::queue::DECIDED;
use crate::constraints::Constraint;
use crate::layout::Layout;
use crate::rules::ZERO_WEIGHT;
use crate::tile_set::{self, bits};
use crate::wave::Wave;

/// Which undecided cell is decided next. Ties are broken at random.
///
/// Once a contradiction proves hard to repair, the rest of the map is decided in rings around it,
/// and the order holds within each ring. The scanline order is never changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The one whose weighted candidates have the least entropy.
    #[default]
    Entropy,
    /// The one with the fewest candidates.
    Fewest,
    /// The first, row by row. It is quick, but tends to streak the map.
    Scanline,
    /// Any. It meets more contradictions than the others.
    Random,
}

/// A key is a rank of 14 bits, and then noise to break ties.
const NOISE_BITS: u32 = 16;
/// Entropy is at most 14 bits, so this many steps to a bit make a rank.
const ENTROPY_STEPS: f32 = 1024.0;
/// Where there are rings, a key starts with one, and has this much less noise.
pub(super) const RING_BITS: u32 = 10;
const KEY_BITS: u32 = 30;

pub(super) struct Chooser {
    order: Order,
    rng: Rng,
    salt: u64,
    /// By cell, the ring that it lies in; the lowest ring goes first. Empty if there are none.
    rings: Vec<u16>,
    local: LocalWeights,
    /// By value: what the constraints add to its logarithm in this draw.
    steering: Vec<f64>,
    tiles: Vec<usize>,
    weights: Vec<f64>,
}

/// Factors on the weights of values, cell by cell, as base 2 logarithms.
#[derive(Clone, Debug, Default)]
pub(crate) struct LocalWeights {
    /// By cell; empty if there are no factors.
    profile_of: Vec<u32>,
    /// By profile and value. Cells that were given the same factors share a profile.
    profiles: Vec<Vec<f32>>,
}

impl Chooser {
    pub(super) fn new(order: Order, seed: u64, local: LocalWeights) -> Self {
        let mut rng = Rng::new(seed);
        let (steering, tiles, weights) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            order,
            salt: rng.next_u64(),
            rings: Vec::new(),
            rng,
            local,
            steering,
            tiles,
            weights,
        }
    }

    /// Breaks ties differently from now on.
    pub(super) fn reshuffle(&mut self) {
        self.salt = self.rng.next_u64();
    }

    pub(super) fn set_rings(&mut self, rings: Vec<u16>) {
        self.rings = rings;
    }

    /// The cell with the least key goes first.
    #[inline(always)]
    pub(super) fn key(&self, wave: &Wave, cell: u32) -> u32 {
        self.rank(wave, cell).map_or(DECIDED, |rank| self.key_of_rank(rank, cell))
    }

    /// The keys of all cells. Most have the same candidates as the one before.
    pub(super) fn keys<'a>(&'a self, wave: &'a Wave) -> impl ExactSizeIterator<Item = u32> + 'a {
        let mut rank = None;
        wave.links().cells().map(move |cell| {
            if cell == 0 || !wave.candidates(cell).iter().eq(wave.candidates(cell - 1)) {
                rank = self.rank(wave, cell);
            }
            rank.map_or(DECIDED, |rank| self.key_of_rank(rank, cell))
        })
    }

    #[inline(always)]
    fn rank(&self, wave: &Wave, cell: u32) -> Option<u32> {
        let candidates = wave.candidates(cell);
        tile_set::has_several(candidates).then(|| match self.order {
            Order::Entropy => (wave.model().entropy.entropy(candidates) * ENTROPY_STEPS) as u32,
            Order::Fewest => tile_set::count(candidates) as u32 - 1,
            Order::Scanline | Order::Random => 0,
        })
    }

    #[inline]
    fn key_of_rank(&self, rank: u32, cell: u32) -> u32 {
        let mixed = (u64::from(cell) ^ self.salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let noise = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let key = match self.order {
            Order::Scanline => return 0,
            Order::Random => (noise >> (64 - KEY_BITS)) as u32,
            _ => rank << NOISE_BITS | (noise >> (64 - NOISE_BITS)) as u32,
        };
        match self.rings.get(cell as usize) {
            Some(&ring) => u32::from(ring) << (KEY_BITS - RING_BITS) | key >> RING_BITS,
            None => key,
        }
    }

    /// One of a slot's candidates, in proportion to its weight.
    pub(super) fn draw(
        &mut self,
        slot: u32,
        wave: &Wave,
        layout: &Layout,
        constraints: &mut [Box<dyn Constraint>],
    ) -> usize {
        let model = wave.model();
        self.tiles.clear();
        for (index, &word) in wave.candidates(slot).iter().enumerate() {
            self.tiles.extend(bits(word).map(|bit| index * 64 + bit));
        }
        self.weights.clear();
        if constraints.is_empty() && self.local.profiles.is_empty() {
            self.weights.extend(self.tiles.iter().map(|&tile| model.odds[tile]));
        } else {
            self.steering.clear();
            self.steering.resize(model.tiles.value_count, 0.0);
            constraints.iter_mut().for_each(|constraint| constraint.steer(&mut self.steering));
            self.weigh_with_factors(slot, wave, layout);
        }
        let mut left = self.rng.unit() * self.weights.iter().sum::<f64>();
        // Counting the weights that are passed, rather than stopping, leaves nothing to mispredict.
        let passed = self.weights.iter().map(|weight| {
            left -= weight;
            usize::from(left >= 0.0)
        });
        self.tiles[passed.sum::<usize>().min(self.tiles.len() - 1)]
    }

    /// Each cell under a pattern applies its factor for the value that the pattern shows there.
    fn weigh_with_factors(&mut self, slot: u32, wave: &Wave, layout: &Layout) {
        let model = wave.model();
        self.weights.resize(self.tiles.len(), 0.0);
        for (offset, cell) in layout.window(slot).enumerate() {
            let profile = self.local.profile(cell);
            for (log, &tile) in self.weights.iter_mut().zip(&self.tiles) {
                let value = model.pattern(tile)[offset] as usize;
                *log += self.steering[value] + profile.map_or(0.0, |logs| f64::from(logs[value]));
            }
        }
        let greatest = self.weights.iter().fold(f64::MIN, |greatest, &log| log.max(greatest));
        for (weight, &tile) in self.weights.iter_mut().zip(&self.tiles) {
            let factor = if *weight == greatest { 1.0 } else { libm::exp2(*weight - greatest) };
            *weight = model.odds[tile] * factor;
        }
    }
}

impl LocalWeights {
    /// Multiplies the weights of some values in some cells.
    pub(crate) fn multiply(&mut self, wave: &Wave, cells: &[u32], values: &[u32], factor: f64) {
        if self.profiles.is_empty() {
            self.profiles.push(vec![0.0; wave.model().tiles.value_count]);
            self.profile_of = vec![0; wave.links().cell_count()];
        }
        let log = libm::log2(factor.max(ZERO_WEIGHT * ZERO_WEIGHT)) as f32;
        let first_new = self.profiles.len() as u32;
        let mut successors = std::collections::HashMap::new();
        for &cell in cells {
            let profile = &mut self.profile_of[cell as usize];
            if *profile < first_new {
                *profile = *successors.entry(*profile).or_insert_with(|| {
                    let mut logs = self.profiles[*profile as usize].clone();
                    values.iter().for_each(|&value| logs[value as usize] += log);
                    self.profiles.push(logs);
                    self.profiles.len() as u32 - 1
                });
            }
        }
    }

    fn profile(&self, cell: u32) -> Option<&[f32]> {
        Some(&self.profiles[*self.profile_of.get(cell as usize)? as usize])
    }
}
