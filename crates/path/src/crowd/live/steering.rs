//! Which steps a crowd's units prefer.

use gridwise_grid::Cell;

use super::agent::{Agent, Task};
use super::dijkstra::narrowed;
use super::floor::Floor;
use super::guide::{Guide, Guides};
use crate::crowd::pibt::{Scene, WAIT, WORST};
use crate::crowd::steps::{Hop, Steps};
use crate::search::NO_HEADING;

/// A unit would rather wait than take a step that wastes more than this many of its best step.
const MOST_WASTE: f32 = 2.0;

pub(super) struct Steering<'a> {
    pub(super) agents: &'a mut [Agent],
    pub(super) guides: &'a mut Guides,
    pub(super) floor: &'a mut Floor,
    pub(super) has_holders: bool,
}

impl Steering<'_> {
    /// A function that gives a unit's distance from a place, if it is known, unless its guide is plain.
    #[inline(always)]
    fn distances(&self, unit: usize) -> impl FnMut(Cell) -> Option<f32> {
        let (agent, blocks) = (&self.agents[unit], self.floor.blocks());
        let mut band = self.guides.of(agent.guide).map(|guide| guide.band.reader());
        move |place| match &mut band {
            Some(band) => band(blocks.slot(place)),
            None => (place == agent.goal).then_some(0.0),
        }
    }

    /// A unit's guide if that is plain, flooded as far as a cell while the map is as it was.
    #[inline(always)]
    fn plain_guide(&mut self, unit: usize, cell: Cell) -> Option<&Guide> {
        let guide = &mut self.guides.all[self.agents[unit].guide? as usize];
        if guide.is_plain && guide.version == self.floor.version {
            guide.detours.reach(&mut self.floor.floods, cell);
        }
        Some(&*guide).filter(|guide| guide.is_plain)
    }

    #[inline(always)]
    fn is_held(&self, size: u32, place: Cell) -> bool {
        self.has_holders && self.floor.is_held(size, place)
    }

    /// The headings that lead a unit closer, if its guide is plain.
    #[inline(always)]
    pub(super) fn ahead(&mut self, unit: usize) -> Option<u8> {
        let Agent { cell, ahead, .. } = self.agents[unit];
        if ahead.is_none() {
            let blocks = *self.floor.blocks();
            self.agents[unit].ahead =
                Some(self.plain_guide(unit, cell)?.detours.closer(&blocks, cell));
        }
        self.agents[unit].ahead
    }

    /// Whether a step leads a unit closer, if that is known already.
    #[inline(always)]
    fn is_ahead(&self, unit: usize, from: Cell, to: Cell) -> Option<bool> {
        let agent = &self.agents[unit];
        let ahead = agent.ahead.filter(|_| agent.cell == from)?;
        Some(ahead >> self.floor.blocks().heading(from, to)? & 1 != 0)
    }

    /// Ranks the steps by what they waste, and says whether any leads closer.
    fn rank_by_cost(&self, steps: &Steps, unit: usize, mut each: impl FnMut(Hop, u32)) -> bool {
        let Agent { cell, walker, .. } = self.agents[unit];
        let mut distance = self.distances(unit);
        let here = distance(cell).unwrap_or(f32::MAX);
        let (mut best, mut best_step, mut has_way) = (here, 1.0, false);
        steps.for_each_priced(walker.size, cell, false, |hop, cost| {
            if let Some(there) = distance(hop.to).filter(|&there| there < here)
                && (!has_way || there + narrowed(cost) < best)
                && !self.is_held(walker.size, hop.to)
            {
                (best, best_step, has_way) = (there + narrowed(cost), narrowed(cost), true);
            }
        });
        steps.for_each_priced(walker.size, cell, false, |hop, cost| {
            let Some(there) = distance(hop.to) else {
                // Nobody is pushed through a portal to where it may never return from.
                if hop.heading != NO_HEADING || steps.joins(walker.size, hop.to, cell) {
                    each(hop, WORST);
                }
                return;
            };
            let waste = ((there + narrowed(cost) - best) / best_step).max(0.0);
            if there < here && waste <= MOST_WASTE {
                each(hop, (waste * 256.0) as u32);
            } else {
                each(hop, WAIT + 1 + (waste * 8.0).min(1000.0) as u32);
            }
        });
        has_way
    }
}

impl Scene for Steering<'_> {
    const ARE_ALIKE: bool = false;

    #[inline(always)]
    fn place(&self, unit: usize) -> Cell {
        self.agents[unit].cell
    }

    #[inline(always)]
    fn is_goal(&self, unit: usize, place: Cell) -> bool {
        self.agents[unit].goal == place
    }

    #[inline(always)]
    fn rank(&mut self, steps: &Steps, unit: usize, mut each: impl FnMut(Hop, u32)) {
        let Agent { cell, walker, goal, .. } = self.agents[unit];
        if !steps.fits(walker.size, cell) {
            return steps.for_each_escape(walker.size, cell, |hop| each(hop, 0));
        }
        let has_way = if let Some(closer) = self.ahead(unit) {
            let (closer, mut has_way) = (u32::from(closer), false);
            steps.for_each(
                1,
                cell,
                #[inline(always)]
                |hop| {
                    let is_closer = closer >> hop.heading & 1 != 0;
                    has_way |= is_closer && !self.is_held(1, hop.to);
                    each(hop, if is_closer { 0 } else { WAIT + 1 });
                },
            );
            has_way
        } else {
            self.rank_by_cost(steps, unit, each)
        };
        let agent = &mut self.agents[unit];
        agent.is_lost = !has_way && (cell != goal || agent.task == Task::Gather);
    }

    #[inline(always)]
    fn closer(&self, steps: &Steps, unit: usize, place: Cell) -> u8 {
        // One that will not come here needs no look at its guide, which is seldom in the cache.
        if self.is_ahead(unit, self.agents[unit].cell, place) == Some(false) {
            return 0;
        }
        let Some(guide) = self.guides.of(self.agents[unit].guide) else { return 0 };
        if guide.is_plain {
            return guide.detours.closer(self.floor.blocks(), place);
        }
        let (mut distance, mut closer) = (self.distances(unit), 0u32);
        if let Some(here) = distance(place) {
            steps.for_each(1, place, |hop| {
                let is_closer = distance(hop.to).is_some_and(|there| there < here);
                closer |= u32::from(is_closer) << hop.heading;
            });
        }
        closer as u8
    }

    fn is_closer(&mut self, steps: &Steps, unit: usize, from: Cell, to: Cell) -> bool {
        if let Some(is_closer) = self.is_ahead(unit, from, to) {
            return is_closer;
        }
        let blocks = *self.floor.blocks();
        if let Some(guide) = self.plain_guide(unit, from) {
            return guide.detours.is_closer(&blocks, from, to);
        }
        let (mut distance, goal) = (self.distances(unit), self.agents[unit].goal);
        match (distance(from), distance(to)) {
            (Some(here), Some(there)) => there < here,
            (None, None) => {
                steps.map.ground.between(to, goal) < steps.map.ground.between(from, goal)
            }
            (here, _) => here.is_none(),
        }
    }

    #[inline(always)]
    fn size(&self, unit: usize) -> u32 {
        self.agents[unit].walker.size
    }

    #[inline(always)]
    fn heading(&self, unit: usize) -> u8 {
        self.agents[unit].heading
    }

    fn is_returning(&self, unit: usize) -> bool {
        self.agents[unit].task == Task::Rest
    }

    #[inline(always)]
    fn is_fixed(&self, unit: usize) -> bool {
        self.agents[unit].is_busy || self.agents[unit].is_planted
    }

    #[inline(always)]
    fn step_under_way(&self, unit: usize) -> Option<(Cell, Cell)> {
        let Agent { from, cell, is_busy, .. } = self.agents[unit];
        is_busy.then_some((from, cell))
    }
}
