//! The routes under `/path`.

use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::Context;
use gridwise_api::grid::{Reading, TerrainOptions};
use gridwise_api::path::{
    CellStyle, Crowd, Cut, Field, Find, Ground, GroundOptions, Moves, Scen, Sight, Sources, Survey,
    Verify, View, read_scenario,
};
use gridwise_formats::Format;
use gridwise_grid::Cell;
use gridwise_path::Status;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};

use super::crowd::Tick;
use super::files::{Download, Export, File, bundle};
use super::level::Level;
use super::original::Original;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

type Fields = serde_json::Map<String, serde_json::Value>;

/// What is searched, and a question for it, in one object.
#[derive(Deserialize)]
#[serde(bound = "Q: DeserializeOwned")]
pub(super) struct Request<Q> {
    level: Option<Level>,
    /// With a level, the designer's file that it was read from, which is to have its terrain.
    original: Option<Original>,
    /// In place of a level, the name of the map or the list of edges among `files`.
    map: Option<PathBuf>,
    #[serde(default)]
    files: Vec<File>,
    /// With a level or a map, a name to keep it under, with its options. Alone, it stands for those.
    key: Option<String>,
    /// Whether a route comes with the steps of its search.
    #[serde(default)]
    trace: bool,
    /// Whether a field with a turn cost comes with its steps for each heading, as it does by default.
    facing: Option<bool>,
    /// Whether a picture tints the walls and costs that tiles or colours would hide.
    #[serde(default)]
    tint: bool,
    #[serde(flatten)]
    reading: Reading,
    #[serde(flatten)]
    terrain: TerrainOptions,
    #[serde(flatten)]
    options: GroundOptions,
    #[serde(flatten, deserialize_with = "other_keys")]
    question: Q,
}

/// Reads the keys that no other field took. Unlike `flatten` alone, it refuses those that `Q` lacks.
fn other_keys<'de, D: Deserializer<'de>, Q: DeserializeOwned>(
    rest: D,
) -> std::result::Result<Q, D::Error> {
    Q::deserialize(Fields::deserialize(rest)?).map_err(de::Error::custom)
}

/// What can be exported: a field of view if it says `view`, a route if it has both kinds of ends,
/// and else a field.
pub(super) enum Drawn {
    Route(Find),
    Field(Field),
    View(View),
}

impl<'de> Deserialize<'de> for Drawn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let mut fields = Fields::deserialize(deserializer)?;
        let is_view = fields.remove("view").is_some_and(|value| value == true);
        let has = |key: &str| fields.get(key).is_some_and(|value| !value.is_null());
        let drawn = if is_view {
            View::deserialize(fields).map(Self::View)
        } else if has("from") && (has("to") || has("to_value")) {
            Find::deserialize(fields).map(Self::Route)
        } else {
            Field::deserialize(fields).map(Self::Field)
        };
        drawn.map_err(de::Error::custom)
    }
}

/// An answer of the application layer, with what only the studio adds to it.
#[derive(Serialize)]
struct Reply<A, M> {
    #[serde(flatten)]
    answer: A,
    #[serde(flatten)]
    more: M,
    notes: Vec<String>,
}

/// `POST /path/find`.
pub(super) fn find(request: Request<Find>, work: &Work) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct More {
        trace: Option<gridwise_api::path::Trace>,
    }
    let (files, mut find) = (bundle(&request.files), request.question.clone());
    find.options.show_search |= request.trace;
    let ground = request.ground(Some(&find), work, &work.context(&files))?;
    let mut found = find.run(&ground, &work.context(&files))?;
    found.seen = found.seen.filter(|_| request.question.options.show_search);
    let trace = request.trace.then(|| find.trace(&found, &ground, &work.context(&files)));
    reply(found.json(&ground, CellStyle::Numbers), More { trace: trace.transpose()? }, work)
}

/// `POST /path/field`.
pub(super) fn field(request: Request<Field>, work: &Work) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct More {
        straight_on: Vec<(Cell, Cell)>,
    }
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    let mut table = request.question.run(&ground, &work.context(&files))?;
    // A limit of the request's own is part of its question.
    if let Status::GaveUp(_) = table.status {
        work.budget().meter().check()?;
    }
    let more = More { straight_on: table.straight_on() };
    if request.facing == Some(false) {
        table.facing.clear();
    }
    reply(table.json(&ground, CellStyle::Numbers), more, work)
}

/// `POST /path/sight`.
pub(super) fn sight(request: Request<Sight>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    reply(request.question.run(&*request.ground(None, work, &work.context(&files))?)?, (), work)
}

/// `POST /path/view`.
pub(super) fn view(request: Request<View>, work: &Work) -> Result<Vec<u8>> {
    let ground = request.ground(None, work, &work.context(&bundle(&request.files)))?;
    reply(request.question.run(&ground)?.json(&ground, CellStyle::Numbers), (), work)
}

/// `POST /path/steps`.
pub(super) fn steps(request: Request<Moves>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    let moves = request.question.run(&ground, &work.context(&files))?;
    reply(Moves::json(&moves, &ground, CellStyle::Numbers), (), work)
}

/// `POST /path/survey`.
pub(super) fn survey(request: Request<Survey>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    reply(request.question.run(&ground, &work.context(&files))?, (), work)
}

/// `POST /path/tick`.
pub(super) fn tick(request: Request<Tick>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    reply(request.question.run(&ground.paths, &work.context(&files))?, (), work)
}

/// `POST /path/cut`.
pub(super) fn cut(request: Request<Cut>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    reply(request.question.run(&ground, &work.context(&files))?, (), work)
}

/// `POST /path/crowd`.
pub(super) fn crowd(request: Request<Crowd>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    let planned = request.question.run(&ground, &work.context(&files))?;
    reply(planned.json(&ground, CellStyle::Numbers), (), work)
}

/// `POST /path/verify`.
pub(super) fn verify(request: Request<Verify>, work: &Work) -> Result<Vec<u8>> {
    let files = bundle(&request.files);
    let ground = request.ground(None, work, &work.context(&files))?;
    let answer = request.question.run(&ground, &work.context(&files))?;
    reply(answer.json(&ground, CellStyle::Numbers), (), work)
}

#[derive(Deserialize)]
pub(super) struct Scenario {
    files: Vec<File>,
    scen: PathBuf,
    map: Option<PathBuf>,
    #[serde(flatten)]
    reading: Reading,
    #[serde(flatten, deserialize_with = "other_keys")]
    request: Scen,
}

/// `POST /path/scen`.
pub(super) fn scen(scenario: Scenario, work: &Work) -> Result<Vec<u8>> {
    let Scenario { files, scen, map, reading, request } = scenario;
    let files = bundle(&files);
    let context = work.context(&files);
    let (scenario, map) = read_scenario(&scen, map.as_deref(), &reading, &context)?;
    reply(request.run(scenario.trials(), &map, &context)?, (), work)
}

/// `POST /path/export`: the map, or a picture of the route or the field.
pub(super) fn export(
    Export { format, request }: Export<Request<Drawn>>,
    work: &Work,
) -> Result<Download> {
    let files = bundle(&request.files);
    let find = if let Drawn::Route(find) = &request.question { Some(find) } else { None };
    let ground = request.ground(find, work, &work.context(&files))?;
    let (backdrop, context) = (ground.backdrop()?, work.context(&files));
    let (stem, figure) = match (format.as_str(), &request.question) {
        ("svg" | "png", Drawn::Route(find)) => {
            ("route", find.run(&ground, &context)?.figure(&backdrop))
        }
        ("svg" | "png", Drawn::Field(field)) => {
            let table = field.run(&ground, &context)?;
            (
                if table.sources == Sources::Starts { "range" } else { "field" },
                table.figure(&backdrop),
            )
        }
        ("svg" | "png", Drawn::View(view)) => ("view", view.run(&ground)?.figure(&backdrop)),
        ("csv" | "npy", _) => {
            return Download::map("map", &format, &backdrop.map.to_costs(backdrop.terrain)?);
        }
        _ => {
            let Some(own) = request.original.as_ref().map(Original::path) else {
                return Download::map("map", &format, backdrop.map);
            };
            let path = own.with_extension(&format);
            let format = match Format::of(&path)? {
                // The designer's own JSON keeps its links, and is not made over for the web.
                Format::Json if path == own => Format::Tmj,
                format => format,
            };
            return Download::map_at(&path, format, backdrop.map);
        }
    };
    let figure = if request.tint { figure.veil(backdrop.map, backdrop.terrain) } else { figure };
    Download::drawing(stem, &format, &figure.drawing())
}

fn reply(answer: impl Serialize, more: impl Serialize, work: &Work) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Reply { answer, more, notes: work.take_notes() })?)
}

impl<Q> Request<Q> {
    /// The ground that came with the request, made ready for `find`, or the one that its key names.
    fn ground(&self, find: Option<&Find>, work: &Work, context: &Context) -> Result<Arc<Ground>> {
        let Self { level, original, map, key, reading, terrain, options, .. } = self;
        let mut ground = match (level, map, key) {
            (Some(level), None, _) => {
                let mut map = reading.apply(level.clone().into_map()?, context)?;
                if let Some(original) = original {
                    map = original.with_edits(&map, work)?;
                }
                options.on_map(map.into(), terrain, context)?
            }
            _ if original.is_some() => return Err(Refusal::bad("an `original` needs a `level`")),
            (None, Some(map), _) => options.read(map, reading, terrain, context)?,
            (None, None, Some(_))
                if (options.clone(), reading.clone(), terrain.clone()) != Default::default() =>
            {
                let reason = "a `key` keeps options such as `wrap`: send the `level` again";
                return Err(Refusal::bad(reason));
            }
            (None, None, Some(key)) => {
                let reason = "the studio no longer holds this level: send it again";
                return work.memory.grounds.get(key).ok_or_else(|| Refusal::missing(reason));
            }
            _ => return Err(Refusal::bad("give either a `level`, a `map`, or the `key` of one")),
        };
        if let Some(find) = find {
            find.prepare(&mut ground, context)?;
        }
        let ground = Arc::new(ground);
        if let Some(key) = key {
            work.memory.grounds.put(key.clone(), ground.clone());
        }
        Ok(ground)
    }
}
