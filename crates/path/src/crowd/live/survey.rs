//! Making guides, a bounded amount of work at a time.
//!
//! A search from the goal finds a best route for each of a guide's units. The blocks along those
//! routes are its band, which a second search fills with distances. A lost unit is most often only
//! behind a new wall or a little off its band, so mending tries the second search alone.

use gridwise_grid::Cell;

use super::agent::Task;
use super::dijkstra::{Dijkstra, narrowed};
use super::floor::Floor;
use super::{Crowd, places};
use crate::crowd::blocks::{Blocks, is_plain};
use crate::crowd::steps::{Steps, all_under};

/// The cells to each side of a route that its band has at least.
const MARGIN: u32 = 3;
/// How many times as dear a wary unit finds a place where another stands still.
const WARINESS: f64 = 12.0;
/// A bound is raised by this factor, so that of routes which tie only one is followed.
const EAGERNESS: f32 = 1.0001;
/// The cells of the largest map, and the cells times units of the largest crowd, with plain guides.
const PLAIN_LIMITS: (usize, u64) = (1 << 20, 1 << 31);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Phase {
    #[default]
    Idle,
    /// Fills the old band, with the blocks round its units.
    Mend,
    /// Looks for the best routes.
    Find,
    /// Fills the band of those routes.
    Fill,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Survey {
    pub(super) phase: Phase,
    pub(super) guide: u32,
    source: Option<Cell>,
    version: u64,
    is_wary: bool,
    /// The units that it is for, and where they were. Their cells are the search's first nodes.
    targets: Vec<(u32, Cell)>,
    missing: u32,
    pub(super) search: Dijkstra,
    blocks: Vec<u32>,
    /// For each block, its position in `blocks`, if that agrees.
    #[cfg_attr(feature = "serde", serde(skip))]
    pages: Vec<u32>,
}

impl Survey {
    /// Readies it for a map, after it was made or loaded.
    pub(super) fn fit(&mut self, floor: &Floor) {
        self.search.fit(floor.shape.cell_count());
        self.pages = vec![0; floor.blocks().count];
        self.blocks.reserve(floor.blocks().count);
        self.number_pages();
    }

    pub(super) fn admit(&mut self, units: usize) {
        self.targets.reserve(units.saturating_sub(self.targets.len()));
    }

    /// Whether it can have been made for this crowd.
    #[cfg(feature = "serde")]
    pub(super) fn suits(&self, crowd: &Crowd) -> bool {
        let (cells, units) = (crowd.floor.shape.cell_count(), crowd.agents.len());
        let has_node = |at: usize| at < self.search.nodes.len() || self.phase == Phase::Idle;
        self.search.suits(cells)
            && (self.phase == Phase::Idle
                || crowd.guides.all.get(self.guide as usize).is_some_and(|guide| guide.users > 0))
            && self.source.is_none_or(|source| source.index() < cells)
            && self.blocks.iter().all(|&block| (block as usize) < crowd.floor.blocks().count)
            && self.targets.iter().enumerate().all(|(at, &(unit, cell))| {
                (unit as usize) < units && cell.index() < cells && has_node(at)
            })
    }

    pub(super) fn is_for(&self, guide: u32) -> bool {
        self.phase != Phase::Idle && self.guide == guide
    }

    /// Drops the work in hand.
    pub(super) fn end(&mut self) {
        self.phase = Phase::Idle;
        self.search.clear();
        self.targets.clear();
        self.blocks.clear();
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.missing) = (phase, self.targets.len() as u32);
        self.search.clear();
        for &(_, cell) in &self.targets {
            self.search.node(cell);
        }
        if let Some(source) = self.source {
            self.search.start(source);
        }
    }

    #[inline(always)]
    fn page(&self, block: usize) -> Option<usize> {
        let page = self.pages[block] as usize;
        (self.blocks.get(page) == Some(&(block as u32))).then_some(page)
    }

    fn number_pages(&mut self) {
        for (page, &block) in (0..).zip(&self.blocks) {
            self.pages[block as usize] = page;
        }
    }

    fn keep(&mut self, block: usize) {
        if self.page(block).is_none() {
            self.pages[block] = self.blocks.len() as u32;
            self.blocks.push(block as u32);
        }
    }

    fn keep_around(&mut self, steps: &Steps, blocks: &Blocks, cell: Cell) {
        let [x, y] = blocks.locate(cell);
        let margin = if steps.map.shape.is_lattice() { MARGIN } else { 0 };
        for x in [x - margin, x + margin] {
            for y in [y - margin, y + margin] {
                let block = blocks.slot_at([x, y]).block;
                // The blocks round the map have no cells.
                if !block.is_multiple_of(blocks.stride)
                    && (blocks.stride..blocks.count - blocks.stride).contains(&block)
                {
                    self.keep(block);
                }
            }
        }
        steps.for_each(1, cell, |hop| self.keep(blocks.slot(hop.to).block));
    }
}

impl Crowd {
    /// Begins to make a unit's guide again, in a phase that is `Mend` or `Find`. It gives the work done.
    pub(super) fn begin_survey(
        &mut self,
        survey: &mut Survey,
        steps: &Steps,
        unit: usize,
        phase: Phase,
    ) -> u64 {
        let id = self.agents[unit].guide.expect("a survey is for a guide");
        self.cancel_surveys(id);
        survey.end();
        let guide = &self.guides.all[id as usize];
        if guide.is_plain && self.suits_detours(steps, unit) {
            return self.flood_detours(unit);
        }
        let (size, mut work) = (guide.size, 1);
        let is_open = |place| steps.fits(size, place) && !self.floor.is_held(size, place);
        survey.source = match guide.is_for_group {
            true => places::nearest_to_spot(&mut survey.search, steps, guide.goal, is_open),
            false => Some(guide.goal).filter(|&goal| is_open(goal)),
        };
        let units = if guide.users == 1 { unit..unit + 1 } else { 0..self.agents.len() };
        work += (survey.search.nodes.len() + units.len() / 16) as u64;
        for (unit, agent) in units.clone().zip(&self.agents[units]) {
            let is_asking = phase == Phase::Find || !agent.is_cut_off;
            if agent.guide == Some(id) && is_asking && steps.fits(size, agent.cell) {
                survey.targets.push((unit as u32, agent.cell));
            }
        }
        (survey.guide, survey.version) = (id, self.floor.version);
        survey.is_wary = std::mem::take(&mut self.agents[unit].is_wary);
        if phase == Phase::Mend {
            guide.band.blocks.iter().for_each(|&block| survey.keep(block as usize));
            for at in 0..survey.targets.len() {
                survey.keep_around(steps, self.floor.blocks(), survey.targets[at].1);
            }
            survey.keep_around(steps, self.floor.blocks(), survey.source.unwrap_or(guide.goal));
        }
        survey.enter(phase);
        work
    }

    /// Works on a survey until it is done or about so many nodes are expanded, and gives that number.
    pub(super) fn advance_survey(&mut self, survey: &mut Survey, steps: &Steps, limit: u64) -> u64 {
        let mut work = 0;
        while survey.phase != Phase::Idle && work < limit {
            let (expanded, has_ended) = self.expand(survey, steps, limit - work);
            work += expanded;
            match survey.phase {
                _ if !has_ended => {}
                Phase::Mend if survey.missing > 0 => survey.enter(Phase::Find),
                Phase::Find => work += self.choose_band(survey, steps),
                _ => work += self.publish(survey),
            }
        }
        work
    }

    pub(super) fn cancel_surveys(&mut self, guide: u32) {
        for survey in [&mut self.urgent, &mut self.routine] {
            if survey.is_for(guide) {
                survey.end();
            }
        }
    }

    /// Whether a unit can have a guide of two bits a cell.
    pub(super) fn suits_detours(&self, steps: &Steps, unit: usize) -> bool {
        let (agent, cells) = (&self.agents[unit], self.floor.shape.cell_count());
        agent.task == Task::Go
            && agent.walker.size == 1
            && is_plain(steps.map)
            && steps.map.terrain.is_uniform()
            && cells <= PLAIN_LIMITS.0
            && cells as u64 * self.agents.len() as u64 <= PLAIN_LIMITS.1
    }

    pub(super) fn flood_detours(&mut self, unit: usize) -> u64 {
        let (agent, floods) = (&mut self.agents[unit], &mut self.floor.floods);
        let guide = &mut self.guides.all[agent.guide.expect("it has a guide") as usize];
        (guide.is_plain, guide.version, floods.work) = (true, self.floor.version, 0);
        let length = guide.detours.measure(floods, agent.cell, guide.goal);
        (agent.is_lost, agent.is_cut_off) = (false, length.is_none());
        1 + floods.work / 4 + floods.blocks.count as u64 / 64
    }

    /// Gives the nodes that it expanded, and whether the phase has ended.
    fn expand(&self, survey: &mut Survey, steps: &Steps, limit: u64) -> (u64, bool) {
        let (map, blocks) = (steps.map, self.floor.blocks());
        let (size, is_finding) =
            (self.guides.all[survey.guide as usize].size, survey.phase == Phase::Find);
        let aim = survey.targets.first().filter(|_| is_finding && map.portals.is_empty());
        let least = narrowed(map.terrain.least_cost()) * EAGERNESS;
        let ground = map.open_ground(least.into(), narrowed(map.diagonal_cost()).into());
        let aim = aim.map(|&(_, cell)| ground.locate(cell));
        let to_aim = |cell| aim.map_or(0.0, |aim| ground.toward(cell, aim).min(1e36) as f32);
        let radius = survey.targets.iter().map(|&(_, cell)| to_aim(cell)).fold(0.0, f32::max);
        for expanded in 0..limit {
            let is_done = is_finding && survey.missing == 0;
            let Some(at) = survey.search.pop().filter(|_| !is_done) else {
                return (expanded, true);
            };
            survey.missing = survey.missing.saturating_sub((at < survey.targets.len()).into());
            steps.for_each_priced(size, survey.search.nodes[at].cell, true, |hop, cost| {
                let is_within = is_finding || survey.page(blocks.slot(hop.to).block).is_some();
                if is_within && (self.planted == 0 || !self.floor.is_held(size, hop.to)) {
                    let is_crowded = survey.is_wary && self.is_in_the_way(survey.guide, hop.to);
                    let cost = if is_crowded { cost * WARINESS } else { cost };
                    survey.search.offer(at, hop.to, cost, || (to_aim(hop.to) - radius).max(0.0));
                }
            });
        }
        (limit, false)
    }

    /// Whether a unit that is hard to push past stands still at this place of a guide's unit.
    fn is_in_the_way(&self, guide: u32, place: Cell) -> bool {
        let size = self.guides.all[guide as usize].size;
        !all_under(&self.floor.shape, size, place, |cell| {
            self.traffic.occupants.get(cell).is_none_or(|unit| {
                let other = &self.agents[unit];
                other.guide == Some(guide)
                    || other.from != other.cell
                    || size.max(other.walker.size) == 1
            })
        })
    }

    /// Keeps the blocks along the routes that were found, and tells the other units that they have none.
    fn choose_band(&mut self, survey: &mut Survey, steps: &Steps) -> u64 {
        let (blocks, mut work) = (*self.floor.blocks(), 1);
        survey.blocks.clear();
        for target in 0..survey.targets.len() {
            let agent = &mut self.agents[survey.targets[target].0 as usize];
            let is_reached = survey.search.nodes[target].cost < f32::MAX;
            if agent.guide == Some(survey.guide) {
                agent.is_cut_off = !is_reached;
            }
            // A node that has been walked is opened, so that routes which merge are walked once.
            let mut at = target;
            while std::mem::take(&mut survey.search.nodes[at].is_closed) {
                survey.keep_around(steps, &blocks, survey.search.nodes[at].cell);
                (at, work) = (survey.search.nodes[at].parent as usize, work + 1);
            }
        }
        survey.source = survey.source.filter(|_| !survey.blocks.is_empty());
        survey.enter(Phase::Fill);
        work
    }

    /// Replaces the guide's distances with those of the survey.
    fn publish(&mut self, survey: &mut Survey) -> u64 {
        let guide = &mut self.guides.all[survey.guide as usize];
        (guide.is_plain, guide.source) = (false, survey.source.unwrap_or(guide.goal));
        if survey.phase == Phase::Fill {
            guide.version = survey.version;
        }
        survey.blocks.sort_unstable();
        survey.number_pages();
        let band = &mut guide.band;
        band.blocks.clear();
        band.blocks.extend(&survey.blocks);
        band.distances.clear();
        band.distances.resize(64 * survey.blocks.len(), -1.0);
        for node in survey.search.nodes.iter().filter(|node| node.is_closed) {
            let slot = self.floor.blocks().slot(node.cell);
            if let Some(page) = survey.page(slot.block) {
                band.distances[64 * page + slot.bit as usize] = node.cost;
            }
        }
        for &(unit, _) in &survey.targets {
            self.agents[unit as usize].is_lost = false;
        }
        let work = 1 + survey.search.nodes.len() as u64 / 16;
        survey.end();
        work
    }
}
