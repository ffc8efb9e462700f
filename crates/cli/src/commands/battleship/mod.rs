//! `gridwise battleship`.

mod advise;
mod arena;
mod dialogue;
mod hide;
mod odds;
mod play;

use std::path::Path;

use anyhow::Result;
use clap::Subcommand;
use gridwise_api::{Error, ErrorKind};
use gridwise_battleship::Memory;
use gridwise_formats::battleship::Fleets;
use gridwise_formats::disk;
use serde_json::json;

use crate::output::{Outcome, Output, spelled};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Work out the chance of a ship on every square, and draw the heat map
    #[command(after_help = "\
Examples:
  gridwise battleship odds
  gridwise battleship odds board.txt --out heat.png
  gridwise battleship odds --shots game.log --rules russian --ship 4
  gridwise battleship odds --size 10x1 --fleet 3,2 --touching none --method density
  gridwise battleship odds --fleet 2,3,3,4,5 --method sample --sampling sequential")]
    Odds(odds::OddsCommand),

    /// Get advice, shot by shot, during a real game
    #[command(after_help = "\
Examples:
  gridwise battleship advise
  gridwise battleship advise --rules sea-battle-9 --save game.log
  gridwise battleship advise --memory anna.txt
  gridwise battleship advise --plain")]
    Advise(advise::Advise),

    /// Play a game against the computer
    #[command(after_help = "\
Examples:
  gridwise battleship play
  gridwise battleship play --shooter hunt --rules sploosh-kaboom
  gridwise battleship play --ships A1-A5,C1-C4,E1-G1,J8-J10,E9-F9 --memory me.txt
  gridwise battleship play --rules salvo")]
    Play(play::Play),

    /// Place a fleet that is hard to find, or rate your own
    #[command(after_help = "\
Examples:
  gridwise battleship hide
  gridwise battleship hide --rules russian --out fleet.png
  gridwise battleship hide --ships A1-A5,C1-C4,E1-G1,J8-J10,E9-F9")]
    Hide(hide::Hide),

    /// Measure shooters on the same layouts
    #[command(after_help = "\
Examples:
  gridwise battleship arena --out shots.png
  gridwise battleship arena --shooter density,champion --games 20000 --seed 1
  gridwise battleship arena --shooter champion --layouts edges")]
    Arena(arena::ArenaCommand),
}

impl Command {
    pub(crate) fn run(self, output: &Output) -> Result<Outcome> {
        let result = match self {
            Self::Odds(command) => command.run(output),
            Self::Advise(command) => command.run(output),
            Self::Play(command) => command.run(output),
            Self::Hide(command) => command.run(output),
            Self::Arena(command) => command.run(output),
        };
        result.or_else(|error| unanswered(error, output))
    }
}

/// Writes the memory, if it has a file.
fn keep_memory(path: Option<&Path>, memory: &Memory) -> Result<()> {
    Ok(path.map_or(Ok(()), |path| disk::write(path, Fleets::text(memory)))?)
}

/// Reports the errors that are no fault of the input.
fn unanswered(error: anyhow::Error, output: &Output) -> Result<Outcome> {
    let (status, outcome) = match error.downcast_ref().map(Error::kind) {
        Some(ErrorKind::NoAnswer) => ("impossible", Outcome::No),
        Some(ErrorKind::GaveUp) => ("gave-up", Outcome::GaveUp),
        _ => return Err(error),
    };
    let reason = spelled(&error);
    output.answer(&json!({ "status": status, "reason": reason }), |_| reason.clone())?;
    Ok(outcome)
}
