//! The two choices of a step: which cell, and which of its tiles.

use std::sync::Arc;

use gridwise_grid::Rng;

use super::census::Census;
use super::queue::DECIDED;
use crate::constraints::Constraint;
use crate::costs::{CostTable, UNIT};
use crate::layout::Layout;
use crate::rules::ZERO_WEIGHT;
use crate::tile_set::{self, bits};
use crate::wave::Wave;

/// Which undecided cell is decided next. Ties are broken at random.
///
/// Once a contradiction proves hard to repair, the rest of the map is decided in rings around it,
/// and the order holds within each ring. The scanline order is never changed.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = crate::Error, parse_err_fn = crate::Error::not_one_of::<Order>)]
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
/// Where there are rings, a key starts with one, and has this much less noise.
pub(super) const RING_BITS: u32 = 10;
const KEY_BITS: u32 = 30;
/// What doubling a weight takes off a cost.
const DOUBLING: f64 = 0.08 * UNIT as f64;

pub(super) struct Chooser {
    order: Order,
    rng: Rng,
    salt: u64,
    /// By cell, the ring that it lies in; the lowest ring goes first. Empty if there are none.
    rings: Vec<u16>,
    local: LocalWeights,
    /// By value: what the constraints add to its logarithm in this draw.
    steering: Vec<f64>,
    /// Room for every tile.
    candidates: Vec<Candidate>,
    /// If there are costs, the cheapest cell goes first, and takes one of its cheapest tiles.
    pub(super) costs: Option<Arc<CostTable>>,
    /// The chance of passing over the cheapest tiles. Repairs raise it, lest they repeat themselves.
    pub(super) whim: f64,
    /// Counts the tiles placed, if the draws may be fed back.
    pub(super) census: Option<Census>,
    pub(super) is_fed_back: bool,
    /// By value: what is added to its logarithm in every draw. Empty for nothing.
    pub(super) lean: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    tile: usize,
    weight: f64,
    log_factor: f64,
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
    pub(super) fn new(order: Order, seed: u64, local: LocalWeights, tile_count: usize) -> Self {
        let mut rng = Rng::new(seed);
        let (steering, candidates) = (Vec::new(), vec![Candidate::default(); tile_count]);
        let (salt, rings) = (rng.next_u64(), Vec::new());
        Self {
            order,
            salt,
            rings,
            rng,
            local,
            steering,
            candidates,
            costs: None,
            whim: 0.0,
            census: None,
            is_fed_back: false,
            lean: Vec::new(),
        }
    }

    /// Breaks ties differently from now on.
    pub(super) fn reshuffle(&mut self) {
        self.salt = self.rng.next_u64();
        self.whim = (self.whim + 0.1).min(0.8);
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
        let (mut previous, mut rank): (&[u64], _) = (&[], None);
        wave.links().cells().map(move |cell| {
            let candidates = wave.candidates(cell);
            let differs = || candidates.iter().zip(previous).any(|(word, other)| word != other);
            if cell == 0 || self.costs.is_some() || differs() {
                (previous, rank) = (candidates, self.rank(wave, cell));
            }
            rank.map_or(DECIDED, |rank| self.key_of_rank(rank, cell))
        })
    }

    #[inline(always)]
    fn rank(&self, wave: &Wave, cell: u32) -> Option<u32> {
        let candidates = wave.candidates(cell);
        match self.order {
            _ if !tile_set::has_several(candidates) => None,
            _ if let Some(costs) = &self.costs => {
                let cost = (costs.least(cell, candidates) / (UNIT as u32 / 32)).min(63);
                Some(cost << 8 | (tile_set::count(candidates) as u32).min(255))
            }
            Order::Entropy => Some(wave.model().entropy.rank(candidates).into()),
            Order::Fewest => Some(tile_set::count(candidates) as u32 - 1),
            Order::Scanline | Order::Random => Some(0),
        }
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
        let (model, mut count) = (wave.model(), 0);
        for (index, &word) in wave.candidates(slot).iter().enumerate() {
            for tile in bits(word).map(|bit| index * 64 + bit) {
                self.candidates[count] =
                    Candidate { tile, weight: model.odds[tile], log_factor: 0.0 };
                count += 1;
            }
        }
        if let (Some(census), true) = (&self.census, self.is_fed_back) {
            self.candidates[..count].iter_mut().for_each(|it| it.weight *= census.factor(it.tile));
        }
        if !constraints.is_empty() || !self.local.profiles.is_empty() {
            self.steering.clone_from(&self.lean);
            self.steering.resize(model.tiles.value_count, 0.0);
            constraints.iter_mut().for_each(|constraint| constraint.steer(&mut self.steering));
            if !self.local.profiles.is_empty() || self.steering.iter().any(|&log| log != 0.0) {
                self.apply_factors(count, slot, wave, layout);
            }
        }
        if self.costs.is_some() {
            count = self.keep_cheapest(count, slot);
        }
        let candidates = &self.candidates[..count];
        let mut left = self.rng.unit() * candidates.iter().map(|it| it.weight).sum::<f64>();
        // Counting the weights that are passed, rather than stopping, leaves nothing to mispredict.
        let passed = candidates[..count - 1].iter().map(|candidate| {
            left -= candidate.weight;
            usize::from(left >= 0.0)
        });
        candidates[passed.sum::<usize>()].tile
    }

    /// Moves the candidates of the least cost to the front, and counts them.
    fn keep_cheapest(&mut self, count: usize, slot: u32) -> usize {
        let Some(costs) = self.costs.as_ref().map(|costs| costs.of(slot)) else { return count };
        let candidates = &mut self.candidates[..count];
        let steered =
            |it: &&Candidate| (f64::from(costs[it.tile]) - DOUBLING * it.log_factor) as i64;
        let mut cost = candidates.iter().min_by_key(steered).map_or(0, |it| costs[it.tile]);
        while self.whim > 0.001 && self.rng.chance(self.whim) {
            let dearer = candidates.iter().map(|it| costs[it.tile]).filter(|&other| other > cost);
            cost = dearer.min().filter(|&next| f32::from(next - cost) < 4.0 * UNIT).unwrap_or(cost);
        }
        self.whim = if self.whim > 0.001 { self.whim * 0.98 } else { 0.0 };
        let mut kept = 0;
        for at in 0..count {
            candidates[kept] = candidates[at];
            kept += usize::from(costs[candidates[at].tile] == cost);
        }
        kept
    }

    /// Each cell under a pattern applies its factor for the value that the pattern shows there.
    fn apply_factors(&mut self, count: usize, slot: u32, wave: &Wave, layout: &Layout) {
        let candidates = &mut self.candidates[..count];
        for (offset, cell) in layout.window(slot).enumerate() {
            let profile = self.local.profile(cell);
            for candidate in candidates.iter_mut() {
                let value = wave.model().pattern(candidate.tile)[offset] as usize;
                let local = profile.map_or(0.0, |logs| f64::from(logs[value]));
                candidate.log_factor += self.steering[value] + local;
            }
        }
        let greatest = candidates.iter().fold(f64::MIN, |greatest, it| it.log_factor.max(greatest));
        for candidate in candidates.iter_mut().filter(|it| it.log_factor < greatest) {
            candidate.weight *= libm::exp2(candidate.log_factor - greatest);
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

    /// Equal for cells that have the same factors.
    pub(crate) fn profile_number(&self, cell: u32) -> u32 {
        self.profile_of.get(cell as usize).copied().unwrap_or(0)
    }

    /// Whether a value's weight was multiplied by 0 in the cells of a profile.
    pub(crate) fn is_zero(&self, profile: u32, value: u32) -> bool {
        self.profiles.get(profile as usize).is_some_and(|logs| logs[value as usize] < -150.0)
    }

    fn profile(&self, cell: u32) -> Option<&[f32]> {
        Some(&self.profiles[*self.profile_of.get(cell as usize)? as usize])
    }
}
