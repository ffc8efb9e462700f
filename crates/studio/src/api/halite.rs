//! The routes under `/halite`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use gridwise_formats::npy;
use gridwise_grid::Size;
use gridwise_halite::replay::Recorder;
use gridwise_halite::{
    Action, Bot, Channel, Direction, Game, Observer, Replay, Ship, ShipId, State,
};
use gridwise_halite_io::replay::{self, Compression};
use gridwise_network::{Network, bots};
use gridwise_render::halite as draw;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::Word;
use super::files::{Download, Export, Upload};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::work::Work;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Play {
    bots: Vec<String>,
    size: Word<Size>,
    seed: u32,
}

/// A moment of a game on the shelf.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Moment {
    game: String,
    turn: u32,
    ship: Option<ShipId>,
}

#[derive(Serialize)]
pub(super) struct Film {
    game: String,
    width: u32,
    height: u32,
    seed: u32,
    players: Vec<String>,
    /// The state in which each turn's moves were chosen, and then the end.
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    banks: Vec<u64>,
    /// Id, owner, cell and cargo.
    ships: Vec<(ShipId, usize, usize, u32)>,
    /// Owner and cell. A player's first is its shipyard.
    structures: Vec<(usize, usize)>,
    /// The cells whose halite differs from the last frame's, or at first from 0, with the amount.
    halite: Vec<(usize, u32)>,
}

/// `POST /halite/play`. Only built-in bots play: a name is never run, nor read as a file.
pub(super) fn play(Play { bots, size: Word(size), seed }: Play, work: &Work) -> Result<Film> {
    limits::SEA_CELLS.check(size.area())?;
    let game = Game::builder().seed(seed).size(size).players(bots.len()).build()?;
    let id = id_of((&bots, size.width(), size.height(), seed));
    let mut bots = bots.iter().map(|name| Ok(bots::by_name(name)?)).collect::<Result<Vec<_>>>()?;
    let (mut recorder, mut commands) = (Recorder::new(game), Vec::new());
    let mut meter = work.budget().meter();
    while !recorder.game().is_over() {
        meter.check()?;
        let state = recorder.game().state();
        work.report(state.turn().into(), state.turn_limit().into());
        recorder.game().ask(&mut bots, &mut commands);
        recorder.step(&commands);
    }
    shelve(id, recorder.finish(bots.iter().map(Bot::name))?, work)
}

/// `POST /halite/read`.
pub(super) fn read(upload: Upload, work: &Work) -> Result<Film> {
    let file = upload.only()?;
    let replay = file.parse(replay::decode)?;
    limits::SEA_CELLS.check(replay.halite.size().area())?;
    limits::TURNS.check(replay.turns() as usize)?;
    replay.check().map_err(|error| Refusal::bad(format!("{}: {error}", file.name)))?;
    shelve(id_of(file), replay, work)
}

/// `POST /halite/window`: what a network is given for one ship, in every channel, and the chance
/// that `cnn` gives to each of its moves.
pub(super) fn window(moment: Moment, work: &Work) -> Result<Json> {
    let (_, state) = moment.find(work)?;
    let ship = moment.ship(&state)?;
    let mut observer = observer()?;
    let mut window = vec![0.0; observer.window_len()];
    observer.look(&state, ship.owner);
    observer.write_window(ship.position, &mut window)?;
    let channel = |(index, channel): (usize, &Channel)| {
        let values = window.iter().skip(index).step_by(Channel::FULL.len());
        let values = values.copied().map(short);
        json!({"name": channel.name(), "values": Json::from_iter(values)})
    };
    let channels = Json::from_iter(Channel::FULL.iter().enumerate().map(channel));
    Ok(json!({"side": observer.shape()[0], "channels": channels, "moves": moves(&state, ship)?}))
}

fn moves(state: &State, ship: &Ship) -> Result<Json> {
    let fleet = Network::cnn().probabilities(state, ship.owner)?;
    let place = state.player(ship.owner).ships().partition_point(|other| other.id < ship.id);
    let moves = Direction::ALL.iter().zip(fleet[place]);
    Ok(moves.map(|(way, chance)| json!({"name": Action::Move(*way).name(), "probability": short(chance)})).collect())
}

/// The nearest short decimal, and not the float's whole expansion.
fn short(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6
}

/// `POST /halite/export`: the replay as `hlt`, the windows of a ship's fleet as `npy`, or a picture
/// of the ship's window or else of the board.
pub(super) fn export(Export { format, request }: Export<Moment>, work: &Work) -> Result<Download> {
    let (replay, state) = request.find(work)?;
    match (format.as_str(), request.ship) {
        ("hlt", _) => Ok(Download::file("game.hlt", replay::encode(&replay, Compression::Zstd))),
        ("npy", _) => {
            let (owner, mut observer) = (request.ship(&state)?.owner, observer()?);
            let shape = [&[state.player(owner).ships().len()][..], &observer.shape()].concat();
            Ok(Download::file("windows.npy", npy::encode(&shape, observer.windows(&state, owner))))
        }
        (_, Some(_)) => {
            let figure = draw::window(&state, request.ship(&state)?, Observer::DEFAULT_RADIUS)?;
            Download::drawing("window", &format, &figure.drawing())
        }
        (_, None) => Download::drawing("board", &format, &draw::board(&replay, &state).drawing()),
    }
}

impl Moment {
    fn find(&self, work: &Work) -> Result<(Arc<Replay>, State)> {
        let gone =
            || Refusal::missing("the studio no longer holds this game: play or read it again");
        let replay = work.memory.replays.get(&self.game).ok_or_else(gone)?;
        let state = replay.state(self.turn)?;
        Ok((replay, state))
    }

    fn ship<'a>(&self, state: &'a State) -> Result<&'a Ship> {
        let id = self.ship.ok_or_else(|| Refusal::bad("choose a ship first"))?;
        let sunk = || Refusal::bad(format!("ship {id} is not afloat on turn {}", self.turn));
        state.ship(id).ok_or_else(sunk)
    }
}

fn observer() -> Result<Observer> {
    Ok(Observer::new(Channel::FULL, Observer::DEFAULT_RADIUS)?)
}

fn id_of(origin: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    origin.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn shelve(game: String, replay: Replay, work: &Work) -> Result<Film> {
    let size = replay.halite.size();
    let mut halite = vec![0; size.area()];
    let frames = replay.states().map(|state| Ok(Frame::of(&state?, &mut halite)));
    let film = Film {
        game: game.clone(),
        width: size.width(),
        height: size.height(),
        seed: replay.seed,
        players: (0..replay.seats.len()).map(|player| draw::player_name(&replay, player)).collect(),
        frames: frames.collect::<Result<_>>()?,
    };
    work.memory.replays.put(game, Arc::new(replay));
    Ok(film)
}

impl Frame {
    /// `shown` is the halite of the last frame, and becomes this one's.
    fn of(state: &State, shown: &mut [u32]) -> Self {
        let (torus, halite) = (state.torus(), state.halite().values());
        let changed = (0..shown.len()).filter(|&cell| shown[cell] != halite[cell]);
        let changed = changed.map(|cell| (cell, halite[cell])).collect();
        shown.copy_from_slice(halite);
        let structures = state.players().iter().enumerate().flat_map(|(owner, player)| {
            player.structures().map(move |at| (owner, torus.index(at)))
        });
        let ship = |ship: &Ship| (ship.id, ship.owner, torus.index(ship.position), ship.cargo);
        Self {
            banks: state.players().iter().map(|player| player.bank()).collect(),
            ships: state.ships().map(ship).collect(),
            structures: structures.collect(),
            halite: changed,
        }
    }
}
