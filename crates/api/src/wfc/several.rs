//! Several levels of one request, and a contact sheet of them.

use gridwise_grid::parallel;
use gridwise_level::Source;
use gridwise_map::Map;
use gridwise_render::Drawing;

use super::{Generate, Generated, counter};
use crate::{Context, Error, Limit, Result, Threads};

/// The most levels of one request.
const MOST_LEVELS: usize = 1000;

impl Generate {
    /// Generates `count` levels over threads, with the request's seed and those that follow it.
    pub fn run_several(
        &self,
        source: &Source,
        count: usize,
        context: &Context,
    ) -> Result<Vec<Generated>> {
        if self.chunk.is_some() {
            return Err(
                Error::new("a world is one map").hint("leave out one of", ["count", "chunk"])
            );
        }
        if !(1..=MOST_LEVELS).contains(&count) {
            return Err(Error::new(format!(
                "from 1 to {MOST_LEVELS} levels are made at a time, not {count}"
            )));
        }
        let job = self.job(source, context)?;
        context.check(Limit::GeneratedCells, job.canvas().cells().len().saturating_mul(count))?;
        let (first, budget) = (context.seed(self.seed), self.effort.within(context));
        let (done, has_inherited_controls) =
            (counter(count as u64, "levels", context), self.inherits_controls(source));
        let make = |(): &mut (), index: usize| {
            let seed = first.wrapping_add(index as u64);
            let made = Generated::of_job(
                job.clone(),
                seed,
                budget.clone(),
                has_inherited_controls,
                |_, _| (),
            );
            done();
            made
        };
        parallel::map(Threads::count(self.threads), count, || (), make).into_iter().collect()
    }
}

/// Levels side by side, each under its seed. The samples of a style come first.
pub fn contact_sheet(title: &str, source: &Source, levels: &[(u64, &Map)]) -> Result<Drawing> {
    let samples = source.style().into_iter().flat_map(|style| style.samples());
    let samples = samples.map(|sample| ("the sample".to_owned(), sample));
    let levels = levels.iter().map(|&(seed, level)| (format!("seed {seed}"), level));
    gridwise_render::wfc::contact_sheet(title, &samples.chain(levels).collect::<Vec<_>>())
}
