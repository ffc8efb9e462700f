//! The work of one search for a plan. Its stages count in finer units than a budget does.

use gridwise_grid::{Budget, GaveUp, Meter};

/// The fine units in one of a budget. Each takes about 20 nanoseconds.
pub(super) const FINE: u64 = 48;
/// The work between two reports.
const REPORT_EVERY: u64 = 10_000;

pub(super) struct Work<'a> {
    meter: Meter,
    rest: u64,
    /// A limit besides the budget's.
    pub(super) limit: u64,
    next_report: u64,
    observer: &'a mut dyn FnMut(u64),
}

impl<'a> Work<'a> {
    pub(super) fn new(budget: &Budget, observer: &'a mut dyn FnMut(u64)) -> Self {
        Self { meter: budget.meter(), rest: 0, limit: u64::MAX, next_report: 0, observer }
    }

    pub(super) fn spend(&mut self, fine: u64) -> Result<(), GaveUp> {
        let fine = self.rest + fine;
        self.rest = fine % FINE;
        self.meter.spend(fine / FINE)?;
        if self.spent() >= self.next_report {
            self.next_report = self.spent() + REPORT_EVERY;
            (self.observer)(self.meter.spent());
        }
        if self.spent() > self.limit { Err(GaveUp::Work) } else { Ok(()) }
    }

    /// Looks at every limit now.
    pub(super) fn check(&mut self) -> Result<(), GaveUp> {
        self.meter.check()?;
        self.spend(0)
    }

    pub(super) fn spent(&self) -> u64 {
        self.meter.spent()
    }

    /// Whether the budget has a limit on work.
    pub(super) fn is_limited(&self) -> bool {
        self.meter.work_left() != u64::MAX - self.meter.spent()
    }
}
