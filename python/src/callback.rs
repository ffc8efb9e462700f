//! Python's functions and iterators, as work on other threads uses them.

use std::sync::Arc;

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
