//! Numbered work items over threads.
//!
//! The threads live for one call. A lasting pool would be lost in a forked child, which then
//! waits for it for ever, and the data loaders of Python's learning libraries do fork.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// The results of `work(scratch, item)` for the items `0..count`, in that order.
///
/// Each thread makes one `scratch` and takes the next free item until none is left.
/// With `threads` 0 there is one for each core.
pub fn map<S, T: Send>(
    threads: usize,
    count: usize,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, usize) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_items = || {
        let mut scratch = scratch();
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&item| item < count)
            .map(|item| (item, work(&mut scratch, item)))
            .collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // This thread works too, so the job still ends if the system refuses to start others.
        let others: Vec<_> = (1..thread_count(threads).min(count))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, take_items).ok())
            .collect();
        let mut results = take_items();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(item, _)| item);
    results.into_iter().map(|(_, result)| result).collect()
}

/// `threads`, or the number of cores if that is 0.
pub fn thread_count(threads: usize) -> usize {
    match threads {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        asked => asked,
    }
}
