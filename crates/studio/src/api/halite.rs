//! The routes under `/halite`. Only built-in bots play: a name is never run, nor read as a file.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use gridwise_api::halite::viewer::{self, Film};
use gridwise_api::halite::{
    BuiltInBots, Dataset, Destination, Feed, Observe, Play, Preset, Show, Source, Tournament,
    Verdict, View, read_replay,
};
use gridwise_api::{Context, Host, Limit};
use gridwise_formats::Bundle;
use gridwise_halite::{Replay, Ship, State};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_halite_io::results_to_json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::files::{Bytes, Download, Export, File, Upload, bundle};
use crate::refusal::{Refusal, Result};
use crate::work::Work;

/// A request about a game that the server holds.
#[derive(Deserialize)]
pub(super) struct About {
    game: String,
    #[serde(flatten)]
    request: Map<String, Json>,
}

impl About {
    fn open<R: DeserializeOwned>(self, work: &Work) -> Result<(Arc<Replay>, R)> {
        let gone = "the studio no longer holds this game: play or read it again";
        let replay = work.memory.replays.get(&self.game).ok_or_else(|| Refusal::missing(gone))?;
        Ok((replay, serde_json::from_value(self.request.into())?))
    }
}

#[derive(Serialize)]
pub(super) struct Held {
    game: String,
    #[serde(flatten)]
    film: Film,
    /// As the official engine prints them.
    results: Json,
    /// The last turn that each player lasted, which for a survivor is one past the end.
    last_turns: Vec<u32>,
}

fn hold(replay: Replay, work: &Work) -> Result<Held> {
    let game = format!("{:08x}{:08x}", work.fresh_seed(), work.fresh_seed());
    let film = Film::of(&replay)?;
    let results = serde_json::from_str(&results_to_json(&replay, None, &[])?)?;
    let last_turns = replay.statistics.iter().map(|it| it.last_turn_alive).collect();
    work.memory.replays.put(game.clone(), Arc::new(replay));
    Ok(Held { game, film, results, last_turns })
}

/// `POST /halite/play`.
pub(super) fn play(request: Play, work: &Work) -> Result<Held> {
    hold(request.run(&BuiltInBots, &work.context(&Bundle::new()))?.replay, work)
}

/// `POST /halite/read`.
pub(super) fn read(upload: Upload, work: &Work) -> Result<Held> {
    hold(read_replay(upload.only()?.name.as_ref(), &work.context(&bundle(&upload.files)))?, work)
}

/// `POST /halite/verify`.
pub(super) fn verify(upload: Upload, work: &Work) -> Result<Json> {
    let mut verdicts = Vec::new();
    for file in upload.files.chunks(1) {
        work.budget().meter().check()?;
        verdicts.push(Verdict::of_file(file[0].name.as_ref(), &work.context(&bundle(file)))?);
    }
    Ok(json!({"replays": verdicts}))
}

/// `POST /halite/show`.
pub(super) fn show(about: About, work: &Work) -> Result<Json> {
    let (replay, request) = about.open::<Show>(work)?;
    Ok(request.run(&replay, &work.context(&Bundle::new()))?.json())
}

/// `POST /halite/window`.
pub(super) fn window(about: About, work: &Work) -> Result<Json> {
    let (replay, request) = about.open::<Show>(work)?;
    let state = request.run(&replay, &work.context(&Bundle::new()))?.state;
    Ok(viewer::window(&state, ship(&request, &state)?.id)?)
}

fn ship<'a>(request: &Show, state: &'a State) -> Result<&'a Ship> {
    request.ship.and_then(|id| state.ship(id)).ok_or_else(|| Refusal::bad("choose a ship first"))
}

/// `POST /halite/observe`.
pub(super) fn observe(mut about: About, work: &Work) -> Result<Json> {
    let turn = about.request.remove("turn").ok_or_else(|| Refusal::bad("missing field `turn`"))?;
    let (replay, request) = about.open::<Observe>(work)?;
    let (mut json, bytes) =
        observed(&request, &replay.state(serde_json::from_value(turn)?)?, work)?;
    json["files"] = json!([File { name: "observation.npy".into(), data: Bytes(bytes) }]);
    Ok(json)
}

fn observed(request: &Observe, state: &State, work: &Work) -> Result<(Json, Vec<u8>)> {
    let (mut seen, mut bytes) = (request.run(state, &work.context(&Bundle::new()))?, Vec::new());
    seen.write_npy(|part| {
        bytes.extend_from_slice(part);
        Ok(())
    })?;
    Ok((seen.json(), bytes))
}

/// `POST /halite/feed`.
pub(super) fn feed(about: About, work: &Work) -> Result<Json> {
    let (replay, request) = about.open::<Feed>(work)?;
    if request.bot.is_some() {
        return Ok(request
            .run(&replay, &BuiltInBots, &work.context(&Bundle::new()), |_| ())?
            .json());
    }
    let mut transcript = Vec::new();
    request.transcript(&replay, &mut transcript)?;
    Ok(json!({"transcript": String::from_utf8_lossy(&transcript)}))
}

/// `POST /halite/tournament`.
pub(super) fn tournament(request: Tournament, work: &Work) -> Result<Json> {
    Ok(request.run(&mut (), &BuiltInBots, &work.context(&Bundle::new()))?.json())
}

/// Replays, and a request for a dataset of them.
#[derive(Deserialize)]
pub(super) struct Replays {
    #[serde(default)]
    files: Vec<File>,
    #[serde(flatten)]
    request: Map<String, Json>,
}

/// `POST /halite/dataset`.
pub(super) fn dataset(Replays { files, request }: Replays, work: &Work) -> Result<Json> {
    let (request, given) = (serde_json::from_value::<Dataset>(request.into())?, bundle(&files));
    let names: Vec<_> = files.into_iter().map(|file| PathBuf::from(file.name)).collect();
    // A bundle knows a file by the last part of its name, so one would be read in another's place.
    let mut distinct = HashSet::new();
    if let Some(name) = names.iter().find(|name| !distinct.insert(name.file_name())) {
        return Err(Refusal::bad(format!("two files have the name {}", name.display())));
    }
    let (context, mut made) = (work.context(&given), Vec::new());
    let answer = InAnswer(&mut made, &context);
    let replays = names.into_iter().map(Source::File).collect();
    let mut json = request.run(replays, || Ok(answer), &BuiltInBots, &context)?.json();
    json["files"] = json!(made);
    Ok(json)
}

/// A dataset's files, which go back with the answer.
struct InAnswer<'a>(&'a mut Vec<File>, &'a Context<'a>);

impl Destination for InAnswer<'_> {
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> gridwise_api::Result<()> {
        self.0.push(File { name: name.into(), data: Bytes(bytes) });
        self.1.check(Limit::DatasetBytes, self.0.iter().map(|file| file.data.0.len()).sum())
    }

    fn commit(self) -> gridwise_api::Result<()> {
        Ok(())
    }
}

/// `POST /halite/export`: the replay, the windows of a ship's fleet as `npy`, or a picture.
pub(super) fn export(Export { format, request }: Export<About>, work: &Work) -> Result<Download> {
    let ((replay, request), files) = (request.open::<Show>(work)?, Bundle::new());
    let context = work.context(&files);
    Ok(match format.as_str() {
        "hlt" => Download::file("game.hlt", replay::encode(&replay, Compression::Zstd)),
        "json" => Download::file("game.hlt", replay::encode(&replay, Compression::None)),
        "npy" => {
            let view = View { preset: Some(Preset::Full), channels: None, radius: request.radius };
            let state = request.run(&replay, &context)?.state;
            let player = ship(&request, &state)?.owner;
            let (_, bytes) = observed(&Observe { player, board: false, view }, &state, work)?;
            Download::file("windows.npy", bytes)
        }
        _ => {
            let name =
                format!("{}.{format}", if request.ship.is_some() { "window" } else { "board" });
            let shown = request.run(&replay, &context)?;
            Download::file(&name, request.encode_for(&shown, name.as_ref(), &context)?)
        }
    })
}
