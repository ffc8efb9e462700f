//! The least and the most cells that may hold a set of values.
//!
//! Enforcement alone would spend the whole allowance where the search starts, and meet the minimum
//! in a heap where it ends. So the draws are also steered, to keep the count on pace:
//!
//! ```text
//!   least * share of cells settled  <=  count so far  <=  most * share of cells settled
//! ```

use super::{Agenda, Constraint};
use crate::layout::{Holds, Layout, Selection};
use crate::outcome::Cause;
use crate::rules::Model;
use crate::wave::Wave;

/// The minimum is to be met once this share of the cells is settled, leaving room for bad luck.
const DEADLINE: f64 = 0.9;
/// Doublings of weight for each unit of distance from the pace, and the most that are applied.
const GAIN: f64 = 8.0;
const STRONGEST: f64 = 24.0;

pub(crate) struct Count {
    counted: Selection,
    others: Selection,
    least: usize,
    most: usize,
    holds: Vec<Holds>,
    tally: Tally,
    /// The tally before the first choice.
    start: Option<Tally>,
    /// Includes every cell that may or may not count.
    open: Agenda,
    latest: u32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    yes: usize,
    maybe: usize,
}

impl Count {
    pub(crate) fn new(model: &Model, cells: usize, counted: Selection, range: [usize; 2]) -> Self {
        Self {
            others: counted.complement(model),
            counted,
            least: range[0],
            most: range[1],
            holds: vec![Holds::No; cells],
            tally: Tally::default(),
            start: None,
            open: Agenda::new(cells),
            latest: 0,
        }
    }
}

impl Constraint for Count {
    fn notice(&mut self, cell: u32, wave: &Wave, layout: &Layout) {
        let now = self.counted.holds(layout.site(cell), wave);
        let before = std::mem::replace(&mut self.holds[cell as usize], now);
        let moved = |total, state| total + usize::from(now == state) - usize::from(before == state);
        self.tally.yes = moved(self.tally.yes, Holds::Yes);
        self.tally.maybe = moved(self.tally.maybe, Holds::Maybe);
        if now == Holds::Maybe {
            self.open.push(cell);
        } else if now != before {
            self.latest = cell;
        }
    }

    fn enforce(&mut self, wave: &mut Wave, layout: &Layout) -> Result<(), u32> {
        let Tally { yes, maybe } = self.tally;
        self.start.get_or_insert(self.tally);
        let forced = if yes > self.most || yes + maybe < self.least {
            return Err(self.latest);
        } else if yes == self.most {
            &self.others
        } else if yes + maybe == self.least {
            &self.counted
        } else {
            return Ok(());
        };
        while let Some(cell) = self.open.pop() {
            wave.charge(1);
            if self.holds[cell as usize] == Holds::Maybe && !forced.impose(layout.site(cell), wave)
            {
                self.open.push(cell);
                return Err(cell);
            }
        }
        Ok(())
    }

    fn steer(&mut self, log_factors: &mut [f64]) {
        let Some(start) = self.start.filter(|start| start.maybe > 0) else { return };
        let settled = 1.0 - self.tally.maybe as f64 / start.maybe as f64;
        let placed = self.tally.yes as f64 - start.yes as f64;
        // How far the count is above the pace for a bound, in units that grow as chance does.
        let lead = |bound: usize, share: f64| {
            let goal = bound.saturating_sub(start.yes) as f64;
            (placed - goal * share) / (goal.sqrt() / 2.0).max(1.0)
        };
        let shortfall = (-lead(self.least, (settled / DEADLINE).min(1.0))).max(0.0);
        let excess = lead(self.most, settled).max(0.0);
        let push = (GAIN * (shortfall - excess)).clamp(-STRONGEST, STRONGEST);
        for (value, factor) in (0..).zip(log_factors) {
            *factor += if self.counted.contains(value) { push } else { 0.0 };
        }
    }

    fn cause(&self) -> Cause<u32> {
        Cause::Count { values: self.counted.values(), least: self.least, most: self.most }
    }
}
