//! Where there are no processes, as in a browser, only bots that run in process can play.

use std::io;
use std::time::Duration;

use gridwise_formats::ErrorKind;
use gridwise_grid::Budget;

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
    budget: &Budget,
) -> Result<(), Error> {
    Ok(budget.meter().check()?)
}

impl Process {
    pub(crate) fn start(command: &str, _: Stderr) -> Result<Self, Error> {
        let cause = format!("cannot start the bot `{command}`: this system has no processes");
        Err(Error::of_kind(ErrorKind::Io(io::ErrorKind::Unsupported), cause))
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
