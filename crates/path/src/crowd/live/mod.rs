//! A crowd in a running game.

mod agent;
mod dijkstra;
mod floor;
mod guide;
mod places;
#[cfg(feature = "serde")]
mod saving;
mod steering;
mod survey;
mod tick;
mod walker;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use agent::{Agent, Task};
use floor::Floor;
use gridwise_grid::{Cell, Rng};
use guide::Guides;
use survey::{Phase, Survey};
use tick::Lists;
pub use walker::{Activity, Member, Walker};

use super::owners::Owners;
use super::pibt::Traffic;
use super::steps::{LARGEST, Steps, for_each_under};
use crate::map::Shape;
use crate::{Error, PathMap, Place};

/// Units that share a map and never collide, stepped once a tick.
///
/// Units are added, removed and sent at any time, and the map may be edited between any two calls.
/// Each follows a cheapest route, and pushes those with less right of way aside. The same calls give
/// the same steps on every machine, also after the crowd was saved and loaded.
///
/// ```
/// use gridwise_grid::{Size, Square};
/// use gridwise_path::{Activity, Crowd, PathMap, Walker};
///
/// let mut map = PathMap::new(Square::four(Size::new(9, 3)?));
/// let mut crowd = Crowd::new(&map);
/// let scout = crowd.add(&map, (0, 1), Walker::new())?;
/// let cart = crowd.add(&map, (8, 1), Walker::new().speed(0.5).priority(1))?;
/// crowd.send(&map, scout, (8, 1))?;
/// crowd.send(&map, cart, (0, 1))?;
///
/// map.set_wall((4, 1), true)?;
/// while !crowd.is_settled() {
///     crowd.step(&map)?;
/// }
/// assert!(crowd.units().all(|unit| unit.state == Activity::Arrived));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    floor: Floor,
    agents: Vec<Agent>,
    free_numbers: BinaryHeap<Reverse<usize>>,
    /// The number of units of each size, from 1.
    sizes: [usize; LARGEST as usize],
    planted: usize,
    traffic: Traffic,
    /// The resting unit whose place covers each cell.
    claims: Owners,
    guides: Guides,
    /// For units that cannot go on without it.
    urgent: Survey,
    /// For guides that are older than the map.
    routine: Survey,
    /// For orders, which are done at once.
    instant: Survey,
    lists: Lists,
    effort: u64,
    tickets: u64,
    ticks: u64,
    rng: Rng,
}

impl Crowd {
    /// The [effort](Self::set_effort) of a new crowd.
    pub const DEFAULT_EFFORT: u32 = 2000;

    /// A crowd with no units. Every later call must be given this map, or a copy of it.
    pub fn new(map: &PathMap) -> Self {
        Self::on(map.shape.clone())
    }

    /// Adds an idle unit, and gives its number: the lowest that is free.
    pub fn add(
        &mut self,
        map: &PathMap,
        place: impl Into<Place>,
        walker: Walker,
    ) -> Result<usize, Error> {
        self.floor.catch_up(map)?;
        walker.validate_on(map)?;
        let cell = map.cell(place)?;
        let unit = self.free_numbers.peek().map_or(self.agents.len(), |number| number.0);
        if !Steps::new(map, |size| size == walker.size).fits(walker.size, cell) {
            return Err(Error::NoRoom { unit, place: map.shape.place(cell), end: "start" });
        }
        if let Some((other, shared)) =
            self.traffic.occupants.first_under(&map.shape, walker.size, cell)
        {
            let place = map.shape.place(shared);
            return Err(Error::SharedEnd { units: [other, unit], place, end: "start" });
        }
        if self.free_numbers.pop().is_some() {
            self.agents[unit] = Agent::new(walker, cell);
        } else {
            self.agents.push(Agent::new(walker, cell));
            self.guides.add();
            self.admit();
        }
        self.occupy(unit);
        self.rest_at(unit, cell);
        self.set_planted(unit, walker.hold);
        Ok(unit)
    }

    /// Removes a unit. Its number will be used again.
    pub fn remove(&mut self, unit: usize) -> Result<(), Error> {
        let Agent { walker, cell, from, .. } = *self.agent(unit)?;
        self.retask(unit, Task::Removed, cell);
        for place in [from, cell] {
            let occupants = &mut self.traffic.occupants;
            for_each_under(&self.floor.shape, walker.size, place, |cell| {
                occupants.release(cell, unit)
            });
        }
        let was_in_transit = self.agents[unit].is_in_transit();
        self.agents[unit] = Agent { task: Task::Removed, ..Agent::new(Walker::new(), cell) };
        if was_in_transit {
            (0..self.agents.len()).for_each(|other| self.hold_cells_left(other));
        }
        self.sizes[walker.size as usize - 1] -= 1;
        self.free_numbers.push(Reverse(unit));
        Ok(())
    }

    /// Sends a unit to exactly this place. A unit that rests there makes way for good, unless it holds.
    ///
    /// The route is found at once, which costs about as much as one search.
    pub fn send(
        &mut self,
        map: &PathMap,
        unit: usize,
        goal: impl Into<Place>,
    ) -> Result<(), Error> {
        self.floor.catch_up(map)?;
        let (goal, steps) = (map.cell(goal)?, self.steps(map));
        let Agent { walker, cell, task, order, is_grouped, .. } = *self.agent(unit)?;
        // A game may repeat its orders in every tick.
        if order == Some(goal)
            && !is_grouped
            && task != Task::Settle
            && self.agents[unit].goal == goal
        {
            return Ok(());
        }
        self.order(unit, Task::Go, goal);
        if cell == goal && steps.fits(walker.size, goal) {
            self.rest_at(unit, goal);
        } else if self.suits_detours(&steps, unit) {
            self.give_new_guide(unit);
            self.flood_detours(unit);
        } else {
            self.give_new_guide(unit);
            self.survey_at_once(&steps, unit);
        }
        Ok(())
    }

    /// Sends units to one spot, round which they spread. It costs one search for each size of unit.
    ///
    /// If the spot is a wall or a holding unit, they gather beside it.
    pub fn send_group(
        &mut self,
        map: &PathMap,
        units: &[usize],
        spot: impl Into<Place>,
    ) -> Result<(), Error> {
        self.floor.catch_up(map)?;
        let (spot, steps) = (map.cell(spot)?, self.steps(map));
        units.iter().try_for_each(|&unit| self.agent(unit).map(drop))?;
        let mut leaders = [None; LARGEST as usize];
        for &unit in units {
            if self.agents[unit].spot() == Some(spot) {
                continue;
            }
            self.order(unit, Task::Gather, spot);
            let leader = *leaders[self.agents[unit].walker.size as usize - 1].get_or_insert(unit);
            match self.agents[leader].guide {
                Some(guide) => self.give_guide(unit, guide),
                None => _ = self.give_new_guide(unit),
            }
        }
        for leader in leaders.into_iter().flatten() {
            self.survey_at_once(&steps, leader);
        }
        Ok(())
    }

    /// Takes a unit's goal away. It is idle where it stands.
    pub fn stop(&mut self, unit: usize) -> Result<(), Error> {
        let cell = self.agent(unit)?.cell;
        self.rest_at(unit, cell);
        (self.agents[unit].order, self.agents[unit].is_grouped) = (None, false);
        self.set_hold(unit, self.agents[unit].walker.hold)
    }

    /// Changes whether a unit [holds](Walker::hold). One that is on its way holds when it has arrived.
    pub fn set_hold(&mut self, unit: usize, hold: bool) -> Result<(), Error> {
        let is_planted = hold && self.agent(unit)?.is_home();
        self.change(unit, |walker| walker.hold(hold))?;
        self.agents[unit].is_grouped &= !is_planted;
        self.set_planted(unit, is_planted);
        Ok(())
    }

    /// Changes a unit's [priority](Walker::priority).
    pub fn set_priority(&mut self, unit: usize, priority: i32) -> Result<(), Error> {
        self.change(unit, |walker| walker.priority(priority))
    }

    /// Changes a unit's [speed](Walker::speed).
    pub fn set_speed(&mut self, unit: usize, speed: f64) -> Result<(), Error> {
        self.change(unit, |walker| walker.speed(speed))
    }

    /// Limits the cells that a tick may search for new routes, from 1 up. With more, units notice an
    /// edit of the map sooner, and the slowest tick takes longer.
    pub fn set_effort(&mut self, cells: u32) {
        self.effort = cells.max(1).into();
    }

    /// Advances one tick, in which each unit takes a step, goes on with a slow one, or waits.
    pub fn step(&mut self, map: &PathMap) -> Result<(), Error> {
        self.floor.catch_up(map)?;
        self.tick(&self.steps(map));
        Ok(())
    }

    /// The unit with this number.
    pub fn unit(&self, unit: usize) -> Option<Member> {
        self.agents.get(unit)?.member(unit)
    }

    /// All units, by rising number.
    pub fn units(&self) -> impl Iterator<Item = Member> {
        self.agents.iter().enumerate().filter_map(|(unit, agent)| agent.member(unit))
    }

    /// The unit that covers a cell, or has not yet left it.
    pub fn unit_at(&self, cell: Cell) -> Option<usize> {
        self.traffic.occupants.get(self.floor.shape.cell(cell.into()).ok()?)
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.agents.len() - self.free_numbers.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of ticks so far.
    pub const fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether every unit is at its place, or knows that it cannot get there.
    pub fn is_settled(&self) -> bool {
        self.agents.iter().all(|agent| {
            let is_final =
                self.guides.of(agent.guide).is_none_or(|guide| guide.version == self.floor.version);
            let has_given_up =
                agent.is_walled_in || agent.is_cut_off && agent.task != Task::Rest && is_final;
            agent.task == Task::Removed || agent.is_home() || has_given_up && !agent.is_in_transit()
        })
    }

    fn on(shape: Shape) -> Self {
        let (cell_count, floor) = (shape.cell_count(), Floor::new(shape));
        let survey = || {
            let mut survey = Survey::default();
            survey.fit(&floor);
            survey
        };
        Self {
            agents: Vec::new(),
            free_numbers: BinaryHeap::new(),
            sizes: [0; LARGEST as usize],
            planted: 0,
            traffic: Traffic::new(cell_count),
            claims: Owners::new(cell_count),
            guides: Guides::default(),
            urgent: survey(),
            routine: survey(),
            instant: survey(),
            lists: Lists::default(),
            effort: Self::DEFAULT_EFFORT.into(),
            tickets: 0,
            ticks: 0,
            rng: Rng::new(0),
            floor,
        }
    }

    fn agent(&self, unit: usize) -> Result<&Agent, Error> {
        self.agents
            .get(unit)
            .filter(|agent| agent.task != Task::Removed)
            .ok_or(Error::NoSuchUnit(unit))
    }

    fn change(&mut self, unit: usize, change: impl FnOnce(Walker) -> Walker) -> Result<(), Error> {
        self.agents[unit].walker = change(self.agent(unit)?.walker).validate()?;
        Ok(())
    }

    fn steps<'a>(&self, map: &'a PathMap) -> Steps<'a> {
        Steps::new(map, |size| self.sizes[size as usize - 1] > 0)
    }

    /// Makes room for all units, so that no tick has to.
    fn admit(&mut self) {
        let units = self.agents.len();
        self.traffic.admit(units);
        self.lists.admit(units);
        self.urgent.admit(units);
        self.routine.admit(units);
    }

    fn occupy(&mut self, unit: usize) {
        let agent = &self.agents[unit];
        self.sizes[agent.walker.size as usize - 1] += 1;
        let occupants = &mut self.traffic.occupants;
        for_each_under(&self.floor.shape, agent.walker.size, agent.cell, |cell| {
            occupants.set(cell, unit)
        });
    }

    fn order(&mut self, unit: usize, task: Task, goal: Cell) {
        self.retask(unit, task, goal);
        (self.agents[unit].order, self.agents[unit].is_grouped) =
            (Some(goal), task == Task::Gather);
    }

    fn survey_at_once(&mut self, steps: &Steps, unit: usize) {
        let mut survey = std::mem::take(&mut self.instant);
        self.survey(&mut survey, steps, unit, Phase::Find, u64::MAX);
        self.instant = survey;
        // Room for a later detour, so that no tick has to make it.
        let band = &mut self.guides.all[self.instant.guide as usize].band;
        band.reserve((3 * band.blocks.len()).min(self.floor.blocks().count));
    }
}
