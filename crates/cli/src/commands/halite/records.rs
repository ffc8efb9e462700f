//! The files that `play` leaves: a replay and error logs, under the official engine's names.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use clap::Args;
use gridwise_arena::Outcome;
use gridwise_formats::disk::{self, AtomicFile};
use gridwise_formats::files;
use gridwise_halite::Replay;
use gridwise_halite_io::ErrorLog;
use gridwise_halite_io::replay::{self, Compression};

use crate::output::Output;

#[derive(Args)]
#[command(next_help_heading = "Files")]
pub(super) struct RecordFlags {
    /// The folder for the replay and the error logs
    #[arg(short = 'i', long, value_name = "DIR", default_value = ".")]
    replay_directory: PathBuf,
    /// Write the replay to this .hlt, not under a name made of the time and the seed
    #[arg(long, value_name = "FILE", conflicts_with = "no_replay")]
    pub(super) out: Option<PathBuf>,
    /// Write no replay
    #[arg(long)]
    no_replay: bool,
    /// Write the replay as plain JSON
    #[arg(long)]
    no_compression: bool,
    /// Write error logs only for eliminated players
    #[arg(long)]
    no_logs: bool,
}

impl RecordFlags {
    /// Finds out before the game, which may be long, what would keep it from being saved.
    pub(super) fn prepare(&mut self, output: &Output) -> Result<()> {
        if !self.replay_directory.is_dir() {
            let folder = std::mem::replace(&mut self.replay_directory, ".".into());
            let folder = folder.display();
            output.warn(format_args!("there is no folder {folder}, so files go to this one"));
        }
        if let Some(path) = &self.out {
            let is_replay = files::extension(path) == "hlt";
            ensure!(is_replay, "{}: a replay's name must end in .hlt", path.display());
            AtomicFile::create(path)?;
        }
        Ok(())
    }

    /// Writes the files, and returns the replay's path and what there was to log.
    pub(super) fn save(&self, outcome: &Outcome) -> Result<(Option<PathBuf>, Vec<ErrorLog>)> {
        let names_replay = self.out.is_none() && !self.no_replay;
        let names = Names::unused(&self.replay_directory, &outcome.replay, names_replay);
        let replay_path = self.out.clone().or_else(|| names_replay.then(|| names.replay()));
        if let Some(path) = &replay_path {
            let compression =
                if self.no_compression { Compression::None } else { Compression::Zstd };
            let saved = disk::write(path, replay::encode(&outcome.replay, compression));
            if saved.is_err() && names_replay {
                _ = fs::remove_file(path);
            }
            saved?;
        }
        let mut logs = Vec::new();
        for (player, report) in outcome.reports.iter().enumerate() {
            let (text, eliminated) = (report.log(), report.elimination.is_some());
            if !text.is_empty() {
                let path = (eliminated || !self.no_logs).then(|| names.log(player));
                path.iter().try_for_each(|path| disk::write(path, &text))?;
                logs.push(ErrorLog { player, eliminated, path });
            }
        }
        Ok((replay_path, logs))
    }
}

/// The names of one game's files, which share `YYYYMMDD-HHMMSS+0000-SEED-W-H`.
struct Names<'a> {
    folder: &'a Path,
    stem: String,
}

impl<'a> Names<'a> {
    /// Several games on one map may end in the same second, so the time moves on until the names are
    /// free. With `reserve`, the replay's name is taken at once, against games run side by side.
    fn unused(folder: &'a Path, replay: &Replay, reserve: bool) -> Self {
        let mut time = SystemTime::now();
        loop {
            let names = Self::at(folder, replay, time);
            let logged = (0..replay.seats.len()).any(|player| names.log(player).exists());
            let taken = || {
                File::create_new(names.replay())
                    .is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
            };
            if !(logged || reserve && taken()) {
                return names;
            }
            time += Duration::from_secs(1);
        }
    }

    fn at(folder: &'a Path, replay: &Replay, time: SystemTime) -> Self {
        let time = humantime::format_rfc3339_seconds(time).to_string();
        let time = time.replace(['-', ':'], "").replace('T', "-").replace('Z', "+0000");
        let size = replay.halite.size();
        Self { folder, stem: format!("{time}-{}-{}-{}", replay.seed, size.width(), size.height()) }
    }

    fn replay(&self) -> PathBuf {
        self.folder.join(format!("replay-{}.hlt", self.stem))
    }

    fn log(&self, player: usize) -> PathBuf {
        self.folder.join(format!("errorlog-{}-{player}.log", self.stem))
    }
}
