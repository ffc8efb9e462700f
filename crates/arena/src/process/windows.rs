//! A bot's process with all that it starts, held together by a job object that none can leave.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use win32job::{ExtendedLimitInfo, Job};

use crate::Fault;

/// Makes this process answerable for its bots: however it ends, they end with it.
///
/// That holds for any later child, so it is for a program whose only job is to run games.
pub fn supervise() -> io::Result<()> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    // The system closes the job when this process ends.
    job.into_handle();
    Ok(())
}

/// With `/S`, the shell takes off the outer quotes, and leaves the user's as they are.
pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd.exe");
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}

pub(super) struct Family {
    head: Box<dyn ChildWrapper>,
    stopped: bool,
}

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        Ok(Self { head: CommandWrap::from(command).wrap(JobObject).spawn()?, stopped: false })
    }

    pub(super) fn take_pipes(
        &mut self,
    ) -> (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>) {
        (self.head.stdin().take(), self.head.stdout().take(), self.head.stderr().take())
    }

    pub(super) fn head_has_exited(&mut self) -> bool {
        matches!(self.head.inner_mut().try_wait(), Ok(Some(_)))
    }

    /// Kills them all, and tells how the head ended, unless it was by that.
    pub(super) fn stop(&mut self) -> Option<Fault> {
        if std::mem::replace(&mut self.stopped, true) {
            return None;
        }
        // A killed process has an exit code like any other, so the head is asked first.
        let status = self.head.inner_mut().try_wait().ok().flatten();
        _ = self.head.start_kill();
        _ = self.head.inner_mut().wait();
        status?.code().map(Fault::Exited)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.stop();
    }
}
