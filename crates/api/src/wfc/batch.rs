//! Running the `samples.xml` of the original WaveFunctionCollapse.

use std::path::{Path, PathBuf};

use gridwise_formats::{Format, MapFile, image};
use gridwise_grid::{Budget, Rng, Size, Stopwatch, parallel};
use gridwise_level::{BatchEntry, Outcome, Source};
use gridwise_map::Map;
use gridwise_render::wfc::Painter;
use serde::{Deserialize, Serialize};

use super::{Status, load};
use crate::{Context, Effort, Error, Limit, Result, Threads};

/// The most outputs for one entry.
const MOST_OUTPUTS: usize = 1_000_000;

/// What to make of a list.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Batch {
    /// Only this entry, counted from 0; repeatable
    #[cfg_attr(feature = "clap", arg(long, value_name = "I"))]
    pub entry: Vec<usize>,

    /// The size of every output, instead of each entry's own
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub size: Option<Size>,

    /// Outputs for each entry, instead of its `screenshots`
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub count: Option<usize>,

    /// The same seed gives the same result [default: a fresh one, which is printed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Threads to work on; results do not depend on it [default: one for each core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// When to give up on each output.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub effort: Effort,
}

/// The chosen entries of a list, ready to run.
#[derive(Debug)]
pub struct Listed<'a> {
    request: &'a Batch,
    /// Each with its index, or with the reason why it cannot run.
    entries: Vec<(usize, Result<Loaded>)>,
}

#[derive(Debug)]
struct Loaded {
    entry: BatchEntry,
    source: Source,
}

/// The answer to [`Batch`].
#[derive(Clone, Debug, Serialize)]
pub struct Batched {
    /// The seed from which each output got its own.
    pub seed: u64,
    /// How each output ended.
    pub outputs: Vec<BatchOutput>,
}

/// How one output of a batch ended.
#[derive(Clone, Debug, Serialize)]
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
    /// Reads a list and its sources. A fault in one entry does not spoil the others.
    pub fn load(&self, list: &Path, context: &Context) -> Result<Listed<'_>> {
        if self.count.is_some_and(|count| !(1..=MOST_OUTPUTS).contains(&count)) {
            let error = Error::new(format!("an entry has from 1 to {MOST_OUTPUTS} outputs"));
            return Err(error.hint("change", ["count"]));
        }
        let all = BatchEntry::load_all(context.files, list)?;
        if let Some(index) = self.entry.iter().find(|&&index| index >= all.len()) {
            let cause = format!("there is no entry {index}: they run from 0 to {}", all.len() - 1);
            return Err(Error::new(cause).in_file(list));
        }
        let (mut entries, mut cells) = (Vec::new(), 0_usize);
        for (index, mut entry) in all.into_iter().enumerate() {
            if !self.entry.is_empty() && !self.entry.contains(&index) {
                continue;
            }
            if let Ok(entry) = &mut entry {
                entry.size = self.size.unwrap_or(entry.size);
                entry.count = self.count.unwrap_or(entry.count);
                entry.notes.iter().for_each(|note| context.warn(format!("entry {index}: {note}")));
                cells = cells.saturating_add(entry.size.area().saturating_mul(entry.count));
                context.check(Limit::GeneratedCells, cells)?;
            }
            context.budget.meter().check()?;
            entries.push((index, entry.and_then(|entry| Loaded::new(entry, context))));
        }
        Ok(Listed { request: self, entries })
    }
}

impl Listed<'_> {
    /// Makes every output, and has `write` keep each file, under a name in `folder`.
    pub fn run(
        &self,
        folder: &Path,
        context: &Context,
        write: &(dyn Fn(&Path, &[u8]) -> Result<()> + Sync),
    ) -> Batched {
        let mut items = Vec::new();
        for (index, loaded) in &self.entries {
            let count = loaded.as_ref().map_or(1, |loaded| loaded.entry.count);
            items.extend((0..count).map(|copy| (*index, loaded, copy)));
        }
        let (seed, budget) = (context.seed(self.request.seed), self.request.effort.within(context));
        let on_output = context.counter(0, items.len() as u64, "outputs");
        let make = |_: &mut (), item: usize| {
            let (index, loaded, copy) = items[item];
            let entry = loaded.as_ref().ok().map(|loaded| &loaded.entry);
            // Short enough to type again, and for JavaScript to read exactly.
            let drawn = Rng::item_seed(Rng::item_seed(seed, index as u64), copy as u64) >> 32;
            let own = entry.and_then(|entry| entry.seed).filter(|_| self.request.seed.is_none());
            let mut output = BatchOutput {
                entry: index,
                name: entry.map(|entry| entry.name.clone()).unwrap_or_default(),
                status: Status::Unfinished,
                file: None,
                seconds: 0.0,
                seed: own.map_or(drawn, |first| first + copy as u64),
                reason: None,
            };
            let name = output.name.replace(['/', '\\'], "-");
            let path = folder.join(format!("{index:02}-{name}-{copy}.png"));
            let failure = match loaded {
                Ok(loaded) => loaded
                    .solve(path, &budget, write, &mut output)
                    .err()
                    .map(|error| error.to_string()),
                Err(error) => Some(error.to_string()),
            };
            if failure.is_some() {
                (output.status, output.reason) = (Status::Error, failure);
            }
            on_output();
            output
        };
        let threads = Threads::count(self.request.threads);
        Batched { seed, outputs: parallel::map(threads, items.len(), || (), make) }
    }
}

impl Loaded {
    fn new(entry: BatchEntry, context: &Context) -> Result<Self> {
        if entry.count > MOST_OUTPUTS {
            return Err(Error::new(format!("`screenshots` is at most {MOST_OUTPUTS}")));
        }
        let source = load(std::slice::from_ref(&entry.path), &entry.options, context)?;
        let pixels = source.template().tile_size().map_or(1, Size::area);
        let cells = entry.size.area().saturating_mul(entry.count);
        context.check(Limit::PicturePixels, cells.saturating_mul(pixels))?;
        Ok(Self { entry, source })
    }

    fn solve(
        &self,
        path: PathBuf,
        budget: &Budget,
        write: impl Fn(&Path, &[u8]) -> Result<()>,
        output: &mut BatchOutput,
    ) -> Result<()> {
        // After a cancellation, the outputs that are left must not even be set up.
        if let Err(why) = budget.meter().check() {
            (output.status, output.reason) = (Status::GaveUp, Some(why.to_string()));
            return Ok(());
        }
        let (Self { entry, source }, clock) = (self, Stopwatch::start());
        let job = entry.job(source)?;
        let mut solver = job.generator().seed(output.seed).budget(budget.clone()).solver()?;
        let outcome = solver.advance(entry.limit.unwrap_or(u64::MAX));
        output.seconds = clock.seconds();
        if let Some(outcome) = outcome {
            let outcome = job.outcome(outcome)?;
            (output.status, output.reason) = Status::of(&outcome);
            let Outcome::Solved(map) = outcome else { return Ok(()) };
            write(&path, &map.encode(Format::Png)?.bytes)?;
            if entry.has_text_output {
                write(&path.with_extension("txt"), text_output(&map).as_bytes())?;
            }
        } else {
            let mut painter = Painter::new(job.canvas())?;
            if entry.has_black_background {
                painter = painter.black_background(source.rules().tile_count());
            }
            write(&path, &image::encode(&painter.paint(&solver)?))?;
        }
        output.file = Some(path);
        Ok(())
    }
}

/// An output as `textOutput` has it: each cell's name, and then a comma and a space.
fn text_output(map: &Map) -> String {
    let name = |&index: &u32| format!("{}, ", map.legend()[index as usize].value);
    let rows = map.cells().chunks(map.size().layer().width() as usize);
    rows.map(|row| row.iter().map(name).collect::<String>() + "\n").collect()
}
