//! `gridwise halite feed`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridwise_arena::{Answer, Entrant, protocol};
use gridwise_grid::Cancel;
use gridwise_halite::{Command, PlayerId};
use serde_json::{Value, json};

use super::{blame, load, quiet_if_closed};
use crate::output::Output;

#[derive(Args)]
pub(crate) struct Feed {
    /// A replay
    replay: PathBuf,
    /// A shell command or a built-in bot. Without one, what a bot would be sent is printed
    bot: Option<String>,
    /// The seat from which the game is seen, from 0
    #[arg(long, value_name = "P")]
    player: PlayerId,
    /// Stop after this turn
    #[arg(long, value_name = "T")]
    until: Option<u32>,
}

impl Feed {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let (replay, last_turn) = (load(&self.replay)?, self.until.unwrap_or(u32::MAX));
        blame(&self.replay, replay.state(1).and_then(|start| start.check_player(self.player)))?;
        let Some(bot) = &self.bot else {
            ensure!(
                !output.is_json(),
                "what a bot is sent is not JSON: name a bot, or leave out --json"
            );
            let stdout = BufWriter::new(io::stdout().lock());
            return protocol::write_transcript(&replay, self.player, last_turn, stdout)
                .map_err(quiet_if_closed);
        };
        gridwise_arena::supervise().context("cannot watch over the bot's process")?;
        let (mut answers, mut printed) = (Vec::new(), Ok(()));
        let entrant = Entrant::new(bot);
        gridwise_arena::feed(&replay, self.player, last_turn, entrant, &Cancel::new(), |answer| {
            // As it comes, so that it stands beside what the bot says on stderr.
            if answer.differs() && !output.is_json() && printed.is_ok() {
                printed = output.line(describe(&answer));
            }
            answers.push(answer);
        })?;
        printed?;
        let (turns, differing) =
            (answers.len(), answers.iter().filter(|answer| answer.differs()).count());
        let json = json!({"turns": turns, "differing": differing, "answers": answers.iter().map(to_json).collect::<Vec<_>>()});
        output.answer(&json, |_| {
            format!("the bot played as recorded on {} of {turns} turns", turns - differing)
        })
    }
}

fn describe(answer: &Answer) -> String {
    let spawn = if answer.commands.contains(&Command::Spawn) {
        "a spawn (was none)"
    } else {
        "no spawn (was one)"
    };
    let ships = answer
        .changes
        .iter()
        .map(|(ship, then, now)| format!("ship {ship} {} (was {})", now.name(), then.name()));
    let changes: Vec<_> =
        answer.spawn_changed.then(|| spawn.to_owned()).into_iter().chain(ships).collect();
    format!("turn {}: {}", answer.turn, changes.join(", "))
}

fn to_json(answer: &Answer) -> Value {
    let commands: Vec<_> = answer.commands.iter().map(Command::to_string).collect();
    json!({"turn": answer.turn, "commands": commands.join(" "), "differs": answer.differs()})
}
