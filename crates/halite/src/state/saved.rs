//! A state as it is saved. What follows from the rest is left out, and loading checks all that
//! [`StateBuilder`](super::StateBuilder) does.

use gridwise_grid::Grid;
use serde::{Deserialize, Serialize};

use crate::{Constants, Error, Player, State};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedState {
    constants: Constants,
    seed: u32,
    map_players: usize,
    turn: u32,
    halite: Grid<u32>,
    players: Vec<Player>,
}

impl From<State> for SavedState {
    fn from(state: State) -> Self {
        let State { constants, seed, map_players, turn, halite, players, .. } = state;
        Self { constants, seed, map_players, turn, halite, players }
    }
}

impl TryFrom<SavedState> for State {
    type Error = Error;

    fn try_from(saved: SavedState) -> Result<Self, Error> {
        let mut state = Self::builder(saved.halite)
            .constants(saved.constants)
            .seed(saved.seed)
            .map_players(saved.map_players)
            .turn(saved.turn);
        for (owner, player) in saved.players.into_iter().enumerate() {
            state = state.player(player.shipyard, player.bank);
            for dropoff in player.dropoffs {
                state = state.dropoff(owner, dropoff.id, dropoff.position);
            }
            for ship in player.ships {
                state = state.ship(ship.owner, ship.id, ship.position, ship.cargo);
            }
        }
        state.build()
    }
}
