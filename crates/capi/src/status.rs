//! How a call ends, and what it has to say.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridwise_api::{Context, Error, ErrorKind, Host, Note};
use gridwise_formats::Files;

/// How a call ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It did what was asked.
    Ok = 0,
    /// A file, an option or a cell is wrong.
    Input = 1,
    /// It asks for more than is allowed.
    TooLarge = 2,
    /// The operating system refused.
    Io = 3,
    /// It is proved that there is no answer.
    NoAnswer = 4,
    /// A budget or a time limit ran out.
    GaveUp = 5,
    /// A pointer that is needed is null.
    NullPointer = 6,
    /// The buffer has no room for the answer.
    ShortBuffer = 7,
    /// Gridwise has a bug. The objects of the call may refuse any further use.
    Bug = 8,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

pub(crate) struct Failure(pub(crate) Status, pub(crate) String);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let status = match error.kind() {
            ErrorKind::Input => Status::Input,
            ErrorKind::TooLarge => Status::TooLarge,
            ErrorKind::Io(_) => Status::Io,
            ErrorKind::NoAnswer => Status::NoAnswer,
            ErrorKind::GaveUp => Status::GaveUp,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

fn tell(message: &str) {
    MESSAGE.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
}

/// Why the last call on this thread failed. After a call that takes options has succeeded, it is that
/// call's warnings, a line each, or else empty. It lasts until the thread's next call.
#[unsafe(no_mangle)]
pub extern "C" fn gridwise_last_message() -> *const c_char {
    MESSAGE.with_borrow(|message| message.as_ptr())
}

/// The library's version, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn gridwise_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a function, so that no panic leaves it.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or_else(|| panic.downcast_ref().copied()).unwrap_or_default();
            Failure(Status::Bug, format!("this is a bug in Gridwise: {cause}"))
        }
    };
    tell(&message);
    status
}

/// Runs a request, and keeps its warnings as the last message.
pub(crate) fn run<T>(
    files: &dyn Files,
    work: impl FnOnce(&Context) -> gridwise_api::Result<T>,
) -> Result<T> {
    let host = Caller::default();
    let answer = work(&Context { host: &host, ..Context::new(files) })?;
    tell(&host.0.into_inner().unwrap_or_default().join("\n"));
    Ok(answer)
}

#[derive(Default)]
struct Caller(std::sync::Mutex<Vec<String>>);

impl Host for Caller {
    fn note(&self, note: Note) {
        if let (Note::Warning(message), Ok(mut warnings)) = (note, self.0.lock()) {
            warnings.push(message.to_string());
        }
    }

    fn fresh_seed(&self) -> u32 {
        getrandom::u32().expect("the system has a source of randomness")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("{} is wrong", 7)), Status::Bug);
        assert_eq!(MESSAGE.take().to_str(), Ok("this is a bug in Gridwise: 7 is wrong"));
    }
}
