//! Python as the front end of a request: its warnings, its `progress=` and its Ctrl-C.

use std::sync::{Arc, Mutex, PoisonError};

use gridwise_api::{Context, Host, Note};
use gridwise_formats::Disk;
use gridwise_grid::Budget;
use pyo3::prelude::*;

use crate::error::{Error, Result, keyword};
use crate::interrupt::{Caller, with_caller};

/// Runs a request that is always short, without the GIL and on this thread.
pub(crate) fn short<T: Send, E: Into<Error> + Send>(
    py: Python,
    work: impl FnOnce(&Context) -> Result<T, E> + Send,
) -> Result<T> {
    let host = PythonHost::default();
    let result = py.detach(|| work(&Context { files: &Disk, host: &host, budget: Budget::new() }));
    warn(py, host.into_warnings())?;
    result.map_err(Into::into)
}

/// Runs a request that Ctrl-C may stop. `progress` is called on this thread.
pub(crate) fn long<T: Send, E: Into<Error> + Send>(
    py: Python,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&Context, &Caller) -> Result<T, E> + Send,
) -> Result<T> {
    let mut warnings = Vec::new();
    let result = with_caller(py, |caller| {
        let progress = progress.map(|function| (caller.clone(), Arc::new(function)));
        let host = PythonHost { progress, ..PythonHost::default() };
        let budget = Budget::new().cancel(caller.cancel());
        let result = work(&Context { files: &Disk, host: &host, budget }, caller);
        warnings = host.into_warnings();
        result
    });
    warn(py, warnings)?;
    result
}

#[derive(Default)]
struct PythonHost {
    progress: Option<(Caller, Arc<Py<PyAny>>)>,
    warnings: Mutex<Vec<String>>,
}

impl PythonHost {
    fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for PythonHost {
    /// A result has its seed, and what a remark would say, as attributes.
    fn note(&self, note: Note) {
        if let Note::Warning(message) = note {
            let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
            warnings.push(message.spelled(keyword));
        }
    }

    fn progress(&self, done: u64, total: u64, _things: &'static str) {
        if let Some((caller, function)) = &self.progress {
            let function = function.clone();
            caller.run(move |py| function.call1(py, (done, total)).map(drop));
        }
    }

    fn fresh_seed(&self) -> u32 {
        getrandom::u32().expect("the system has a source of randomness")
    }
}

fn warn(py: Python, warnings: Vec<String>) -> PyResult<()> {
    for warning in warnings {
        py.import("gridwise._errors")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}
