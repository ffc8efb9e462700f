//! Generating one level, and its pictures.

use std::path::PathBuf;
use std::time::Instant;

use gridwise_formats::text::quoted;
use gridwise_formats::{Format, MapFile, disk, image};
use gridwise_grid::Budget;
use gridwise_level::{Job, METHODS, ORDERS};
use gridwise_render::wfc::{collapse_gif, level_figure};
use gridwise_wfc::{Generator, Outcome};
use pyo3::prelude::*;

use super::UnsolvableError;
use super::request::Request;
use super::source::Source;
use crate::convert::{self, Array, array, point_tuple};
use crate::error::{Error, Result, with_keywords};
use crate::grid::Map;
use crate::interrupt::interruptible;
use crate::picture::Picture;

/// The choices, repairs, restarts and work of a search.
type Stats = (u64, u64, u64, u64);

/// A request with its seed and solver, ready to run.
#[pyclass(frozen, module = "gridwise._native.wfc")]
pub(super) struct Run {
    job: Job,
    generator: Generator<u32>,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        py: Python,
        source: &Source,
        request: Request,
        seed: u64,
        order: &str,
        method: &str,
    ) -> Result<Self> {
        let (order, method) = (named(&ORDERS, "order", order)?, named(&METHODS, "method", method)?);
        let request = request.get()?;
        let job = py.detach(|| source.0.job(&request))?;
        Ok(Self { generator: job.generator().seed(seed).order(order).method(method), job })
    }

    fn notes(&self) -> Vec<String> {
        self.job.notes().iter().map(with_keywords).collect()
    }

    /// The level, with the seconds in the engine.
    fn solve(
        &self,
        py: Python,
        budget: Option<i64>,
        time_limit: Option<f64>,
    ) -> Result<(Map, f64, Stats)> {
        let budget = convert::budget(budget, time_limit)?;
        let (outcome, seconds, stats) = interruptible(py, |cancel| {
            let started = Instant::now();
            let mut solver = self.generator.clone().budget(budget.cancel(cancel)).solver()?;
            Ok::<_, Error>((solver.run(), started.elapsed().as_secs_f64(), solver.stats()))
        })?;
        match outcome {
            Outcome::Solved(solution) => {
                let stats = (stats.choices, stats.repairs, stats.restarts, stats.work);
                Ok((py.detach(|| self.job.map(&solution))?.into(), seconds, stats))
            }
            Outcome::Unsolvable(why) => {
                let canvas = self.job.canvas();
                let cell = point_tuple(py, canvas.point(why.cell), canvas.size().depth() > 1)?;
                Err(UnsolvableError::new_err((self.job.explain(&why), cell.unbind())).into())
            }
            Outcome::GaveUp(why) => Err(Error::gave_up(format!(
                "{why}: try a higher limit, another seed or fewer controls"
            ))),
        }
    }

    /// Solves it again, and writes a GIF of its `choices`.
    fn film(&self, py: Python, path: PathBuf, choices: u64) -> Result<()> {
        interruptible(py, |cancel| {
            let replay = self.generator.clone().budget(Budget::new().work(u64::MAX).cancel(cancel));
            disk::write(&path, collapse_gif(self.job.canvas(), replay.solver()?, choices)?)
        })
    }
}

#[pyfunction]
pub(super) fn level_picture(map: &Map, title: &str, seed: u64) -> Picture {
    level_figure(&map.0).title(title).caption(format!("{}, seed {seed}", map.0.size())).into()
}

/// The map as its `.png` holds it, as `[row, column, red green blue alpha]`.
#[pyfunction]
pub(super) fn level_pixels<'py>(py: Python<'py>, map: &Map) -> Result<Array<'py, u8>> {
    let image = py.detach(|| image::decode(&map.0.encode(Format::Png)?.bytes))?;
    let shape = [image.size().height() as usize, image.size().width() as usize, 4];
    array(py, &shape, image.values().iter().flat_map(|pixel| pixel.0).collect())
}

fn named<T: Copy>(choices: &[(&str, T)], keyword: &str, word: &str) -> Result<T> {
    choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::input(format!("{keyword} is one of {}, not {}", names.join(", "), quoted(word)))
    })
}
