//! All that a crowd knows of one unit.

use std::cmp::Reverse;

use gridwise_grid::Cell;

use super::{Activity, Member, Walker};
use crate::search::NO_HEADING;

/// One step, in the whole numbers in which progress is counted.
pub(super) const STEP: u32 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Task {
    /// Its number is free.
    Removed,
    /// Goes to exactly its goal.
    Go,
    /// Goes toward its goal until it meets those of its group who have places there.
    Gather,
    /// Waits to be given a place near its goal.
    Settle,
    /// Its goal is a place of its own, where it stays or to which it returns.
    Rest,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Agent {
    pub(super) walker: Walker,
    pub(super) cell: Cell,
    pub(super) from: Cell,
    pub(super) heading: u8,
    /// Of the last step. What is beyond a whole one counts for the next.
    pub(super) progress: u32,
    /// What a tick adds to that.
    pub(super) pace: u32,
    pub(super) task: Task,
    pub(super) goal: Cell,
    /// Where the game sent it.
    pub(super) order: Option<Cell>,
    /// Whether its place is one of those round `order`, any of which would do.
    pub(super) is_grouped: bool,
    pub(super) guide: Option<u32>,
    /// The lower it is, the longer the unit has been on its way.
    pub(super) ticket: u64,
    /// Whether others treat it as a wall.
    pub(super) is_planted: bool,
    /// Whether it cannot begin a step in this tick.
    pub(super) is_busy: bool,
    /// Whether its guide shows it no way on.
    pub(super) is_lost: bool,
    /// Whether it wants a way round the units that stand still.
    pub(super) is_wary: bool,
    pub(super) is_cut_off: bool,
    /// Whether a wall was built on it, and it has no step out.
    pub(super) is_walled_in: bool,
    pub(super) patience: Patience,
    /// The headings that lead closer in this tick, once a plain guide has been asked.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) ahead: Option<u8>,
}

/// What units are sorted by, to choose their steps. It ends with the unit's number.
pub(super) type Precedence = (bool, Reverse<i32>, u64, u32);

impl Agent {
    pub(super) fn new(walker: Walker, cell: Cell) -> Self {
        Self {
            walker,
            cell,
            from: cell,
            heading: NO_HEADING,
            progress: STEP,
            pace: STEP,
            task: Task::Settle,
            goal: cell,
            order: None,
            is_grouped: false,
            guide: None,
            ticket: 0,
            is_planted: false,
            is_busy: false,
            is_lost: false,
            is_wary: false,
            is_cut_off: false,
            is_walled_in: false,
            patience: Patience::default(),
            ahead: None,
        }
    }

    /// Its pace behind nobody slower.
    #[inline]
    pub(super) fn own_pace(&self) -> u32 {
        let exact = self.walker.speed * f64::from(STEP);
        exact as u32 + u32::from(f64::from(exact as u32) < exact)
    }

    #[inline]
    pub(super) fn is_in_transit(&self) -> bool {
        self.progress < STEP
    }

    #[inline]
    pub(super) fn is_home(&self) -> bool {
        self.task == Task::Rest && self.cell == self.goal && !self.is_in_transit()
    }

    /// The spot of its group.
    #[inline]
    pub(super) fn spot(&self) -> Option<Cell> {
        self.order.filter(|_| self.is_grouped)
    }

    pub(super) fn precedence(&self, id: usize) -> Precedence {
        (self.task == Task::Rest, Reverse(self.walker.priority), self.ticket, id as u32)
    }

    pub(super) fn member(&self, id: usize) -> Option<Member> {
        let Walker { size, speed, priority, hold } = self.walker;
        let state = match self.order {
            _ if self.task == Task::Removed => return None,
            None => Activity::Idle,
            Some(_) if self.is_cut_off || self.is_walled_in => Activity::Unreachable,
            Some(_) if self.is_home() => Activity::Arrived,
            Some(_) if self.patience.is_blocked() => Activity::Blocked,
            Some(_) => Activity::Moving,
        };
        let progress = f64::from(self.progress.min(STEP)) / f64::from(STEP);
        let (cell, from, goal) = (self.cell, self.from, self.order);
        Some(Member { id, cell, from, progress, goal, state, size, speed, priority, hold })
    }
}

/// Keeps a unit from jittering. One that is thrown back again and again pauses, longer each time.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Patience {
    /// The ticks for which it has tried in vain to move.
    stalled: u16,
    /// The ticks for which it has been left alone at home.
    calm: u8,
    /// The steps that it is behind the furthest that it has got.
    behind: u16,
    was_closer: bool,
    /// How often it has been thrown back since then, or since its last pause.
    setbacks: u8,
    pauses: u8,
    pause_left: u16,
}

impl Patience {
    const BLOCKED_AFTER: u16 = 8;
    const CALM_AFTER: u8 = 32;
    const FIRST_PAUSE: u16 = 16;

    pub(super) fn is_blocked(&self) -> bool {
        self.stalled >= Self::BLOCKED_AFTER || self.pause_left > 0
    }

    /// Passes a tick, and says whether the unit sits it out.
    #[inline]
    pub(super) fn pauses(&mut self) -> bool {
        self.pause_left = self.pause_left.saturating_sub(1);
        self.pause_left > 0
    }

    #[inline]
    pub(super) fn rest(&mut self) {
        (self.stalled, self.calm) = (0, self.calm.saturating_add(1));
        if self.calm == Self::CALM_AFTER {
            *self = Self { calm: self.calm, ..Self::default() };
        }
    }

    /// Notes a wait, and says whether it is time to try something else.
    #[inline]
    pub(super) fn stall(&mut self) -> bool {
        self.stalled = self.stalled.saturating_add(1);
        self.stalled >= Self::BLOCKED_AFTER && self.stalled.is_power_of_two()
    }

    /// Notes a step, and says whether it is one setback more than the unit `bears`.
    #[inline]
    pub(super) fn step(&mut self, is_closer: bool, bears: u8) -> bool {
        let was_closer = std::mem::replace(&mut self.was_closer, is_closer);
        (self.stalled, self.calm) = (0, 0);
        if !is_closer {
            self.behind = self.behind.saturating_add(1);
            self.setbacks = self.setbacks.saturating_add(was_closer.into());
        } else if self.behind > 0 {
            self.behind -= 1;
        } else {
            (self.setbacks, self.pauses) = (0, 0);
        }
        if self.setbacks <= bears {
            return false;
        }
        self.pause_left = Self::FIRST_PAUSE << self.pauses.min(8);
        (self.setbacks, self.pauses) = (0, self.pauses.saturating_add(1));
        true
    }
}
