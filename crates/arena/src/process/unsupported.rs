//! Without Unix's shell and process groups, only bots that run in process can play.

use std::io;
use std::time::Duration;

use gridwise_grid::Cancel;

use crate::{Error, Fault};

pub(crate) enum Stderr {
    Keep,
    Inherit,
}

pub(crate) enum Process {}

/// Does nothing on this system, which runs no bots as processes.
pub fn supervise() -> io::Result<()> {
    Ok(())
}

pub(crate) fn await_lines(
    _: &mut [&mut Process],
    _: Option<Duration>,
    cancel: &Cancel,
) -> Result<(), Error> {
    if cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}

impl Process {
    pub(crate) fn start(command: &str, _: Stderr) -> Result<Self, Error> {
        let cause = io::Error::new(io::ErrorKind::Unsupported, "bots as processes need Unix");
        Err(Error::Launch { command: command.to_owned(), cause })
    }

    pub(crate) fn send(&mut self, _: &[u8]) {
        match *self {}
    }

    pub(crate) fn take_line(&mut self) -> Result<Vec<u8>, Fault> {
        match *self {}
    }

    pub(crate) fn stop(self) -> String {
        match self {}
    }
}
