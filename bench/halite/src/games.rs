//! Turns, and whole games with their replays.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use gridwise_arena::{Entrant, Referee};
use gridwise_bench::{Table, at_least, figure, median_seconds, once};
use gridwise_halite::{Game, Replay};
use gridwise_halite_io::replay::{self, Compression};

use crate::{cell, reciter};

const SPEND: Duration = Duration::from_secs(2);

pub(crate) fn run(workloads: &[(&str, Replay)], official: Option<&Path>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut ratios = Vec::new();
    let table = Table::new(
        "Microseconds a turn",
        &["Game", "In process", "Over pipes", "Official", "Ratio"],
    );
    for (name, replay) in workloads {
        let rerun = Rerun::new(replay, folder.path())?;
        let per_turn = |seconds| seconds * 1e6 / f64::from(replay.turns());
        let ours = per_turn(in_process(replay)?);
        // A game of no turns takes out the time that it takes to start the bots.
        let piped = per_turn(rerun.ours(replay.turns(), false)? - rerun.ours(0, false)?);
        let theirs = official.map(|engine| {
            let [whole, start] =
                [replay.turns(), 0].map(|turns| rerun.official(engine, turns, false));
            anyhow::Ok(per_turn(whole? - start?))
        });
        let theirs = theirs.transpose()?;
        let ratio = theirs.map(|theirs| theirs / ours);
        table.row(&[name.to_string(), figure(ours), figure(piped), cell(theirs), cell(ratio)]);
        ratios.extend(ratio.map(|ratio| (format!("Turns, {name}"), ratio, 100.0)));
    }
    let table = Table::new(
        "Milliseconds a game over pipes, with its replay",
        &["Game", "Gridwise", "Official", "Ratio"],
    );
    for (name, replay) in workloads {
        let rerun = Rerun::new(replay, folder.path())?;
        let ours = 1e3 * rerun.ours(replay.turns(), true)?;
        let theirs =
            official.map(|engine| rerun.official(engine, replay.turns(), true)).transpose()?;
        let ratio = theirs.map(|theirs| 1e3 * theirs / ours);
        table.row(&[
            name.to_string(),
            figure(ours),
            cell(theirs.map(|seconds| 1e3 * seconds)),
            cell(ratio),
        ]);
        ratios.extend(ratio.map(|ratio| (format!("Whole game, {name}"), ratio, 10.0)));
    }
    println!();
    ratios.into_iter().for_each(|(name, ratio, target)| at_least(&name, ratio, target));
    Ok(())
}

/// The seconds for all turns, with every check, id and statistic.
fn in_process(replay: &Replay) -> Result<f64> {
    let start = Game::from_state(replay.state(1)?);
    let commands = |turn| {
        (0..replay.seats.len())
            .map(|player| replay.commands(turn, player).unwrap_or_default())
            .collect()
    };
    let turns: Vec<Vec<_>> = (1..=replay.turns()).map(commands).collect();
    let play = || {
        let mut game = start.clone();
        turns.iter().for_each(|commands| _ = game.step(commands));
        game
    };
    ensure!(play().statistics()[0].score == replay.statistics[0].score, "the game went otherwise");
    Ok(median_seconds(SPEND, play))
}

/// A recorded game, to be played again by reciting processes.
struct Rerun<'a> {
    replay: &'a Replay,
    folder: &'a Path,
    bots: Vec<String>,
}

impl<'a> Rerun<'a> {
    fn new(replay: &'a Replay, folder: &'a Path) -> Result<Self> {
        Ok(Self { replay, folder, bots: reciter::commands(replay, folder)? })
    }

    fn ours(&self, turns: u32, with_replay: bool) -> Result<f64> {
        self.time(turns, || {
            let game = Game::builder().seed(self.replay.seed).size(self.replay.halite.size());
            let game = game.players(self.bots.len()).turn_limit(turns).build()?;
            let played = Referee::new()
                .play(game, self.bots.iter().map(|bot| Entrant::Command(bot.clone())).collect())?
                .replay;
            if with_replay {
                gridwise_formats::disk::write(
                    &self.folder.join("ours.hlt"),
                    replay::encode(&played, Compression::Zstd),
                )?;
            }
            Ok(Some(played.statistics[0].score))
        })
    }

    fn official(&self, engine: &Path, turns: u32, with_replay: bool) -> Result<f64> {
        let (seed, size) = (self.replay.seed, self.replay.halite.size());
        let flags = format!("--results-as-json --no-logs -s {seed} --turn-limit {turns}");
        let mut command = Command::new(engine.canonicalize()?);
        command.args(flags.split(' ')).args((!with_replay).then_some("--no-replay"));
        command.args([
            "--width",
            &size.width().to_string(),
            "--height",
            &size.height().to_string(),
        ]);
        command.args(&self.bots).current_dir(self.folder);
        self.time(turns, || {
            let results: serde_json::Value = serde_json::from_slice(&command.output()?.stdout)?;
            Ok(results["stats"]["0"]["score"].as_u64())
        })
    }

    /// The least seconds of `play`, which returns player 0's score as proof of the same game. Other
    /// work on the machine delays every hand-over between processes, the official engine's most.
    fn time(&self, turns: u32, mut play: impl FnMut() -> Result<Option<u64>>) -> Result<f64> {
        let mut times = Vec::new();
        while times.len() < 3 || times.iter().sum::<f64>() < SPEND.as_secs_f64() && turns > 0 {
            let (score, seconds) = once(&mut play);
            ensure!(score? == self.replay.banks(0).nth(turns as usize), "the game went otherwise");
            times.push(seconds);
        }
        Ok(times.into_iter().fold(f64::INFINITY, f64::min))
    }
}
