//! `gridwise halite verify`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use gridwise_halite_io::replay;
use serde::Serialize;
use serde_json::json;

use super::blame;
use crate::output::{Outcome, Output, duration, table};

#[derive(Args)]
pub(crate) struct Verify {
    /// Replays, or folders of them
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Finding {
    file: String,
    matches: bool,
    turns: u32,
    step_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<String>,
}

impl Verify {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let files = replay::expand_folders(&gridwise_formats::Disk, &self.replays)?;
        let progress = output.progress(files.len() as u64, "replays");
        let mut findings = Vec::new();
        for file in progress.wrap_iter(files.iter()) {
            match verify(file) {
                Ok(finding) => findings.push(finding),
                Err(error) if files.len() == 1 => return Err(error),
                Err(error) => progress.suspend(|| output.error(error)),
            }
        }
        if !findings.is_empty() {
            output.answer(&json!({"replays": findings}), |_| for_people(&findings))?;
        }
        if findings.len() < files.len() {
            bail!(
                "{} of the {} replays could not be read",
                files.len() - findings.len(),
                files.len()
            );
        }
        Ok(if findings.iter().all(|finding| finding.matches) {
            Outcome::Answered
        } else {
            Outcome::No
        })
    }
}

fn verify(file: &Path) -> Result<Finding> {
    let replay = replay::load(&gridwise_formats::Disk, file)?;
    let verdict = blame(file, replay.verify())?;
    Ok(Finding {
        file: file.display().to_string(),
        matches: verdict.difference.is_none(),
        turns: replay.turns(),
        step_seconds: verdict.step_time.as_secs_f64(),
        difference: verdict.difference.map(|difference| difference.to_string()),
    })
}

fn for_people(findings: &[Finding]) -> String {
    let row = |finding: &Finding| {
        let result = finding
            .difference
            .as_ref()
            .map_or("matches".to_owned(), |why| format!("differs on {why}"));
        vec![
            finding.file.clone(),
            finding.turns.to_string(),
            duration(finding.step_seconds),
            result,
        ]
    };
    let matching = findings.iter().filter(|finding| finding.matches).count();
    let table = table(&["replay", "turns", "engine time", "result"], findings.iter().map(row));
    format!("{table}{matching} of {} match", findings.len())
}
