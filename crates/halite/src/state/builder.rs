use gridwise_grid::{Grid, Point, Size};

use super::{MAX_BANK, MAX_ID, Occupant};
use crate::radar::Radar;
use crate::{
    Constants, Dropoff, Error, MAX_PLAYERS, Player, PlayerId, Ship, ShipId, State, constants,
    generator,
};

/// Describes a position piece by piece: to test a bot on, or to start a [`Game`](crate::Game) from.
///
/// ```
/// use gridwise_grid::Grid;
/// use gridwise_halite::State;
///
/// let state = State::builder(Grid::filled("8x8".parse()?, 500))
///     .player((4, 4), 5000)
///     .ship(0, 7, (1, 1), 49)
///     .build()?;
/// assert!(!state.can_move(state.ship(7).unwrap()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct StateBuilder {
    halite: Grid<u32>,
    constants: Constants,
    seed: u32,
    map_players: Option<usize>,
    turn: u32,
    players: Vec<Player>,
    dropoffs: Vec<(PlayerId, Dropoff)>,
    ships: Vec<Ship>,
}

impl StateBuilder {
    pub(super) fn new(halite: Grid<u32>) -> Self {
        Self {
            halite,
            constants: Constants::default(),
            seed: 0,
            map_players: None,
            turn: 1,
            players: Vec::new(),
            dropoffs: Vec::new(),
            ships: Vec::new(),
        }
    }

    /// The rules' numbers. Their `max_turns` is the turn limit, whatever the size of the map.
    pub fn constants(self, constants: Constants) -> Self {
        Self { constants, ..self }
    }

    /// The seed, which breaks ties in rank and seeds the random bot. The default is 0.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The number of players that the map was made for, if it is not the number that play.
    pub fn map_players(self, count: usize) -> Self {
        Self { map_players: Some(count), ..self }
    }

    /// The turn that is about to be played. The default is 1.
    pub fn turn(self, turn: u32) -> Self {
        Self { turn, ..self }
    }

    /// Adds the next player. A structure clears the halite under it.
    pub fn player(mut self, shipyard: impl Into<Point>, bank: u64) -> Self {
        let shipyard = shipyard.into();
        self.players.push(Player { bank, shipyard, dropoffs: Vec::new(), ships: Vec::new() });
        self
    }

    /// Adds a dropoff.
    pub fn dropoff(mut self, owner: PlayerId, id: u32, position: impl Into<Point>) -> Self {
        self.dropoffs.push((owner, Dropoff { id, position: position.into() }));
        self
    }

    /// Adds a ship.
    pub fn ship(
        mut self,
        owner: PlayerId,
        id: ShipId,
        position: impl Into<Point>,
        cargo: u32,
    ) -> Self {
        self.ships.push(Ship { id, owner, position: position.into(), cargo, inspired: false });
        self
    }

    /// The state, unless no game could hold it.
    pub fn build(mut self) -> Result<State, Error> {
        let size = self.halite.size();
        generator::check_size(size)?;
        self.constants.min_turns = self.constants.min_turns.min(self.constants.max_turns);
        self.constants.check()?;
        Error::check_range(
            "the number of players",
            self.players.len() as u64,
            1,
            MAX_PLAYERS as u64,
        )?;
        Error::check_range("the turn", self.turn.into(), 1, u64::from(constants::MAX_TURNS) + 1)?;
        let mut state = State {
            constants: self.constants,
            seed: self.seed,
            map_players: self.map_players.unwrap_or(self.players.len()),
            turn: self.turn,
            halite: self.halite,
            total_halite: 0,
            players: self.players,
            structures: Grid::filled(size, None),
            occupants: Grid::filled(size, Occupant::EMPTY),
        };
        for owner in 0..state.players.len() {
            Error::check_range("a bank", state.players[owner].bank, 0, MAX_BANK)?;
            place_structures(&mut state, owner, self.dropoffs.as_slice())?;
        }
        self.dropoffs.iter().try_for_each(|&(owner, _)| state.check_player(owner))?;
        self.ships.sort_by_key(|ship| ship.id);
        if let Some(pair) = self.ships.windows(2).find(|pair| pair[0].id == pair[1].id) {
            return Err(Error::RepeatedShip(pair[0].id));
        }
        self.ships.into_iter().try_for_each(|ship| place_ship(&mut state, ship))?;
        state.total_halite = state.halite.values().iter().copied().map(u64::from).sum();
        Radar::new(&state).sweep(&mut state, |_, _| ());
        Ok(state)
    }
}

fn place_structures(
    state: &mut State,
    owner: PlayerId,
    dropoffs: &[(PlayerId, Dropoff)],
) -> Result<(), Error> {
    let (size, player) = (state.size(), &mut state.players[owner]);
    for &(_, dropoff) in dropoffs.iter().filter(|&&(builder, _)| builder == owner) {
        Error::check_range("a dropoff's id", dropoff.id.into(), 0, MAX_ID)?;
        player.dropoffs.push(dropoff);
    }
    for position in player.structures() {
        check_on_map("structure", position, size)?;
        if state.structures[position].replace(owner as u8).is_some() {
            return Err(Error::Crowded { what: "structure", position });
        }
        state.halite[position] = 0;
    }
    Ok(())
}

fn place_ship(state: &mut State, ship: Ship) -> Result<(), Error> {
    state.check_player(ship.owner)?;
    check_on_map("ship", ship.position, state.size())?;
    Error::check_range("a ship's id", ship.id.into(), 0, MAX_ID)?;
    Error::check_range("a ship's cargo", ship.cargo.into(), 0, state.constants.max_cargo.into())?;
    if state.occupants[ship.position] != Occupant::EMPTY {
        return Err(Error::Crowded { what: "ship", position: ship.position });
    }
    let fleet = &mut state.players[ship.owner].ships;
    state.occupants[ship.position] = Occupant::new(ship.owner, fleet.len());
    fleet.push(ship);
    Ok(())
}

fn check_on_map(what: &'static str, position: Point, size: Size) -> Result<(), Error> {
    if size.contains(position) { Ok(()) } else { Err(Error::OffMap { what, position, size }) }
}
