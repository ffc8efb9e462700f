//! Making one map in a style: a guide, terrain that follows it, and objects on that.
//!
//! The rules cannot draw all that a guide asks. So the first terrain goes back through the finest
//! levels of the texture, which turns it into a guide that they can. Small maps vary much by chance,
//! so the best of a few drafts is taken.

use gridwise_grid::{Budget, Cell, GaveUp, Grid, Meter, Rng};
use gridwise_map::Error;
use gridwise_wfc::guide::Field;
use gridwise_wfc::{Costs, Generator, Outcome, Stats, Unsolvable};

use super::brief::Brief;
use super::object::CLASSES;
use super::poverty::too_poor;
use super::sample::Stack;

/// Drafts are made until one is this near the sample, or they number or cover this many.
const NEAR_ENOUGH: f32 = 0.06;
const MOST_DRAFTS: usize = 5;
const MOST_DRAFTED_CELLS: usize = 14_000;
const REWORKED_LEVELS: usize = 3;
/// The reworked terrain is the cleaner, so it is taken unless it is this much less alike.
const CLEANER: f32 = 0.02;
const SWEEPS: usize = 6;
/// Roads that cannot be joined with this much work on each cell are left as the guide has them.
const ROAD_WORK: u64 = 1000;

/// Why there is no map.
#[derive(Debug)]
pub(crate) enum Stop {
    Unsolvable(Unsolvable<u32>),
    GaveUp(GaveUp),
    /// An object that is pinned on this cell cannot stand there.
    Pinned(Cell),
    /// Objects found room for only `placed` of the cells that they were to have.
    NoRoom {
        words: String,
        placed: usize,
        least: usize,
    },
    Refused(Error),
}

impl From<GaveUp> for Stop {
    fn from(why: GaveUp) -> Self {
        Self::GaveUp(why)
    }
}

pub(crate) struct Composer<'a> {
    pub(super) brief: &'a Brief,
    /// The style's rules, with the controls on terrain.
    generator: &'a Generator<u32>,
    /// Those of the brief's that have not proved impossible.
    joined: &'a [Vec<u32>],
    budget: Budget,
    pub(super) rng: Rng,
    pub(super) meter: Meter,
    pub(crate) stats: Stats,
}

/// Terrain, and the guide that it follows.
struct Draft {
    guide: Field,
    tiles: Vec<usize>,
    distance: f32,
}

impl<'a> Composer<'a> {
    /// The budget's work is for each solving of the terrain, and its time for the whole.
    pub(crate) fn new(
        brief: &'a Brief,
        generator: &'a Generator<u32>,
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let budget = budget.started();
        let (joined, meter) = (&brief.joined[..], budget.without_work().meter());
        Self {
            brief,
            generator,
            joined,
            budget,
            rng: Rng::new(seed),
            meter,
            stats: Stats::default(),
        }
    }

    /// Each cell's stack of tiles.
    pub(crate) fn compose(&mut self) -> Result<Vec<Stack>, Stop> {
        let (frame, style) = (&self.brief.frame, &*self.brief.style);
        let mut best = self.draft()?;
        for _ in 1..MOST_DRAFTS.min(MOST_DRAFTED_CELLS / frame.size.area()) {
            if best.distance > NEAR_ENOUGH {
                let draft = self.draft()?;
                best = if draft.distance < best.distance { draft } else { best };
            }
        }
        if self.brief.is_free
            && let Some(why) = style.likeness.fault(&self.tones(&best.tiles))
        {
            return Err(Stop::Refused(too_poor(why)));
        }

        let (tiles, stamps) = self.furnish(best.tiles, &best.guide)?;
        let mut stacks: Vec<Stack> =
            tiles.iter().map(|&tile| style.tiles[tile].stack.clone()).collect();
        for stamp in stamps {
            for part in &style.objects[stamp.object].parts {
                if let Some(cell) = frame.cell(stamp.corner + part.offset) {
                    part.tiles.iter().for_each(|&(layer, id)| stacks[cell.index()][layer] = id);
                }
            }
        }
        Ok(stacks)
    }

    fn draft(&mut self) -> Result<Draft, Stop> {
        let (style, demands) = (&*self.brief.style, &self.brief.demands);
        let guide = style.texture.grow(demands, &mut self.rng, &mut self.meter)?;
        let first = self.follow(guide)?;
        let (mut drawn, kinds) = (self.field(&first.tiles), style.kinds.len());
        for (drawn, wished) in drawn.points_mut().zip(first.guide.points()) {
            drawn[kinds..].copy_from_slice(&wished[kinds..]);
        }
        let guide = style.texture.rework(
            &drawn,
            REWORKED_LEVELS,
            demands,
            &mut self.rng,
            &mut self.meter,
        )?;
        let second = self.follow(guide)?;
        Ok(if first.distance + CLEANER < second.distance { first } else { second })
    }

    fn follow(&mut self, mut guide: Field) -> Result<Draft, Stop> {
        let Brief { style, frame, demands, .. } = self.brief;
        self.sharpen(&mut guide);
        let tiles =
            self.solve(style.pricing.prices(frame, &guide, self.brief.sketch.as_ref()).costs())?;
        let field = self.field(&tiles);
        let breaks = demands.networks.iter().map(|network| network.cut_off(&field, frame.wrap));
        // A map that is asked for other shares is not to be like its sample.
        let unlikeness = if demands.shares.is_some() {
            0.0
        } else {
            style.likeness.distance(&self.tones(&tiles))
        };
        Ok(Draft { distance: unlikeness + breaks.sum::<f32>() / 2.0, guide, tiles })
    }

    /// Where tiles meet by their corners, settles each corner so that neighbours want the same.
    fn sharpen(&self, guide: &mut Field) {
        let style = &self.brief.style;
        let (Some(junctions), kinds) = (&style.junctions, style.kinds.len()) else { return };
        let before = guide.leaders(kinds);
        let mut after = before.clone();
        junctions.clear(&self.brief.frame, &mut after);
        for ((point, before), &kind) in guide.points_mut().zip(before.values()).zip(after.values())
        {
            let firmness = if kind == *before { 0.5 } else { 1.0 };
            point[..kinds].iter_mut().for_each(|share| *share *= 1.0 - firmness);
            point[usize::from(kind)] += firmness;
        }
    }

    /// Each cell's terrain tile.
    pub(super) fn solve(&mut self, costs: Costs) -> Result<Vec<usize>, Stop> {
        let generator =
            self.generator.clone().seed(self.rng.next_u64()).budget(self.budget.clone());
        let mut generator = generator.follow(costs.clone().sweeps(SWEEPS));
        for tiles in self.joined {
            generator = generator.connect(tiles.iter().copied());
        }
        if self.joined.len() > usize::from(self.brief.style.is_connected) {
            let cells = self.brief.frame.size.area() as u64;
            generator =
                generator.budget(self.budget.clone().default_work(ROAD_WORK * (cells + 1000)));
        }
        let mut solver = generator.solver().map_err(|error| Stop::Refused(error.into()))?;
        let outcome = solver.run();
        self.stats += solver.stats();
        match outcome {
            Outcome::Solved(solution) => {
                Ok(solution.values().map(|tile| tile.map_or(0, |&tile| tile as usize)).collect())
            }
            // Roads come first in the list, and are the first to go.
            Outcome::Unsolvable(_) | Outcome::GaveUp(GaveUp::Work) if !self.joined.is_empty() => {
                self.joined = &self.joined[1..];
                self.solve(costs)
            }
            Outcome::Unsolvable(why) => Err(Stop::Unsolvable(why)),
            Outcome::GaveUp(why) => Err(Stop::GaveUp(why)),
            Outcome::Thwarted(_) => unreachable!("a search with costs is held to no sample"),
        }
    }

    /// Terrain as a guide.
    pub(super) fn field(&self, tiles: &[usize]) -> Field {
        let style = &self.brief.style;
        self.brief.frame.field(style.kinds.len() + CLASSES, |cell, quarter, values| {
            values[usize::from(style.tiles[tiles[cell]].quarters[quarter])] += 1.0;
            true
        })
    }

    fn tones(&self, tiles: &[usize]) -> Grid<u8> {
        let mut tones = Grid::filled(self.brief.frame.size, 0);
        tones
            .values_mut()
            .iter_mut()
            .zip(tiles)
            .for_each(|(tone, &tile)| *tone = self.brief.style.tiles[tile].tone);
        tones
    }
}
