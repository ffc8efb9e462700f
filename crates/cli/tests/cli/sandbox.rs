//! A folder of its own for each test, in which `gridwise` runs.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

/// The path of the binary under test.
pub(crate) const GRIDWISE: &str = env!("CARGO_BIN_EXE_gridwise");

pub(crate) struct Sandbox(tempfile::TempDir);

/// A finished run.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The same folder with one more file.
    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `gridwise` with the words of `line`, ready for more arguments.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(GRIDWISE);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("COLUMNS");
        command
    }

    /// Runs `gridwise` with the words of `line`, in a shell that has run `setup`.
    #[cfg(target_os = "linux")]
    pub(crate) fn run_after(&self, setup: &str, line: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup} && exec \"$@\""), "sh", GRIDWISE]);
        Run::of(shell.args(line.split_whitespace()).current_dir(self.0.path()), "")
    }

    /// Runs `gridwise` with the words of `line`.
    pub(crate) fn run(&self, line: &str) -> Run {
        self.run_with(line, [""; 0])
    }

    /// Runs `gridwise` with the words of `line`, and then arguments that may hold spaces.
    pub(crate) fn run_with(
        &self,
        line: &str,
        more: impl IntoIterator<Item = impl AsRef<OsStr>>,
    ) -> Run {
        Run::of(self.command(line).args(more), "")
    }
}

impl Run {
    /// Runs `command` with `input` on its stdin.
    pub(crate) fn of(command: &mut Command, input: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it was refused as bad input, with a message that holds each of `words`.
    #[track_caller]
    pub(crate) fn refused(self, words: &[&str]) {
        let Self { stdout, stderr, .. } = self.exits(2);
        assert_eq!(stdout, "");
        for word in words {
            assert!(stderr.contains(word), "`{word}` is not in: {stderr}");
        }
    }

    /// The one JSON object on stdout.
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}
