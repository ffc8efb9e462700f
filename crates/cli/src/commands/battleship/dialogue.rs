//! Talking with a player, a line at a time.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::output::Output;

/// No command or answer comes near this many bytes.
const LONGEST_LINE: u64 = 4096;

/// The next line of stdin, trimmed, or `None` at its end.
pub(super) fn read_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
    let length = read.context("cannot read stdin")? as u64;
    ensure!(length < LONGEST_LINE, "stdin: a line is longer than {LONGEST_LINE} bytes");
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// With `--json` the talk goes to stderr, and stdout gets only the summary.
pub(super) struct Dialogue<'a>(pub(super) &'a Output);

impl Dialogue<'_> {
    pub(super) fn say(&self, text: impl AsRef<str>) -> Result<()> {
        self.print(&format!("{}\n", text.as_ref().trim_end_matches('\n')))
    }

    /// The player's next line that is not blank, or `None` once they quit.
    pub(super) fn ask(&self, prompt: &str) -> Result<Option<String>> {
        loop {
            self.print(&format!("{prompt}> "))?;
            let line = read_line()?;
            // A terminal has echoed the line, but not the end of input.
            if line.is_none() || !io::stdin().is_terminal() {
                self.say(line.as_deref().unwrap_or_default())?;
            }
            match line {
                Some(line) if line.is_empty() => {}
                Some(line) if ["quit", "q", "exit"].contains(&&*line.to_lowercase()) => {
                    return Ok(None);
                }
                line => return Ok(line),
            }
        }
    }

    pub(super) fn finish(&self, summary: &impl Serialize) -> Result<()> {
        if self.0.is_json() { self.0.answer(summary, |_| String::new()) } else { Ok(()) }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.0.is_json() {
            _ = anstream::stderr().write_all(text.as_bytes());
            return Ok(());
        }
        self.0.print(text)
    }
}
