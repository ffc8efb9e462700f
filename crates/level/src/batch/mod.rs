//! Running the `samples.xml` of the original WaveFunctionCollapse.

mod entry;

use std::path::{Path, PathBuf};
use std::time::Instant;

use gridwise_grid::{Budget, Rng, Size, parallel};
use gridwise_wfc::{Outcome, Solver};
use serde::Serialize;

pub use self::entry::BatchEntry;
use super::{Job, Source, Status};
use gridwise_formats::{Error, Image, MapFile, Result, disk, image};

/// Paints an output that stopped at its entry's `limit`.
pub type PaintUnfinished = fn(&BatchEntry, &Source, &Job, &Solver<u32>) -> Result<Image>;

/// What to make of a list.
#[derive(Clone, Debug, Default)]
pub struct BatchOptions {
    /// The entries to run, counted from 0. None means all.
    pub entries: Vec<usize>,
    /// The size of every output, instead of each entry's own.
    pub size: Option<Size>,
    /// The outputs for each entry, instead of its `screenshots`.
    pub count: Option<usize>,
    /// Whether the batch's seed also applies to an entry that has its own.
    pub overrides_seeds: bool,
    /// The limits of each output.
    pub budget: Budget,
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
}

/// The chosen entries of a list, ready to run.
#[derive(Debug)]
pub struct Batch {
    options: BatchOptions,
    /// Each with its index, and with the reason if it cannot run.
    entries: Vec<(usize, Result<Loaded, String>)>,
}

#[derive(Debug)]
struct Loaded {
    entry: BatchEntry,
    source: Source,
}

/// How one output of a batch ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BatchOutput {
    /// The index of its entry.
    pub entry: usize,
    /// The name of the entry's sample or tileset.
    pub name: String,
    /// How it ended.
    pub status: Status,
    /// The picture, if one was written.
    pub file: Option<PathBuf>,
    /// The time in the engine.
    pub seconds: f64,
    /// The seed that gives it again.
    pub seed: u64,
    /// Why there is no picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Batch {
    /// The most outputs for one entry.
    pub const MOST_OUTPUTS: usize = 1_000_000;

    /// Reads a list and its sources. A fault in one entry does not spoil the others.
    pub fn load(list: &Path, options: BatchOptions) -> Result<Self> {
        let entries = BatchEntry::load_all(list)?;
        if let Some(index) = options.entries.iter().find(|&&index| index >= entries.len()) {
            let last = entries.len() - 1;
            let cause = format!("there is no entry {index}: they run from 0 to {last}");
            return Err(Error::new(cause).in_file(list));
        }
        let load = |mut entry: BatchEntry| {
            entry.size = options.size.unwrap_or(entry.size);
            entry.count = options.count.unwrap_or(entry.count);
            if entry.count > Self::MOST_OUTPUTS {
                return Err(Error::new(format!("`screenshots` is at most {}", Self::MOST_OUTPUTS)));
            }
            Ok(Loaded { source: entry.source()?, entry })
        };
        let is_chosen = |index| options.entries.is_empty() || options.entries.contains(&index);
        let entries = (entries.into_iter().enumerate())
            .filter(|&(index, _)| is_chosen(index))
            .map(|(index, entry)| (index, entry.and_then(load).map_err(|error| error.to_string())))
            .collect();
        Ok(Self { options, entries })
    }

    /// Warnings for the user about how the entries were read.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, loaded) in &self.entries {
            let own = loaded.iter().flat_map(|it| it.entry.notes.iter().chain(it.source.notes()));
            notes.extend(own.map(|note| format!("entry {index}: {note}")));
        }
        notes
    }

    /// How many outputs there will be, failures included.
    pub fn output_count(&self) -> usize {
        self.items().count()
    }

    /// Writes every output into `folder`, and calls `on_output` as each is done.
    pub fn run(
        &self,
        folder: &Path,
        seed: u64,
        paint: PaintUnfinished,
        on_output: impl Fn() + Sync,
    ) -> Result<Vec<BatchOutput>> {
        disk::create_folder(folder)?;
        let items: Vec<_> = self.items().collect();
        let make = |_: &mut (), item: usize| {
            let (index, loaded, copy) = items[item];
            let mut output = self.planned(index, loaded.as_ref().ok(), copy, seed);
            let done = loaded.as_ref().map_err(String::clone).and_then(|loaded| {
                let name = output.name.replace(['/', '\\'], "-");
                let path = folder.join(format!("{index:02}-{name}-{copy}.png"));
                self.solve(loaded, path, paint, &mut output).map_err(|error| error.to_string())
            });
            if let Err(reason) = done {
                (output.status, output.reason) = (Status::Error, Some(reason));
            }
            on_output();
            output
        };
        Ok(parallel::map(self.options.threads, items.len(), || (), make))
    }

    /// Each output's entry, after its index, and its number among that entry's outputs.
    fn items(&self) -> impl Iterator<Item = (usize, &Result<Loaded, String>, usize)> {
        self.entries.iter().flat_map(|(index, loaded)| {
            let count = loaded.as_ref().map_or(1, |loaded| loaded.entry.count);
            (0..count).map(move |copy| (*index, loaded, copy))
        })
    }

    fn planned(
        &self,
        index: usize,
        loaded: Option<&Loaded>,
        copy: usize,
        seed: u64,
    ) -> BatchOutput {
        let entry = loaded.map(|loaded| &loaded.entry);
        // Short enough to type again, and for JavaScript to read exactly.
        let drawn = Rng::item_seed(Rng::item_seed(seed, index as u64), copy as u64) >> 32;
        let own = entry.and_then(|entry| entry.seed).filter(|_| !self.options.overrides_seeds);
        BatchOutput {
            entry: index,
            name: entry.map(|entry| entry.name.clone()).unwrap_or_default(),
            status: Status::Unfinished,
            file: None,
            seconds: 0.0,
            seed: own.map_or(drawn, |first| first + copy as u64),
            reason: None,
        }
    }

    fn solve(
        &self,
        Loaded { entry, source }: &Loaded,
        path: PathBuf,
        paint: PaintUnfinished,
        output: &mut BatchOutput,
    ) -> Result<()> {
        // After a cancellation, the outputs that are left must not even be set up.
        if let Err(why) = self.options.budget.meter().check() {
            (output.status, output.reason) = (Status::GaveUp, Some(why.to_string()));
            return Ok(());
        }
        let started = Instant::now();
        let job = entry.job(source)?;
        let generator = job.generator().seed(output.seed).budget(self.options.budget.clone());
        let mut solver = generator.solver()?;
        let outcome = solver.advance(entry.limit.unwrap_or(u64::MAX));
        output.seconds = started.elapsed().as_secs_f64();
        if let Some(outcome) = &outcome {
            (output.status, output.reason) = Status::of(outcome, &job);
        }
        match outcome {
            Some(Outcome::Solved(solution)) => {
                let map = job.map(&solution)?;
                map.save(&path)?;
                if entry.has_text_output {
                    disk::write(&path.with_extension("txt"), BatchEntry::text_output(&map))?;
                }
            }
            Some(_) => return Ok(()),
            None => disk::write(&path, image::encode(&paint(entry, source, &job, &solver)?))?,
        }
        output.file = Some(path);
        Ok(())
    }
}
