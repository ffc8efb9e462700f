//! What a handler works with.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use gridwise_api::{Context, Host, Limit, Note};
use gridwise_formats::Files;
use gridwise_grid::{Budget, Stopwatch};

use crate::api::Memory;
use crate::limits;

/// One request's means.
pub(crate) struct Work<'a> {
    caller: &'a dyn Host,
    budget: Budget,
    clock: Stopwatch,
    notes: Mutex<Vec<String>>,
    pub(crate) memory: &'a Memory,
}

impl<'a> Work<'a> {
    pub(crate) fn new(caller: &'a dyn Host, budget: Budget, memory: &'a Memory) -> Self {
        Self { caller, budget, clock: Stopwatch::start(), notes: Mutex::default(), memory }
    }

    /// What is left of the request's time.
    pub(crate) fn budget(&self) -> Budget {
        let spent = Duration::from_secs_f64(self.clock.seconds());
        self.budget.clone().time(limits::TIME.saturating_sub(spent))
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        self.progress(done, total, "steps");
    }

    /// What the request may use. `files` are those that came with it, so it never reads the disk.
    pub(crate) fn context(&'a self, files: &'a dyn Files) -> Context<'a> {
        Context { files, host: self, budget: self.budget() }
    }

    /// What the user was to be told so far.
    pub(crate) fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.notes))
    }
}

impl Host for Work<'_> {
    fn note(&self, note: Note) {
        if let Note::Warning(message) | Note::Remark(message) = note {
            locked(&self.notes).push(message.to_string());
        }
    }

    fn progress(&self, done: u64, total: u64, things: &'static str) {
        self.caller.progress(done, total, things);
    }

    fn fresh_seed(&self) -> u32 {
        self.caller.fresh_seed()
    }

    fn most(&self, limit: Limit) -> usize {
        limits::most(limit)
    }
}

/// No lock here guards more than one assignment, so a panic elsewhere cannot leave it half done.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
