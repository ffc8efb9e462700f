//! `gridwise wfc batch`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridwise_api::wfc::{self, BatchOutput, Status};
use gridwise_formats::disk;

use super::outcome;
use crate::output::{Outcome, Output, duration, table};
use crate::workspace::Workspace;

#[derive(Args)]
#[group(skip)]
pub(crate) struct Batch {
    /// The list, with its folders `samples` and `tilesets` beside it
    #[arg(value_name = "SAMPLES_XML")]
    list: PathBuf,

    /// The folder for the pictures
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    batch: wfc::Batch,
}

impl Batch {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let workspace = Workspace::new(output, None::<PathBuf>)?;
        let context = workspace.context();
        let listed = self.batch.load(&self.list, &context)?;
        disk::create_folder(&self.out)?;
        let answer = listed.run(&self.out, &context, &|path, bytes| {
            workspace.check_not_read(path)?;
            disk::write(path, bytes)
        });
        let outputs = &answer.outputs;
        output.answer(&answer, |_| summary(outputs))?;
        if let Some(failed) = outputs.iter().find(|made| made.status == Status::Error) {
            bail!("entry {}: {}", failed.entry, failed.reason.as_deref().unwrap_or_default());
        }
        Ok(outcome(outputs.iter().map(|made| made.status).fold(Status::Solved, Ord::max)))
    }
}

fn summary(outputs: &[BatchOutput]) -> String {
    let row = |made: &BatchOutput| {
        let file = made.file.as_ref().map(|file| file.display().to_string());
        let detail = made.reason.clone().or(file).unwrap_or_default();
        vec![
            made.entry.to_string(),
            made.name.clone(),
            made.status.to_string(),
            duration(made.seconds),
            detail,
        ]
    };
    let solved = outputs.iter().filter(|made| made.status == Status::Solved).count();
    let time = duration(outputs.iter().map(|made| made.seconds).sum());
    let table =
        table(&["entry", "name", "status", "time", "file or reason"], outputs.iter().map(row));
    format!("{table}{solved} of {} solved in {time}", outputs.len())
}
