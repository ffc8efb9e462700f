//! A game as a page plays it back.

use gridwise_halite::{Action, Channel, Direction, Observer, PlayerId, Replay, ShipId, State};
use gridwise_network::Network;
use gridwise_render::halite::player_names;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::show::not_afloat;
use crate::Result;

/// A whole game.
#[derive(Clone, Debug, Serialize)]
pub struct Film {
    width: u32,
    height: u32,
    seed: u32,
    players: Vec<String>,
    /// The state in which each turn's moves were chosen, and then the end.
    frames: Vec<Frame>,
}

#[derive(Clone, Debug, Serialize)]
struct Frame {
    banks: Vec<u64>,
    /// Id, owner, cell and cargo.
    ships: Vec<(ShipId, PlayerId, usize, u32)>,
    /// Owner and cell. A player's first is its shipyard.
    structures: Vec<(PlayerId, usize)>,
    /// The cells whose halite differs from the last frame's, or at first from 0, with the amount.
    halite: Vec<(usize, u32)>,
}

impl Film {
    /// The film of `replay`.
    pub fn of(replay: &Replay) -> Result<Self> {
        let (size, players) = (replay.halite.size(), player_names(replay));
        let (mut shown, mut frames) = (vec![0; size.area()], Vec::new());
        for state in replay.states() {
            let state = state?;
            let (torus, halite) = (state.torus(), state.halite().values());
            let changed = (0..shown.len()).filter(|&cell| shown[cell] != halite[cell]);
            let structures = state.players().iter().enumerate().flat_map(|(owner, player)| {
                player.structures().map(move |at| (owner, torus.index(at)))
            });
            let ships =
                state.ships().map(|it| (it.id, it.owner, torus.index(it.position), it.cargo));
            frames.push(Frame {
                banks: state.players().iter().map(|player| player.bank()).collect(),
                ships: ships.collect(),
                structures: structures.collect(),
                halite: changed.map(|cell| (cell, halite[cell])).collect(),
            });
            shown.copy_from_slice(halite);
        }
        Ok(Self { width: size.width(), height: size.height(), seed: replay.seed, players, frames })
    }
}

/// What a network is given for one ship, in every channel, and the chance that `cnn` gives to each
/// of its moves.
pub fn window(state: &State, id: ShipId) -> Result<Json> {
    // The nearest short decimal, and not the float's whole expansion.
    let short = |value: &f32| (f64::from(*value) * 1e6).round() / 1e6;
    let ship = state.ship(id).ok_or_else(|| not_afloat(state, id))?;
    let mut observer = Observer::new(Channel::FULL, Observer::DEFAULT_RADIUS)?;
    let mut window = vec![0.0; observer.window_len()];
    observer.look(state, ship.owner);
    observer.write_window(ship.position, &mut window)?;
    let channels = Channel::FULL.iter().enumerate().map(|(index, channel)| {
        let values = window.iter().skip(index).step_by(Channel::FULL.len()).map(short);
        json!({"name": channel, "values": Json::from_iter(values)})
    });
    let fleet = Network::cnn()?.probabilities(state, ship.owner)?;
    let place = state.player(ship.owner).ships().partition_point(|other| other.id < id);
    let moves = Direction::ALL.iter().zip(&fleet[place]).map(
        |(&way, chance)| json!({"name": Action::Move(way).name(), "probability": short(chance)}),
    );
    let (channels, moves) = (Json::from_iter(channels), Json::from_iter(moves));
    Ok(json!({"side": observer.shape()[0], "channels": channels, "moves": moves}))
}
