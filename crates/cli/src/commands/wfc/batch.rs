//! `gridwise wfc batch`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use gridwise_formats::wfc::{BatchEntry, Job, Source};
use gridwise_formats::{file, image};
use gridwise_grid::{Rng, Size, parallel};
use gridwise_render::wfc::Painter;
use gridwise_wfc::Outcome as Ending;
use serde::Serialize;

use super::Status;
use crate::flags::{BudgetFlags, SeedFlag, ThreadsFlag};
use crate::output::{Outcome, Output, duration, table, timed};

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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_OUTPUTS as i64))]
    count: Option<u32>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    budget: BudgetFlags,

    #[command(flatten)]
    threads: ThreadsFlag,
}

/// For one entry.
const MOST_OUTPUTS: usize = 1_000_000;

/// An entry that is ready to run.
struct Loaded {
    entry: BatchEntry,
    source: Source,
}

#[derive(Serialize)]
struct Made {
    entry: usize,
    name: String,
    status: Status,
    file: Option<PathBuf>,
    seconds: f64,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Batch {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let entries = self.load(output)?;
        let seed = self.seed.get(output)?;
        file::create_folder(&self.out)?;
        let mut items = Vec::new();
        for (index, loaded) in &entries {
            let count = loaded.as_ref().map_or(1, |loaded| loaded.entry.count);
            items.extend((0..count).map(|copy| (*index, loaded, copy)));
        }
        let bar = output.progress(items.len() as u64, "outputs");
        let make = |_: &mut (), item: usize| {
            let (index, loaded, copy) = items[item];
            let made = self.make(index, loaded, copy, seed);
            bar.inc(1);
            made
        };
        let outputs = parallel::map(self.threads.get(), items.len(), || (), make);
        drop(bar);

        output.answer(&serde_json::json!({ "outputs": outputs }), |_| summary(&outputs))?;
        match outputs.iter().filter(|made| made.status == Status::Error).collect::<Vec<_>>()[..] {
            [] => {
                Ok(outputs.iter().map(|made| made.status).fold(Status::Solved, Ord::max).outcome())
            }
            [first, ..] => {
                bail!("entry {}: {}", first.entry, first.reason.as_deref().unwrap_or_default())
            }
        }
    }

    /// The chosen entries, by index, each ready to run or with the reason why not.
    fn load(&self, output: &Output) -> Result<Vec<(usize, Result<Loaded, String>)>> {
        let entries = BatchEntry::load_all(&self.list)?;
        if let Some(index) = self.entry.iter().find(|&&index| index >= entries.len()) {
            let (list, last) = (self.list.display(), entries.len() - 1);
            bail!("{list}: there is no entry {index}: they run from 0 to {last}");
        }
        let load = |mut entry: BatchEntry, index: usize| {
            entry.size = self.size.unwrap_or(entry.size);
            entry.count = self.count.map_or(entry.count, |count| count as usize);
            anyhow::ensure!(entry.count <= MOST_OUTPUTS, "`screenshots` is at most {MOST_OUTPUTS}");
            let source = entry.source()?;
            for note in entry.notes.iter().chain(source.notes()) {
                output.warn(format_args!("entry {index}: {note}"));
            }
            Ok(Loaded { entry, source })
        };
        let chosen = |index: &usize| self.entry.is_empty() || self.entry.contains(index);
        let entries = entries.into_iter().enumerate().filter(|(index, _)| chosen(index));
        let entries = entries.map(|(index, entry)| {
            let loaded = entry.map_err(anyhow::Error::new).and_then(|entry| load(entry, index));
            (index, loaded.map_err(|error| error.to_string()))
        });
        Ok(entries.collect())
    }

    fn make(&self, index: usize, loaded: &Result<Loaded, String>, copy: usize, seed: u64) -> Made {
        let entry = loaded.as_ref().ok().map(|loaded| &loaded.entry);
        // Short enough to type again, and for JavaScript to read exactly.
        let drawn = Rng::item_seed(Rng::item_seed(seed, index as u64), copy as u64) >> 32;
        let own = entry.and_then(|entry| entry.seed).filter(|_| !self.seed.is_given());
        let mut made = Made {
            entry: index,
            name: entry.map(|entry| entry.name.clone()).unwrap_or_default(),
            status: Status::Error,
            file: None,
            seconds: 0.0,
            seed: own.map_or(drawn, |first| first + copy as u64),
            reason: None,
        };
        let done = loaded.as_ref().map_err(String::clone).and_then(|loaded| {
            self.solve(loaded, copy, &mut made).map_err(|error| error.to_string())
        });
        match done {
            Ok(()) => made,
            Err(reason) => Made { status: Status::Error, reason: Some(reason), ..made },
        }
    }

    fn solve(&self, Loaded { entry, source }: &Loaded, copy: usize, made: &mut Made) -> Result<()> {
        let (solved, seconds) = timed(|| {
            let job = entry.job(source)?;
            let mut solver = job.generator().seed(made.seed).budget(self.budget.get()).solver()?;
            anyhow::Ok((solver.advance(entry.limit.unwrap_or(u64::MAX)), solver, job))
        });
        let (ending, solver, job) = solved?;
        made.seconds = seconds;
        (made.status, made.reason) =
            ending.as_ref().map_or((Status::Unfinished, None), |ending| Status::of(ending, &job));
        let name = entry.name.replace(['/', '\\'], "-");
        let path = self.out.join(format!("{:02}-{name}-{copy}.png", made.entry));
        match ending {
            Some(Ending::Solved(solution)) => save(entry, &job, &solution, &path)?,
            Some(_) => return Ok(()),
            None => {
                let mut painter = Painter::new(job.canvas())?;
                if entry.has_black_background {
                    painter = painter.black_background(source.rules().tile_count());
                }
                image::save(&path, &painter.paint(&solver)?)?;
            }
        }
        made.file = Some(path);
        Ok(())
    }
}

fn save(
    entry: &BatchEntry,
    job: &Job,
    solution: &gridwise_wfc::Solution<u32>,
    path: &Path,
) -> Result<()> {
    let map = job.map(solution)?;
    map.save(path)?;
    if entry.has_text_output {
        file::write(&path.with_extension("txt"), BatchEntry::text_output(&map))?;
    }
    Ok(())
}

fn summary(outputs: &[Made]) -> String {
    let row = |made: &Made| {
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
