//! Places of rest. Each resting unit has claimed one, and no two overlap.
//!
//! A group fills the places round its spot from the middle outward, in the order in which its units
//! get there. Its places are interchangeable, so a unit that would have to push through the others
//! hands its place on to the one in its way instead.

use gridwise_grid::Cell;

use super::Crowd;
use super::agent::{Agent, Patience, Task};
use super::dijkstra::Dijkstra;
use crate::crowd::pibt::Scene;
use crate::crowd::steps::{Steps, all_under, for_each_under};

/// The cells that are searched for a place to stand, when a group's spot is none.
const NEARBY: usize = 4096;
/// The units along which a place is handed on in one tick.
const LONGEST_SHIFT: usize = 64;

/// The nearest place to a group's spot that `suits`. The spot itself may be a wall.
pub(super) fn nearest_to_spot(
    search: &mut Dijkstra,
    steps: &Steps,
    spot: Cell,
    suits: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    search.clear();
    search.start(spot);
    while let Some(at) = search.pop().filter(|&at| at < NEARBY) {
        let cell = search.nodes[at].cell;
        if suits(cell) {
            return Some(cell);
        } else if steps.fits(1, cell) {
            steps
                .for_each_priced(1, cell, true, |hop, cost| search.offer(at, hop.to, cost, || 0.0));
        } else {
            steps.for_each_escape(1, cell, |hop| search.offer(at, hop.to, 1.0, || 0.0));
        }
    }
    None
}

impl Crowd {
    /// Gives a unit a new task, and takes away what it had for the old one.
    pub(super) fn retask(&mut self, unit: usize, task: Task, goal: Cell) {
        self.set_planted(unit, false);
        self.drop_guide(unit);
        let agent = &mut self.agents[unit];
        if agent.task == Task::Rest {
            let Agent { walker, goal, .. } = *agent;
            for_each_under(&self.floor.shape, walker.size, goal, |cell| self.claims.clear(cell));
        }
        (agent.task, agent.goal, agent.patience) = (task, goal, Patience::default());
        (agent.is_cut_off, agent.is_wary) = (false, false);
        self.requeue(unit);
    }

    /// Puts a unit behind all others of its priority.
    pub(super) fn requeue(&mut self, unit: usize) {
        self.tickets += 1;
        self.agents[unit].ticket = self.tickets;
    }

    pub(super) fn drop_guide(&mut self, unit: usize) {
        self.agents[unit].is_lost = false;
        let Some(id) = self.agents[unit].guide.take() else { return };
        self.guides.all[id as usize].users -= 1;
        if self.guides.all[id as usize].users == 0 {
            self.guides.free.push(id);
            self.cancel_surveys(id);
        }
    }

    pub(super) fn give_guide(&mut self, unit: usize, guide: u32) {
        self.agents[unit].guide = Some(guide);
        self.guides.all[guide as usize].users += 1;
    }

    /// Gives a unit an empty guide of its own.
    pub(super) fn give_new_guide(&mut self, unit: usize) -> u32 {
        self.drop_guide(unit);
        let Agent { walker, goal, task, .. } = self.agents[unit];
        let guide = self.guides.take(walker.size, goal, task == Task::Gather);
        self.give_guide(unit, guide);
        guide
    }

    pub(super) fn set_planted(&mut self, unit: usize, is_planted: bool) {
        let agent = &mut self.agents[unit];
        if agent.is_planted != is_planted {
            agent.is_planted = is_planted;
            self.floor.set_held(agent.walker.size, agent.cell, is_planted);
            self.floor.version += 1;
            self.planted = if is_planted { self.planted + 1 } else { self.planted - 1 };
        }
    }

    /// Makes a place a unit's own. Whoever had claimed some of it looks for another.
    pub(super) fn rest_at(&mut self, unit: usize, place: Cell) {
        self.retask(unit, Task::Rest, place);
        let size = self.agents[unit].walker.size;
        while let Some((rival, _)) = self.claims.first_under(&self.floor.shape, size, place) {
            self.retask(rival, Task::Settle, self.agents[rival].goal);
        }
        for_each_under(&self.floor.shape, size, place, |cell| self.claims.set(cell, unit));
    }

    /// Follows the loss of a resting unit's place, or of the way there.
    pub(super) fn lose_place(&mut self, unit: usize) {
        let Agent { cell, goal, order, is_grouped, .. } = self.agents[unit];
        if order == Some(goal) && !is_grouped {
            self.retask(unit, Task::Go, goal);
        } else {
            self.retask(unit, Task::Settle, cell);
        }
    }

    /// Gives a unit the unclaimed place that is nearest to its goal. It returns the work done.
    pub(super) fn settle(&mut self, steps: &Steps, unit: usize) -> u64 {
        let Agent { walker, cell, goal, .. } = self.agents[unit];
        let (size, search) = (walker.size, &mut self.instant.search);
        let is_open = |place| steps.fits(size, place) && !self.floor.is_held(size, place);
        search.clear();
        search.start(nearest_fit(steps, size, goal, is_open).unwrap_or(cell));
        let mut found = cell;
        while let Some(at) = search.pop() {
            let place = search.nodes[at].cell;
            if all_under(&self.floor.shape, size, place, |cell| self.claims.get(cell).is_none()) {
                found = place;
                break;
            }
            steps.for_each_priced(size, place, false, |hop, cost| {
                if is_open(hop.to) {
                    search.offer(at, hop.to, cost, || 0.0);
                }
            });
        }
        let work = search.nodes.len() as u64;
        self.rest_at(unit, found);
        work
    }

    /// Where a gathering unit is to look for a place, if it has come to its group.
    pub(super) fn gathering_point(&self, steps: &Steps, unit: usize) -> Option<Cell> {
        let agent = &self.agents[unit];
        let (size, source) = (agent.walker.size, self.guides.of(agent.guide)?.source);
        let is_mates = |cell| {
            self.claims.get(cell).is_some_and(|other| self.agents[other].spot() == agent.order)
        };
        let mut has_come = agent.cell == source;
        steps.for_each(size, agent.cell, |hop| {
            has_come |= !all_under(&self.floor.shape, size, hop.to, |cell| !is_mates(cell));
        });
        has_come.then_some(source)
    }

    /// Exchanges places with those of its group who are in a unit's way, and lists them.
    pub(super) fn hand_on(&mut self, steps: &Steps, mut unit: usize) {
        for _ in 0..LONGEST_SHIFT {
            let Some(mate) = self.mate_in_the_way(steps, unit) else { return };
            let was_home = self.agents[mate].is_home();
            let [a, b] = self.agents.get_disjoint_mut([unit, mate]).expect("they are two");
            std::mem::swap(&mut a.goal, &mut b.goal);
            std::mem::swap(&mut a.guide, &mut b.guide);
            (a.is_lost, b.is_lost) = (false, false);
            self.claims.set(a.goal, unit);
            self.claims.set(b.goal, mate);
            if !was_home {
                return;
            }
            b.ticket = a.ticket;
            self.lists.walking.push(b.precedence(mate));
            unit = mate;
        }
    }

    fn mate_in_the_way(&mut self, steps: &Steps, unit: usize) -> Option<usize> {
        let Agent { cell, order, .. } = self.agents[unit];
        let may_exchange = |agent: &Agent| {
            agent.task == Task::Rest
                && agent.walker.size == 1
                && agent.spot() == order
                && !agent.is_busy
        };
        if !may_exchange(&self.agents[unit]) {
            return None;
        }
        let (mut mate, mut has_free_step) = (None, false);
        steps.for_each(1, cell, |hop| {
            if self.steering().is_closer(steps, unit, cell, hop.to) {
                let Some(other) = self.traffic.occupants.get(hop.to) else {
                    return has_free_step = true;
                };
                if may_exchange(&self.agents[other])
                    && (self.agents[other].is_home()
                        || self.steering().is_closer(steps, other, hop.to, cell))
                {
                    mate = mate.or(Some(other));
                }
            }
        });
        mate.filter(|_| !has_free_step)
    }
}

/// A place, or else a neighbour of it, that `is_open`.
fn nearest_fit(
    steps: &Steps,
    size: u32,
    place: Cell,
    is_open: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let mut found = Some(place).filter(|&place| is_open(place));
    steps.for_each_escape(size, place, |hop| {
        found = found.or(Some(hop.to).filter(|&to| is_open(to)))
    });
    found
}
