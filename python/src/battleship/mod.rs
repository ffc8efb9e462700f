//! The native half of `gridwise.battleship`. Squares, shots and ships come in as they are written.

mod arena;
mod game;
mod memory;
mod odds;
mod position;

use gridwise_api::ErrorKind;
use gridwise_battleship::{self as battleship, Axes, Shot, Square, Strategy};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::pickle;

import_exception!(gridwise.battleship._diagnosis, ImpossibleError);

pub(crate) fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("SHOOTERS", Vec::from_iter(Strategy::ALL.iter().map(|it| it.name())))?;
    module.add_class::<position::Position>()?;
    module.add_class::<position::Explanation>()?;
    module.add_class::<odds::Odds>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<game::Duel>()?;
    module.add_class::<game::Hiding>()?;
    module.add_class::<memory::Memory>()?;
    module.add_class::<arena::Standings>()?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(load, module)?)
}

/// An object of any class here. They pickle through `save` and `load`.
#[derive(FromPyObject, IntoPyObject, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "it is made once, and handed on")]
enum Saved {
    Position(position::Position),
    Explanation(position::Explanation),
    Odds(odds::Odds),
    Game(game::Game),
    Duel(game::Duel),
    Standings(arena::Standings),
    Hiding(game::Hiding),
    Memory(memory::Memory),
}

#[pyfunction]
fn save(value: Saved) -> Result<Vec<u8>> {
    pickle::save(&value)
}

#[pyfunction]
fn load(saved: &[u8]) -> Result<Saved> {
    pickle::load(saved)
}

/// A square as an argument: its name, or `(x, y)`.
enum Target {
    Name(String),
    Point(i32, i32),
}

impl<'py> FromPyObject<'_, 'py> for Target {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self::Name);
        }
        if let Ok((x, y)) = object.extract() {
            return Ok(Self::Point(x, y));
        }
        let refusal = |_| format!("a square is a name such as 'B7', or (x, y), not {:?}", &*object);
        let [x, y] = object.extract().map_err(refusal).map_err(Error::wrong_type)?;
        Ok(Self::Point(x, y))
    }
}

impl Target {
    fn on(&self, axes: &Axes) -> Result<Square, battleship::Error> {
        match *self {
            Self::Name(ref name) => axes.square(name),
            Self::Point(x, y) => (x, y).try_into(),
        }
    }
}

/// The `x` and `y` of a square, and its name unless the axes are the usual ones.
type Place = (usize, usize, Option<String>);

/// A shot's square, its answer, and the length that was told.
type Told = (Place, String, Option<usize>);

fn place(axes: &Axes, square: Square) -> Place {
    (square.x(), square.y(), (*axes != Axes::default()).then(|| axes.label(square).to_string()))
}

fn told(position: &battleship::Position, Shot { square, answer }: Shot) -> Told {
    (place(position.rules().axes(), square), answer.mark().to_string(), answer.length())
}

/// The exception for a call that needs a layout, to which having none is no fault of the input.
fn unanswered(error: gridwise_api::Error) -> Error {
    match error.kind() {
        ErrorKind::NoAnswer => ImpossibleError::new_err(error.to_string()).into(),
        _ => error.into(),
    }
}
