//! Long calls that let other Python threads run, and stop on Ctrl-C.
//!
//! Python only notes a signal, and runs its handler when the main thread next asks. So the work
//! goes to a thread of its own, while the caller waits and asks. That thread ends with the call,
//! which leaves nothing to be lost in a fork.
//!
//! Work that needs Python code hands it back to the waiting caller as an errand. There that code
//! has the caller's thread-local settings and debugger, and Ctrl-C reaches it.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use gridwise_grid::Cancel;
use pyo3::{PyResult, Python};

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
    with_caller(py, |caller| work(caller.cancel()))
}

/// Like [`interruptible`], for work that has errands. The first that raises ends it likewise.
pub(crate) fn with_caller<T: Send, E: Into<Error> + Send>(
    py: Python,
    work: impl FnOnce(&Caller) -> Result<T, E> + Send,
) -> Result<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        thread::scope(|scope| {
            // The channel closes when the work ends, however it ends.
            let (errands, inbox) = mpsc::channel();
            let caller = Caller { errands, cancel: cancel.clone() };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || work(&caller))?;
            let mut raised = Ok(());
            while raised.is_ok() {
                let errand = match inbox.recv_timeout(ASK_EVERY) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    received => received.ok(),
                };
                let attend = |py: Python| {
                    errand.map_or(Ok(()), |errand| errand(py))?;
                    py.check_signals()
                };
                // There is no attaching to an interpreter that is shutting down.
                raised = Python::try_attach(attend).unwrap_or(Ok(()));
            }
            if raised.is_err() {
                cancel.cancel();
            }
            drop(inbox);
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            raised?;
            result.map_err(Into::into)
        })
    })
}

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The Python thread that waits for some work. It waits until every clone is dropped.
#[derive(Clone)]
pub(crate) struct Caller {
    errands: Sender<Errand>,
    cancel: Cancel,
}

impl Caller {
    /// The token by which the work is told to stop.
    pub(crate) fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Has the caller run `errand`. If this gives `None`, the work has been cancelled.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        _ = self.errands.send(Box::new(move |py| errand(py).map(|value| _ = reply.send(value))));
        answer.recv().inspect_err(|_| self.cancel.cancel()).ok()
    }
}
