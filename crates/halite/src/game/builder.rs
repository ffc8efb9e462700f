use gridwise_grid::Size;

use crate::{Constants, Error, Game, MAX_PLAYERS, State, default_side, generator};

/// Sets up a [`Game`] on a map from the contest's generator.
#[derive(Clone, Debug)]
#[must_use]
pub struct GameBuilder {
    seed: u32,
    size: Option<Size>,
    players: usize,
    map_players: Option<usize>,
    turn_limit: Option<u32>,
    constants: Constants,
}

impl Default for GameBuilder {
    fn default() -> Self {
        let constants = Constants::default();
        Self { seed: 0, size: None, players: 2, map_players: None, turn_limit: None, constants }
    }
}

impl GameBuilder {
    /// The map's seed. The default is 0.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The map's size. By default the seed picks a side from 32 to 64, as in the contest.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The number of players, from 1 to 16. The default is 2.
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Makes the map for this many players, though fewer play: 1, 2, 4, 8 or 16. By default, and
    /// if it is too few, the least of these that seats them all.
    pub fn map_players(self, count: usize) -> Self {
        Self { map_players: Some(count), ..self }
    }

    /// The last turn. By default it follows from the size: 400 at 32x32, up to 500 at 64x64.
    pub fn turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: Some(turns), ..self }
    }

    /// The rules' numbers, if not the contest's. In those of another game, `max_turns` has become
    /// that game's limit, so give [`turn_limit`](Self::turn_limit) with them.
    pub fn constants(self, constants: Constants) -> Self {
        Self { constants, ..self }
    }

    /// Generates the map and seats the players.
    pub fn build(self) -> Result<Game, Error> {
        let Self { seed, players, constants, .. } = self;
        Error::check_range("the number of players", players as u64, 1, MAX_PLAYERS as u64)?;
        let size = self.size.unwrap_or_else(|| {
            let side = default_side(seed);
            Size::new(side, side).expect("the contest's sizes are valid")
        });
        let constants = constants.for_game(size, self.turn_limit)?;
        let map_players = self.map_players.filter(|&count| count >= players);
        let map_players = map_players.unwrap_or(players.next_power_of_two());
        let map = generator::generate(seed, size, map_players, &constants)?;

        let bank = constants.initial_bank.into();
        let mut state =
            State::builder(map.halite).constants(constants).seed(seed).map_players(map_players);
        for &shipyard in &map.shipyards[..players] {
            state = state.player(shipyard, bank);
        }
        Ok(Game::from_state(state.build()?))
    }
}
