//! Python's functions and iterators, as work on other threads uses them.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::error::Error;
use crate::interrupt::Caller;

/// A Python object that is only ever used on the thread of its [`Caller`].
#[derive(Clone)]
pub(crate) struct Callback(Arc<Py<PyAny>>);

impl<'py> FromPyObject<'_, 'py> for Callback {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self, Error> {
        Ok(Self(Arc::new(object.to_owned().unbind())))
    }
}

impl Callback {
    /// What it returns for these arguments, or `None` once the work is cancelled.
    pub(crate) fn call<T, A>(&self, caller: &Caller, arguments: A) -> Option<T>
    where
        T: for<'py> FromPyObjectOwned<'py> + Send + 'static,
        A: for<'py> PyCallArgs<'py> + Send + 'static,
    {
        let function = Arc::clone(&self.0);
        caller.run(move |py| function.bind(py).call1(arguments)?.extract().map_err(Into::into))
    }

    /// The items of the iterator that it is. They end early if the work is cancelled.
    pub(crate) fn items<T>(self, caller: &Caller) -> impl Iterator<Item = T>
    where
        T: for<'py> FromPyObjectOwned<'py> + Send + 'static,
    {
        std::iter::from_fn(move || {
            let iterator = Arc::clone(&self.0);
            caller.run(move |py| {
                let item = iterator.bind(py).try_iter()?.next().transpose()?;
                item.map(|item| item.extract().map_err(Into::into)).transpose()
            })?
        })
    }
}

/// The keyword `progress`: a function that is told how many items are done, and how many there are.
pub(crate) struct Progress<'a> {
    function: Option<&'a Callback>,
    caller: &'a Caller,
    done: Mutex<u64>,
    total: u64,
}

impl<'a> Progress<'a> {
    pub(crate) fn new(function: Option<&'a Callback>, caller: &'a Caller, total: u64) -> Self {
        Self { function, caller, done: Mutex::new(0), total }
    }

    /// The same, for work of which `done` items were done earlier.
    pub(crate) fn resumed(self, done: u64) -> Self {
        Self { done: Mutex::new(done), ..self }
    }

    /// Counts an item. The lock is held over the call, so that the counts arrive in order.
    pub(crate) fn advance(&self) {
        let Some(function) = self.function else { return };
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        function.call::<Callback, _>(self.caller, (*done, self.total));
    }
}
