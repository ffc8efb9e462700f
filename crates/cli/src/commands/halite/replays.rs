//! `gridwise halite verify`, and `feed`.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_api::halite::{self, Verdict, read_replay};
use gridwise_arena::Answer;
use gridwise_halite::Command;
use gridwise_halite_io::replay::expand_folders;
use serde_json::json;

use super::{all_bots, quiet_if_closed};
use crate::output::{Outcome, Output, duration, flag, table};
use crate::workspace::Workspace;

#[derive(Args)]
pub(crate) struct Verify {
    /// Replays, or folders of them
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,
}

impl Verify {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let files = expand_folders(&workspace, &self.replays)?;
        let (progress, mut verdicts) = (output.progress(files.len() as u64, "replays"), Vec::new());
        for file in progress.wrap_iter(files.iter()) {
            match Verdict::of_file(file, &workspace.context()) {
                Ok(verdict) => verdicts.push(verdict),
                Err(error) if files.len() == 1 => return Err(error.into()),
                Err(error) => progress.suspend(|| output.error(error.spelled(flag))),
            }
        }
        let (read, matching) = (verdicts.len(), verdicts.iter().filter(|it| it.matches).count());
        if read > 0 {
            output.answer(&json!({"replays": verdicts}), |_| {
                let heading = ["replay", "turns", "engine time", "result"];
                format!("{}{matching} of {read} match", table(&heading, verdicts.iter().map(row)))
            })?;
        }
        let unread = files.len() - read;
        ensure!(unread == 0, "{unread} of the {} replays could not be read", files.len());
        Ok(if matching == read { Outcome::Answered } else { Outcome::No })
    }
}

fn row(Verdict { file, turns, step_seconds, difference, .. }: &Verdict) -> Vec<String> {
    let result = difference.as_ref().map_or("matches".into(), |why| format!("differs on {why}"));
    vec![file.clone().unwrap_or_default(), turns.to_string(), duration(*step_seconds), result]
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Feed {
    /// A replay
    replay: PathBuf,
    #[command(flatten)]
    request: halite::Feed,
}

impl Feed {
    pub(super) fn run(self, output: &Output) -> Result<()> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let (context, request) = (workspace.context(), &self.request);
        let replay = read_replay(&self.replay, &context)?;
        let seated = replay.state(1).and_then(|start| start.check_player(request.player));
        seated.map_err(|error| gridwise_api::Error::from(error).in_file(&self.replay))?;
        if request.bot.is_none() {
            ensure!(
                !output.is_json(),
                "what a bot is sent is not JSON: name a bot, or leave out --json"
            );
            return request.transcript(&replay, io::stdout().lock()).map_err(quiet_if_closed);
        }
        let mut printed = Ok(());
        let fed = request.run(&replay, &all_bots(&workspace)?, &context, |answer| {
            // As it comes, so that it stands beside what the bot says on stderr.
            if answer.differs() && !output.is_json() && printed.is_ok() {
                printed = output.line(describe(answer));
            }
        })?;
        printed?;
        let (turns, same) = (fed.0.len(), fed.0.len() - fed.differing());
        output.answer(&fed.json(), |_| {
            format!("the bot played as recorded on {same} of {turns} turns")
        })
    }
}

fn describe(answer: &Answer) -> String {
    let mut changes = Vec::new();
    if answer.spawn_changed {
        let spawns = answer.commands.contains(&Command::Spawn);
        changes.push(if spawns { "a spawn (was none)" } else { "no spawn (was one)" }.to_owned());
    }
    for (ship, then, now) in &answer.changes {
        changes.push(format!("ship {ship} {} (was {})", now.name(), then.name()));
    }
    format!("turn {}: {}", answer.turn, changes.join(", "))
}
