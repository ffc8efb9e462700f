//! What the attacker knows, and what follows from it short of the odds.

use std::path::PathBuf;

use gridwise_api::Effort;
use gridwise_api::battleship::{self as api, AdviceRequest, Input, RuleOptions};
use gridwise_battleship::{self as battleship, Axes};
use gridwise_formats::battleship::{Board, ShotLog};
use gridwise_formats::disk;
use gridwise_render::battleship::{board, rules_name};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Place, Target, Told, place, told, unanswered};
use crate::error::{Error, Result};
use crate::host::{long, short};
use crate::keywords::Keywords;
use crate::picture::Picture;

/// A board or a shot log: a `str` is its content, and a `Path` its file.
#[derive(FromPyObject)]
enum Source {
    Text(String),
    File(PathBuf),
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        match source {
            Source::Text(text) => Self::Text(text),
            Source::File(path) => Self::File(path),
        }
    }
}

/// The size, fleet, touching, sinkings, named hits, any unusual axes, and the salvo.
type Parts = ((usize, usize), Vec<usize>, &'static str, &'static str, bool, Option<String>, usize);

#[pyclass(frozen, eq, hash, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize, PartialEq, Hash)]
pub(super) struct Position(pub(super) battleship::Position);

#[pymethods]
impl Position {
    #[staticmethod]
    fn read(
        py: Python,
        rules: Keywords<RuleOptions>,
        board: Option<Source>,
        log: Option<Source>,
    ) -> Result<Self> {
        let [board, log] = [board, log].map(|source| source.map(Input::from));
        short(py, |context| rules.0.position(board.as_ref(), log.as_ref(), context)).map(Self)
    }

    fn resume(
        &self,
        py: Python,
        rules: Keywords<RuleOptions>,
        log: Option<Source>,
    ) -> Result<Self> {
        short(py, |context| rules.0.resume(&self.0, log.map(Input::from).as_ref(), context))
            .map(Self)
    }

    fn after(&self, shots: Vec<String>) -> Result<Self> {
        let mut position = self.0.clone();
        // Programs write plain shots, which are quicker to read than all that people write.
        match shots.iter().map(|shot| self.axes().shot(shot)).collect::<Result<Vec<_>, _>>() {
            Ok(plain) => plain.into_iter().try_for_each(|shot| position.record(shot))?,
            Err(_) => ShotLog::of_shots(&shots)?.replay(&mut position)?,
        }
        Ok(Self(position))
    }

    fn undone(&self) -> Result<Self> {
        let mut position = self.0.clone();
        position.undo().ok_or_else(|| Error::input("there is no shot to undo"))?;
        Ok(Self(position))
    }

    fn fixed(&self, shot: &str) -> Result<Self> {
        let mut position = self.0.clone();
        position.fix(ShotLog::typed(shot, &self.0, None)?)?;
        Ok(Self(position))
    }

    fn locate(&self, square: Target) -> Result<Place> {
        Ok(place(self.axes(), square.on(self.axes())?))
    }

    fn rules(&self) -> Parts {
        let rules = self.0.rules();
        let (size, fleet) = ((rules.width(), rules.height()), rules.fleet().to_vec());
        let axes = (*rules.axes() != Axes::default()).then(|| rules.axes().to_string());
        let (touching, sinkings) = (rules.touching().name(), rules.sinkings().name());
        (size, fleet, touching, sinkings, rules.named_hits(), axes, rules.salvo())
    }

    fn rules_name(&self) -> String {
        rules_name(self.0.rules())
    }

    fn shots(&self) -> Vec<Told> {
        self.0.shots().iter().map(|&shot| told(&self.0, shot)).collect()
    }

    /// A byte for each square, in reading order.
    fn marks(&self) -> Vec<u8> {
        self.0.marks().values().iter().map(|&mark| mark as u8).collect()
    }

    fn text(&self) -> String {
        Board::text(&self.0.marks(), self.axes())
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn diagnose(&self, py: Python, effort: Keywords<Effort>) -> Result<Option<Explanation>> {
        let found = long(py, None, |it, _| api::Explanation::find(&self.0, &effort.0.within(it)));
        Ok(found?.map(|it| Explanation(it.into())))
    }

    /// The squares to fire at or else why there is none, the shooter, and the seed.
    fn advise(
        &self,
        py: Python,
        request: Keywords<AdviceRequest>,
    ) -> Result<(Advice, &'static str, u64)> {
        long(py, None, |context, _| -> Result<_> {
            let mut adviser = request.0.start(self.0.rules(), context)?;
            let advice = match adviser.check(&self.0) {
                Some(explanation) => Advice::Impossible(Explanation(explanation.into())),
                None => {
                    let squares = adviser.aim(&self.0).map_err(unanswered)?;
                    Advice::Fire(squares.into_iter().map(|it| place(self.axes(), it)).collect())
                }
            };
            Ok((advice, request.0.shooter.name(), adviser.seed))
        })
    }

    /// Says whether the log holds all of the position.
    fn save_shots(&self, path: PathBuf) -> Result<bool> {
        disk::write(&path, ShotLog::text(&self.0))?;
        Ok(self.0.board().is_none())
    }

    fn picture(&self, title: &str) -> Picture {
        board(&self.0, &[]).title(title).caption(self.rules_name()).into()
    }
}

impl Position {
    fn axes(&self) -> &Axes {
        self.0.rules().axes()
    }
}

#[derive(IntoPyObject)]
enum Advice {
    Fire(Vec<Place>),
    Impossible(Explanation),
}

#[pyclass(frozen, from_py_object, module = "gridwise._native.battleship")]
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Explanation(pub(super) Box<api::Explanation>);

#[pymethods]
impl Explanation {
    fn json(&self) -> String {
        self.0.json().to_string()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn picture(&self) -> Picture {
        self.0.figure().into()
    }
}
