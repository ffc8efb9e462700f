//! Two units that must change places in a corridor back out to a junction (Okumura, 2023).
//!
//! Pushing alone would shut one of them in behind the other's goal, and they would take turns at
//! pushing for ever.
//!
//! ```text
//! # . # # #      # A # # #      # . # # #
//! . . A b .      . b . . .      b . . . A
//! ```

use gridwise_grid::Cell;

use super::{Pibt, Scene};

/// How far along a corridor a unit looks.
const SIGHT: usize = 256;

/// How a corridor goes on.
enum Way {
    Ends,
    Leads(Cell),
    Forks,
}

/// What a unit does about another that has to get past it.
pub(super) enum Meeting {
    /// It backs out, and this unit follows.
    BackOut(usize),
    /// It waits, since the corridor has no junction at all.
    Hopeless,
}

impl<S: Scene> Pibt<'_, S> {
    /// Whether another unit has to get past this one before it goes on to its `best` cell.
    #[inline(always)]
    pub(super) fn meeting(&mut self, unit: usize, from: Cell, best: Cell) -> Option<Meeting> {
        if let Way::Forks = self.way(from, best) {
            return None;
        }
        let ahead = self.traffic.occupants.get(best).filter(|&other| {
            self.traffic.next[other].is_none()
                && self.can_follow(other)
                && self.would_shut_in(unit, other, from, best)
        });
        let mut found = ahead;
        let steps = self.steps;
        steps.for_each(1, from, |hop| {
            if found.is_none() && hop.to != best {
                found = self.traffic.occupants.get(hop.to).filter(|&other| {
                    self.can_follow(other) && self.would_shut_in(other, unit, from, best)
                });
            }
        });
        let other = found?;
        if self.leads_to_junction(best, from) {
            return Some(Meeting::BackOut(other));
        }
        let is_hopeless =
            ahead.is_some() && self.scene.is_returning(unit) && !self.leads_to_junction(from, best);
        is_hopeless.then_some(Meeting::Hopeless)
    }

    fn can_follow(&self, unit: usize) -> bool {
        self.scene.size(unit) == 1 && !self.scene.is_fixed(unit)
    }

    /// Whether `pusher` would drive `other` along a corridor to where that wants to come back.
    fn would_shut_in(&mut self, pusher: usize, other: usize, mut from: Cell, mut to: Cell) -> bool {
        for pushes in 0..SIGHT {
            if !self.scene.is_closer(self.steps, pusher, from, to) {
                let has_arrived = pushes > 0 && self.scene.is_goal(pusher, from);
                return has_arrived && self.scene.is_closer(self.steps, other, to, from);
            }
            match self.way(from, to) {
                Way::Ends => return self.scene.is_closer(self.steps, other, to, from),
                Way::Leads(onward) => (from, to) = (to, onward),
                Way::Forks => break,
            }
        }
        false
    }

    fn leads_to_junction(&self, mut from: Cell, mut to: Cell) -> bool {
        for _ in 0..SIGHT {
            match self.way(from, to) {
                Way::Ends => break,
                Way::Leads(onward) => (from, to) = (to, onward),
                Way::Forks => return true,
            }
        }
        false
    }

    /// How one can go on after a step. A niche in which a unit rests at its goal does not count.
    #[inline(always)]
    fn way(&self, from: Cell, to: Cell) -> Way {
        let mut way = Way::Ends;
        self.steps.for_each(
            1,
            to,
            #[inline(always)]
            |hop| {
                if !matches!(way, Way::Forks) && hop.to != from && !self.is_taken_for_good(hop.to) {
                    way = if let Way::Ends = way { Way::Leads(hop.to) } else { Way::Forks };
                }
            },
        );
        way
    }

    #[inline(always)]
    fn is_taken_for_good(&self, cell: Cell) -> bool {
        let is_niche = || self.steps.count(cell) == 1;
        if S::ARE_ALIKE && !is_niche() {
            return false;
        }
        let Some(unit) = self.traffic.occupants.get(cell) else { return false };
        let holds = || self.scene.is_fixed(unit) && self.scene.step_under_way(unit).is_none();
        self.scene.is_goal(unit, self.scene.place(unit)) && (holds() || is_niche())
    }
}
