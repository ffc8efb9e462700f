//! The routes under `/wfc`.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use gridwise_api::wfc::{self, Batch, Batched, Generate, Inspect, Status, Trace};
use gridwise_api::{Context, Limit};
use gridwise_formats::{Bundle, Map, Value, image};
use gridwise_grid::Size;
use gridwise_level::{LoadOptions, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::files::{Bytes, Download, Export, File, bundle, subjects};
use super::level::Level;
use super::preview::Preview;
use crate::refusal::{Refusal, Result};
use crate::work::{Work, locked};

/// A built-in, or the files that hold a source.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Origin {
    built_in: Option<String>,
    files: Vec<File>,
}

impl Origin {
    /// The source as the command line names it.
    fn paths(&self) -> Vec<PathBuf> {
        let files = subjects(&self.files).into_iter().map(|file| &file.name);
        self.built_in.iter().chain(files).map(PathBuf::from).collect()
    }

    fn load(&self, options: &LoadOptions, work: &Work) -> Result<Source> {
        if self.built_in.is_some() != self.files.is_empty() {
            return Err(Refusal::bad("give either `built_in` or `files`"));
        }
        Ok(wfc::load(&self.paths(), options, &work.context(&bundle(&self.files)))?)
    }
}

/// For the work after loading, which reads no file.
fn context(work: &Work) -> Context<'_> {
    static NO_FILES: LazyLock<Bundle> = LazyLock::new(Bundle::new);
    work.context(&*NO_FILES)
}

#[derive(Deserialize)]
pub(super) struct Request {
    /// The cells of an earlier result from the same source.
    fill: Option<Vec<u32>>,
    /// The `tiles` of each entry of that result's legend, since a style makes new stacks of them.
    #[serde(default)]
    fill_tiles: Vec<Vec<u32>>,
    /// A rough map to follow.
    guide: Option<Level>,
    #[serde(default)]
    trace: bool,
    #[serde(default)]
    preview: bool,
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    options: LoadOptions,
    /// It comes last, and refuses the fields that no group has.
    #[serde(flatten)]
    generate: Generate,
}

impl Request {
    /// Loads the source, and makes maps of the guide and of the cells to fill.
    fn prepare(&mut self, work: &Work) -> Result<Source> {
        let source = self.origin.load(&self.options, work)?;
        self.generate.request.guide = self.guide.take().map(Level::into_map).transpose()?;
        if let Some(cells) = self.fill.take() {
            let size = source.size_for(&self.generate.request)?;
            self.generate.request.fill = Some(self.legend(&source, work)?.with_cells(size, cells)?);
        }
        Ok(source)
    }

    /// A map with the legend that the cells to fill index.
    fn legend(&self, source: &Source, work: &Work) -> Result<Map> {
        let (template, stacks) = (source.template(), &self.fill_tiles);
        let Some(document) = template.document().filter(|_| !stacks.is_empty()) else {
            return Ok(template.clone());
        };
        context(work).check(Limit::LegendValues, stacks.len())?;
        if stacks.iter().any(|stack| stack.len() != document.depth()) {
            return Err(Refusal::bad("each of `fill_tiles` needs a tile for each layer"));
        }
        let row = template.with_stacks(Size::from_lengths(stacks.len(), 1)?, &stacks.concat())?;
        let legend =
            row.cells().iter().map(|&entry| row.legend()[entry as usize].clone()).collect();
        let legend = Map::new(Size::new(1, 1)?, vec![0], legend)?;
        Ok(legend.with_layout(row.layout()).with_document(document.clone()))
    }
}

#[derive(Serialize)]
pub(super) struct Generated {
    /// What the command prints.
    #[serde(flatten)]
    report: Json,
    /// Unless it is solved, the cells mean nothing.
    level: Level,
    /// A view of a map of cubes, as a PNG.
    solid: Option<Bytes>,
    sources: Vec<PathBuf>,
    is_sample: bool,
    /// The format in which a result can be read back to be filled.
    own_format: &'static str,
    notes: Vec<String>,
    film: Option<Trace>,
    preview: Option<Preview>,
}

/// `POST /wfc/generate`.
pub(super) fn generate(mut request: Request, work: &Work) -> Result<Generated> {
    let source = request.prepare(work)?;
    let answer = request.generate.run(&source, &context(work))?;
    let mut report = answer.json();
    report["reason"] = Status::of(&answer.outcome).1.into();
    report["cell"] = answer.cell().map(|cell| cell.index()).into();
    let solid = answer.map().filter(|map| map.is_solid()).and_then(|map| map.solid_view().ok());
    let first = &source.template().legend()[0].value;
    Ok(Generated {
        report,
        level: Level::of(answer.map().or(answer.canvas()).unwrap_or(source.template()))?,
        solid: solid.map(|view| Bytes(image::encode(&view))),
        sources: request.origin.paths(),
        is_sample: matches!(first, Value::Char(_) | Value::Number(_) | Value::Color(_)),
        own_format: own_format(source.template()),
        notes: work.take_notes(),
        film: if request.trace { answer.trace(&context(work))? } else { None },
        preview: request.preview.then(|| Preview::of(&source, answer.map())).transpose()?,
    })
}

/// `POST /wfc/export`. The format `fill` gives the map that the request fills.
pub(super) fn export(
    Export { format, mut request }: Export<Request>,
    work: &Work,
) -> Result<Download> {
    let source = request.prepare(work)?;
    if format == "fill" {
        let drawn = request.generate.request.fill;
        let drawn = drawn.ok_or_else(|| Refusal::bad("the request fills no map"))?;
        return Download::map("before", own_format(&drawn), &drawn);
    }
    let answer = request.generate.run(&source, &context(work))?;
    let Some(map) = answer.map() else {
        return Err(Refusal::bad(Status::of(&answer.outcome).1.unwrap_or_default()));
    };
    match format.as_str() {
        "gif" => Ok(Download::file("collapse.gif", answer.gif(&context(work))?)),
        "svg" => {
            let figure = wfc::figure(map, &wfc::title(&request.origin.paths()), answer.seed);
            Download::drawing("map", "svg", &figure.drawing())
        }
        _ => Download::map("map", &format, map),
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Inspecting {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    options: LoadOptions,
    #[serde(flatten)]
    inspect: Inspect,
}

/// `POST /wfc/inspect`.
pub(super) fn inspect(request: Inspecting, work: &Work) -> Result<Json> {
    let source = request.origin.load(&request.options, work)?;
    let (rules, context) = (request.inspect.run(&source)?, context(work));
    let mut json = rules.json(&context)?;
    rules.warn(&context);
    json["notes"] = work.take_notes().into();
    Ok(json)
}

#[derive(Deserialize)]
pub(super) struct Batching {
    /// The name of the `samples.xml` among the files.
    list: PathBuf,
    files: Vec<File>,
    #[serde(flatten)]
    batch: Batch,
}

#[derive(Serialize)]
pub(super) struct Outputs {
    #[serde(flatten)]
    report: Batched,
    files: Vec<File>,
    notes: Vec<String>,
}

/// `POST /wfc/batch`.
pub(super) fn batch(request: Batching, work: &Work) -> Result<Outputs> {
    let (inputs, made) = (bundle(&request.files), Mutex::new(Vec::new()));
    // The request's time is for all of its outputs together.
    let context = Context { budget: work.budget().started(), ..work.context(&inputs) };
    let report = request.batch.load(&request.list, &context)?.run(
        Path::new(""),
        &context,
        &|path, bytes| {
            locked(&made)
                .push(File { name: path.display().to_string(), data: Bytes(bytes.into()) });
            Ok(())
        },
    );
    let mut files = std::mem::take(&mut *locked(&made));
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Outputs { report, files, notes: work.take_notes() })
}
