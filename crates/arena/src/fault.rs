//! What costs a bot its seat.

use std::time::Duration;

use gridwise_formats::Error;
use gridwise_halite::Offence;

/// Why a bot lost its seat.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its process ended with this status.
    #[error("it exited with status {0}{hint}", hint = shell_hint(*.0))]
    Exited(i32),
    /// Its process was ended by this signal.
    #[error("it was killed by signal {0}")]
    Killed(i32),
    /// It closed its output or its input, but ran on.
    #[error("it closed its output or its input")]
    HungUp,
    /// It did not finish a line within this time.
    #[error("it did not answer within {} s", .0.as_secs_f64())]
    TimedOut(Duration),
    /// It wrote more than this many bytes without ending the line.
    #[error("it wrote more than {0} bytes without ending the line")]
    LineTooLong(usize),
    /// It kept answering, but left more than this many bytes of its input unread.
    #[error("it left more than {0} bytes of its input unread")]
    NotListening(usize),
    /// Its line was not a list of commands.
    #[error("it sent `{excerpt}`, where {expected} was expected")]
    Unreadable {
        /// The start of the command that could not be read.
        excerpt: String,
        /// What would have been right.
        expected: &'static str,
    },
    /// It runs in process, and could not choose its moves for this reason.
    #[error("{0}")]
    Failed(String),
    /// Its commands broke a rule of the game.
    #[error(transparent)]
    Offence(Offence),
}

impl Fault {
    /// The error, where no game can go on without the bot. Turn 0 is its start.
    pub(crate) fn on_turn(self, turn: u32) -> Error {
        Error::new(format!("the bot failed on turn {turn}: {self}"))
    }
}

fn shell_hint(status: i32) -> &'static str {
    match status {
        126 => " (the command is not executable)",
        127 => " (the command was not found)",
        _ => "",
    }
}
