//! What a command says: answers on stdout, and everything else on stderr.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use gridwise_formats::{Error, Map, Setting};
use gridwise_render::{Table, Terminal};
pub(crate) use gridwise_render::{duration, grouped};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

/// How a command that understood its input ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It answered.
    Answered = 0,
    /// The answer is no: unreachable, unsolvable, impossible or different.
    No = 1,
    /// It stopped at a budget.
    GaveUp = 3,
}

/// The reader of stdout has gone, which ends a command quietly.
#[derive(Debug)]
pub(crate) struct ClosedPipe;

impl Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("stdout is closed")
    }
}

impl std::error::Error for ClosedPipe {}

/// The command's stdout and stderr.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    json: bool,
    terminal: Terminal,
}

/// How wide pictures are in a pipe or a file, unless `COLUMNS` says.
const PIPE_WIDTH: usize = 200;

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let measured = terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into());
        let width = measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        Self { json, terminal: Terminal { color, width: width.unwrap_or(PIPE_WIDTH) } }
    }

    /// Whether `--json` was given.
    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// What stdout can show.
    pub(crate) fn terminal(&self) -> Terminal {
        self.terminal
    }

    /// Prints a command's answer: `json` with `--json`, and else the lines that `for_people` makes.
    pub(crate) fn answer(
        &self,
        json: &impl Serialize,
        for_people: impl FnOnce(Terminal) -> String,
    ) -> Result<()> {
        match self.json {
            true => self.line(serde_json::to_string(json)?),
            false => self.line(for_people(self.terminal).trim_end_matches('\n')),
        }
    }

    /// Prints a line on stdout at once.
    pub(crate) fn line(&self, line: impl Display) -> Result<()> {
        self.print(&format!("{line}\n"))
    }

    /// Prints text on stdout at once.
    pub(crate) fn print(&self, text: &str) -> Result<()> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
            written => written.context("cannot write to stdout"),
        }
    }

    /// Tells the user something on stderr.
    pub(crate) fn note(&self, message: impl Display) {
        _ = writeln!(anstream::stderr(), "{message}");
    }

    /// Warns the user on stderr.
    pub(crate) fn warn(&self, message: impl Display) {
        self.note(Self::warning(message));
    }

    /// The line for a warning.
    pub(crate) fn warning(message: impl Display) -> String {
        let style = AnsiColor::Yellow.on_default().bold();
        format!("{style}warning:{style:#} {message}")
    }

    /// Reports a failure on stderr.
    pub(crate) fn error(&self, message: impl Display) {
        let style = AnsiColor::Red.on_default().bold();
        self.note(format_args!("{style}error:{style:#} {message}"));
    }

    /// A bar on stderr, if that is a terminal, which counts `total` of `things` and then vanishes.
    pub(crate) fn progress(&self, total: u64, things: &'static str) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{bar:30} {human_pos}/{human_len} {msg}, {eta} left");
        ProgressBar::new(total)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(things)
            .with_finish(ProgressFinish::AndClear)
    }
}

/// Whether a new map is printed. One that goes to a file is, if it is short and this is a terminal.
pub(crate) fn is_shown(map: &Map, is_saved: bool, terminal: Terminal) -> bool {
    const MOST_ROWS: usize = 64;
    let rows = map.cells().len() / map.size().layer().width() as usize;
    !is_saved || (rows <= MOST_ROWS && terminal.color)
}

/// An option as a flag: `--time-limit`, or `--wall 0`.
pub(crate) fn flag(setting: &Setting) -> String {
    let flag = format!("--{}", setting.name.replace('_', "-"));
    match setting.value.as_deref() {
        None | Some("true") => flag,
        Some(value) => format!("{flag} {value}"),
    }
}

/// An error and its causes, with their hints spelled as flags.
pub(crate) fn spelled(error: &anyhow::Error) -> String {
    let spell = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(error) => error.spelled(flag),
        None => cause.to_string(),
    };
    error.chain().map(spell).collect::<Vec<_>>().join(": ")
}

/// The lines of a table of these rows.
pub(crate) fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    headed(&Table::new(heading, rows))
}

/// The lines of a table, with its heading in bold.
pub(crate) fn headed(table: &Table) -> String {
    let bold = Style::new().bold();
    format!("{bold}{table}").replacen('\n', &format!("{bold:#}\n"), 1)
}
