//! The entries of a `samples.xml`.

use std::path::PathBuf;

use gridwise_grid::Size;
use gridwise_level::{Batch, BatchOptions, BatchOutput};
use gridwise_render::wfc::paint_unfinished;
use pyo3::prelude::*;

use crate::callback::{Callback, Progress};
use crate::convert;
use crate::error::{Error, Result, with_keywords};
use crate::interrupt::with_caller;

/// The keywords of `gridwise.wfc.batch`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Options {
    entry: Vec<usize>,
    size: Option<(u32, u32)>,
    count: Option<usize>,
    seed: u64,
    overrides_seeds: bool,
    threads: usize,
}

/// The fields of `gridwise.wfc.BatchOutput`.
type Output = (usize, String, String, Option<PathBuf>, f64, u64, Option<String>);

/// The outputs, and warnings.
#[pyfunction]
pub(super) fn batch(
    py: Python,
    list: PathBuf,
    out: PathBuf,
    options: Options,
    budget: Option<i64>,
    time_limit: Option<f64>,
    progress: Option<Callback>,
) -> Result<(Vec<Output>, Vec<String>)> {
    let Options { entry: entries, size, count, seed, overrides_seeds, threads } = options;
    let size = size.map(|(width, height)| Size::new(width, height)).transpose()?;
    let budget = convert::budget(budget, time_limit)?;
    with_caller(py, |caller| {
        let budget = budget.cancel(caller.cancel());
        let options = BatchOptions { entries, size, count, overrides_seeds, budget, threads };
        let batch = Batch::load(&list, options)?;
        let progress = Progress::new(progress.as_ref(), caller, batch.output_count() as u64);
        let outputs = batch.run(&out, seed, paint_unfinished, || progress.advance())?;
        let outputs = outputs.into_iter().map(fields);
        Ok::<_, Error>((outputs.collect(), batch.notes().iter().map(with_keywords).collect()))
    })
}

fn fields(output: BatchOutput) -> Output {
    let BatchOutput { entry, name, status, file, seconds, seed, reason, .. } = output;
    (entry, name, status.word().replace(' ', "-"), file, seconds, seed, reason)
}
