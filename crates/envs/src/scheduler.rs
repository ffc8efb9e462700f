//! Sharing a batch's work among threads.
//!
//! The threads live for one call, so a forked child loses none. Starting one costs as much as
//! dozens of quick steps, so unless their number is fixed it follows from how long the same job
//! took last time. That cannot change a result: environments share nothing.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gridwise_grid::{Stopwatch, parallel};

use crate::Result;

/// The least work for which another thread is started.
const SHARE: Duration = Duration::from_micros(250);
/// Work is taken in this many runs a thread, which evens out slow items.
const RUNS: usize = 4;

/// Chooses the number of threads for a job that comes again and again.
#[derive(Clone, Debug)]
pub(crate) struct Scheduler {
    most: usize,
    is_fixed: bool,
    /// What an item took the last time.
    pace: Duration,
}

impl Scheduler {
    /// This many threads; with 0, as many as pay, up to one for each core.
    pub(crate) fn new(threads: usize) -> Self {
        Self { most: parallel::thread_count(threads), is_fixed: threads != 0, pace: SHARE }
    }

    /// Does `work` on runs of the items, and returns the failure of the first that fails.
    pub(crate) fn run<T: Send>(
        &mut self,
        items: &mut [T],
        work: impl Fn(&mut [T]) -> Result<()> + Sync,
    ) -> Result<()> {
        let count = items.len();
        if self.most == 1 {
            return work(items);
        }
        let paying = self.pace.as_nanos() * count as u128 / SHARE.as_nanos();
        let threads = if self.is_fixed { self.most } else { self.most.min(paying as usize) };
        let timed = |run: &mut [T]| {
            let start = Stopwatch::start();
            work(run).map(|()| start.elapsed())
        };
        let busy = match threads.min(count) {
            0 | 1 => timed(items)?,
            threads => {
                let runs = items.chunks_mut(count.div_ceil(threads * RUNS));
                let runs: Vec<_> = runs.map(Mutex::new).collect();
                let take = |(): &mut (), index: usize| {
                    timed(&mut runs[index].lock().unwrap_or_else(PoisonError::into_inner))
                };
                parallel::map(threads, runs.len(), || (), take).into_iter().sum::<Result<_>>()?
            }
        };
        self.pace = busy.checked_div(count as u32).unwrap_or(self.pace);
        Ok(())
    }
}
