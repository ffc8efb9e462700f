//! `gridwise halite`.

mod bot;
mod dataset;
mod feed;
mod flags;
mod observe;
mod play;
mod records;
mod show;
mod tournament;
mod verify;

use std::path::Path;

use anyhow::Result;
use clap::Subcommand;
use gridwise_halite::Replay;
use gridwise_render::halite::player_name;

use crate::output::{Outcome, Output, grouped, table};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a game between bots; it takes the official engine's flags
    #[command(
        version,
        after_help = "\
Examples:
  gridwise halite play --seed 1 --size 32x32 captain greedy
  gridwise halite play --width 40 --height 40 --results-as-json 'python3 MyBot.py' captain"
    )]
    Play(play::Play),

    /// Be a built-in bot, speaking the official protocol on stdin and stdout
    #[command(after_help = "\
Examples:
  gridwise halite play 'gridwise halite bot captain' greedy
  ./halite 'gridwise halite bot captain' 'python3 MyBot.py'")]
    Bot(bot::Bot),

    /// Draw a turn of a replay, the whole game, the scores, or one ship's window
    #[command(after_help = "\
Examples:
  gridwise halite show game.hlt --turn 150 --out turn.png
  gridwise halite show game.hlt --out game.gif
  gridwise halite show game.hlt --scores --out scores.svg
  gridwise halite show game.hlt --turn 100 --ship 3 --channel home")]
    Show(show::Show),

    /// Play the moves of replays again, and compare every frame
    #[command(after_help = "\
Examples:
  gridwise halite verify game.hlt
  gridwise halite verify replays/ --json")]
    Verify(verify::Verify),

    /// Show a bot a recorded game again, turn by turn, to debug it
    #[command(after_help = "\
Examples:
  gridwise halite feed game.hlt --player 0 'python3 MyBot.py'
  gridwise halite feed game.hlt --player 0 --until 150 > input.txt")]
    Feed(feed::Feed),

    /// Write what a player's ships saw on one turn, as a NumPy array
    #[command(after_help = "\
Examples:
  gridwise halite observe game.hlt --turn 100 --player 0 --out windows.npy
  gridwise halite observe game.hlt --turn 100 --player 0 --preset full --board --out board.npy")]
    Observe(observe::Observe),

    /// Turn replays, or new games, into (observation, move) pairs for NumPy
    #[command(after_help = "\
Examples:
  gridwise halite dataset replays/ --winners --preset full --augment --out data
  gridwise halite dataset --bot random --games 500 --turn-limit 50 --min-score 200 --out data")]
    Dataset(dataset::Dataset),

    /// Rate bots over many seeds, sizes and seats
    #[command(after_help = tournament::EXAMPLES)]
    Tournament(tournament::Tournament),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        match self {
            Self::Verify(command) => return command.run(output),
            Self::Play(command) => command.run(output),
            Self::Bot(command) => command.run(),
            Self::Show(command) => command.run(output),
            Self::Feed(command) => command.run(output),
            Self::Observe(command) => command.run(output),
            Self::Dataset(command) => command.run(output),
            Self::Tournament(command) => command.run(output),
        }
        .map(|()| Outcome::Answered)
    }
}

fn load(path: &Path) -> Result<Replay> {
    Ok(gridwise_halite_io::replay::load_checked(&gridwise_formats::Disk, path)?)
}

/// Names the replay in an error about it.
fn blame<T>(path: &Path, result: Result<T, gridwise_halite::Error>) -> Result<T> {
    Ok(result.map_err(|error| gridwise_formats::Error::from(error).in_file(path))?)
}

/// The players by rank, with their main statistics.
fn standings(replay: &Replay) -> String {
    let mut players: Vec<_> = replay.statistics.iter().enumerate().collect();
    players.sort_by_key(|(_, result)| result.rank);
    let row = |(player, result): (usize, &gridwise_halite::Statistics)| {
        vec![
            result.rank.to_string(),
            player.to_string(),
            player_name(replay, player),
            grouped(result.score),
            grouped(result.mined),
            grouped(result.bonus),
            grouped(result.deliveries.len().saturating_sub(1)),
            grouped(result.collisions),
        ]
    };
    let heading = ["rank", "player", "name", "score", "mined", "bonus", "dropoffs", "ships lost"];
    table(&heading, players.into_iter().map(row))
}

/// Turns a write to a closed stdout into the error that ends a command quietly.
fn quiet_if_closed(error: gridwise_arena::Error) -> anyhow::Error {
    match error {
        gridwise_arena::Error::Io(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => {
            crate::output::ClosedPipe.into()
        }
        error => error.into(),
    }
}
