//! `gridwise wfc generate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridwise_formats::{Map, disk, files};
use gridwise_grid::{Cancel, Point, Size3, Wrap};
use gridwise_level::{METHODS, ORDERS, Region, Request, Source, Status};
use gridwise_render::wfc::{collapse_gif, level_figure};
use gridwise_wfc::{Error, Method, Order, Outcome as Ending, Solver, WORLD_VERSION};
use serde::Serialize;

use super::controls::ControlFlags;
use super::outcome;
use super::source::SourceFlags;
use crate::flags::{BudgetFlags, SeedFlag, ThreadsFlag, map_name, picture_name};
use crate::output::{Outcome, Output, duration, grouped, timed};
use crate::words;

/// The progress bar moves after this many choices.
const STRIDE: u64 = 4096;
/// A map that goes to a file is also shown in a terminal, if it has at most this many rows.
const MOST_ROWS_SHOWN: usize = 64;

#[derive(Args)]
pub(crate) struct Generate {
    /// The size in cells, WxH, or WxHxD for cubes
    #[arg(long, value_name = "WxH")]
    size: Option<Size3>,

    /// Write a map (.txt, .csv, .png, .npy, .map, .tmx, .tmj, .vox) or the collapse (.gif);
    /// repeatable
    #[arg(long, value_name = "FILE", value_parser = output_name)]
    out: Vec<PathBuf>,

    /// Also draw it, enlarged and with axes, to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    picture: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedFlag,

    /// Make opposite edges meet: none, x, y or xy
    #[arg(long, default_value = "none", value_parser = words::wraps(), hide_possible_values = true)]
    wrap: Wrap,

    /// Make this chunk of an endless world, or those from one corner to another; --size is a chunk's
    #[arg(long, value_name = "X,Y[:X,Y]", allow_hyphen_values = true, value_parser = chunk_corners)]
    #[arg(conflicts_with_all = ["order", "method", "memory_limit"])]
    chunk: Option<[Point; 2]>,

    #[command(flatten)]
    source: SourceFlags,

    #[command(flatten)]
    controls: ControlFlags,

    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Solver")]
struct SolverFlags {
    /// Which cell is decided next
    #[arg(long, default_value = "entropy", ignore_case = true, value_parser = named(ORDERS))]
    order: Order,

    /// How contradictions are mended: by local repair, by a complete search, or by both in turn
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = named(METHODS))]
    method: Method,

    /// Refuse a map that needs more memory than this
    #[arg(long, value_name = "MIB", default_value_t = (gridwise_wfc::DEFAULT_MEMORY_LIMIT >> 20) as u32)]
    memory_limit: u32,

    #[command(flatten)]
    budget: BudgetFlags,

    #[command(flatten)]
    threads: ThreadsFlag,
}

#[derive(Serialize)]
struct Report {
    status: Status,
    seed: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Where there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Vec<i32>>,
    #[serde(flatten)]
    detail: Detail,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail {
    Map { choices: u64, repairs: u64, restarts: u64, work: u64 },
    World { world_version: u32 },
}

impl Generate {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let source = self.source.load(output)?;
        let request = self.controls.request(self.source.layout)?.wrap(self.wrap);
        let request = self.size.into_iter().fold(request, Request::size);
        let (report, map) = match self.chunk {
            Some(corners) => self.chunks(&source, &request, corners, output)?,
            None => self.whole(&source, request, output)?,
        };
        let figure = map.as_ref().map(|map| move || level_figure(map));
        if let (Some(map), Some(figure)) = (&map, figure) {
            for path in self.out.iter().filter(|path| !is_gif(path)) {
                output.save_map(path, map)?;
            }
            let caption = format!("{}, seed {}", map.size(), report.seed);
            let drawing = || figure().title(self.source.name()).caption(caption).drawing();
            output.save_drawing(self.picture.as_deref(), drawing)?;
        }
        output.answer(&report, |terminal| {
            let rows = |map: &Map| map.cells().len() / map.size().layer().width() as usize;
            let is_small = map.as_ref().is_some_and(|map| rows(map) <= MOST_ROWS_SHOWN);
            let is_shown =
                (self.out.is_empty() && self.picture.is_none()) || (is_small && terminal.color);
            let text = figure.filter(|_| is_shown).map(|figure| figure().text(terminal));
            text.unwrap_or_default() + &report.summary(map.as_ref())
        })?;
        if report.status == Status::Unsolvable
            && !self.controls.bare
            && !source.controls().is_empty()
        {
            let name = self.source.name();
            output.note(format_args!("note: {name} has controls of its own, which --bare drops"));
        }
        Ok(outcome(report.status))
    }

    fn whole(
        &self,
        source: &Source,
        request: Request,
        output: &Output,
    ) -> Result<(Report, Option<Map>)> {
        let job = source.job(&request.memory_limit(u64::from(self.solver.memory_limit) << 20))?;
        job.notes().iter().for_each(|note| output.warn(note));
        let seed = self.seed.get(output)?;
        let generator = job.generator().seed(seed).budget(self.solver.budget.get());
        let generator = generator.order(self.solver.order).method(self.solver.method);
        let (solved, seconds) = timed(|| generator.solver().map(|solver| solve(solver, output)));
        let (ending, stats) = solved?;

        let (status, reason) = Status::of(&ending, &job);
        let (choices, repairs, restarts, work) =
            (stats.choices, stats.repairs, stats.restarts, stats.work);
        let detail = Detail::Map { choices, repairs, restarts, work };
        let mut report = Report { status, seed, seconds, reason, cell: None, detail };
        let solution = match ending {
            Ending::Solved(solution) => solution,
            Ending::Unsolvable(why) => {
                let at = job.canvas().point(why.cell);
                report.cell =
                    Some([at.x, at.y, at.z][..2 + usize::from(source.is_cubic())].to_vec());
                return Ok((report, None));
            }
            Ending::GaveUp(_) => return Ok((report, None)),
        };
        for path in self.out.iter().filter(|path| is_gif(path)) {
            // Painting takes time, which a limit on time would count.
            let replay = generator.clone().budget(gridwise_grid::Budget::new().work(u64::MAX));
            disk::write(path, collapse_gif(job.canvas(), replay.solver()?, choices)?)?;
            output.note(format_args!("wrote {}", path.display()));
        }
        Ok((report, Some(job.map(&solution)?)))
    }

    fn chunks(
        &self,
        source: &Source,
        request: &Request,
        [from, to]: [Point; 2],
        output: &Output,
    ) -> Result<(Report, Option<Map>)> {
        if self.out.iter().any(|path| is_gif(path)) {
            bail!("a GIF shows one collapse, and a chunk is made of many: leave out --chunk");
        }
        let (chunks, seed) = (source.chunks(request)?, self.seed.get(output)?);
        let (made, seconds) = timed(|| match chunks.world(seed, self.solver.budget.get()) {
            Ok(mut world) => {
                let span = |a: i32, b: i32| u64::from(a.abs_diff(b)) + 1;
                let bar = output
                    .progress(span(from.x, to.x).saturating_mul(span(from.y, to.y)), "chunks");
                let threads = self.solver.threads.get();
                let map =
                    chunks.map(&mut world, [from, to], threads, &Cancel::new(), || bar.inc(1))?;
                Ok((Status::Solved, None, Some(map)))
            }
            Err(Error::Unsolvable { reason }) => Ok((Status::Unsolvable, Some(reason), None)),
            Err(Error::GaveUp(why)) => Ok((Status::GaveUp, Some(why.to_string()), None)),
            Err(error) => Err(anyhow::Error::new(error)),
        });
        let (status, reason, map) = made?;
        let detail = Detail::World { world_version: WORLD_VERSION };
        Ok((Report { status, seed, seconds, reason, cell: None, detail }, map))
    }
}

fn solve(mut solver: Solver<u32>, output: &Output) -> (Ending<u32>, gridwise_wfc::Stats) {
    let mut bar = None;
    loop {
        if let Some(ending) = solver.advance(STRIDE) {
            return (ending, solver.stats());
        }
        let bar = bar.get_or_insert_with(|| output.progress(solver.cell_count() as u64, "cells"));
        bar.set_position(solver.decided() as u64);
    }
}

impl Report {
    fn summary(&self, map: Option<&Map>) -> String {
        let (word, time) = (self.status.word(), duration(self.seconds));
        let Some(map) = map else {
            let advice = match self.status {
                Status::GaveUp => "; try a larger --budget, another seed or fewer controls",
                _ => "",
            };
            return format!(
                "{word} after {time}: {}{advice}",
                self.reason.as_deref().unwrap_or_default()
            );
        };
        let detail = match self.detail {
            Detail::Map { choices, repairs, .. } => {
                format!("choices: {}, repairs: {}", grouped(choices), grouped(repairs))
            }
            Detail::World { world_version } => {
                format!("from cell {}, world version {world_version}", map.origin())
            }
        };
        format!("{word} {} in {time} with seed {} ({detail})", map.size(), self.seed)
    }
}

/// A parser for one of the named choices, which lists them in the help.
fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |word| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&word))
            .map(|found| found.1)
            .ok_or("no such choice")
    })
}

fn is_gif(path: &Path) -> bool {
    files::extension(path) == "gif"
}

fn output_name(text: &str) -> gridwise_formats::Result<PathBuf> {
    if is_gif(text.as_ref()) { Ok(text.into()) } else { map_name(text) }
}

fn chunk_corners(text: &str) -> Result<[Point; 2], &'static str> {
    match text.parse() {
        Ok(Region::Box(from, to)) if from.z == 0 && to.z == 0 => Ok([from.flat(), to.flat()]),
        _ => Err("write a chunk as X,Y, or two corners as X,Y:X,Y"),
    }
}
