//! Making one map in a style: a guide, terrain that follows it, and objects on that.
//!
//! The rules cannot draw all that a guide asks. Where the map is to have the sample's shares, it is
//! [refined](super::refine). Elsewhere, and to give landmarks their sites, the first terrain goes back
//! through the finest levels of the texture, which turns it into a guide that the rules can draw.

use gridwise_grid::{Budget, Cell, GaveUp, Meter, Rng};
use gridwise_map::Error;
use gridwise_wfc::guide::Field;
use gridwise_wfc::{Costs, Generator, Outcome, Stats, Unsolvable};

use super::brief::Brief;
use super::character::Way;
use super::graft::Holding;
use super::landmark::{self, Site};
use super::object::CLASSES;
use super::sample::Stack;
use super::terrain::differing;
use crate::prices::Prices;

/// Drafts are made until one is this near the sample, or they would number or take more than this.
const NEAR_ENOUGH: f32 = 0.06;
const MOST_DRAFTS: u64 = 4;
const DRAFTING_WORK: u64 = 1_200_000;
/// Without grafts to come, a map of up to this many cells has all its drafts.
const SMALL_MAP: usize = 4096;
const REWORKED_LEVELS: usize = 3;
/// The reworked terrain is the cleaner, so it is taken unless it is this much less alike.
const CLEANER: f32 = 0.02;
const SWEEPS: usize = 6;
/// What a draft adds to its distance if a road or the open ground stays in pieces.
const BROKEN: f32 = 0.1;
/// Landmarks are given up if they take more than this much work on each cell.
const OPTIONAL_WORK: u64 = 1000;
/// What a draft adds to its distance if it has none of the landmarks.
const FEATURELESS: f32 = 0.15;
/// And if it is all of other ground. Grafts put right much of that.
const OTHER_GROUND: f32 = 0.35;
/// What it costs to change a tile of finished terrain, and each of its quarters.
const CHANGING: f32 = 0.2;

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
    pub(super) generator: &'a Generator<u32>,
    budget: Budget,
    pub(super) rng: Rng,
    pub(super) meter: Meter,
    pub(crate) stats: Stats,
}

/// Terrain, and the guide that it follows.
pub(super) struct Draft {
    guide: Field,
    pub(super) tiles: Vec<usize>,
    /// The landmarks that are pinned on it.
    sites: Vec<Site>,
    distance: f32,
}

/// By cell of a new map.
pub(crate) struct Composition {
    pub(crate) stacks: Vec<Stack>,
    pub(crate) walls: Vec<bool>,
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
        let meter = budget.without_work().meter();
        Self { brief, generator, budget, rng: Rng::new(seed), meter, stats: Stats::default() }
    }

    pub(crate) fn compose(&mut self) -> Result<Composition, Stop> {
        let (frame, style) = (&self.brief.frame, &*self.brief.style);
        let mut best = self.best_draft()?;
        if self.brief.is_grafted() {
            (best.tiles, best.sites) = (self.refine_terrain(&best.tiles)?, Vec::new());
        }
        if let Some(way) = self.brief.ways.iter().find(|way| way.is_vital)
            && way.cut_off(self.brief, &best.tiles) > 0.0
        {
            // Corridors have failed, and only the solver can tell whether anything would do.
            let costs = self.keeping(&best.tiles).costs();
            match self.solve(costs, &mut best.sites, &[way]) {
                Err(Stop::Unsolvable(_) | Stop::GaveUp(GaveUp::Work)) => {}
                solved => best.tiles = solved?,
            }
        }

        let (tiles, stamps) = self.furnish(best.tiles, &best.guide, best.sites)?;
        let mut cells: Vec<Holding> = tiles.into_iter().map(Holding::bare).collect();
        for stamp in stamps {
            for (index, part) in style.objects[stamp.object].parts.iter().enumerate() {
                if let Some(cell) = frame.cell(stamp.corner + part.offset) {
                    cells[cell.index()].piece = style.stock.piece(stamp.object, index);
                }
            }
        }
        if self.brief.is_free {
            cells = self.refine_all(cells)?;
        }
        let stack = |&cell: &Holding| {
            let mut stack = style.tiles[cell.tile as usize].stack.clone();
            if let Some((object, part)) = style.stock.part(cell) {
                style.objects[object].parts[part]
                    .tiles
                    .iter()
                    .for_each(|&(layer, id)| stack[layer] = id);
            }
            stack
        };
        let stacks = cells.iter().map(stack).collect();
        let walls = cells.iter().map(|&cell| style.stock.is_wall(cell)).collect();
        Ok(Composition { stacks, walls })
    }

    pub(super) fn best_draft(&mut self) -> Result<Draft, Stop> {
        let is_owed = !self.brief.is_grafted() && self.brief.frame.size.area() <= SMALL_MAP;
        let mut best = self.draft()?;
        for made in 1..MOST_DRAFTS {
            let work = self.meter.spent() + self.stats.work;
            if best.distance <= NEAR_ENOUGH || (work + work / made > DRAFTING_WORK && !is_owed) {
                break;
            }
            let draft = self.draft()?;
            best = if draft.distance < best.distance { draft } else { best };
        }
        Ok(best)
    }

    fn draft(&mut self) -> Result<Draft, Stop> {
        let (style, demands) = (&*self.brief.style, &self.brief.demands);
        let guide = style.texture.grow(demands, &mut self.rng, &mut self.meter)?;
        let first = self.follow(guide, Vec::new())?;
        if self.brief.is_grafted() && style.landmarks.is_empty() {
            return Ok(first);
        }
        let sites = landmark::choose_sites(self.brief, &first.tiles, &mut self.rng);
        let mut tiles = first.tiles.clone();
        sites
            .iter()
            .flat_map(|site| &site.tiles)
            .for_each(|&(cell, tile)| tiles[cell.index()] = tile);
        let (mut drawn, kinds) = (self.field(&tiles), style.kinds.len());
        for (drawn, wished) in drawn.points_mut().zip(first.guide.points()) {
            drawn[kinds..].copy_from_slice(&wished[kinds..]);
        }
        let guide = style.texture.rework(
            &drawn,
            REWORKED_LEVELS,
            &self.brief.demands_with(&sites),
            &mut self.rng,
            &mut self.meter,
        )?;
        let second = self.follow(guide, sites)?;
        Ok(if first.distance + CLEANER < second.distance { first } else { second })
    }

    fn follow(&mut self, mut guide: Field, mut sites: Vec<Site>) -> Result<Draft, Stop> {
        let Brief { style, frame, sketch, demands, ways, .. } = self.brief;
        self.sharpen(&mut guide);
        let prices = style.pricing.prices(frame, &guide, sketch.as_ref());
        let tiles = self.solve(prices.clone().costs(), &mut sites, &[])?;
        let tiles = self.mend(tiles, prices, &mut sites)?;
        let cut_off = ways.iter().map(|way| way.cut_off(self.brief, &tiles));
        let breaks: f32 =
            cut_off.filter(|&share| share > 0.0).map(|share| BROKEN + share / 2.0).sum();
        let mut distance = breaks + FEATURELESS * landmark::lack(self.brief, &tiles);
        // A map that is asked for other shares is not to be like its sample.
        if demands.shares.is_none() {
            distance += OTHER_GROUND * style.likeness.other_ground(&tiles);
        }
        Ok(Draft { distance, guide, tiles, sites })
    }

    /// Prices under which terrain stays as it is, wherever it may.
    pub(super) fn keeping(&self, tiles: &[usize]) -> Prices {
        let all = &self.brief.style.tiles;
        let row = |key: &[u8]| {
            let own = usize::from(u16::from_le_bytes([key[0], key[1]]));
            let changes = |tile: usize| {
                usize::from(tile != own) + differing(all[tile].quarters, all[own].quarters)
            };
            (0..all.len()).map(|tile| CHANGING * changes(tile) as f32).collect()
        };
        Prices::by_key(tiles.iter(), |&tile, key| key.extend((tile as u16).to_le_bytes()), row)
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

    /// Each cell's terrain tile, with each of the `ways` in one piece. Landmarks that prove impossible
    /// are dropped from the `sites`.
    pub(super) fn solve(
        &mut self,
        costs: Costs,
        sites: &mut Vec<Site>,
        ways: &[&Way],
    ) -> Result<Vec<usize>, Stop> {
        let generator =
            self.generator.clone().seed(self.rng.next_u64()).budget(self.budget.clone());
        let mut generator = generator.follow(costs.clone().sweeps(SWEEPS));
        for way in ways {
            generator = generator.connect((0..).zip(&way.has).filter(|it| *it.1).map(|it| it.0));
        }
        for &(cell, tile) in sites.iter().flat_map(|site| &site.tiles) {
            generator = generator.pin(cell, tile as u32);
        }
        if !sites.is_empty() {
            let cells = self.brief.frame.size.area() as u64;
            generator =
                generator.budget(self.budget.clone().default_work(OPTIONAL_WORK * (cells + 1000)));
        }
        let mut solver = generator.solver().map_err(|error| Stop::Refused(error.into()))?;
        let outcome = solver.run();
        self.stats += solver.stats();
        match outcome {
            Outcome::Solved(solution) => {
                Ok(solution.values().map(|tile| tile.map_or(0, |&tile| tile as usize)).collect())
            }
            Outcome::Unsolvable(_) | Outcome::GaveUp(GaveUp::Work) if !sites.is_empty() => {
                let culprit = match outcome {
                    Outcome::Unsolvable(why) => {
                        landmark::nearest(sites, &self.brief.frame, why.cell)
                    }
                    _ => None,
                };
                match culprit {
                    Some(site) => drop(sites.remove(site)),
                    None => sites.clear(),
                }
                self.solve(costs, sites, ways)
            }
            Outcome::Unsolvable(why) => Err(Stop::Unsolvable(why)),
            Outcome::GaveUp(why) => Err(Stop::GaveUp(why)),
            Outcome::Thwarted(_) => unreachable!("a search with costs is held to no sample"),
        }
    }

    /// Terrain as a guide.
    fn field(&self, tiles: &[usize]) -> Field {
        let style = &self.brief.style;
        self.brief.frame.field(style.kinds.len() + CLASSES, |cell, quarter, values| {
            values[usize::from(style.tiles[tiles[cell]].quarters[quarter])] += 1.0;
            true
        })
    }
}
