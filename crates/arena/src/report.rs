//! What the referee has to say about each bot.

use std::fmt::{self, Write};

use gridwise_halite::Warning;

use crate::Fault;

/// How a bot behaved in one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// When and why it was eliminated, if it was.
    pub elimination: Option<Elimination>,
    /// Its likely mistakes, each with its turn.
    pub warnings: Vec<(u32, Warning)>,
    /// The end of what it wrote to its standard error.
    pub stderr: String,
}

/// When and why a bot was eliminated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Elimination {
    /// The turn; 0 at start-up.
    pub turn: u32,
    /// The reason.
    pub fault: Fault,
}

impl fmt::Display for Elimination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.turn {
            0 => write!(f, "eliminated at start-up: {}", self.fault),
            turn => write!(f, "eliminated on turn {turn}: {}", self.fault),
        }
    }
}

impl Report {
    /// The text of the bot's error log, which is empty if there is nothing to say.
    pub fn log(&self) -> String {
        let mut log = String::new();
        for (turn, warning) in &self.warnings {
            _ = writeln!(log, "warning on turn {turn}: {warning}");
        }
        if let Some(elimination) = &self.elimination {
            _ = writeln!(log, "{elimination}");
        }
        if !self.stderr.is_empty() {
            _ = writeln!(log, "standard error:\n{}", self.stderr.trim_end());
        }
        log
    }
}
