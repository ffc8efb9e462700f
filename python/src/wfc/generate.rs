//! Generating a level, a world or a batch, and a level's pictures.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use gridwise_api::wfc::{self, Batch, Corners, Generate, Generated, Levels, Several};
use gridwise_api::{Context, Threads};
use gridwise_formats::{Format, MapFile, disk, image};
use gridwise_grid::{Budget, Size3};
use gridwise_level::{Controls, Outcome};
use pyo3::import_exception;
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Deserialize;

use super::source::Source;
use crate::convert::{Array, array};
use crate::error::{Error, Result, keyword};
use crate::grid::{Map, shape_of};
use crate::host;
use crate::keywords::Keywords;
use crate::picture::Picture;

import_exception!(gridwise.wfc._level, UnsolvableError);

/// The name of each control, the form of its value on the command line, and its help.
#[pyfunction]
pub(super) fn controls() -> Vec<(String, Option<String>, Option<String>)> {
    let declared = Controls::augment_args(clap::Command::default());
    let describe = |flag: &clap::Arg| {
        let form = flag.get_value_names().filter(|_| flag.get_action().takes_values());
        (
            flag.get_id().to_string(),
            form.map(|names| names[0].to_string()),
            flag.get_help().map(ToString::to_string),
        )
    };
    declared.get_arguments().map(describe).collect()
}

/// The map to fill, and the guide.
type Maps = [Option<Py<Map>>; 2];

/// Fails unless every level is solved.
fn run(source: &Source, mut request: Several, maps: Maps, context: &Context) -> Result<Levels> {
    let each = &mut request.generate.request;
    [each.fill, each.guide] = maps.map(|map| Some((*map?.get().0).clone()));
    let levels = request.run(&source.0, context)?;
    for level in &levels.each {
        let Some(advice) = level.advice().map(|advice| advice.spelled(keyword)) else { continue };
        return Err(match level.outcome {
            Outcome::Unsolvable { .. } => UnsolvableError::new_err((advice, level.point())).into(),
            Outcome::Solved(_) | Outcome::GaveUp(_) | Outcome::Thwarted { .. } => {
                Error::gave_up(advice)
            }
        });
    }
    Ok(levels)
}

/// Starting a thread that Ctrl-C can stop takes longer than a small level does. So work on a few
/// `cells` first gets a moment on this thread. It is done again in full if that gives nothing.
fn at_once<T: Send>(
    py: Python,
    cells: usize,
    work: impl FnOnce(&Context) -> Option<T> + Send,
) -> Result<Option<T>> {
    const MOST_CELLS: usize = 256;
    const MOMENT: Duration = Duration::from_millis(20);
    if cells > MOST_CELLS {
        return Ok(None);
    }
    host::short(py, |context| {
        let budget = Budget::new().time(MOMENT);
        Ok::<_, Error>(work(&Context { budget, ..context.clone() }))
    })
}

/// The fields of `gridwise.wfc.Stats`.
type Stats = (u64, u64, u64, u64, f64);

/// Each level and its seed. A part of a world has no stats.
#[pyfunction]
pub(super) fn generate(
    py: Python,
    source: &Source,
    request: Keywords<Several>,
    maps: Maps,
) -> Result<Vec<(Map, u64, Option<Stats>)>> {
    let Keywords(request) = request;
    let Several { count, generate } = &request;
    let is_plain = maps.iter().all(Option::is_none) && generate.chunk.is_none() && count.is_none();
    let size = generate.request.size.filter(|_| is_plain);
    let quick = at_once(py, size.map_or(usize::MAX, Size3::volume), |context| {
        generate.run(&source.0, context).ok().filter(|answer| answer.map().is_some())
    })?;
    let levels = match quick {
        Some(level) => vec![level],
        None => host::long(py, None, |context, _| run(source, request, maps, context))?.each,
    };
    let fields = |level: Generated| {
        let stats =
            level.stats().map(|it| (it.choices, it.repairs, it.restarts, it.work, level.seconds));
        Ok((level.outcome.solved()?.into(), level.seed, stats))
    };
    levels.into_iter().map(fields).collect()
}

/// Generates a level again, and writes a GIF of its collapse.
#[pyfunction]
pub(super) fn film(
    py: Python,
    source: &Source,
    request: Keywords<Several>,
    maps: Maps,
    path: PathBuf,
) -> Result<()> {
    host::long(py, None, |context, _| {
        // The user has had its warnings.
        let context = Context { host: &(), ..context.clone() };
        let gif = run(source, request.0, maps, &context)?.each[0].gif(&context)?;
        Ok::<_, Error>(disk::write(&path, gif)?)
    })
}

#[pyclass(frozen, module = "gridwise._native.wfc")]
pub(super) struct World(wfc::World);

#[derive(Deserialize)]
struct Chunks {
    chunk: Corners,
    threads: Option<Threads>,
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, source: &Source, request: Keywords<Generate>) -> Result<Self> {
        match host::long(py, None, |context, _| request.0.world(&source.0, context))? {
            Outcome::Unsolvable { reason, .. } => Err(UnsolvableError::new_err(reason).into()),
            outcome => Ok(Self(outcome.solved()?)),
        }
    }

    fn seed_and_shape(&self) -> (u64, Vec<usize>) {
        (self.0.seed, shape_of(self.0.chunk_size()))
    }

    fn chunk(&self, py: Python, request: Keywords<Chunks>) -> Result<Map> {
        let make = |context: &Context| self.0.chunks(request.0.chunk, None, context).ok();
        match at_once(py, self.0.chunk_size().volume(), make)? {
            Some(map) => Ok(map.into()),
            None => self.chunks(py, request, None),
        }
    }

    fn chunks(
        &self,
        py: Python,
        request: Keywords<Chunks>,
        progress: Option<Py<PyAny>>,
    ) -> Result<Map> {
        let Chunks { chunk, threads } = request.0;
        Ok(host::long(py, progress, |context, _| self.0.chunks(chunk, threads, context))?.into())
    }
}

/// The fields of each `gridwise.wfc.BatchOutput`.
#[pyfunction]
pub(super) fn batch<'py>(
    py: Python<'py>,
    list: PathBuf,
    out: PathBuf,
    request: Keywords<Batch>,
    progress: Option<Py<PyAny>>,
) -> Result<Bound<'py, PyAny>> {
    let answer = host::long(py, progress, |context, _| {
        let listed = request.0.load(&list, context)?;
        disk::create_folder(&out)?;
        Ok::<_, Error>(listed.run(&out, context, &|path, bytes| disk::write(path, bytes)))
    })?;
    Ok(pythonize(py, &answer.outputs).map_err(PyErr::from)?)
}

#[pyfunction]
pub(super) fn level_picture(map: &Map, title: &str, seed: u64) -> Picture {
    wfc::figure(&map.0, title, seed).into()
}

#[pyfunction]
pub(super) fn contact_sheet(
    py: Python,
    source: &Source,
    title: &str,
    levels: Vec<(u64, Py<Map>)>,
) -> Result<Picture> {
    let levels: Vec<_> = levels.iter().map(|(seed, map)| (*seed, &*map.get().0)).collect();
    Ok(py.detach(|| wfc::contact_sheet(title, &source.0, &levels))?.into())
}

/// The map as its `.png` holds it, as `[row, column, red green blue alpha]`.
#[pyfunction]
pub(super) fn level_pixels<'py>(py: Python<'py>, map: &Map) -> Result<Array<'py, u8>> {
    let image = py.detach(|| image::decode(&map.0.encode(Format::Png)?.bytes))?;
    let shape = [image.size().height() as usize, image.size().width() as usize, 4];
    array(py, &shape, image.values().iter().flat_map(|pixel| pixel.0).collect())
}
