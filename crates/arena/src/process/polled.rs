//! Pipes that never block, because the system is told so.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// A pipe to a process.
pub(super) type Inlet = File;
/// A pipe from a process.
pub(super) type Outlet = File;

pub(super) enum Pipe<'a> {
    In(&'a Inlet),
    Out(&'a Outlet),
}

pub(super) fn inlet(pipe: impl Into<OwnedFd>) -> io::Result<Inlet> {
    let pipe = File::from(pipe.into());
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe)
}

pub(super) use inlet as outlet;

/// Waits for any of the pipes to be ready, and tells which are.
pub(super) fn ready(pipes: &[Pipe], timeout: Duration) -> io::Result<Vec<bool>> {
    let mut watched = Vec::with_capacity(pipes.len());
    for pipe in pipes {
        watched.push(match *pipe {
            Pipe::In(inlet) => PollFd::new(inlet, PollFlags::OUT),
            Pipe::Out(outlet) => PollFd::new(outlet, PollFlags::IN),
        });
    }
    match poll(&mut watched, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(watched.iter().map(|pipe| !pipe.revents().is_empty()).collect())
}
