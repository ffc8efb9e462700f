//! The board between two turns.

mod builder;
#[cfg(feature = "serde")]
mod saved;

pub use builder::StateBuilder;
use gridwise_grid::{Grid, Point, Size};

use crate::{Action, Command, Constants, Direction, Error, PlayerId, ShipId, Torus};

/// Ids and banks stop well short of their types, so that a game can go on from any state.
pub(crate) const MAX_ID: u64 = i32::MAX as u64;
pub(crate) const MAX_BANK: u64 = 1 << 53;

/// Everything that the players see when they choose a turn's commands. Halite hides nothing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "saved::SavedState", try_from = "saved::SavedState"))]
pub struct State {
    pub(crate) constants: Constants,
    pub(crate) seed: u32,
    pub(crate) map_players: usize,
    pub(crate) turn: u32,
    pub(crate) halite: Grid<u32>,
    pub(crate) total_halite: u64,
    pub(crate) players: Vec<Player>,
    /// For each cell, the owner of its structure.
    pub(crate) structures: Grid<Option<u8>>,
    /// For each cell, where its ship is found in `players`.
    pub(crate) occupants: Grid<Occupant>,
}

/// A player's bank, ships and structures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Player {
    pub(crate) bank: u64,
    pub(crate) shipyard: Point,
    pub(crate) dropoffs: Vec<Dropoff>,
    pub(crate) ships: Vec<Ship>,
}

/// A ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ship {
    /// Its number.
    pub id: ShipId,
    /// Its player.
    pub owner: PlayerId,
    /// Its cell.
    pub position: Point,
    /// The halite aboard.
    pub cargo: u32,
    /// Whether enough enemy ships are near for it to mine with a bonus this turn.
    pub inspired: bool,
}

/// A place to unload, built from a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dropoff {
    /// Its number, from a counter that all players share.
    pub id: u32,
    /// Its cell.
    pub position: Point,
}

impl State {
    /// Starts to describe a position of your own, on this map.
    pub fn builder(halite: Grid<u32>) -> StateBuilder {
        StateBuilder::new(halite)
    }

    /// The numbers behind the rules.
    pub fn constants(&self) -> &Constants {
        &self.constants
    }

    /// The game's seed.
    pub fn seed(&self) -> u32 {
        self.seed
    }

    /// The number of players that the map was made for, which may be more than play on it.
    pub fn map_players(&self) -> usize {
        self.map_players
    }

    /// The turn that is about to be played, from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The last turn.
    pub fn turn_limit(&self) -> u32 {
        self.constants.max_turns
    }

    /// The turns still to be played, this one included.
    pub fn turns_left(&self) -> u32 {
        (self.turn_limit() + 1).saturating_sub(self.turn)
    }

    /// The width and height of the map.
    #[inline]
    pub fn size(&self) -> Size {
        self.halite.size()
    }

    /// The map's steps and distances.
    #[inline]
    pub fn torus(&self) -> Torus {
        Torus::new(self.size())
    }

    /// The halite in each cell.
    #[inline]
    pub fn halite(&self) -> &Grid<u32> {
        &self.halite
    }

    /// The halite in all cells together.
    pub fn total_halite(&self) -> u64 {
        self.total_halite
    }

    /// Every player by id, eliminated ones included.
    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// One player. Like indexing, it panics if there is none such: pass an id that comes from
    /// outside through [`check_player`](Self::check_player) first.
    #[inline]
    #[track_caller]
    pub fn player(&self, player: PlayerId) -> &Player {
        &self.players[player]
    }

    /// Checks that the game has this player.
    pub fn check_player(&self, player: PlayerId) -> Result<(), Error> {
        let count = self.players.len();
        if player < count { Ok(()) } else { Err(Error::NoSuchPlayer { player, count }) }
    }

    /// Every ship, by owner and then by id.
    pub fn ships(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.players.iter().flat_map(|player| &player.ships)
    }

    /// The ship that has this id, if it is afloat.
    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.players.iter().find_map(|player| Some(&player.ships[player.index_of(id)?]))
    }

    /// The ship on a cell.
    #[inline]
    pub fn ship_at(&self, position: impl Into<Point>) -> Option<&Ship> {
        let (owner, index) = self.occupants.get(position.into())?.ship()?;
        Some(&self.players[owner].ships[index])
    }

    /// The owner of the shipyard or dropoff on a cell.
    #[inline]
    pub fn structure_at(&self, position: impl Into<Point>) -> Option<PlayerId> {
        self.structures.get(position.into())?.map(PlayerId::from)
    }

    /// What `ship` must pay to leave its cell.
    #[inline]
    pub fn move_cost(&self, ship: &Ship) -> u32 {
        self.constants.move_cost(self.halite_under(ship), ship.inspired)
    }

    /// Whether `ship` carries enough to leave its cell.
    #[inline]
    pub fn can_move(&self, ship: &Ship) -> bool {
        ship.cargo >= self.move_cost(ship)
    }

    /// What the bank must hold for `ship` to become a dropoff.
    pub fn build_cost(&self, ship: &Ship) -> u64 {
        let credit = u64::from(self.halite_under(ship)) + u64::from(ship.cargo);
        u64::from(self.constants.dropoff_cost).saturating_sub(credit)
    }

    /// What each of a player's ships, by ascending id, really does under `commands`: one that has
    /// no command, or cannot pay for its move, stays.
    pub fn actions(&self, player: PlayerId, commands: &[Command]) -> Vec<Action> {
        let Some(player) = self.players.get(player) else { return Vec::new() };
        let mut actions = vec![Action::Move(Direction::Stay); player.ships.len()];
        for &command in commands {
            let (id, action) = match command {
                Command::Spawn => continue,
                Command::Move(id, direction) => (id, Action::Move(direction)),
                Command::Build(id) => (id, Action::Build),
            };
            if let Some(index) = player.index_of(id)
                && (action == Action::Build || self.can_move(&player.ships[index]))
            {
                actions[index] = action;
            }
        }
        actions
    }

    #[inline]
    fn halite_under(&self, ship: &Ship) -> u32 {
        self.halite.get(ship.position).copied().unwrap_or(0)
    }
}

impl Player {
    /// The halite that it has banked and not spent.
    pub fn bank(&self) -> u64 {
        self.bank
    }

    /// Where its ships appear.
    pub fn shipyard(&self) -> Point {
        self.shipyard
    }

    /// Its dropoffs, oldest first.
    pub fn dropoffs(&self) -> &[Dropoff] {
        &self.dropoffs
    }

    /// Where it can unload: the shipyard, then the dropoffs.
    pub fn structures(&self) -> impl Iterator<Item = Point> + Clone {
        std::iter::once(self.shipyard).chain(self.dropoffs.iter().map(|dropoff| dropoff.position))
    }

    /// Its ships, by ascending id.
    #[inline]
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    pub(crate) fn index_of(&self, id: ShipId) -> Option<usize> {
        self.ships.binary_search_by_key(&id, |ship| ship.id).ok()
    }
}

/// A ship's owner and its place in that owner's list, in one word; or no ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occupant(u32);

impl Occupant {
    pub(crate) const EMPTY: Self = Self(u32::MAX);
    const INDEX_BITS: u32 = 24;

    #[inline]
    pub(crate) fn new(owner: PlayerId, index: usize) -> Self {
        Self((owner << Self::INDEX_BITS | index) as u32)
    }

    #[inline]
    pub(crate) fn ship(self) -> Option<(PlayerId, usize)> {
        let (owner, index) = (self.0 >> Self::INDEX_BITS, self.0 % (1 << Self::INDEX_BITS));
        (self != Self::EMPTY).then_some((owner as PlayerId, index as usize))
    }
}
