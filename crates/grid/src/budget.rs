//! Limits on a long computation, shared by all engines.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::clock::Instant;

/// How far a computation may go before it gives up.
///
/// A limit on work gives the same result on every machine; each engine says what it counts.
/// A limit on time does not, so there is none unless it is asked for.
///
/// ```
/// use gridwise_grid::{Budget, GaveUp};
///
/// let mut meter = Budget::new().work(10).meter();
/// assert_eq!(meter.spend(10), Ok(()));
/// assert_eq!(meter.spend(1), Err(GaveUp::Work));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    work: Option<u64>,
    time: Option<Duration>,
    /// When the clock started, if that was before the meter.
    start: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Budget {
    /// A budget with no limit of its own. An engine that needs a limit on work applies its default.
    pub const fn new() -> Self {
        Self { work: None, time: None, start: None, cancel: None }
    }

    /// Allows this many units of work.
    pub fn work(self, units: u64) -> Self {
        Self { work: Some(units), ..self }
    }

    /// Allows this many units of work, unless a limit on work is already set.
    pub fn default_work(self, units: u64) -> Self {
        Self { work: self.work.or(Some(units)), ..self }
    }

    /// The same time and token, for a part of the job that counts its own kind of work.
    pub fn without_work(&self) -> Self {
        Self { work: None, ..self.clone() }
    }

    /// Allows this much time, counted from the start of the computation.
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Allows this much time, unless less is allowed already.
    pub fn time_at_most(self, limit: Duration) -> Self {
        Self { time: Some(self.time.map_or(limit, |time| time.min(limit))), ..self }
    }

    /// Gives up soon after `token` is cancelled.
    pub fn cancel(self, token: &Cancel) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }

    /// Starts the clock now, for a job whose stages each have a meter.
    pub fn started(&self) -> Self {
        Self { start: self.start.or_else(|| self.time.map(|_| Instant::now())), ..self.clone() }
    }

    /// Starts the clock and the count of work.
    pub fn meter(&self) -> Meter {
        Meter {
            spent: 0,
            next_check: 0,
            limit: self.work.unwrap_or(u64::MAX),
            deadline: self
                .time
                .and_then(|limit| self.start.unwrap_or_else(Instant::now).checked_add(limit)),
            cancel: self.cancel.clone(),
        }
    }
}

/// A switch that stops computations from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every computation that holds this token to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a computation stopped without an answer. An answer may still exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum GaveUp {
    /// The limit on work was passed.
    #[error("the budget of work is spent")]
    Work,
    /// The limit on time was passed.
    #[error("the time limit has passed")]
    Time,
    /// The token was cancelled.
    #[error("it was cancelled")]
    Cancelled,
}

/// A [`Budget`] that is being spent.
#[derive(Clone, Debug)]
pub struct Meter {
    spent: u64,
    next_check: u64,
    limit: u64,
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Meter {
    /// The clock and the token are looked at once in this many units, which keeps spending cheap.
    const CHECK_EVERY: u64 = 1024;

    /// Counts `units` of work, and fails once any limit is passed.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), GaveUp> {
        self.spent = self.spent.saturating_add(units);
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    /// The work counted so far.
    pub const fn spent(&self) -> u64 {
        self.spent
    }

    /// The work that may still be counted before the limit on work is passed.
    pub const fn work_left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Looks at every limit now, as a computation should when it resumes after a pause.
    #[cold]
    pub fn check(&mut self) -> Result<(), GaveUp> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(GaveUp::Cancelled)
        } else if self.spent > self.limit {
            Err(GaveUp::Work)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(GaveUp::Time)
        } else {
            self.next_check = self.limit.min(self.spent.saturating_add(Self::CHECK_EVERY));
            Ok(())
        }
    }
}
