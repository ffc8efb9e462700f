//! `gridwise halite`.

mod dataset;
mod play;
mod records;
mod replays;
mod show;
mod tournament;

use std::io;

use anyhow::{Context, Result};
use clap::Subcommand;
use gridwise_api::halite::AllBots;
use gridwise_api::{Error, ErrorKind};
use gridwise_halite::Replay;
use gridwise_render::halite::player_names;

use crate::output::{ClosedPipe, Outcome, Output, grouped, table};
use crate::workspace::Workspace;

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
    Bot(play::Bot),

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
    Verify(replays::Verify),

    /// Show a bot a recorded game again, turn by turn, to debug it
    #[command(after_help = "\
Examples:
  gridwise halite feed game.hlt --player 0 'python3 MyBot.py'
  gridwise halite feed game.hlt --player 0 --until 150 > input.txt")]
    Feed(replays::Feed),

    /// Write what a player's ships saw on one turn, as a NumPy array
    #[command(after_help = "\
Examples:
  gridwise halite observe game.hlt --turn 100 --player 0 --out windows.npy
  gridwise halite observe game.hlt --turn 100 --player 0 --preset full --board --out board.npy")]
    Observe(show::Observe),

    /// Turn replays, or new games, into (observation, move) pairs for NumPy
    #[command(after_help = "\
Examples:
  gridwise halite dataset replays/ --winners --preset full --augment --out data
  gridwise halite dataset --bot random --games 500 --turn-limit 50 --min-score 200 --out data")]
    Dataset(dataset::Dataset),

    /// Rate bots over many seeds, sizes and seats
    #[command(after_help = "\
Examples:
  gridwise halite tournament random greedy captain --rounds 2
  gridwise halite tournament 'python3 MyBot.py' captain --players 2,4 --results ladder.jsonl
  gridwise halite tournament --results ladder.jsonl")]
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

/// Any bot that can be named. From here on, Ctrl-C stops those that are processes too.
fn all_bots(workspace: &Workspace) -> Result<AllBots<'_>> {
    gridwise_arena::supervise().context("cannot watch over the bots' processes")?;
    Ok(AllBots(workspace))
}

/// The players by rank, with their main statistics.
fn standings(replay: &Replay) -> String {
    let names = player_names(replay);
    let mut players: Vec<_> = replay.statistics.iter().enumerate().collect();
    players.sort_by_key(|(_, result)| result.rank);
    let row = |(player, result): (usize, &gridwise_halite::Statistics)| {
        vec![
            result.rank.to_string(),
            player.to_string(),
            names[player].clone(),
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
fn quiet_if_closed(error: Error) -> anyhow::Error {
    let is_closed = error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe);
    if is_closed { ClosedPipe.into() } else { error.into() }
}
