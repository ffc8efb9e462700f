//! What the attacker knows, and what follows from it short of the odds.

use std::path::PathBuf;

use gridwise_battleship::{self as battleship, Change, Shot, Solver, Square, Strategy};
use gridwise_formats::battleship::{Board, ShotLog};
use gridwise_formats::{self as formats, disk};
use gridwise_grid::{Budget, Rng};
use gridwise_render::battleship::{Explanation, board, pointing_at, rules_name};
use pyo3::prelude::*;

use super::rules::{Parts, Rules, parts};
use super::{unanswered, written};
use crate::convert::{self, Word};
use crate::error::Result;
use crate::interrupt::interruptible;
use crate::picture::Picture;

/// A board or a shot log: a `str` is its content, and a `Path` its file.
#[derive(FromPyObject)]
enum Input {
    Text(String),
    File(PathBuf),
}

impl Input {
    fn parse<T>(&self, parse: fn(&str) -> formats::Result<T>) -> formats::Result<T> {
        match self {
            Self::Text(text) => parse(text),
            Self::File(path) => disk::parse_text(path, parse),
        }
    }
}

/// A square, the number of its shot, and its mark or answer before and after.
type Mend = Vec<(String, Option<usize>, String, String)>;

#[pyclass(frozen, module = "gridwise._native.battleship")]
pub(super) struct Position {
    pub(super) inner: battleship::Position,
    /// The board that the shots followed. The marks will not do, since they hold deductions.
    #[pyo3(get)]
    board: Option<String>,
}

impl From<&battleship::Position> for Position {
    /// A position of shots alone.
    fn from(position: &battleship::Position) -> Self {
        Self { inner: position.clone(), board: None }
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(rules: &Rules, board: Option<Input>, log: Option<Input>) -> Result<Self> {
        let marks = board.map(|board| board.parse(Board::parse)).transpose()?;
        let shots = log.as_ref().map(|log| log.parse(ShotLog::parse)).transpose()?;
        let position = rules.0.position(marks.as_ref(), shots.as_ref());
        // Only the replay of the log names a place.
        let inner = position.map_err(|error| match log {
            Some(Input::File(path)) if error.place().is_some() => error.in_file(path),
            _ => error,
        })?;
        Ok(Self { inner, board: marks.map(|board| Board::text(&board.marks, &Default::default())) })
    }

    fn after(&self, shots: Vec<Word<Shot>>) -> Result<Self> {
        let mut inner = self.inner.clone();
        shots.iter().try_for_each(|shot| inner.record(shot.0))?;
        Ok(Self { inner, board: self.board.clone() })
    }

    fn rules(&self) -> Parts {
        parts(self.inner.rules())
    }

    fn shots(&self) -> Vec<String> {
        written(self.inner.shots())
    }

    fn marks(&self) -> String {
        Board::text(&self.inner.marks(), &Default::default())
    }

    fn is_over(&self) -> bool {
        self.inner.is_over()
    }

    fn is_possible(&self, py: Python, budget: Option<i64>, time: Option<f64>) -> Result<bool> {
        let budget = convert::budget(budget, time)?;
        interruptible(py, |cancel| {
            Solver::new().budget(budget.cancel(cancel)).is_possible(&self.inner)
        })
    }

    /// The cause, the mends, whether they are all, and the whole as text.
    fn diagnose(
        &self,
        py: Python,
        budget: Option<i64>,
        time: Option<f64>,
    ) -> Result<(&'static str, Vec<Mend>, bool, String)> {
        let budget = convert::budget(budget, time)?;
        interruptible(py, |cancel| -> Result<_> {
            let why = Explanation::of(&self.inner, &Solver::new().budget(budget.cancel(cancel)));
            let mends = why.mends().iter().map(|changes| mend(changes)).collect();
            Ok((why.cause(), mends, why.is_complete(), why.text()))
        })
    }

    /// Seeded by the turn, as `gridwise battleship advise` is.
    fn aim(&self, py: Python, shooter: Word<Strategy>, seed: u64) -> Result<String> {
        let rng = &mut Rng::for_item(seed, self.inner.shots().len() as u64);
        let square = interruptible(py, |cancel| {
            shooter
                .0
                .shooter_within(&Budget::new().cancel(cancel))
                .aim(&self.inner, rng)
                .map_err(unanswered)
        });
        Ok(square?.to_string())
    }

    fn save_shots(&self, path: PathBuf) -> Result<()> {
        Ok(disk::write(&path, ShotLog::text(&self.inner))?)
    }

    /// The board, with a frame round each square that is in `doubt`.
    fn picture(&self, title: &str, doubt: Vec<Word<Square>>) -> Picture {
        let figure = board(&self.inner, &[]).title(title).caption(rules_name(self.inner.rules()));
        match doubt.is_empty() {
            true => figure.into(),
            false => pointing_at(figure, doubt.iter().map(|square| square.0), "in doubt").into(),
        }
    }
}

fn mend(changes: &[Change]) -> Mend {
    let fields = |change: &Change| match *change {
        Change::Mark { square, from, to } => {
            Some((square.to_string(), None, from.to_string(), to.to_string()))
        }
        Change::Answer { square, turn, from, to } => {
            Some((square.to_string(), Some(turn), from.to_string(), to.to_string()))
        }
        _ => None,
    };
    changes.iter().filter_map(fields).collect()
}
