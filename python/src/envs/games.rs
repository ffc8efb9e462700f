//! Games of Halite for self-play, whose rows become a dict of columns.

use std::sync::{Mutex, MutexGuard};

use gridwise_envs::{self as envs, Finished, Outcomes, SeatView, ShipOutcome};
use gridwise_grid::Point;
use gridwise_halite::Ship;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arrays::{Given, LayerRow, group_arrays, layer_rows};
use super::batch::exclusive;
use super::players::{Entrant, Lineup};
use super::snapshot::Snapshot;
use crate::convert::{Array, array};
use crate::error::Result;
use crate::halite::State;

type Columns<'py> = Bound<'py, PyDict>;

/// The boards and ships of each size, and the columns of the seats and of the ships.
type Sight<'py> = (Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>, Columns<'py>, Columns<'py>);

/// A game's number, seed and size, and each seat's name, score and rank.
type Ending = (usize, u64, (u32, u32), Vec<String>, Vec<u64>, Vec<usize>);

#[pyclass(frozen, module = "gridwise._native.envs")]
pub(super) struct Games(pub(super) Mutex<envs::Games>);

impl Games {
    fn games(&self) -> Result<MutexGuard<'_, envs::Games>> {
        exclusive(&self.0)
    }

    /// Does `work` without the GIL.
    fn detached<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut envs::Games) -> envs::Result<T> + Send,
    ) -> Result<T> {
        let games = &mut *self.games()?;
        Ok(py.detach(|| work(games))?)
    }
}

#[pymethods]
impl Games {
    #[getter]
    fn layers(&self) -> Result<Vec<LayerRow>> {
        Ok(layer_rows(self.games()?.layers()))
    }

    fn has_begun(&self) -> Result<bool> {
        Ok(self.games()?.has_begun())
    }

    fn reset(&self, py: Python, seeds: Vec<u64>) -> Result<()> {
        self.detached(py, |games| games.reset(&seeds))
    }

    fn start_from(&self, state: &State, seeds: Vec<u64>) -> Result<()> {
        Ok(self.games()?.start_from(&state.0, &seeds)?)
    }

    fn sight<'py>(&self, py: Python<'py>) -> Result<Sight<'py>> {
        let groups = self.detached(py, |games| games.groups())?;
        let groups =
            groups.into_iter().map(|group| group_arrays(py, group)).collect::<Result<_>>()?;
        let games = self.games()?;
        let views = games.seats()?;
        let seats = Table::new(py, &views);
        seats.whole("game", |it| it.game as u64)?;
        seats.whole("seat", |it| it.seat as u64)?;
        seats.whole("seed", |it| it.seed)?;
        seats.whole("players", |it| it.state.players().len() as u64)?;
        seats.whole("turn", |it| it.state.turn())?;
        seats.whole("turns_left", |it| it.state.turns_left())?;
        seats.whole("bank", |it| it.state.player(it.seat).bank())?;

        let fleet = |(row, view): (usize, &SeatView<'_>)| {
            view.ships().iter().map(|&ship| (row, ship)).collect::<Vec<_>>()
        };
        let rows: Vec<(usize, Ship)> = views.iter().enumerate().flat_map(fleet).collect();
        let ships = Table::new(py, &rows);
        ships.whole("row", |it| it.0 as u64)?;
        ships.whole("id", |it| it.1.id)?;
        ships.points("position", |it| it.1.position)?;
        ships.whole("cargo", |it| it.1.cargo)?;
        ships
            .columns
            .set_item("action_mask", array(py, &[rows.len(), games.actions()], games.masks()?)?)?;
        Ok((groups, seats.columns, ships.columns))
    }

    /// The columns of the seats, of their ships and of all ships, and the games that ended.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: Given,
        spawns: Option<Vec<bool>>,
    ) -> Result<(Columns<'py>, Columns<'py>, Columns<'py>, Vec<Ending>)> {
        let actions = actions.actions()?;
        let Outcomes { seats, ships, all_ships, finished } =
            self.detached(py, |games| games.step(actions, spawns.as_deref()))?;
        let seats = Table::new(py, &seats);
        seats.add("reward", |it| it.reward)?;
        seats.whole("bank", |it| it.bank)?;
        seats.whole("rival_bank", |it| it.rival_bank)?;
        seats.whole("rank", |it| it.rank as u64)?;
        seats.add("terminated", |it| it.next.is_none())?;
        seats.add("next", |it| row(it.next))?;

        let endings = finished.into_iter().map(ending).collect();
        Ok((seats.columns, deeds(py, &ships)?, deeds(py, &all_ships)?, endings))
    }

    fn ask<'py>(&self, py: Python<'py>, teacher: &Teacher) -> Result<Bound<'py, PyArray1<i64>>> {
        let actions = self.detached(py, |games| games.ask(&teacher.0.0))?;
        Ok(PyArray1::from_iter(py, actions.iter().map(|action| action.index() as i64)))
    }

    fn scores<'py>(&self, py: Python<'py>, teacher: &Teacher) -> Result<Array<'py, f32>> {
        let scores = self.detached(py, |games| games.scores(&teacher.0.0))?;
        array(py, &[scores.len(), 5], scores.into_flattened())
    }

    fn states(&self) -> Result<Vec<State>> {
        Ok(self.games()?.states()?.into_iter().cloned().map(State).collect())
    }

    fn set_opponents(&self, lineup: Lineup) -> Result<()> {
        Ok(self.games()?.set_opponents(lineup.pools()?)?)
    }

    fn snapshot(&self) -> Result<Snapshot> {
        let games = self.games()?;
        Ok(games.check_begun().map(|()| Snapshot(games.snapshot()))?)
    }

    fn restore(&self, snapshot: &Snapshot) -> Result<()> {
        Ok(self.games()?.restore(&snapshot.0)?)
    }

    fn __copy__(&self) -> Result<Self> {
        Ok(Self(self.games()?.clone().into()))
    }
}

/// A player that is loaded once, to be asked again and again.
#[pyclass(frozen, module = "gridwise._native.envs")]
pub(super) struct Teacher(Entrant);

#[pymethods]
impl Teacher {
    #[new]
    fn new(entrant: Entrant) -> Self {
        Self(entrant)
    }
}

/// Rows, on their way to an array for each of their parts.
struct Table<'a, 'py, R> {
    rows: &'a [R],
    columns: Columns<'py>,
}

impl<'a, 'py, R> Table<'a, 'py, R> {
    fn new(py: Python<'py>, rows: &'a [R]) -> Self {
        Self { rows, columns: PyDict::new(py) }
    }

    fn add<T: Element>(&self, name: &str, value: impl Fn(&R) -> T) -> PyResult<()> {
        self.columns
            .set_item(name, PyArray1::from_iter(self.columns.py(), self.rows.iter().map(value)))
    }

    fn whole<T: Into<u64>>(&self, name: &str, value: impl Fn(&R) -> T) -> PyResult<()> {
        self.add(name, |row| value(row).into() as i64)
    }

    fn points(&self, name: &str, value: impl Fn(&R) -> Point) -> Result<()> {
        let parts = self.rows.iter().map(value).flat_map(|Point { x, y }| [x, y].map(i64::from));
        Ok(self
            .columns
            .set_item(name, array(self.columns.py(), &[self.rows.len(), 2], parts.collect())?)?)
    }
}

fn deeds<'py>(py: Python<'py>, rows: &[ShipOutcome]) -> Result<Columns<'py>> {
    let ships = Table::new(py, rows);
    ships.whole("game", |it| it.game as u64)?;
    ships.whole("seat", |it| it.deed.ship.owner as u64)?;
    ships.whole("id", |it| it.deed.ship.id)?;
    ships.whole("action", |it| it.deed.action.index() as u64)?;
    ships.points("destination", |it| it.deed.destination)?;
    ships.add("reward", |it| it.deed.reward())?;
    ships.whole("mined", |it| it.deed.mined)?;
    ships.whole("burned", |it| it.deed.burned)?;
    ships.whole("banked", |it| it.deed.banked)?;
    ships.whole("lost", |it| it.deed.lost)?;
    ships.add("sunk", |it| it.deed.sunk)?;
    ships.whole("rammed", |it| it.deed.rammed)?;
    ships.whole("rammed_cargo", |it| it.deed.rammed_cargo)?;
    ships.add("next", |it| row(it.next))?;
    Ok(ships.columns)
}

fn row(next: Option<usize>) -> i64 {
    next.map_or(-1, |row| row as i64)
}

fn ending(Finished { game, seed, size, names, scores, ranks }: Finished) -> Ending {
    (game, seed, (size.width(), size.height()), names, scores, ranks)
}
