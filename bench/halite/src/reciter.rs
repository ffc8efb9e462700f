//! A bot that does the least that a bot can: it skips the engine's lines and sends recorded ones. So
//! both engines play the same game over pipes, and the time is theirs and not a bot's.

use std::fs;
use std::io::{self, BufRead, Write};
use std::path::Path;

use anyhow::{Context, Result};
use gridwise_halite::Replay;

/// The first argument that makes the benchmark's own program be this bot.
pub(crate) const MODE: &str = "--recite";

/// Writes a script for each player into `folder`, and returns the commands that recite them.
pub(crate) fn commands(replay: &Replay, folder: &Path) -> Result<Vec<String>> {
    let program = std::env::current_exe()?;
    let command = |player: usize| {
        let turns = (1..).map_while(|turn| replay.commands(turn, player));
        let lines = turns.map(|sent| {
            sent.iter().map(|command| format!("{command} ")).collect::<String>() + "\n"
        });
        let script = folder.join(format!("player-{player}.txt"));
        fs::write(&script, lines.collect::<String>())?;
        Ok(format!("'{}' {MODE} '{}'", program.display(), script.display()))
    };
    (0..replay.seats.len()).map(command).collect()
}

pub(crate) fn recite(script: &Path) -> Result<()> {
    let (mut input, mut output) = (Input(io::stdin().lock()), io::stdout().lock());
    input.skip(1)?;
    let players = input.numbers()?[0];
    input.skip(players)?;
    let height = input.numbers()?[1];
    input.skip(height)?;
    output.write_all(b"reciter\n")?;
    for line in fs::read_to_string(script)?.split_inclusive('\n') {
        input.skip(1)?;
        for _ in 0..players {
            let counts = input.numbers()?;
            input.skip(counts[1] + counts[2])?;
        }
        let cells = input.numbers()?[0];
        input.skip(cells)?;
        output.write_all(line.as_bytes())?;
    }
    // A bot stays until it is stopped.
    input.skip(1)
}

struct Input<R>(R);

impl<R: BufRead> Input<R> {
    fn skip(&mut self, lines: u64) -> Result<()> {
        Ok((0..lines).try_for_each(|_| self.0.skip_until(b'\n').map(drop))?)
    }

    fn numbers(&mut self) -> Result<Vec<u64>> {
        let line = self.0.by_ref().lines().next().context("the engine has gone")??;
        Ok(line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }
}
