//! The routes under `/level`.

use std::path::PathBuf;

use gridwise_api::Context;
use gridwise_api::grid::Reading;
use gridwise_api::level::{self, Furnish, Inspect, Sketch};
use gridwise_formats::Map;
use gridwise_level::LoadOptions;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::files::{Download, Export, File, bundle, subjects};
use super::level::Level;
use super::preview;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

#[derive(Deserialize)]
pub(super) struct Sketching {
    /// A built-in, or the name of one of the files. Without it, any files are the source.
    dress: Option<PathBuf>,
    #[serde(default)]
    files: Vec<File>,
    #[serde(flatten)]
    options: LoadOptions,
    /// It comes last, and refuses the fields that no group has.
    #[serde(flatten)]
    sketch: Sketch,
}

/// `POST /level/sketch`.
pub(super) fn sketch(request: Sketching, work: &Work) -> Result<Json> {
    let files = bundle(&request.files);
    let context = work.context(&files);
    let sources: Vec<PathBuf> = match request.dress {
        Some(name) => vec![name],
        None => subjects(&request.files).iter().map(|file| file.name.as_str().into()).collect(),
    };
    let source = level::load(&sources, &request.options, &context)?;
    let sketched = request.sketch.run(source.as_ref(), &context)?;
    let format = match source {
        None => "txt",
        Some(_) if sketched.map.project().is_some() => "ldtk",
        Some(_) => "tmx",
    };
    let mut answer = sketched.json();
    answer["plan"] = json!(Level::of(&sketched.plan)?);
    let written = Download::map("level", format, &sketched.map)?;
    (answer["files"], answer["level"]) = (json!(written.files), json!(written.level));
    answer["sources"] = json!(sources);
    answer["notes"] = work.take_notes().into();
    Ok(answer)
}

/// A request about a map among some files.
#[derive(Deserialize)]
pub(super) struct About<R> {
    files: Vec<File>,
    /// Its name, if several of the files could be meant.
    map: Option<PathBuf>,
    #[serde(default)]
    preview: bool,
    #[serde(flatten)]
    reading: Reading,
    /// It comes last, and refuses the fields that no group has.
    #[serde(flatten)]
    request: R,
}

impl<R> About<R> {
    fn name(&self) -> Result<PathBuf> {
        match (&self.map, &subjects(&self.files)[..]) {
            (Some(name), _) => Ok(name.clone()),
            (None, [file]) => Ok(file.name.as_str().into()),
            (None, all) => Err(Refusal::bad(format!("give one map to read, not {}", all.len()))),
        }
    }

    fn with_map<T>(&self, work: &Work, run: impl Fn(&Map, &Context) -> Result<T>) -> Result<T> {
        let files = bundle(&self.files);
        let context = work.context(&files);
        run(&self.reading.read(&self.name()?, &context)?, &context)
    }
}

/// `POST /level/inspect`.
pub(super) fn inspect(about: About<Inspect>, work: &Work) -> Result<Json> {
    about.with_map(work, |map, context| {
        let inspected = about.request.run(map, context)?;
        let mut answer = json!(inspected.json());
        answer["map"] = json!(about.name()?);
        answer["notes"] = work.take_notes().into();
        if about.preview {
            let terrain = about.request.terrain.rules().apply(map)?;
            answer["preview"] = json!({
                "level": Level::of(&map.clone().with_terrain(&terrain))?,
                "picture": preview::picture(map)?,
                "aspect": map.tile_size().map(|it| f64::from(it.height()) / f64::from(it.width())),
                "is_isometric": map.is_isometric(),
                "origin": [map.origin().x, map.origin().y],
                "labels": inspected.labels(),
                "tints": Json::from_iter(inspected.tints().iter().map(ToString::to_string)),
                "route": inspected.structure.route,
            });
        }
        Ok(answer)
    })
}

/// `POST /level/furnish`.
pub(super) fn furnish(about: About<Furnish>, work: &Work) -> Result<Json> {
    about.with_map(work, |map, context| {
        let mut answer = json!(about.request.run(map, context)?.json());
        answer["notes"] = work.take_notes().into();
        Ok(answer)
    })
}

/// `POST /level/export`. The format `picture` gives the PNG of what `svg` draws, and `structure`
/// that of what inspecting finds.
pub(super) fn export(export: Export<About<Furnish>>, work: &Work) -> Result<Download> {
    let (format, furnish) = (export.format.as_str(), &export.request.request);
    export.request.with_map(work, |map, context| {
        if format == "structure" {
            let (wrap, terrain) = (furnish.wrap, furnish.terrain.clone());
            let inspected = Inspect { wrap, terrain, ..Inspect::default() }.run(map, context)?;
            return Download::drawing("structure", "png", &inspected.figure(true).drawing());
        }
        let furnished = furnish.run(map, context)?;
        match format {
            "picture" => Download::drawing("ready", "png", &furnished.figure(true).drawing()),
            "svg" => Download::drawing("ready", "svg", &furnished.figure(true).drawing()),
            _ => Download::map("ready", format, &furnished.level.map),
        }
    })
}
