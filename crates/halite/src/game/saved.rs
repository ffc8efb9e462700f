//! A game as it is saved: its state, and what only the referee knows. Loading refuses whatever
//! would let a later turn go wrong.

use gridwise_grid::Point;
use serde::{Deserialize, Serialize};

use super::Scorecard;
use crate::state::MAX_ID;
use crate::{Error, Event, Game, State};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedGame {
    state: State,
    over: bool,
    next_ship: u32,
    next_dropoff: u32,
    scorecards: Vec<Scorecard>,
    /// For each player, whether it is to be eliminated when the next turn starts.
    forfeits: Vec<bool>,
    events: Vec<Event>,
    touched: Vec<Point>,
}

impl From<Game> for SavedGame {
    fn from(game: Game) -> Self {
        let forfeits = game.orders.iter().map(|orders| orders.forfeits).collect();
        let Game { state, over, next_ship, next_dropoff, scorecards, events, touched, .. } = game;
        Self { state, over, next_ship, next_dropoff, scorecards, forfeits, events, touched }
    }
}

impl TryFrom<SavedGame> for Game {
    type Error = Error;

    fn try_from(saved: SavedGame) -> Result<Self, Error> {
        let mut game = Self::from_state(saved.state);
        let (players, size) = (game.state.players(), game.state.size());
        Error::check_length("scorecards", saved.scorecards.len(), players.len())?;
        Error::check_length("forfeits", saved.forfeits.len(), players.len())?;
        if let Some(player) =
            (0..players.len()).find(|&id| !saved.scorecards[id].fits(&players[id]))
        {
            return Err(Error::WrongStatistics(player));
        }
        for (name, id, least) in [
            ("the next ship's id", saved.next_ship, game.next_ship),
            ("the next dropoff's id", saved.next_dropoff, game.next_dropoff),
        ] {
            Error::check_range(name, id.into(), least.into(), MAX_ID + 1)?;
        }
        if let Some(&position) = saved.touched.iter().find(|&&cell| !size.contains(cell)) {
            return Err(Error::OffMap { what: "cell", position, size });
        }
        for (orders, forfeits) in game.orders.iter_mut().zip(saved.forfeits) {
            orders.forfeits = forfeits;
        }
        Ok(Self {
            over: saved.over || game.over,
            next_ship: saved.next_ship,
            next_dropoff: saved.next_dropoff,
            scorecards: saved.scorecards,
            events: saved.events,
            touched: saved.touched,
            ..game
        })
    }
}
