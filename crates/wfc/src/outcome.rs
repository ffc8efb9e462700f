//! How a search ends.

use std::fmt;
use std::sync::Arc;

use gridwise_grid::{Cell, Dir, GaveUp, Grid, Size};

use crate::rules::Legend;
use crate::{Error, Value};

/// How a search ended.
#[derive(Clone, Debug)]
#[must_use]
pub enum Outcome<V> {
    /// Every cell is decided, and every rule and control holds.
    Solved(Solution<V>),
    /// It is proved that there is no solution.
    Unsolvable(Unsolvable<V>),
    /// The budget ran out. There may be a solution.
    GaveUp(GaveUp),
    /// No map was found that is connected and still like the sample. There may be one.
    Thwarted(Obstacle<V>),
}

impl<V: Value> Outcome<V> {
    /// The solution, or the other endings as errors.
    pub fn solution(self) -> Result<Solution<V>, Error> {
        match self {
            Self::Solved(solution) => Ok(solution),
            Self::Unsolvable(why) => Err(Error::Unsolvable { reason: why.to_string() }),
            Self::Thwarted(why) => Err(Error::Thwarted { reason: why.to_string() }),
            Self::GaveUp(why) => Err(why.into()),
        }
    }
}

/// A value for every cell that was not excluded.
#[derive(Clone, Debug)]
pub struct Solution<V> {
    pub(crate) legend: Arc<Legend<V>>,
    pub(crate) ids: Vec<Option<u32>>,
}

impl<V: Value> Solution<V> {
    /// The value of a cell, unless it is excluded or off the map.
    pub fn get(&self, cell: Cell) -> Option<&V> {
        Some(self.legend.value((*self.ids.get(cell.index())?)?))
    }

    /// The value of each cell in order, with `None` for the excluded.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<&V>> {
        self.ids.iter().map(|&id| Some(self.legend.value(id?)))
    }

    /// The values as a grid. Fails if cells were excluded, or `size` has another number of cells.
    pub fn to_grid(&self, size: Size) -> Result<Grid<V>, Error> {
        let values: Vec<V> = self.values().flatten().cloned().collect();
        let problem = format!("{size} does not match the {} cells that have values", values.len());
        Grid::from_vec(size, values).map_err(|_| Error::invalid("the size", problem))
    }
}

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable<V> {
    /// Where the contradiction is.
    pub cell: Cell,
    /// What it is.
    pub cause: Cause<V>,
    /// False if it follows from the rules and controls directly. True if every choice had to be
    /// tried, and this is how the last one failed.
    pub searched: bool,
}

/// The kind of a contradiction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Cause<V> {
    /// The cell must hold one of `values`, and nothing that is left on that `side` fits them.
    NoNeighbor { values: Vec<V>, side: Dir },
    /// Pins, bans and borders leave the cell no value.
    NothingLeft,
    /// The cells that hold `values` cannot number from `least` to `most`.
    Count { values: Vec<V>, least: usize, most: usize },
    /// More than `longest` cells in a line hold `values`.
    Run { values: Vec<V>, longest: usize },
    /// The cell cannot be joined to the rest through `values`.
    Disconnected { values: Vec<V> },
}

impl<V> Unsolvable<V> {
    /// The reason as a sentence, with the caller's names for cells, sides and values.
    pub fn describe(
        &self,
        cell: impl Fn(Cell) -> String,
        side: impl Fn(Dir) -> String,
        value: impl Fn(&V) -> String,
    ) -> String {
        let (cell, list) = (cell(self.cell), |values: &[V]| list(values.iter().map(&value)));
        let reason = match &self.cause {
            Cause::NoNeighbor { values, side: dir } => {
                format!("nothing can sit on the {} side of {} at {cell}", side(*dir), list(values))
            }
            Cause::NothingLeft => format!("the pins, bans and borders leave nothing for {cell}"),
            Cause::Count { values, least, most } => {
                let range = match (*least, *most) {
                    (least, most) if least == most => format!("exactly {least}"),
                    (least, usize::MAX) => format!("at least {least}"),
                    (0, most) => format!("at most {most}"),
                    (least, most) => format!("from {least} to {most}"),
                };
                format!("there cannot be {range} of {}", list(values))
            }
            Cause::Run { values, longest } => {
                format!("the run of {} through {cell} is longer than {longest}", list(values))
            }
            Cause::Disconnected { values } => {
                format!("{cell} cannot be joined to the rest through {}", list(values))
            }
        };
        match self.searched {
            true => format!("every choice ends in a contradiction; in the last, {reason}"),
            false => reason,
        }
    }

    pub(crate) fn map<U>(self, convert: impl Fn(V) -> U) -> Unsolvable<U> {
        let all = |values: Vec<V>| values.into_iter().map(&convert).collect();
        let cause = match self.cause {
            Cause::NoNeighbor { values, side } => Cause::NoNeighbor { values: all(values), side },
            Cause::NothingLeft => Cause::NothingLeft,
            Cause::Count { values, least, most } => {
                Cause::Count { values: all(values), least, most }
            }
            Cause::Run { values, longest } => Cause::Run { values: all(values), longest },
            Cause::Disconnected { values } => Cause::Disconnected { values: all(values) },
        };
        Unsolvable { cell: self.cell, cause, searched: self.searched }
    }
}

impl<V: fmt::Debug> fmt::Display for Unsolvable<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |cell: Cell| format!("cell {}", cell.index());
        let side = |dir: Dir| format!("direction {}", dir.index());
        f.write_str(&self.describe(cell, side, |value| format!("{value:?}")))
    }
}

/// What kept the cells of some `values` from becoming one region, in a map like the sample.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Obstacle<V> {
    /// The best connected map had `found` cells of them, where the sample gives about `expected`.
    Erased { values: Vec<V>, found: usize, expected: usize },
    /// It had `found` cells of other values, where the sample gives about `expected`.
    Flooded { values: Vec<V>, found: usize, expected: usize },
    /// The budget ran out before any map was connected, whether they were favoured or avoided.
    Cut { values: Vec<V> },
}

impl<V> Obstacle<V> {
    /// The reason as a sentence, with the caller's names for values.
    pub fn describe(&self, value: impl Fn(&V) -> String) -> String {
        let (Self::Erased { values, .. } | Self::Flooded { values, .. } | Self::Cut { values }) =
            self;
        let values = list(values.iter().map(value));
        match self {
            Self::Erased { found, expected, .. } => format!(
                "the sample's patterns keep the pieces of {values} apart: the best connected map \
                 that was found has {found} of its {expected} cells"
            ),
            Self::Flooded { found, expected, .. } => format!(
                "the sample's other values cut {values} into pieces: the best connected map that \
                 was found has {found} of their {expected} cells"
            ),
            Self::Cut { .. } => format!(
                "every attempt left {values} in pieces, whether the draws favoured it or avoided \
                 it, and the budget of work is spent"
            ),
        }
    }

    pub(crate) fn map<U>(self, convert: impl Fn(V) -> U) -> Obstacle<U> {
        let all = |values: Vec<V>| values.into_iter().map(&convert).collect();
        match self {
            Self::Erased { values, found, expected } => {
                Obstacle::Erased { values: all(values), found, expected }
            }
            Self::Flooded { values, found, expected } => {
                Obstacle::Flooded { values: all(values), found, expected }
            }
            Self::Cut { values } => Obstacle::Cut { values: all(values) },
        }
    }
}

impl<V: fmt::Debug> fmt::Display for Obstacle<V> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(|value| format!("{value:?}")))
    }
}

fn list(names: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 4;
    let hidden = names.len().saturating_sub(SHOWN);
    let mut names: Vec<String> = names.take(SHOWN).collect();
    names.extend((hidden > 0).then(|| format!("{hidden} more")));
    match names.pop() {
        Some(last) if names.is_empty() => last,
        Some(last) => format!("{} or {last}", names.join(", ")),
        None => "no value".to_owned(),
    }
}
