//! Python's opponents: names, models and functions.

use std::sync::Arc;

use gridwise_envs::{self as envs, Format, Group, Opponent, Player, Pool, Scorer, Turn};
use gridwise_halite::Channel;
use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::arrays::group_arrays;
use crate::convert::Word;
use crate::error::{Error, Result};
use crate::halite::{Orders, State};
use crate::keywords::Keywords;

/// A player, from a `gridwise.envs._opponents.Entrant`, which it keeps as its source.
pub(super) struct Entrant(pub(super) Arc<Player>);

#[derive(FromPyObject)]
struct Parts {
    name: String,
    model: Option<PyBackedBytes>,
    function: Option<Py<PyAny>>,
    sight: Option<Sight>,
}

/// For a function that scores boards: their channels and format, and the size of its fleet.
type Sight = (Vec<Word<Channel>>, Keywords<Format>, Option<usize>);

impl<'py> FromPyObject<'_, 'py> for Entrant {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        let Parts { name, model, function, sight } = object.extract()?;
        let mut player = match (model, function, sight) {
            (Some(bytes), ..) => Player::model(&name, bytes.to_vec())?,
            (_, None, _) => Player::named(&name)?,
            (_, Some(function), None) => Player::shared(&name, Function(function)),
            (_, Some(function), Some((channels, format, ships))) => {
                let channels: Vec<_> = channels.into_iter().map(|channel| channel.0).collect();
                let score = move |group| in_python(|py| scores(function.bind(py), group));
                Player::shared(&name, Scorer::new(score, &channels, format.0, ships)?)
            }
        };
        player.source = Some(Box::new(object.to_owned().unbind()));
        Ok(Self(player.into()))
    }
}

/// The entrant that a player was made from. An agent may have none.
pub(super) fn source<'py>(py: Python<'py>, player: &Player) -> Option<Bound<'py, PyAny>> {
    Some(player.source.as_ref()?.downcast_ref::<Py<PyAny>>()?.bind(py).clone())
}

/// `gridwise.envs._opponents.Lineup`: who may play, and a weight for each of them in each pool.
pub(super) struct Lineup(Vec<Entrant>, Vec<Vec<(usize, f64)>>);

// By hand, because the derived one would hide why an entrant is refused.
impl<'py> FromPyObject<'_, 'py> for Lineup {
    type Error = Error;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> Result<Self> {
        let (entrants, pools) = object.extract()?;
        Ok(Self(entrants, pools))
    }
}

impl Lineup {
    pub(super) fn pools(&self) -> Result<Vec<Pool>> {
        let pool = |weighted: &Vec<(usize, f64)>| {
            let players = weighted.iter().filter_map(|&(at, _)| Some(self.0.get(at)?.0.clone()));
            Ok(Pool::new(players.collect(), weighted.iter().map(|it| it.1).collect())?)
        };
        self.1.iter().map(pool).collect()
    }
}

/// A bot of Python's, which is asked about one seat after another.
struct Function(Py<PyAny>);

impl Opponent for Function {
    fn play(&self, turns: &mut [Turn]) -> envs::Result<()> {
        in_python(|py| {
            for Turn { state, seat, commands } in turns {
                let orders = self.0.bind(py).call1((State(state.clone()), *seat))?;
                **commands = orders.extract::<Orders>()?.commands(state, *seat)?;
            }
            Ok(())
        })
    }

    fn is_local(&self) -> bool {
        true
    }
}

fn scores(function: &Bound<PyAny>, group: Group) -> Result<Vec<f32>> {
    let scores = function.call1(group_arrays(function.py(), group)?)?;
    let scores: PyReadonlyArrayDyn<f32> = scores.extract()?;
    Ok(scores.as_array().iter().copied().collect())
}

/// Runs `work` with the GIL. What it raises comes out of the environment's call as it is.
fn in_python<T>(work: impl FnOnce(Python) -> Result<T>) -> envs::Result<T> {
    Python::attach(work).map_err(|error| envs::Error::Caller(Box::new(PyErr::from(error))))
}
