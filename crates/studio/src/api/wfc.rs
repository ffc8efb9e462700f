//! The routes under `/wfc`.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use gridwise_api::wfc::{self, Batch, Batched, Generated, Inspect, Several, Status};
use gridwise_api::{Context, Limit};
use gridwise_formats::{Bundle, Map, Value};
use gridwise_grid::Size;
use gridwise_level::{LoadOptions, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::files::{Bytes, Download, Export, File, bundle, subjects};
use super::level::Level;
use super::offers::Offers;
use super::preview::{self, Preview};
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
fn context<'a>(work: &'a Work) -> Context<'a> {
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
    /// Those cells are the sample's, or an edit of them, so they keep its objects and its origin.
    #[serde(default)]
    fill_sample: bool,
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
    several: Several,
}

impl Request {
    /// Loads the source, and makes maps of the guide and of the cells to fill.
    fn prepare(&mut self, work: &Work) -> Result<Source> {
        let source = self.origin.load(&self.options, work)?;
        self.several.generate.request.guide = self.guide.take().map(Level::into_map).transpose()?;
        if let Some(cells) = self.fill.take() {
            let size = source.size_for(&self.several.generate.request)?;
            let mut drawn = self.legend(&source, work)?.with_cells(size, cells)?;
            if self.fill_sample {
                let sample = self.sample(&source)?.filter(|sample| sample.size() == size);
                let sample =
                    sample.ok_or_else(|| Refusal::bad("no sample has the size to fill"))?;
                drawn = drawn.with_layout(sample.layout()).with_origin(sample.origin());
                if let Some(document) = sample.document() {
                    drawn = drawn.with_document(document.clone());
                }
                if let Some(project) = sample.project() {
                    drawn = drawn.with_project(project.clone());
                }
            }
            self.several.generate.request.fill = Some(drawn);
        }
        Ok(source)
    }

    /// The map that the source was learned from, or the first of them, whole as it is in its file.
    fn sample(&self, source: &Source) -> Result<Option<Map>> {
        let (files, paths) = (bundle(&self.origin.files), self.origin.paths());
        Ok(match (paths.iter().find(|path| self.options.is_sample(&files, path)), source.style()) {
            (Some(path), _) => {
                let map = self.options.read_map(&files, path)?;
                // Its cells must index the source's legend, which has no entities.
                Some(map.project().map(|project| project.sample(&map)).transpose()?.unwrap_or(map))
            }
            (None, Some(style)) => style.samples().first().cloned(),
            (None, None) => is_sample(source).then(|| source.template().clone()),
        })
    }

    /// The format of the map to fill. A project would need another `level` than the sample's.
    fn fill_format(&self, map: &Map) -> &'static str {
        if map.project().is_some() && !self.fill_sample { "csv" } else { own_format(map) }
    }

    /// What the command prints of one level, with its cells and what else was asked for.
    fn report(&self, made: &Generated, source: &Source, work: &Work) -> Result<Json> {
        let mut report = made.json();
        report["reason"] = Status::of(&made.outcome).1.into();
        report["hints"] = json!(made.advice().map(|advice| advice.hints).unwrap_or_default());
        report["cell"] = made.cell().map(|cell| cell.index()).into();
        // Unless it is solved, the cells mean nothing.
        report["level"] =
            json!(Level::of(made.map().or(made.canvas()).unwrap_or(source.template()))?);
        report["solid"] = json!(made.map().and_then(preview::solid));
        let pictured = made.map().filter(|_| self.preview);
        report["picture"] = json!(pictured.map(preview::picture).transpose()?);
        report["film"] = json!(if self.trace { made.trace(&context(work))? } else { None });
        Ok(report)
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

/// `POST /wfc/generate`.
pub(super) fn generate(mut request: Request, work: &Work) -> Result<Json> {
    let source = request.prepare(work)?;
    let levels = request.several.run(&source, &context(work))?;
    let reports = levels.each.iter().map(|made| request.report(made, &source, work));
    let mut answer = levels.json(reports.collect::<Result<_>>()?);
    answer["sources"] = json!(request.origin.paths());
    answer["is_sample"] = is_sample(&source).into();
    answer["own_format"] = own_format(source.template()).into();
    answer["fill_format"] = request.fill_format(source.template()).into();
    answer["notes"] = work.take_notes().into();
    if request.preview {
        let sample = request.sample(&source)?;
        let (sample, level) = (sample.as_ref(), levels.each.iter().find_map(Generated::map));
        answer["preview"] = json!(Preview::of(&source, sample)?);
        answer["offers"] =
            json!(Offers::of(&source, sample, &request.several.generate.request, level));
    }
    Ok(answer)
}

/// `POST /wfc/export`. The format `fill` gives the map that the request fills, and `picture` the
/// PNG of what `svg` draws.
pub(super) fn export(
    Export { format, mut request }: Export<Request>,
    work: &Work,
) -> Result<Download> {
    let source = request.prepare(work)?;
    if format == "fill" {
        let drawn = request.several.generate.request.fill.take();
        let drawn = drawn.ok_or_else(|| Refusal::bad("the request fills no map"))?;
        return Download::map("before", request.fill_format(&drawn), &drawn);
    }
    let (is_drawing, is_list) =
        (format == "svg" || format == "picture", request.several.count.is_some());
    if is_list && !is_drawing {
        return Err(Refusal::bad(
            "several levels are saved as `picture` or `svg`, or each by its seed",
        ));
    }
    let levels = request.several.run(&source, &context(work))?;
    let first = &levels.each[0];
    let unsolved = || Refusal::bad(Status::of(&first.outcome).1.unwrap_or_default());
    if is_drawing {
        let drawing = levels.drawing(&wfc::title(&request.origin.paths()), &source)?;
        let (stem, ending) =
            (if is_list { "sheet" } else { "map" }, if format == "svg" { "svg" } else { "png" });
        return Download::drawing(stem, ending, &drawing.ok_or_else(unsolved)?);
    }
    let map = first.map().ok_or_else(unsolved)?;
    match format.as_str() {
        "gif" => Ok(Download::file("collapse.gif", first.gif(&context(work))?)),
        _ => Download::map("map", &format, map),
    }
}

/// Whether its values are a sample's characters, numbers or colours.
fn is_sample(source: &Source) -> bool {
    matches!(
        source.template().legend()[0].value,
        Value::Char(_) | Value::Number(_) | Value::Color(_)
    )
}

/// The format in which a level can be read back to be filled.
fn own_format(map: &Map) -> &'static str {
    match map.legend()[0].value {
        _ if map.project().is_some() => "ldtk",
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
