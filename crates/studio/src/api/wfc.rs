//! The routes under `/wfc`.

use gridwise_formats::{Map, MapFile, Value, image};
use gridwise_grid::{Size3, Wrap};
use gridwise_level::{self as wfc, Control, Fill, Job, LoadOptions, Region, Source, Status};
use gridwise_render::Figure;
use gridwise_render::wfc::collapse_gif;
use gridwise_wfc::{Generator, Outcome, Stats};
use serde::{Deserialize, Serialize};

use super::collapse::{self, Film};
use super::files::{Bytes, Download, Export, File, bundle, subjects};
use super::level::Level;
use super::{Word, timed};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

/// Progress is reported after this many choices.
const STRIDE: u64 = 256;

/// The fields have the names and the syntax of the command line's flags.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Request {
    built_in: Option<String>,
    files: Vec<File>,
    pattern: Option<usize>,
    symmetry: Option<usize>,
    size: Option<Word<Size3>>,
    wrap: Word<Wrap>,
    seed: u64,
    pin: Vec<String>,
    connect: Vec<String>,
    bare: bool,
    /// The cells of an earlier result from the same source.
    fill: Option<Vec<u32>>,
    erase: Vec<Word<Region>>,
    trace: bool,
}

#[derive(Serialize)]
pub(super) struct Generated {
    status: Status,
    reason: Option<String>,
    /// Where there is no solution.
    cell: Option<usize>,
    /// Unless it is solved, the cells mean nothing.
    level: Level,
    /// A view of a map of cubes, as a PNG.
    solid: Option<Bytes>,
    /// The source as the command line names it.
    sources: Vec<String>,
    is_sample: bool,
    /// The format in which a result can be read back to be filled.
    own_format: &'static str,
    choices: u64,
    repairs: u64,
    seconds: f64,
    notes: Vec<String>,
    film: Option<Film>,
}

/// `POST /wfc/generate`.
pub(super) fn generate(request: Request, work: &Work) -> Result<Generated> {
    let source = request.source()?;
    let job = request.job(&source)?;
    let generator = job.generator().seed(request.seed).budget(work.budget());
    let (solved, seconds) = timed(|| solve(&generator, work));
    let (outcome, stats) = solved?;
    let (status, reason) = Status::of(&outcome, &job);
    let (cell, map) = match &outcome {
        Outcome::Solved(solution) => (None, Some(job.map(solution)?)),
        Outcome::Unsolvable(why) => (Some(why.cell.index()), None),
        Outcome::GaveUp(_) => (None, None),
    };
    let is_filmed =
        request.trace && map.is_some() && job.canvas().cells().len() <= collapse::MOST_CELLS;
    let solid = map.as_ref().filter(|map| map.is_solid()).and_then(|map| map.solid_view().ok());
    Ok(Generated {
        status,
        reason,
        cell,
        level: Level::of(map.as_ref().unwrap_or(job.canvas()))?,
        solid: solid.map(|view| Bytes(image::encode(&view))),
        sources: request.names(),
        is_sample: matches!(
            source.template().legend()[0].value,
            Value::Char(_) | Value::Number(_) | Value::Color(_)
        ),
        own_format: own_format(source.template()),
        choices: stats.choices,
        repairs: stats.repairs,
        seconds,
        notes: [source.notes(), job.notes()].concat(),
        film: is_filmed.then(|| Film::shoot(&generator, stats.choices, work)).transpose()?,
    })
}

/// `POST /wfc/export`. The format `fill` gives the map that the request fills.
pub(super) fn export(Export { format, request }: Export<Request>, work: &Work) -> Result<Download> {
    let source = request.source()?;
    if format == "fill" {
        let map =
            request.drawn(&source)?.ok_or_else(|| Refusal::bad("the request fills no map"))?;
        return Download::map("before", own_format(&map), &map);
    }
    let job = request.job(&source)?;
    let generator = job.generator().seed(request.seed).budget(work.budget());
    let (outcome, stats) = solve(&generator, work)?;
    let map = match outcome {
        Outcome::Unsolvable(why) => return Err(Refusal::bad(job.explain(&why))),
        outcome => job.map(&outcome.solution()?)?,
    };
    match format.as_str() {
        "gif" => {
            let film = collapse_gif(job.canvas(), generator.solver()?, stats.choices)?;
            Ok(Download::file("collapse.gif", film))
        }
        "svg" => {
            let figure = Figure::of_map(&map, None).key_of_map(&map, None);
            let caption = format!("{}, seed {}", map.size(), request.seed);
            let figure = figure.title(request.names().join(", ")).caption(caption);
            Download::drawing("map", "svg", &figure.drawing())
        }
        _ => Download::map("map", &format, &map),
    }
}

impl Request {
    fn names(&self) -> Vec<String> {
        let files = subjects(&self.files).into_iter().map(|file| file.name.clone());
        self.built_in.clone().into_iter().chain(files).collect()
    }

    fn source(&self) -> Result<Source> {
        if self.built_in.is_some() != self.files.is_empty() {
            return Err(Refusal::bad("give either `built_in` or `files`"));
        }
        limits::PATTERN.check(self.pattern.unwrap_or(0))?;
        let bundle = bundle(&self.files);
        let mut cells = 0;
        for sample in subjects(&self.files).iter().filter(|file| !file.holds_rules()) {
            cells += Map::load_from(&bundle, &sample.name)?.cells().len();
            limits::SAMPLE_CELLS.check(cells)?;
        }
        let mut options = LoadOptions::default();
        (options.pattern, options.symmetry) = (self.pattern, self.symmetry);
        Ok(Source::load_from(&bundle, &self.names(), &options)?)
    }

    fn size(&self, source: &Source) -> Result<Size3> {
        let size = self.size.map_or(source.default_size(), |Word(size)| size);
        limits::GENERATED_CELLS.check(size.volume()).map(|()| size)
    }

    fn drawn(&self, source: &Source) -> Result<Option<Map>> {
        if self.fill.is_none() && !self.erase.is_empty() {
            return Err(Refusal::bad("`erase` makes holes in a map to `fill`, and there is none"));
        }
        let size = self.size(source)?;
        Ok(self.fill.clone().map(|cells| source.template().with_cells(size, cells)).transpose()?)
    }

    fn job(&self, source: &Source) -> Result<Job> {
        let mut request = wfc::Request::new()
            .size(self.size(source)?)
            .wrap(self.wrap.0)
            .memory_limit(limits::GENERATOR_BYTES);
        for pin in &self.pin {
            request = request.control(Control::pin(pin)?);
        }
        if !self.connect.is_empty() {
            request = request.control(Control::Connect { values: self.connect.clone() });
        }
        if let Some(map) = self.drawn(source)? {
            let holes = self.erase.iter().map(|region| region.0);
            request = request.fill(holes.fold(Fill::new(map), Fill::erase));
        }
        Ok(source.job(&if self.bare { request.bare() } else { request })?)
    }
}

fn solve(generator: &Generator<u32>, work: &Work) -> Result<(Outcome<u32>, Stats)> {
    let mut solver = generator.solver()?;
    loop {
        if let Some(outcome) = solver.advance(STRIDE) {
            return Ok((outcome, solver.stats()));
        }
        work.report(solver.decided() as u64, solver.cell_count() as u64);
    }
}

fn own_format(map: &Map) -> &'static str {
    match map.legend()[0].value {
        Value::Char(_) => "txt",
        Value::Color(_) => "png",
        Value::Tiles(_) => "tmx",
        Value::Number(_) | Value::Name(_) => "csv",
    }
}
