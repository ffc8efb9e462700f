//! What the players saw, pieced together from the frames alone, whichever engine made them.

use gridwise_grid::{Grid, Point};

use super::{Incident, Replay};
use crate::{Error, PlayerId, State};

impl Replay {
    /// What the players saw when they chose the commands of `turn`, which counts from 1. One past
    /// the last turn is the end of the game.
    pub fn state(&self, turn: u32) -> Result<State, Error> {
        let missing = Error::NoSuchTurn { turn, turns: self.turns() };
        let skipped = (turn as usize).checked_sub(1).ok_or(missing.clone())?;
        self.states().nth(skipped).ok_or(missing)?
    }

    /// Checks that every frame describes a possible state. Only [`verify`](Self::verify) checks that
    /// each follows from the last.
    pub fn check(&self) -> Result<(), Error> {
        self.states().try_for_each(|state| state.map(drop))
    }

    /// The [`state`](Self::state) of each turn in order, and then that of the end.
    pub fn states(&self) -> States<'_> {
        States { replay: self, turn: 1, halite: self.halite.clone(), dropoffs: Vec::new() }
    }
}

/// The iterator of [`Replay::states`]. It ends after an error, and skips turns cheaply.
#[derive(Clone, Debug)]
pub struct States<'a> {
    replay: &'a Replay,
    turn: usize,
    halite: Grid<u32>,
    dropoffs: Vec<(PlayerId, Point)>,
}

impl Iterator for States<'_> {
    type Item = Result<State, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let (first, turn) = (self.turn, self.turn.saturating_add(skipped));
        self.turn = usize::MAX;
        self.replay.frames.get(turn)?;
        let in_frame = |frame| move |cause| Error::BadFrame { frame, cause: Box::new(cause) };
        let state = (first - 1..turn)
            .try_for_each(|frame| self.apply(frame).map_err(in_frame(frame)))
            .and_then(|()| self.state(turn).map_err(in_frame(turn)));
        if state.is_ok() {
            self.turn = turn + 1;
        }
        Some(state)
    }
}

impl States<'_> {
    /// Takes in what lasts of a frame: its cells and its new dropoffs.
    fn apply(&mut self, frame: usize) -> Result<(), Error> {
        let (frame, size) = (&self.replay.frames[frame], self.halite.size());
        Error::check_length("banks", frame.banks.len(), self.replay.seats.len())?;
        for &(position, halite) in &frame.cells {
            *self.halite.get_mut(position).ok_or(Error::OffMap {
                what: "cell",
                position,
                size,
            })? = halite;
        }
        for incident in &frame.incidents {
            if let &Incident::Construct { owner, position, .. } = incident {
                self.dropoffs.push((owner, position));
            }
        }
        Ok(())
    }

    fn state(&self, turn: usize) -> Result<State, Error> {
        let replay = self.replay;
        let mut state = State::builder(self.halite.clone())
            .constants(replay.constants.clone())
            .seed(replay.seed)
            .map_players(replay.map_players)
            .turn(turn as u32);
        for (seat, &bank) in replay.seats.iter().zip(&replay.frames[turn - 1].banks) {
            state = state.player(seat.shipyard, bank);
        }
        for (id, &(owner, position)) in (0..).zip(&self.dropoffs) {
            state = state.dropoff(owner, id, position);
        }
        for ship in &replay.frames[turn].ships {
            state = state.ship(ship.owner, ship.id, ship.position, ship.cargo);
        }
        state.build()
    }
}
