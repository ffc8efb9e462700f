//! Pipes that never block, because a thread waits on each. Windows cannot poll a child's pipes.
//!
//! A channel of one chunk lies between the thread and the referee, so a process that floods its pipe
//! or ignores it is held up as the pipe itself would hold it. A thread ends when its pipe closes.

use std::io::{self, ErrorKind, Read, Write};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender, TryRecvError, TrySendError, bounded};

use super::READ_BYTES;

/// A pipe to a process.
pub(super) struct Inlet(Sender<Vec<u8>>);
/// A pipe from a process. A read needs room for [`READ_BYTES`].
pub(super) struct Outlet(Receiver<Vec<u8>>);

pub(super) enum Pipe<'a> {
    In(&'a Inlet),
    Out(&'a Outlet),
}

pub(super) fn inlet(mut pipe: impl Write + Send + 'static) -> io::Result<Inlet> {
    let (sender, chunks) = bounded::<Vec<u8>>(1);
    thread::Builder::new().spawn(move || chunks.iter().try_for_each(|it| pipe.write_all(&it)))?;
    Ok(Inlet(sender))
}

pub(super) fn outlet(mut pipe: impl Read + Send + 'static) -> io::Result<Outlet> {
    let (sender, chunks) = bounded(1);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; READ_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(buffer[..length].to_vec()).is_ok()
        {}
    })?;
    Ok(Outlet(chunks))
}

/// Waits for any of the pipes to be ready, and tells which are.
pub(super) fn ready(pipes: &[Pipe], timeout: Duration) -> io::Result<Vec<bool>> {
    _ = watching(pipes).ready_timeout(timeout);
    Ok(pipes.chunks(1).map(|pipe| watching(pipe).try_ready().is_ok()).collect())
}

fn watching<'a>(pipes: &[Pipe<'a>]) -> Select<'a> {
    let mut select = Select::new();
    for pipe in pipes {
        match *pipe {
            Pipe::In(inlet) => select.send(&inlet.0),
            Pipe::Out(outlet) => select.recv(&outlet.0),
        };
    }
    select
}

impl Write for Inlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(READ_BYTES)];
        match self.0.try_send(chunk.to_vec()) {
            Ok(()) => Ok(chunk.len()),
            Err(TrySendError::Full(_)) => Err(ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Outlet {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.try_recv() {
            Ok(chunk) => chunk.as_slice().read(buffer),
            Err(TryRecvError::Empty) => Err(ErrorKind::WouldBlock.into()),
            Err(TryRecvError::Disconnected) => Ok(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn bytes_pass_in_order_and_the_end_is_seen() {
        let (reader, writer) = io::pipe().unwrap();
        let (mut inlet, mut outlet) = (Some(inlet(writer).unwrap()), outlet(reader).unwrap());
        let sent: Vec<u8> = (0..1_000_000u32).map(|index| (index % 251) as u8).collect();
        let (mut left, mut received, mut buffer) =
            (&sent[..], Vec::<u8>::new(), vec![0; READ_BYTES]);
        loop {
            let mut pipes = vec![Pipe::Out(&outlet)];
            pipes.extend(inlet.as_ref().map(Pipe::In));
            let ready = ready(&pipes, LONG).unwrap();
            if ready.get(1) == Some(&true) {
                left = &left[inlet.as_mut().unwrap().write(left).unwrap()..];
                inlet.take_if(|_| left.is_empty());
            }
            if ready[0] {
                match outlet.read(&mut buffer).unwrap() {
                    0 => break,
                    length => received.extend(&buffer[..length]),
                }
            }
        }
        assert!(received == sent);
    }

    #[test]
    fn a_pipe_that_nobody_serves_blocks_nothing() {
        let ((_unread, writer), (reader, _unwritten)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (mut inlet, mut outlet) = (inlet(writer).unwrap(), outlet(reader).unwrap());
        let refusal = (0..1000).find_map(|_| inlet.write(&[0; READ_BYTES]).err());
        assert_eq!(refusal.unwrap().kind(), ErrorKind::WouldBlock);
        assert_eq!(outlet.read(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
        assert_eq!(ready(&[Pipe::Out(&outlet)], Duration::ZERO).unwrap(), [false]);
    }
}
