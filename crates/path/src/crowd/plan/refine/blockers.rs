//! Choosing the units of a round: one that is delayed, and those that keep it from being earlier.

use std::ops::Range;

use gridwise_grid::{Cell, Rng};

use super::{Distances, Draft, Task};

const MOST_BLOCKERS: usize = 4;
/// The walks that look for them, each from a tick that the delayed unit loses.
const WALKS: usize = 2;
/// How many ticks before that the paths may begin to change.
const LEAD: Range<usize> = 4..68;

impl<D: Distances> Task<'_, D> {
    /// The group, and the fine work done.
    pub(super) fn choose_group(&self, draft: &Draft, rng: &mut Rng) -> (Group, u64) {
        let delay = |&unit: &usize| draft.paths[unit].len() - self.trips[unit].length as usize;
        let drawn = (0..1 + rng.index(2)).map(|_| draft.delayed[rng.index(draft.delayed.len())]);
        let unit = drawn.max_by_key(delay).expect("some are drawn");
        let (path, most) = (&draft.paths[unit], 2 + rng.index(MOST_BLOCKERS));
        let mut group = Group { units: vec![unit], most, since: path.len() };
        // One that crosses its goal just before it arrives must go elsewhere, or nothing is gained.
        let (goal, size) = (self.trips[unit].goal, self.trips[unit].size);
        draft.timetable.visitors(size, goal, path.len() - 2, |other| group.add(other));
        let is_lost = |&tick: &usize| {
            path[tick] == path[tick + 1]
                || !self.distances.is_closer(unit, path[tick], path[tick + 1])
        };
        let lost: Vec<_> = (0..path.len() - 1).filter(is_lost).collect();
        let mut work = 30 + path.len() as u64;
        for _ in 0..WALKS {
            let tick =
                rng.choose(&lost).map_or(0, |&tick| tick.saturating_sub(rng.index(LEAD.start)));
            group.since = group.since.min(tick);
            work += 6 * self.walk(draft, path[tick], tick, &mut group, rng);
        }
        rng.shuffle(&mut group.units[1..]);
        group.since = group.since.saturating_sub(LEAD.start + rng.index(LEAD.len()));
        (group, work)
    }

    /// Walks the group's first unit straight to its goal, and adds whom it cannot avoid. It gives
    /// the number of steps.
    fn walk(
        &self,
        draft: &Draft,
        mut place: Cell,
        first: usize,
        group: &mut Group,
        rng: &mut Rng,
    ) -> u64 {
        let (unit, mut tick) = (group.units[0], first);
        let (goal, size) = (self.trips[unit].goal, self.trips[unit].size);
        while !group.is_full() && place != goal && tick < draft.paths[unit].len() {
            tick += 1;
            let (mut best, mut luck) = (None, rng.next_u64());
            self.distances.for_each_step(self.steps, unit, place, |hop, change| {
                if change < 0 {
                    let blocker = draft.timetable.blocker(size, place, hop.to, tick, &group.units);
                    let choice = (blocker.is_some(), luck as u8, hop.to, blocker);
                    best = Some(best.map_or(choice, |best| choice.min(best)));
                    luck = luck.rotate_right(8);
                }
            });
            let Some((_, _, to, blocker)) = best else { break };
            blocker.into_iter().for_each(|other| group.add(other));
            place = to;
        }
        if place == goal {
            draft.timetable.visitors(size, goal, tick, |other| group.add(other));
        }
        (tick - first) as u64
    }
}

pub(super) struct Group {
    /// In the order in which they are to be routed: the delayed unit first.
    pub(super) units: Vec<usize>,
    /// Their paths may stay as they are up to this tick, which saves searching there.
    pub(super) since: usize,
    most: usize,
}

impl Group {
    fn is_full(&self) -> bool {
        self.units.len() >= self.most
    }

    fn add(&mut self, unit: usize) {
        if !self.is_full() && !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }
}
