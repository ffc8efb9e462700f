//! What stops a game, and what only costs a bot its seat.

use std::io;
use std::time::Duration;

use gridwise_halite::Offence;

/// Why a game could not be played. A bot that fails is no error, but a [`Fault`] in its report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system would not start a shell for a bot.
    #[error("cannot start the bot `{command}`: {cause}")]
    Launch {
        /// The bot's command.
        command: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// More or fewer bots than the game has players.
    #[error("the game has {players} players, but {entrants} bots were given")]
    Seats {
        /// The number of players.
        players: usize,
        /// The number of bots.
        entrants: usize,
    },
    /// Input to a bot that does not follow the protocol.
    #[error("line {line} from the engine: {cause}")]
    Protocol {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A bot that was fed a replay failed.
    #[error("the bot failed on turn {turn}: {fault}")]
    Bot {
        /// The turn; 0 at start-up.
        turn: u32,
        /// How it failed.
        fault: Fault,
    },
    /// A dataset's teacher failed.
    #[error("the teacher `{bot}` failed on turn {turn}: {fault}")]
    Teacher {
        /// Its name or command.
        bot: String,
        /// The turn; 0 at start-up.
        turn: u32,
        /// How it failed.
        fault: Fault,
    },
    /// Every game of a dataset was skipped, or there was none.
    #[error("there is no usable game, so nothing was written")]
    NoGames {
        /// Why each was.
        skipped: Vec<String>,
    },
    /// A dataset's games have no move of a player that it chooses.
    #[error("no chosen player moved a ship, so nothing was written")]
    NoMoves,
    /// A tournament that cannot be played as it is set up.
    #[error("{0}")]
    Tournament(String),
    /// Results, replays or a dataset could not be read or written.
    #[error(transparent)]
    File(#[from] gridwise_formats::Error),
    /// The referee's token was cancelled.
    #[error("the game was cancelled")]
    Cancelled,
    /// The engine refused a state or a player.
    #[error(transparent)]
    Engine(#[from] gridwise_halite::Error),
    /// Reading from or writing to the other side failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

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

fn shell_hint(status: i32) -> &'static str {
    match status {
        126 => " (the command is not executable)",
        127 => " (the command was not found)",
        _ => "",
    }
}
