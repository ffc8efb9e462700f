//! The `wfc` crate, given the same tiles, weights and neighbours.

use std::num::NonZeroU32;
use std::time::Instant;

use direction::CardinalDirectionTable;
use gridwise_grid::{Square, Wrap};
use gridwise_level::BatchEntry;
use gridwise_wfc::Rules;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use wfc::wrap::{WrapNone, WrapXY};
use wfc::{
    Context, Coord, ForbidInterface, ForbidPattern, GlobalStats, PatternDescription, RunBorrow,
    Size, Wave,
};

pub(crate) struct Peer {
    stats: GlobalStats,
    /// Both are reused from one output to the next, as the crate allows.
    context: Context,
    wave: Wave,
    is_wrapped: bool,
    ground: Ground,
}

impl Peer {
    pub(crate) fn new(entry: &BatchEntry, rules: &Rules<u32>) -> Self {
        // It takes whole weights, and the tilesets' are in hundredths.
        let scale = if entry.is_overlapping { 1.0 } else { 100.0 };
        let describe = |(tile, weight): (usize, &f64)| {
            let sides = [Square::NORTH, Square::EAST, Square::SOUTH, Square::WEST];
            let sides = sides.map(|dir| rules.neighbors(tile, dir).map(|id| id as u32).collect());
            let weight = NonZeroU32::new((weight * scale).round() as u32);
            PatternDescription::new(weight, CardinalDirectionTable::new_array(sides))
        };
        let is_wrapped = entry.wrap == Wrap::XY;
        let overhang = if is_wrapped { 0 } else { rules.pattern_size() as u32 - 1 };
        Self {
            stats: GlobalStats::new(rules.weights().iter().enumerate().map(describe).collect()),
            context: Context::new(),
            wave: Wave::new(Size::new(
                entry.size.width() - overhang,
                entry.size.height() - overhang,
            )),
            is_wrapped,
            ground: Ground(entry.ground_tile(rules.tile_count()).map(|tile| tile as u32)),
        }
    }

    /// Tries until it has an output, or `deadline` has passed.
    pub(crate) fn generate(&mut self, seed: u64, deadline: Instant) -> bool {
        match self.is_wrapped {
            true => self.retry(WrapXY, seed, deadline),
            false => self.retry(WrapNone, seed, deadline),
        }
    }

    /// The tiles of the last output.
    pub(crate) fn tiles(&self) -> Vec<usize> {
        let cells = self.wave.grid().iter();
        cells.filter_map(|cell| Some(cell.chosen_pattern_id().ok()? as usize)).collect()
    }

    fn retry(&mut self, wrap: impl wfc::Wrap, seed: u64, deadline: Instant) -> bool {
        let rng = &mut SmallRng::seed_from_u64(seed);
        let Self { context, wave, stats, ground, .. } = self;
        let mut run = RunBorrow::new_wrap_forbid(context, wave, stats, wrap, *ground, rng);
        while run.collapse(rng).is_err() {
            if Instant::now() > deadline {
                return false;
            }
        }
        true
    }
}

/// The pattern that fills the bottom row, and no other.
#[derive(Clone, Copy)]
struct Ground(Option<u32>);

impl ForbidPattern for Ground {
    fn forbid<W: wfc::Wrap, R: Rng>(&mut self, wave: &mut ForbidInterface<W>, rng: &mut R) {
        let Some(ground) = self.0 else { return };
        let size = wave.wave_size();
        for Coord { x, y } in size.coord_iter_row_major() {
            let done = match y as u32 == size.height() - 1 {
                true => wave.forbid_all_patterns_except(Coord::new(x, y), ground, rng),
                false => wave.forbid_pattern(Coord::new(x, y), ground, rng),
            };
            done.expect("the samples have room for their ground");
        }
    }
}
