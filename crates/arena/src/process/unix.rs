//! A bot's process with all that it starts, and the means to leave none of them behind.
//!
//! | A process that                | is found                                                 |
//! |-------------------------------|----------------------------------------------------------|
//! | stays in the bot's group      | by that group, anywhere                                  |
//! | leaves it, under a live parent | in the tree of processes, on Linux                      |
//! | leaves it and is orphaned     | as our own child, on Linux once [`supervise`] was called |

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, thread};

use rustix::process::{self as system, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::Fault;

const STOP_SIGNAL: Signal = Signal::KILL;

static REGISTER: Mutex<Register> = Mutex::new(Register { heads: Vec::new(), inherited: None });

struct Register {
    /// The first process of each running bot, whose id is also its group's.
    heads: Vec<Pid>,
    /// Once supervising, the children that this process already had.
    inherited: Option<Vec<Pid>>,
}

/// Makes this process answerable for its bots: on Ctrl-C or a request to terminate it stops them
/// all before it ends, and on Linux it adopts and stops those that detach themselves.
///
/// That takes over the signals, and any later child in a process group of its own, so it is for a
/// program whose only job is to run games. A second call does nothing.
pub fn supervise() -> io::Result<()> {
    let mut register = register();
    if register.inherited.is_some() {
        return Ok(());
    }
    let wanted =
        [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(wanted)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // The lock is kept to the end, so that no other thread starts or reports a bot.
            let register = self::register();
            register.heads.iter().copied().for_each(kill_family);
            register.sweep();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    #[cfg(target_os = "linux")]
    system::set_child_subreaper(Some(system::getpid()))?;
    register.inherited = Some(children().iter().map(|child| child.id).collect());
    Ok(())
}

pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]);
    shell
}

pub(super) struct Family {
    head: Child,
    id: Pid,
    stopped: bool,
}

impl Family {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let mut register = register();
        let head = command.process_group(0).spawn()?;
        let id = Pid::from_child(&head);
        register.heads.push(id);
        Ok(Self { head, id, stopped: false })
    }

    pub(super) fn take_pipes(
        &mut self,
    ) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.head.stdin.take(), self.head.stdout.take(), self.head.stderr.take())
    }

    /// It is not reaped here, so that its id cannot pass to a stranger before the group is killed.
    pub(super) fn head_has_exited(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(system::waitid(WaitId::Pid(self.id), options), Ok(Some(_)))
    }

    /// Kills them all, and tells how the head ended, unless it was by that.
    pub(super) fn stop(&mut self) -> Option<Fault> {
        if !std::mem::replace(&mut self.stopped, true) {
            let mut register = register();
            kill_family(self.id);
            _ = self.head.wait();
            while system::waitpgid(self.id, WaitOptions::empty()).is_ok() {}
            register.heads.retain(|&head| head != self.id);
            // An orphan does not say whose it is, so it is left alone while any bot may need it.
            if register.heads.is_empty() {
                register.sweep();
            }
        }
        let status = self.head.wait().ok()?;
        let signal = status.signal().filter(|&signal| signal != STOP_SIGNAL.as_raw());
        status.code().map(Fault::Exited).or(signal.map(Fault::Killed))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Register {
    /// Kills and reaps what we have adopted, and then what that leaves to us, until there is none.
    fn sweep(&self) {
        let Some(inherited) = &self.inherited else { return };
        let own_group = system::getpgrp();
        loop {
            let strays = children()
                .into_iter()
                .filter(|child| child.group != own_group && !inherited.contains(&child.id));
            let killed: Vec<_> = strays
                .filter(|stray| system::kill_process(stray.id, STOP_SIGNAL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            killed
                .iter()
                .for_each(|stray| _ = system::waitpid(Some(stray.id), WaitOptions::empty()));
        }
    }
}

fn register() -> MutexGuard<'static, Register> {
    REGISTER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_family(head: Pid) {
    let (everyone, mut family) = (everyone(), vec![head]);
    _ = system::kill_process_group(head, STOP_SIGNAL);
    while let Some(member) = family.pop() {
        _ = system::kill_process(member, STOP_SIGNAL);
        family.extend(everyone.iter().filter(|other| other.parent == member).map(|child| child.id));
    }
}

struct Kinship {
    id: Pid,
    parent: Pid,
    group: Pid,
}

fn children() -> Vec<Kinship> {
    let own_id = system::getpid();
    everyone().into_iter().filter(|process| process.parent == own_id).collect()
}

/// Every process in Linux's `/proc`; elsewhere, none.
fn everyone() -> Vec<Kinship> {
    let read = |entry: fs::DirEntry| {
        let pid = |text: &str| Pid::from_raw(text.parse().ok().filter(|&id| id > 0)?);
        let id = pid(entry.file_name().to_str()?)?;
        // "id (name) state parent group ...", where the name may hold anything.
        let status =
            String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?).into_owned();
        let mut fields = status.rsplit_once(')')?.1.split_ascii_whitespace().skip(1);
        Some(Kinship { id, parent: pid(fields.next()?)?, group: pid(fields.next()?)? })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read).collect()
}

/// Whether we were started with `signal` ignored, as under `nohup`. Only Linux tells.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
