//! One tick: slow steps go on, guides are worked on, units choose their steps, and take them.

use std::mem::take;

use gridwise_grid::Cell;

use super::Crowd;
use super::agent::{Agent, Precedence, STEP, Task};
use super::steering::Steering;
use super::survey::{Phase, Survey};
use crate::crowd::pibt::{Pibt, Scene};
use crate::crowd::steps::{Steps, for_each_under};
use crate::search::NO_HEADING;

/// The setbacks that a unit bears before it pauses.
const SETBACKS: u8 = 24;
/// The same for one of a group, which can take another place instead.
const SETBACKS_IN_GROUP: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Plight {
    CutOff,
    Stuck,
    Walking,
}

/// What a tick sorts its units into.
#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    /// Those that want to move.
    pub(super) walking: Vec<Precedence>,
    /// Those that need a place or a guide to go on.
    waiting: Vec<Precedence>,
    /// Those whose guides could be better: how well they get on, the guide's age, and the unit.
    outdated: Vec<(Plight, u64, u32)>,
    /// Those whose steps last beyond this tick, and may hold up others.
    slow: Vec<usize>,
    /// The spots at which groups that will hold are still arriving.
    busy_spots: Vec<Cell>,
    next_places: Vec<(usize, Cell)>,
}

impl Lists {
    pub(super) fn admit(&mut self, units: usize) {
        self.clear();
        self.walking.reserve(2 * units);
        self.waiting.reserve(units);
        self.outdated.reserve(units);
        self.slow.reserve(2 * units);
        self.busy_spots.reserve(units);
        self.next_places.reserve(units);
    }

    fn clear(&mut self) {
        self.walking.clear();
        self.waiting.clear();
        self.outdated.clear();
        self.busy_spots.clear();
        self.next_places.clear();
    }
}

impl Crowd {
    pub(super) fn tick(&mut self, steps: &Steps) {
        self.lists.clear();
        self.list_busy_spots();
        for unit in 0..self.agents.len() {
            if self.agents[unit].task != Task::Removed {
                self.prepare(steps, unit);
            }
        }
        let effort = self.serve_waiting(steps, self.effort - self.effort / 4) + self.effort / 4;
        self.serve_outdated(steps, effort);
        for at in 0..self.lists.walking.len() {
            let unit = self.lists.walking[at].3 as usize;
            if self.agents[unit].is_grouped {
                self.hand_on(steps, unit);
            }
        }
        self.choose_steps(steps);
        self.take_steps(steps);
        self.ticks += 1;
    }

    pub(super) fn steering(&mut self) -> Steering<'_> {
        let Self { agents, guides, floor, planted, .. } = self;
        Steering { agents, guides, floor, has_holders: *planted > 0 }
    }

    fn list_busy_spots(&mut self) {
        if self.agents.iter().any(|agent| agent.is_grouped && agent.walker.hold) {
            let is_arriving = |agent: &&Agent| !agent.is_home() && !agent.is_cut_off;
            self.lists
                .busy_spots
                .extend(self.agents.iter().filter(is_arriving).filter_map(Agent::spot));
            self.lists.busy_spots.sort_unstable();
        }
    }

    /// Brings a unit up to this tick, and puts it on the lists.
    #[inline]
    fn prepare(&mut self, steps: &Steps, unit: usize) {
        self.continue_step(unit);
        let Agent { walker, cell, task, .. } = self.agents[unit];
        if !steps.fits(walker.size, cell) {
            return self.dig_out(steps, unit);
        }
        self.agents[unit].is_walled_in = false;
        if self.agents[unit].is_home() {
            return self.stay_home(unit);
        }
        if task == Task::Rest && self.agents[unit].is_cut_off {
            self.lose_place(unit);
        } else if task == Task::Go && cell == self.agents[unit].goal {
            return self.rest_at(unit, cell);
        } else if task == Task::Gather
            && let Some(source) = self.gathering_point(steps, unit)
        {
            self.retask(unit, Task::Settle, source);
        }
        let agent = &mut self.agents[unit];
        if agent.is_wary {
            self.lists.outdated.push((Plight::Stuck, agent.ticket, unit as u32));
        } else if let Some(guide) = self.guides.of(agent.guide)
            && guide.version != self.floor.version
            && agent.task != Task::Rest
        {
            let plight = if agent.is_cut_off { Plight::CutOff } else { Plight::Walking };
            self.lists.outdated.push((plight, guide.version, unit as u32));
        }
        if agent.is_cut_off || agent.patience.pauses() {
            return;
        }
        if agent.guide.is_none() && agent.goal != cell {
            let is_near = steps.joins(walker.size, cell, agent.goal);
            agent.is_lost = !is_near || self.floor.is_held(walker.size, agent.goal);
        }
        if agent.is_lost || agent.task == Task::Settle {
            self.lists.waiting.push(agent.precedence(unit));
        }
        self.lists.walking.push(agent.precedence(unit));
    }

    #[inline]
    fn continue_step(&mut self, unit: usize) {
        let agent = &mut self.agents[unit];
        (agent.is_busy, agent.ahead) = (agent.is_in_transit(), None);
        if !agent.is_busy {
            // A unit that has waited for a tick has no head start on its next step.
            agent.progress = if agent.from == agent.cell { STEP } else { agent.progress };
            agent.from = agent.cell;
            return;
        }
        agent.progress += agent.pace;
        if !agent.is_in_transit() {
            let Agent { walker, from, cell, .. } = *agent;
            let (shape, occupants) = (&self.floor.shape, &mut self.traffic.occupants);
            for_each_under(shape, walker.size, from, |cell| occupants.release(cell, unit));
            for_each_under(shape, walker.size, cell, |cell| occupants.set(cell, unit));
        }
    }

    #[inline]
    fn stay_home(&mut self, unit: usize) {
        self.drop_guide(unit);
        let agent = &mut self.agents[unit];
        agent.patience.rest();
        (agent.is_cut_off, agent.is_wary) = (false, false);
        if agent.walker.hold && !agent.is_planted {
            // A group holds once it is complete, since its first units may have to move on.
            agent.is_grouped &=
                self.lists.busy_spots.binary_search(&agent.order.unwrap_or(agent.goal)).is_ok();
            let is_planted = !agent.is_grouped;
            self.set_planted(unit, is_planted);
        }
    }

    /// Has a unit on which a wall was built step out of it.
    #[cold]
    fn dig_out(&mut self, steps: &Steps, unit: usize) {
        let Agent { walker, cell, .. } = self.agents[unit];
        if self.agents[unit].is_home() {
            self.lose_place(unit);
        }
        let mut is_enclosed = true;
        steps.for_each_escape(walker.size, cell, |_| is_enclosed = false);
        (self.agents[unit].is_walled_in, self.agents[unit].is_cut_off) = (is_enclosed, false);
        self.lists.walking.push(self.agents[unit].precedence(unit));
    }

    /// Gives places and guides to the units that wait for them, and returns the effort that is left.
    fn serve_waiting(&mut self, steps: &Steps, mut effort: u64) -> u64 {
        self.lists.waiting.sort_unstable();
        for at in 0..self.lists.waiting.len() {
            let unit = self.lists.waiting[at].3 as usize;
            if self.agents[unit].task == Task::Settle && effort > 0 {
                effort = effort.saturating_sub(self.settle(steps, unit));
                self.agents[unit].is_lost = self.agents[unit].goal != self.agents[unit].cell;
            }
        }
        let mut survey = take(&mut self.urgent);
        effort = effort.saturating_sub(self.advance_survey(&mut survey, steps, effort));
        for at in 0..self.lists.waiting.len() {
            let unit = self.lists.waiting[at].3 as usize;
            let Agent { task, is_lost, is_cut_off, guide, .. } = self.agents[unit];
            if effort > 0 && task != Task::Settle && !is_cut_off && is_lost {
                if guide.is_none() {
                    self.give_new_guide(unit);
                }
                effort = self.survey(&mut survey, steps, unit, Phase::Mend, effort);
            }
        }
        self.urgent = survey;
        effort
    }

    /// Gives a unit a guide that no other has, and that is not plain.
    fn give_own_guide(&mut self, unit: usize) {
        if self
            .guides
            .of(self.agents[unit].guide)
            .is_none_or(|guide| guide.users > 1 || guide.is_plain)
        {
            self.give_new_guide(unit);
        }
    }

    /// Makes guides again that are older than the map, or that lead into a deadlock.
    fn serve_outdated(&mut self, steps: &Steps, mut effort: u64) {
        let mut survey = take(&mut self.routine);
        effort = effort.saturating_sub(self.advance_survey(&mut survey, steps, effort));
        if effort > 0 {
            self.lists.outdated.sort_unstable();
        }
        for at in 0..self.lists.outdated.len() {
            let unit = self.lists.outdated[at].2 as usize;
            let is_wary = self.agents[unit].is_wary;
            if effort == 0 {
                break;
            } else if is_wary {
                self.give_own_guide(unit);
            }
            if let Some(guide) = self.agents[unit].guide
                && (is_wary || self.guides.all[guide as usize].version != self.floor.version)
                && !self.urgent.is_for(guide)
            {
                effort = self.survey(&mut survey, steps, unit, Phase::Find, effort);
            }
        }
        self.routine = survey;
    }

    /// Works on a unit's guide, and returns the effort that is left. If any is, the guide is done.
    pub(super) fn survey(
        &mut self,
        survey: &mut Survey,
        steps: &Steps,
        unit: usize,
        phase: Phase,
        effort: u64,
    ) -> u64 {
        let effort = effort.saturating_sub(self.begin_survey(survey, steps, unit, phase));
        effort.saturating_sub(self.advance_survey(survey, steps, effort))
    }

    fn choose_steps(&mut self, steps: &Steps) {
        let Self { agents, guides, floor, traffic, rng, lists, planted, .. } = self;
        let mut steering = Steering { agents, guides, floor, has_holders: *planted > 0 };
        // In a loop of their own, the reads of all the guides overlap.
        lists.walking.iter().for_each(|&(.., unit)| _ = steering.ahead(unit as usize));
        lists.walking.sort_unstable();
        let mut pibt = Pibt::new(traffic, steps, &mut steering, rng);
        for &(.., unit) in &lists.walking {
            if !pibt.scene.is_fixed(unit as usize) {
                pibt.choose(unit as usize);
            }
        }
        pibt.finish(&mut lists.next_places);
    }

    fn take_steps(&mut self, steps: &Steps) {
        let places = take(&mut self.lists.next_places);
        for &(unit, to) in &places {
            let Agent { walker, cell, .. } = self.agents[unit];
            if to != cell {
                let occupants = &mut self.traffic.occupants;
                for_each_under(&self.floor.shape, walker.size, cell, |cell| occupants.clear(cell));
            }
        }
        for &(unit, to) in &places {
            // To wait for a guide is not to be held up.
            let agent = &mut self.agents[unit];
            if to != agent.cell {
                self.take_step(steps, unit, to);
            } else if !agent.is_home() && !agent.is_lost && agent.patience.stall() {
                self.try_otherwise(unit);
            }
        }
        self.hold_up_followers();
        for &(unit, to) in &places {
            if self.agents[unit].task == Task::Go
                && self.agents[unit].goal == to
                && steps.fits(self.agents[unit].walker.size, to)
            {
                self.rest_at(unit, to);
            }
        }
        self.lists.next_places = places;
    }

    /// Keeps those who enter a slow unit's cells from catching up with it, and all others out of them.
    fn hold_up_followers(&mut self) {
        while let Some(unit) = self.lists.slow.pop() {
            self.hold_cells_left(unit);
            let Agent { walker, from, progress, pace, .. } = self.agents[unit];
            for_each_under(&self.floor.shape, walker.size, from, |cell| {
                let Some(other) = self.traffic.occupants.get(cell) else { return };
                let follower = &mut self.agents[other];
                if follower.progress > progress || follower.pace > pace {
                    (follower.progress, follower.pace) =
                        (follower.progress.min(progress), follower.pace.min(pace));
                    self.lists.slow.push(other);
                }
            });
        }
    }

    /// Has a unit that has not finished its step cover the cells behind it that nobody else does.
    pub(super) fn hold_cells_left(&mut self, unit: usize) {
        let (agent, occupants) = (&self.agents[unit], &mut self.traffic.occupants);
        if agent.is_in_transit() {
            for_each_under(&self.floor.shape, agent.walker.size, agent.from, |cell| {
                if occupants.get(cell).is_none() {
                    occupants.set(cell, unit);
                }
            });
        }
    }

    #[inline]
    fn take_step(&mut self, steps: &Steps, unit: usize, to: Cell) {
        let Agent { walker, cell, task, .. } = self.agents[unit];
        if self.agents[unit].is_home() {
            self.requeue(unit);
        }
        let is_closer = self.steering().is_closer(steps, unit, cell, to);
        for_each_under(&self.floor.shape, walker.size, to, |cell| {
            self.traffic.occupants.set(cell, unit)
        });
        let agent = &mut self.agents[unit];
        (agent.cell, agent.pace) = (to, agent.own_pace());
        agent.progress = agent.progress - STEP + agent.pace;
        if agent.is_in_transit() {
            self.lists.slow.push(unit);
        }
        let mut headings = 0..steps.map.shape.dirs();
        agent.heading = headings.find(|&way| steps.neighbor(cell, way) == to).unwrap_or(NO_HEADING);
        let bears =
            if task == Task::Rest && agent.is_grouped { SETBACKS_IN_GROUP } else { SETBACKS };
        if agent.patience.step(is_closer, bears) {
            self.try_otherwise(unit);
        }
    }

    /// Follows a unit's running out of patience. Pushing always clears the way of a small unit with the
    /// right of way. Among large ones it may not, so one that is stuck lets others go first, and looks
    /// for a way round.
    fn try_otherwise(&mut self, unit: usize) {
        let Agent { task, cell, is_grouped, is_cut_off, .. } = self.agents[unit];
        if task == Task::Rest && is_grouped {
            self.retask(unit, Task::Settle, cell);
        } else if self.sizes[1..].iter().any(|&count| count > 0) && !is_cut_off {
            self.agents[unit].is_wary = task != Task::Settle;
            self.requeue(unit);
        }
    }
}
