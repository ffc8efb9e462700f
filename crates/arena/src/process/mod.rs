//! A bot as a process. One thread serves all of a game's pipes, none of which ever blocks, so a bot
//! that stops reading or will not stop writing holds up nobody but itself.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;
#[cfg(unix)]
mod polled;
#[cfg(any(windows, test))]
mod threaded;

use std::io::{self, ErrorKind, Read, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use family::Family;
pub use family::supervise;
use gridwise_grid::Budget;
use pipes::{Inlet, Outlet, Pipe};
#[cfg(unix)]
use polled as pipes;
#[cfg(windows)]
use threaded as pipes;

use crate::{Error, Fault};

/// Room for a command to each of a million ships.
const MAX_LINE_BYTES: usize = 16 << 20;
/// Several times all that is sent in the contest's largest games.
const MAX_UNREAD_BYTES: usize = 32 << 20;
const KEPT_STDERR_BYTES: usize = 64 << 10;
const READ_BYTES: usize = 64 << 10;
/// How often a silent wait looks at the budget, and for bots that have died unheard.
const PATIENCE: Duration = Duration::from_millis(50);

/// Where a bot's standard error goes.
pub(crate) enum Stderr {
    Keep,
    Inherit,
}

pub(crate) struct Process {
    family: Family,
    stdin: Inlet,
    stdout: Outlet,
    stderr: Option<Outlet>,
    /// What it has yet to be sent.
    outbox: Vec<u8>,
    /// What it has written and we have yet to use. Surplus lines answer later turns.
    inbox: Vec<u8>,
    /// The length of the first line in `inbox`, once that is whole.
    line_end: Option<usize>,
    stderr_tail: Vec<u8>,
    scratch: Vec<u8>,
    fault: Option<Fault>,
}

/// Waits until each process has a whole line or a fault.
pub(crate) fn await_lines(
    processes: &mut [&mut Process],
    limit: Option<Duration>,
    budget: &Budget,
) -> Result<(), Error> {
    let (start, mut meter) = (Instant::now(), budget.meter());
    loop {
        meter.check()?;
        if !processes.iter().any(|process| process.is_thinking()) {
            return Ok(());
        }
        // The time is taken before the pipes are looked at, so a slow referee is no bot's fault.
        let left = limit.map(|limit| limit.saturating_sub(start.elapsed()));
        let stirred = serve_pipes(processes, left.unwrap_or(PATIENCE).min(PATIENCE))
            .map_err(|error| Error::io("cannot wait for the bots", &error))?;
        for process in processes.iter_mut().filter(|process| process.is_thinking()) {
            if !stirred && process.family.head_has_exited() {
                process.receive();
                process.fail_if_thinking(Fault::HungUp);
            } else if left == Some(Duration::ZERO) {
                process.fail_if_thinking(Fault::TimedOut(limit.unwrap_or_default()));
            }
        }
    }
}

/// Waits for any pipe to be ready, serves all that are, and tells whether there were any.
fn serve_pipes(processes: &mut [&mut Process], timeout: Duration) -> io::Result<bool> {
    type Service = fn(&mut Process);
    let (mut pipes, mut services) = (Vec::new(), Vec::<(usize, Service)>::new());
    for (index, process) in processes.iter().enumerate().filter(|(_, it)| it.fault.is_none()) {
        if !process.outbox.is_empty() {
            pipes.push(Pipe::In(&process.stdin));
            services.push((index, Process::transmit));
        }
        if process.is_thinking() {
            pipes.push(Pipe::Out(&process.stdout));
            services.push((index, Process::receive));
        }
        if let Some(stderr) = &process.stderr {
            pipes.push(Pipe::Out(stderr));
            services.push((index, |process| _ = process.drain_stderr()));
        }
    }
    let mut ready = pipes::ready(&pipes, timeout)?.into_iter();
    services.retain(|_| ready.next() == Some(true));
    services.iter().for_each(|&(index, service)| service(processes[index]));
    Ok(!services.is_empty())
}

impl Process {
    pub(crate) fn start(command: &str, stderr: Stderr) -> Result<Self, Error> {
        Self::spawn(command, stderr)
            .map_err(|cause| Error::io(&format!("cannot start the bot `{command}`"), &cause))
    }

    fn spawn(command: &str, stderr: Stderr) -> io::Result<Self> {
        let mut shell = family::shell(command);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped());
        shell.stderr(if matches!(stderr, Stderr::Keep) {
            Stdio::piped()
        } else {
            Stdio::inherit()
        });
        let mut family = Family::start(shell)?;
        let (stdin, stdout, stderr) = family.take_pipes();
        Ok(Self {
            stdin: pipes::inlet(stdin.expect("it was piped"))?,
            stdout: pipes::outlet(stdout.expect("it was piped"))?,
            stderr: stderr.map(pipes::outlet).transpose()?,
            family,
            outbox: Vec::new(),
            inbox: Vec::new(),
            line_end: None,
            stderr_tail: Vec::new(),
            scratch: vec![0; READ_BYTES],
            fault: None,
        })
    }

    /// Sends what the pipe takes now; [`await_lines`] sends the rest.
    pub(crate) fn send(&mut self, message: &[u8]) {
        if self.outbox.len() > MAX_UNREAD_BYTES {
            self.fault.get_or_insert(Fault::NotListening(MAX_UNREAD_BYTES));
        }
        self.outbox.extend_from_slice(message);
        self.transmit();
    }

    /// The line that [`await_lines`] waited for, without its end.
    pub(crate) fn take_line(&mut self) -> Result<Vec<u8>, Fault> {
        let (None, Some(end)) = (&self.fault, self.line_end) else { return Err(self.explain()) };
        let line = self.inbox[..end].to_vec();
        self.inbox.drain(..=end);
        self.line_end = self.inbox.iter().position(|&byte| byte == b'\n');
        Ok(line)
    }

    /// Ends the bot and all that it started, and returns the end of its standard error.
    pub(crate) fn stop(mut self) -> String {
        self.family.stop();
        // Bounded, in case a process that got away is still writing.
        for _ in 0..16 {
            let Some(stderr) = &self.stderr else { break };
            if pipes::ready(&[Pipe::Out(stderr)], PATIENCE).is_err() || !self.drain_stderr() {
                break;
            }
        }
        let start = self.stderr_tail.len().saturating_sub(KEPT_STDERR_BYTES);
        let gap = if start > 0 { "[earlier output left out]\n" } else { "" };
        gap.to_owned() + &String::from_utf8_lossy(&self.stderr_tail[start..])
    }

    fn is_thinking(&self) -> bool {
        self.fault.is_none() && self.line_end.is_none()
    }

    fn fail_if_thinking(&mut self, fault: Fault) {
        if self.is_thinking() {
            self.fault = Some(fault);
        }
    }

    /// The fault; for a closed pipe, how the process ended, unless it was we who ended it.
    fn explain(&mut self) -> Fault {
        let fault = self.fault.clone().unwrap_or(Fault::HungUp);
        // A process closes its pipes a moment before it is seen to have ended.
        let start = Instant::now();
        while fault == Fault::HungUp && !self.family.head_has_exited() && start.elapsed() < PATIENCE
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.family.stop().filter(|_| fault == Fault::HungUp).unwrap_or(fault)
    }

    fn transmit(&mut self) {
        match self.stdin.write(&self.outbox) {
            Ok(sent) => drop(self.outbox.drain(..sent)),
            Err(error) if is_temporary(&error) => {}
            Err(_) => drop(self.fault.get_or_insert(Fault::HungUp)),
        }
    }

    fn receive(&mut self) {
        match self.stdout.read(&mut self.scratch) {
            Err(error) if is_temporary(&error) => {}
            Ok(0) | Err(_) => self.fail_if_thinking(Fault::HungUp),
            Ok(length) => {
                let fresh = &self.scratch[..length];
                let end = fresh.iter().position(|&byte| byte == b'\n');
                self.line_end = end.map(|end| self.inbox.len() + end);
                self.inbox.extend_from_slice(fresh);
                if self.inbox.len() > MAX_LINE_BYTES {
                    self.fail_if_thinking(Fault::LineTooLong(MAX_LINE_BYTES));
                }
            }
        }
    }

    /// Reads once, and tells whether there was anything.
    fn drain_stderr(&mut self) -> bool {
        match self.stderr.as_mut().map(|stderr| stderr.read(&mut self.scratch)) {
            Some(Ok(length @ 1..)) => {
                // One byte more than is shown stays, as a sign that something was left out.
                self.stderr_tail
                    .drain(..self.stderr_tail.len().saturating_sub(KEPT_STDERR_BYTES + 1));
                self.stderr_tail.extend_from_slice(&self.scratch[..length]);
                return true;
            }
            Some(Err(error)) if is_temporary(&error) => {}
            _ => self.stderr = None,
        }
        false
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
