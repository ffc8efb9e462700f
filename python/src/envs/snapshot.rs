//! The state of an environment.

use std::sync::Arc;

use gridwise_envs::{self as envs, Player};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::players::{Entrant, source};
use crate::error::Result;
use crate::pickle;

/// The bytes, everyone who plays, and which of them has each seat.
type Pickled<'py> = (Vec<u8>, Vec<Option<Bound<'py, PyAny>>>, Vec<usize>);

/// The episodes of an environment at one moment, from `get_state`. It never changes, and can be
/// pickled. `snapshot[i]` is that of game `i` alone.
#[pyclass(frozen, module = "gridwise._native.envs")]
pub(super) struct Snapshot(pub(super) envs::Snapshot);

#[pymethods]
impl Snapshot {
    #[new]
    fn new(saved: &[u8], players: Vec<Option<Entrant>>, seats: Vec<usize>) -> Result<Self> {
        let players: Vec<_> =
            players.into_iter().map(|it| it.map_or_else(Player::agent, |it| it.0)).collect();
        let mut snapshot: envs::Snapshot = pickle::load(saved)?;
        snapshot.seat(seats.into_iter().filter_map(|index| players.get(index).cloned()));
        Ok(Self(snapshot))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Result<Pickled<'py>> {
        let (mut players, mut seats) = (Vec::<&Arc<Player>>::new(), Vec::new());
        for player in self.0.players() {
            let is_same = |known: &&Arc<Player>| {
                Arc::ptr_eq(known, player) || known.is_agent() && player.is_agent()
            };
            let index = players.iter().position(is_same).unwrap_or(players.len());
            players.extend((index == players.len()).then_some(player));
            seats.push(index);
        }
        let sources = players.into_iter().map(|player| source(py, player)).collect();
        Ok((pickle::save(&self.0)?, sources, seats))
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Self> {
        let count = self.0.count();
        let place = if index < 0 { count.checked_add_signed(index) } else { Some(index as usize) };
        let refusal = || PyIndexError::new_err(format!("there is no game {index} among {count}"));
        place.and_then(|place| self.0.game(place)).map(Self).ok_or_else(refusal)
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, memo: Bound<'py, PyAny>) -> Bound<'py, Self> {
        _ = memo;
        this
    }

    fn __repr__(&self) -> String {
        let count = self.0.count();
        format!("<envs.Snapshot of {count} game{}>", if count == 1 { "" } else { "s" })
    }
}
