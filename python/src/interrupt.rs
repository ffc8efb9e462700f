//! Long calls that let other Python threads run, and stop on Ctrl-C.
//!
//! Python only notes a signal, and runs its handler when the main thread next asks. So the work
//! goes to a thread of its own, while the caller waits and asks. That thread ends with the call,
//! which leaves nothing to be lost in a fork.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridwise_grid::Cancel;
use pyo3::Python;

use crate::error::{Error, Result};

const ASK_EVERY: Duration = Duration::from_millis(25);

/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL. If a signal's handler raises, as Ctrl-C's does, the token is
/// cancelled, and that exception is the result once `work` has returned.
///
/// Starting a thread takes tens of microseconds: for a call that is always short, use
/// [`Python::detach`] alone.
pub(crate) fn interruptible<T: Send, E: Into<Error> + Send>(
    py: Python,
    work: impl FnOnce(&Cancel) -> Result<T, E> + Send,
) -> Result<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the work ends, however it ends.
            let (working, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _working = working;
                    work(cancel)
                })?;
            let mut signal = Ok(());
            while signal.is_ok() && ended.recv_timeout(ASK_EVERY) == Err(RecvTimeoutError::Timeout)
            {
                // There is no attaching to an interpreter that is shutting down.
                signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signal.is_err() {
                cancel.cancel();
            }
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            signal?;
            result.map_err(Into::into)
        })
    })
}
