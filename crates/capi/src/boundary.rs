//! Reading and writing through the caller's pointers, under the crate's contract.

use std::ffi::{CStr, c_char};

use gridwise_api::{Error, spelling};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::status::{Failure, Result, Status, guard};

#[cold]
fn null(name: &str) -> Failure {
    Failure(Status::NullPointer, format!("`{name}` is null"))
}

pub(crate) unsafe fn handle<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    pointer.as_ref().ok_or_else(|| null(name))
}

pub(crate) unsafe fn optional<'a, T>(pointer: *const T) -> Option<&'a T> {
    pointer.as_ref()
}

/// A list of no items may be null.
pub(crate) unsafe fn list<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(null(name)),
        _ => Ok(std::slice::from_raw_parts(items, count)),
    }
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    CStr::from_ptr(text).to_str().map_err(|_| Error::new(format!("`{name}` is not UTF-8")).into())
}

/// Reads a request from a JSON object. Null gives the defaults.
pub(crate) unsafe fn request<T: DeserializeOwned>(json: *const c_char) -> Result<T> {
    let json = if json.is_null() { "{}" } else { text(json, "options")? };
    let given: Map<String, Value> =
        serde_json::from_str(json).map_err(|error| Error::from(error).in_file("options"))?;
    let named = given.iter().map(|(name, value)| (name.as_str(), value.clone()));
    spelling::request(named).map_err(|(culprit, fault)| {
        match culprit.and_then(|index| given.keys().nth(index)) {
            Some(name) => Error::new(format!("{name}: {fault}")).into(),
            None => Error::new(fault).into(),
        }
    })
}

pub(crate) unsafe fn put<T>(place: *mut T, value: T, name: &str) -> Result<()> {
    if place.is_null() {
        return Err(null(name));
    }
    place.write(value);
    Ok(())
}

/// Runs the body of a function that gives one value. `out` is checked before anything is changed.
pub(crate) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> Status {
    guard(|| if out.is_null() { Err(null("out")) } else { put(out, body()?, "out") })
}

/// Runs the body of a function that makes a handle.
pub(crate) unsafe fn make<T>(out: *mut *mut T, body: impl FnOnce() -> Result<T>) -> Status {
    answer(out, || {
        out.write(std::ptr::null_mut());
        Ok(Box::into_raw(Box::new(body()?)))
    })
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| {
            drop(Box::from_raw(handle));
            Ok(())
        });
    }
}

/// The caller's room for a list, and the place for its length.
pub(crate) struct Buffer<T>(pub(crate) *mut T, pub(crate) usize, pub(crate) *mut usize);

impl<T> Buffer<T> {
    /// Writes all of the items, or none.
    pub(crate) unsafe fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.fill_with(items.len(), items)
    }

    pub(crate) unsafe fn fill_with(
        self,
        length: usize,
        items: impl Iterator<Item = T>,
    ) -> Result<()> {
        let Self(buffer, capacity, count) = self;
        put(count, length, "count")?;
        if capacity > 0 && buffer.is_null() {
            return Err(null("buffer"));
        }
        if length > capacity {
            let message = format!("the buffer has room for {capacity}, and {length} are needed");
            return Err(Failure(Status::ShortBuffer, message));
        }
        for (index, item) in items.take(length).enumerate() {
            buffer.add(index).write(item);
        }
        Ok(())
    }
}
