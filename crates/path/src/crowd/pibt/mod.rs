//! One tick for all units: priority inheritance with backtracking (PIBT; Okumura and others, 2022).
//!
//! In order of priority, each unit reserves its best cell and pushes whoever stands there, who does
//! the same in turn. One that cannot leave stays, and its pusher tries its next best cell.
//!
//! ```text
//! A > b c .      . A b c
//! ```
//!
//! A large unit reserves its footprint and may push several others; if one of them fails, the rest
//! are taken back. So those in its way are shoved straight on, where they do not block one another.

mod corridor;

use corridor::Meeting;
use gridwise_grid::{Cell, Rng};

use super::owners::Owners;
use super::steps::{Hop, Steps, all_under, for_each_under};
use crate::search::NO_HEADING;

/// The rank of waiting. Steps that lead closer rank below it, and the others above, up to `WORST`.
pub(super) const WAIT: u32 = 1024;
pub(super) const WORST: u32 = 2047;
/// The longest chain of pushes, which bounds the stack.
const DEEPEST: u32 = 512;
/// The pushes that a tick may take back for each unit, which bounds its time.
const RETRIES: usize = 16;

/// The units, and where they want to go.
pub(super) trait Scene {
    /// Whether all are one cell large and can be pushed.
    const ARE_ALIKE: bool;

    fn place(&self, unit: usize) -> Cell;

    fn is_goal(&self, unit: usize, place: Cell) -> bool;

    /// Gives each step that a unit may take, with its rank. Waiting is not among them.
    fn rank(&mut self, steps: &Steps, unit: usize, each: impl FnMut(Hop, u32));

    /// The headings in which a unit would go on from a place.
    fn closer(&self, steps: &Steps, unit: usize, place: Cell) -> u8;

    /// Whether a step between two neighbours would bring a unit closer to its goal.
    fn is_closer(&mut self, steps: &Steps, unit: usize, from: Cell, to: Cell) -> bool;

    /// Whether units that meet in a corridor settle that between them.
    fn may_back_out(&self) -> bool {
        true
    }

    fn size(&self, _unit: usize) -> u32 {
        1
    }

    /// The heading of its last step.
    fn heading(&self, _unit: usize) -> u8 {
        NO_HEADING
    }

    /// Whether it only wants to go back to where it was pushed from.
    fn is_returning(&self, _unit: usize) -> bool {
        false
    }

    /// Whether it can begin no step in this tick.
    fn is_fixed(&self, _unit: usize) -> bool {
        false
    }

    /// The ends of a step that it began in an earlier tick, and is still taking.
    fn step_under_way(&self, _unit: usize) -> Option<(Cell, Cell)> {
        None
    }
}

/// Who stands where, and what has been decided in this tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Traffic {
    pub(super) occupants: Owners,
    reserved: Owners,
    next: Vec<Option<Cell>>,
    /// The units that have a next place, some of them twice, and some that have lost it again.
    decided: Vec<u32>,
    /// The choices that the units in the chain of pushes have left.
    choices: Vec<Choice>,
    /// The units whose steps can still be taken back.
    trail: Vec<u32>,
    retries_left: usize,
}

/// A step, packed so that the least is the best: how it suits a shove, its rank, whom it hinders,
/// whether it pushes, whether it turns, luck, its heading and its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Choice(u64);

impl Choice {
    const SHOVE: u32 = 62;
    const RANK: u32 = 51;
    const HINDRANCE: u32 = 47;
    const PUSHES: u32 = 46;
    const TURNS: u32 = 45;

    #[inline(always)]
    fn new(hop: Hop, rank: u32, luck: u64) -> Self {
        let hop = u64::from(hop.heading) << 32 | hop.to.index() as u64;
        Self(u64::from(rank) << Self::RANK | (luck & 0x1ff) << 36 | hop)
    }

    #[inline(always)]
    fn to(self) -> Cell {
        Cell::new(self.0 as u32 as usize)
    }

    #[inline(always)]
    fn heading(self) -> u32 {
        (self.0 >> 32) as u32 & 0xf
    }

    /// The same step in the opposite order of merit.
    fn reversed(self) -> Self {
        Self(self.0 ^ u64::MAX << Self::HINDRANCE)
    }
}

/// How a unit comes to choose.
#[derive(Clone, Copy)]
struct Push {
    /// The units before it in the chain.
    depth: u32,
    /// In which the last of them goes.
    heading: u8,
    /// Whether a large unit is among them.
    is_shove: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    /// The unit is out of the way in this tick.
    Gone,
    /// It is making way, which takes a large unit more than one step.
    Going,
    Stuck,
}

impl Traffic {
    pub(super) fn new(cell_count: usize) -> Self {
        let (occupants, reserved) = (Owners::new(cell_count), Owners::new(cell_count));
        Self { occupants, reserved, ..Self::default() }
    }

    /// Makes room for units with numbers below `count`, so that no tick has to.
    pub(super) fn admit(&mut self, count: usize) {
        self.next.resize(count.max(self.next.len()), None);
        self.decided.reserve(2 * count);
        self.trail.reserve(count);
        self.choices.reserve(9 * count.min(DEEPEST as usize + 1));
    }
}

/// A tick that is being decided.
pub(super) struct Pibt<'a, S> {
    traffic: &'a mut Traffic,
    steps: &'a Steps<'a>,
    pub(super) scene: &'a mut S,
    rng: &'a mut Rng,
}

impl<'a, S: Scene> Pibt<'a, S> {
    pub(super) fn new(
        traffic: &'a mut Traffic,
        steps: &'a Steps<'a>,
        scene: &'a mut S,
        rng: &'a mut Rng,
    ) -> Self {
        traffic.retries_left = RETRIES * traffic.next.len();
        Self { traffic, steps, scene, rng }
    }

    /// Lets a unit choose its step, unless it has one. A unit that nobody calls on stays.
    #[inline]
    pub(super) fn choose(&mut self, unit: usize) {
        if self.traffic.next[unit].is_none() {
            self.decide(
                unit,
                Push { depth: 0, heading: self.scene.heading(unit), is_shove: false },
            );
            self.traffic.trail.clear();
        }
    }

    /// Gives a unit its next place, unless that collides with those given before. Whoever stands there
    /// is not pushed yet.
    pub(super) fn force(&mut self, unit: usize, to: Cell) -> bool {
        let from = self.scene.place(unit);
        let is_possible = self.traffic.next[unit].is_none()
            && self.traffic.reserved.get(to).is_none()
            && (to == from || self.is_clear(unit, from, to, 0));
        if is_possible {
            self.traffic.decided.push(unit as u32);
            self.commit(unit, to);
        }
        is_possible
    }

    /// Has those choose who stand where others were forced to go, and says whether they all leave.
    pub(super) fn make_way(&mut self, forced: &[(usize, Cell)]) -> bool {
        let shape = &self.steps.map.shape;
        for &(unit, to) in forced {
            for_each_under(shape, self.scene.size(unit), to, |cell| {
                if let Some(other) = self.traffic.occupants.get(cell) {
                    self.choose(other);
                }
            });
        }
        forced.iter().all(|&(unit, to)| {
            let is_own = |cell| self.traffic.reserved.get(cell) == Some(unit);
            all_under(shape, self.scene.size(unit), to, is_own)
        })
    }

    /// Ends the tick, and lists each unit that chose or was pushed, with its next place.
    pub(super) fn finish(mut self, places: &mut Vec<(usize, Cell)>) {
        places.clear();
        while let Some(unit) = self.traffic.decided.pop() {
            if let Some(to) = self.traffic.next[unit as usize] {
                places.push((unit as usize, to));
                self.withdraw(unit as usize);
            }
        }
        self.traffic.trail.clear();
    }

    fn decide(&mut self, unit: usize, push: Push) -> Outcome {
        let (from, first) = (self.scene.place(unit), self.traffic.choices.len());
        self.traffic.decided.push(unit as u32);
        let mut follower = self.list_choices(unit, from, push);
        let mut outcome = Outcome::Stuck;
        while let Some(choice) = self.take_best(first) {
            let to = choice.to();
            if to == from {
                if self.cells_wanted(unit, from) == 0 {
                    break;
                }
            } else if self.is_clear(unit, from, to, push.depth) {
                let is_shove = push.is_shove || self.scene.size(unit) > 1;
                let onward =
                    Push { depth: push.depth + 1, heading: choice.heading() as u8, is_shove };
                outcome = self.attempt(unit, from, to, onward);
                if outcome != Outcome::Stuck {
                    break;
                }
            }
            follower = None;
        }
        self.traffic.choices.truncate(first);
        if outcome == Outcome::Stuck {
            self.reserve(unit, from);
        } else if let Some(follower) = follower.filter(|_| outcome == Outcome::Gone)
            && self.steps.joins(1, self.scene.place(follower), from)
        {
            self.force(follower, from);
        }
        outcome
    }

    /// Lists a unit's choices. If it is to back out of a corridor, this gives the unit that follows.
    #[inline(always)]
    fn list_choices(&mut self, unit: usize, from: Cell, push: Push) -> Option<usize> {
        let Self { traffic: Traffic { occupants, choices, .. }, steps, scene, rng } = self;
        let (first, mut luck, mut has_company) = (choices.len(), rng.next_u64(), false);
        let size = scene.size(unit);
        scene.rank(
            steps,
            unit,
            #[inline(always)]
            |hop, rank| {
                let is_free = |cell| occupants.get(cell).is_none_or(|other| other == unit);
                let pushes = !all_under(&steps.map.shape, size, hop.to, is_free);
                let mut choice = Choice::new(hop, rank, luck);
                if !S::ARE_ALIKE {
                    // A unit keeps straight on, but steps aside for a small one that pushes it.
                    let steps_aside = push.depth > 0 && !push.is_shove;
                    let turns = u64::from((hop.heading != push.heading) != steps_aside);
                    choice.0 |= u64::from(pushes) << Choice::PUSHES | turns << Choice::TURNS;
                    choice.0 |= (u64::from(push.is_shove && pushes) << turns) << Choice::SHOVE;
                }
                choices.push(choice);
                (luck, has_company) = (luck.rotate_right(7), has_company | pushes);
            },
        );
        choices.push(Choice::new(Hop::wait(from), WAIT, 0));
        if !has_company || size > 1 {
            return None;
        }
        // Ties go away from the cells in which the unit would be in a neighbour's way again.
        for at in first..choices.len() - 1 {
            if let Some(neighbor) = occupants.get(choices[at].to()) {
                let onward = u64::from(scene.closer(steps, neighbor, from));
                let onward = onward & !(1 << choices[at].heading());
                for choice in &mut choices[first..] {
                    choice.0 += (onward >> choice.heading() & 1) << Choice::HINDRANCE;
                }
            }
        }
        let best =
            choices[first..].iter().min().filter(|best| best.0 >> Choice::RANK < WAIT.into());
        let best = best.filter(|_| !push.is_shove && scene.may_back_out())?.to();
        match self.meeting(unit, from, best)? {
            Meeting::BackOut(follower) => {
                self.traffic.choices[first..]
                    .iter_mut()
                    .for_each(|choice| *choice = choice.reversed());
                Some(follower)
            }
            Meeting::Hopeless => {
                self.traffic.choices.push(Choice::new(Hop::wait(from), 0, 0));
                None
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self, first: usize) -> Option<Choice> {
        let choices = &mut self.traffic.choices;
        let mut best = choices[first..].last().copied()?;
        choices.pop();
        for choice in &mut choices[first..] {
            (best, *choice) = (best.min(*choice), best.max(*choice));
        }
        Some(best)
    }

    /// How many of the cells under a unit others have reserved.
    #[inline(always)]
    fn cells_wanted(&self, unit: usize, place: Cell) -> u32 {
        let mut count = 0;
        for_each_under(&self.steps.map.shape, self.scene.size(unit), place, |cell| {
            count += u32::from(self.traffic.reserved.get(cell).is_some_and(|other| other != unit));
        });
        count
    }

    /// Whether a step collides with nothing that is decided, provided that others can be pushed.
    #[inline(always)]
    fn is_clear(&self, unit: usize, from: Cell, to: Cell, depth: u32) -> bool {
        let Traffic { occupants, reserved, next, retries_left, .. } = &*self.traffic;
        let (shape, size, scene) = (&self.steps.map.shape, self.scene.size(unit), &*self.scene);
        if size == 1 && !self.steps.has_diagonals && occupants.get(to).is_none() {
            return reserved.get(to).is_none();
        }
        let may_enter = |cell| match occupants.get(cell) {
            None => reserved.get(cell).is_none(),
            Some(other) if other == unit => true,
            Some(_) if reserved.get(cell).is_some() => false,
            Some(other) if next[other].is_none() => {
                depth < DEEPEST && !scene.is_fixed(other) && *retries_left > 0
            }
            Some(other) if S::ARE_ALIKE => next[other] != Some(from),
            Some(other) => all_under(shape, size, from, |own| reserved.get(own) != Some(other)),
        };
        // A large unit that cannot get clear in one step must at least begin to.
        let yields = || {
            let left = self.cells_wanted(unit, to);
            left == 0 || left < self.cells_wanted(unit, from)
        };
        all_under(shape, size, to, may_enter)
            && (size == 1 || yields())
            && !(self.steps.has_diagonals && self.crosses(unit, from, to))
    }

    /// Whether a step is diagonal, and another unit takes the other diagonal of some four cells.
    fn crosses(&self, unit: usize, from: Cell, to: Cell) -> bool {
        let step_from = |cell| {
            let other = self.traffic.occupants.get(cell).filter(|&other| other != unit)?;
            let begun = self.traffic.next[other].map(|to| (self.scene.place(other), to));
            self.scene.step_under_way(other).or(begun)
        };
        self.steps.crossing(self.scene.size(unit), from, to, step_from).is_some()
    }

    /// Reserves a clear step, and pushes those who stand in its way.
    #[inline(always)]
    fn attempt(&mut self, unit: usize, from: Cell, to: Cell, push: Push) -> Outcome {
        if !S::ARE_ALIKE && (self.scene.size(unit) > 1 || self.traffic.occupants.get(to).is_some())
        {
            return self.attempt_any(unit, from, to, push);
        }
        self.commit(unit, to);
        // One that is stuck takes its cell back, and nobody whom it pushed has moved.
        match self.traffic.occupants.get(to).filter(|&other| self.traffic.next[other].is_none()) {
            Some(other) => self.decide(other, push),
            None => Outcome::Gone,
        }
    }

    fn attempt_any(&mut self, unit: usize, from: Cell, to: Cell, push: Push) -> Outcome {
        let (shape, size) = (&self.steps.map.shape, self.scene.size(unit));
        let (mark, lingers) =
            (self.traffic.trail.len(), size > 1 && self.cells_wanted(unit, to) > 0);
        self.traffic.next[unit] = Some(to);
        for_each_under(shape, size, to, |cell| {
            if self.traffic.reserved.get(cell).is_none() {
                self.traffic.reserved.set(cell, unit);
            }
        });
        let mut outcome = Outcome::Gone;
        all_under(shape, size, to, |cell| {
            let Some(other) = self.traffic.occupants.get(cell).filter(|&other| other != unit)
            else {
                return true;
            };
            if self.traffic.next[other].is_none() {
                let pushed = self.decide(other, push);
                outcome = if pushed == Outcome::Gone { outcome } else { pushed };
            }
            outcome != Outcome::Stuck
        });
        let has_every_cell = all_under(shape, size, to, |cell| {
            self.traffic.reserved.get(cell) == Some(unit)
                || self.traffic.occupants.get(cell) == Some(unit)
        });
        if outcome == Outcome::Gone && has_every_cell {
            self.commit(unit, to);
            return if lingers { Outcome::Going } else { Outcome::Gone };
        }
        self.withdraw(unit);
        // It can wait for those who make way, unless one of them counts on its cells.
        if outcome == Outcome::Going && !self.is_entered(unit, from, mark) {
            self.reserve(unit, from);
            return Outcome::Going;
        }
        while self.traffic.trail.len() > mark {
            let other = self.traffic.trail.pop().expect("the trail is not empty");
            self.withdraw(other as usize);
            self.traffic.retries_left = self.traffic.retries_left.saturating_sub(1);
        }
        Outcome::Stuck
    }

    /// Whether one of those who have moved since the mark enters a unit's cells.
    fn is_entered(&self, unit: usize, place: Cell, mark: usize) -> bool {
        let movers = &self.traffic.trail[mark..];
        !all_under(&self.steps.map.shape, self.scene.size(unit), place, |cell| {
            self.traffic.reserved.get(cell).is_none_or(|other| !movers.contains(&(other as u32)))
        })
    }

    #[inline(always)]
    fn reserve(&mut self, unit: usize, place: Cell) {
        let Traffic { reserved, next, .. } = &mut *self.traffic;
        next[unit] = Some(place);
        let (shape, size) = (&self.steps.map.shape, self.scene.size(unit));
        for_each_under(shape, size, place, |cell| reserved.set(cell, unit));
    }

    /// Reserves a step that only a failure further up the chain can take back.
    #[inline(always)]
    fn commit(&mut self, unit: usize, to: Cell) {
        self.reserve(unit, to);
        if !S::ARE_ALIKE {
            self.traffic.trail.push(unit as u32);
        }
    }

    #[inline(always)]
    fn withdraw(&mut self, unit: usize) {
        let Traffic { reserved, next, .. } = &mut *self.traffic;
        let (shape, size) = (&self.steps.map.shape, self.scene.size(unit));
        if let Some(place) = next[unit].take() {
            for_each_under(shape, size, place, |cell| reserved.release(cell, unit));
        }
    }
}
