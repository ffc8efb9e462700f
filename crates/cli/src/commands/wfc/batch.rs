//! `gridwise wfc batch`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use gridwise_grid::Size;
use gridwise_level::{self as wfc, BatchOptions, BatchOutput, Status};
use gridwise_render::wfc::paint_unfinished;
use serde_json::json;

use super::outcome;
use crate::flags::{BudgetFlags, SeedFlag, ThreadsFlag};
use crate::output::{Outcome, Output, duration, table};

#[derive(Args)]
pub(crate) struct Batch {
    /// The list, with its folders `samples` and `tilesets` beside it
    #[arg(value_name = "SAMPLES_XML")]
    list: PathBuf,

    /// The folder for the pictures
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Only this entry, counted from 0; repeatable
    #[arg(long, value_name = "I")]
    entry: Vec<usize>,

    /// The size of every output, instead of each entry's own
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// Outputs for each entry, instead of its `screenshots`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=wfc::Batch::MOST_OUTPUTS as i64))]
    count: Option<u32>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    budget: BudgetFlags,

    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Batch {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let options = BatchOptions {
            entries: self.entry,
            size: self.size,
            count: self.count.map(|count| count as usize),
            overrides_seeds: self.seed.is_given(),
            budget: self.budget.get(),
            threads: self.threads.get(),
        };
        let batch = wfc::Batch::load(&self.list, options)?;
        batch.notes().iter().for_each(|note| output.warn(note));
        let seed = self.seed.get(output)?;
        let bar = output.progress(batch.output_count() as u64, "outputs");
        let outputs = batch.run(&self.out, seed, paint_unfinished, || bar.inc(1))?;
        drop(bar);

        let json = json!({ "seed": seed, "outputs": serde_json::to_value(&outputs)? });
        output.answer(&json, |_| summary(&outputs))?;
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
            made.status.word().into(),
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
