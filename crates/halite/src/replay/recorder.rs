use std::sync::Arc;

use gridwise_grid::Grid;

use super::{ENGINE_VERSION, Frame, Incident, Replay, Seat};
use crate::{Command, Error, Event, Game, PlayerId, Ship, State, generator};

/// A game that keeps a [`Replay`] as it is stepped.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recorder {
    game: Game,
    first_turn: u32,
    halite: Grid<u32>,
    start: Frame,
    /// Copies share their past, so that a search can make many.
    #[cfg_attr(feature = "serde", serde(with = "shared"))]
    turns: Vec<Arc<Frame>>,
}

impl Recorder {
    /// Starts to record `game`.
    pub fn new(game: Game) -> Self {
        let state = game.state();
        let fresh =
            generator::generate(state.seed, state.size(), state.map_players, &state.constants);
        let mut start = Frame { incidents: pieces(state), ..Frame::banks_of(&game) };
        if !fresh.as_ref().is_ok_and(|map| map.starts(state)) {
            start.cells = state.halite.iter().map(|(point, &halite)| (point, halite)).collect();
        }
        let halite = fresh.map_or_else(|_| state.halite.clone(), |map| map.halite);
        Self { first_turn: state.turn, game, halite, start, turns: Vec::new() }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// See [`Game::forfeit`].
    pub fn forfeit(&mut self, player: PlayerId) {
        self.game.forfeit(player);
    }

    /// Plays and records one turn; see [`Game::step`].
    pub fn step(&mut self, commands: &[impl AsRef<[Command]>]) -> &[Event] {
        if self.game.is_over() {
            return &[];
        }
        let ships = self.game.state().ships().copied().collect();
        self.game.step(commands);
        let sent = |player| commands.get(player).map_or(&[][..], AsRef::as_ref).to_vec();
        let players = 0..self.game.state().players.len();
        let commands = players
            .map(|player| (!self.game.is_eliminated(player)).then(|| sent(player)))
            .collect();
        self.turns.push(Arc::new(Frame { ships, commands, ..Frame::outcome_of(&self.game) }));
        self.game.events()
    }

    /// The replay, with these names for the players in order. Fails if the game had begun before
    /// it was recorded.
    pub fn finish(
        self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Replay, Error> {
        if self.first_turn != 1 {
            return Err(Error::AlreadyBegun(self.first_turn));
        }
        let state = self.game.state();
        let mut names = names.into_iter().map(Into::into);
        let seats = state.players.iter().zip(&self.start.banks).map(|(player, &bank)| Seat {
            name: names.next().unwrap_or_default(),
            shipyard: player.shipyard,
            bank,
        });
        let seats = seats.collect();
        let end = Frame { ships: state.ships().copied().collect(), ..Frame::banks_of(&self.game) };
        let turns = self.turns.into_iter().map(Arc::unwrap_or_clone);
        Ok(Replay {
            engine_version: ENGINE_VERSION.to_owned(),
            constants: state.constants.clone(),
            seed: state.seed,
            map_players: state.map_players,
            halite: self.halite,
            seats,
            frames: [self.start].into_iter().chain(turns).chain([end]).collect(),
            statistics: self.game.statistics(),
            milliseconds: 0,
        })
    }
}

impl Frame {
    /// The parts of a frame that tell how the last turn came out.
    pub(super) fn outcome_of(game: &Game) -> Self {
        let halite = game.state().halite();
        let cells = game.touched_cells().iter().map(|&point| (point, halite[point])).collect();
        Self { incidents: incidents(game.events()), cells, ..Self::banks_of(game) }
    }

    pub(super) fn banks_of(game: &Game) -> Self {
        let banks = game.state().players.iter().map(|player| player.bank).collect();
        let commands = vec![None; game.state().players.len()];
        Self { commands, banks, deposited: game.deposited().collect(), ..Self::default() }
    }
}

impl Incident {
    fn spawn(ship: &Ship) -> Self {
        Self::Spawn { ship: ship.id, owner: ship.owner, position: ship.position, cargo: ship.cargo }
    }
}

fn incidents(events: &[Event]) -> Vec<Incident> {
    let mut incidents = Vec::new();
    for event in events {
        match (event, incidents.last_mut()) {
            (Event::Wrecked(ship), Some(Incident::Shipwreck { ships, position }))
                if *position == ship.position =>
            {
                ships.push(ship.id);
            }
            (&Event::Wrecked(Ship { id, position, .. }), _) => {
                incidents.push(Incident::Shipwreck { ships: vec![id], position });
            }
            (&Event::Built(Ship { id, owner, position, .. }), _) => {
                incidents.push(Incident::Construct { ship: id, owner, position });
            }
            (Event::Spawned(ship), _) => incidents.push(Incident::spawn(ship)),
            _ => {}
        }
    }
    incidents
}

/// The dropoffs and ships that are there before the first turn, as a viewer expects to hear of them.
fn pieces(state: &State) -> Vec<Incident> {
    let dropoffs = state.players.iter().enumerate().flat_map(|(owner, player)| {
        let built = move |position| Incident::Construct { ship: 0, owner, position };
        player.structures().skip(1).map(built)
    });
    dropoffs.chain(state.ships().map(Incident::spawn)).collect()
}

/// Shared frames are saved as plain ones.
#[cfg(feature = "serde")]
mod shared {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Arc, Frame};

    pub(super) fn serialize<S: Serializer>(
        frames: &[Arc<Frame>],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(frames.iter().map(Arc::as_ref))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<Arc<Frame>>, D::Error> {
        Ok(Vec::<Frame>::deserialize(from)?.into_iter().map(Arc::new).collect())
    }
}
