use gridwise_grid::GaveUp;

use crate::{Method, Place};

/// The dearest that a single cell, step or turn may be. Sums of such costs cannot overflow.
pub(crate) const MAX_COST: f64 = 1e100;

/// Why a map or a query was refused. A goal that cannot be reached is an answer, not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A place that the map does not have.
    #[error("{place} is off the map, which has {extent}")]
    OffMap {
        /// The place as given.
        place: Place,
        /// What the map has, such as `8x8 cells`.
        extent: String,
    },
    /// A query or a field with an empty list of starts or goals.
    #[error("there are no {0}: give at least one")]
    NoEnds(&'static str),
    /// A list of costs that does not fit its topology.
    #[error("{found} costs were given for {expected} cells")]
    WrongLength {
        /// The number of cells.
        expected: usize,
        /// The number of costs.
        found: usize,
    },
    /// A cell cost that is not above zero.
    #[error(
        "{cost} is not a valid cost for {place}: it must be above 0 and at most 1e100, or infinite for a wall"
    )]
    BadCellCost {
        /// The cell.
        place: Place,
        /// Its cost.
        cost: f64,
    },
    /// A setting outside its range.
    #[error("{value} is not a valid {name}: it must be {allowed}")]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The values that it takes.
        allowed: &'static str,
    },
    /// An edge cost closure that returned a negative number, NaN, or less than it had declared.
    #[error(
        "the step from {from} to {to} was priced at {cost}, but the declared least cost puts it between {least} and 1e100"
    )]
    BadEdgeCost {
        /// Where the step starts.
        from: Place,
        /// Where it ends.
        to: Place,
        /// What the closure returned.
        cost: f64,
        /// The declared least cost, times the step's length.
        least: f64,
    },
    /// A method that would have to ignore part of the map or the query.
    #[error("the method `{method}` cannot honour {what}: use `auto` or `astar`")]
    Unsuited {
        /// The method asked for.
        method: Method,
        /// What it cannot take into account.
        what: &'static str,
    },
    /// [`Method::Index`] on a map that has no index, or lost it to an edit.
    #[error(
        "the map has no index, or an edit has dropped it: prepare the map first, or use `auto`"
    )]
    NotPrepared,
    /// An option that means nothing on this map, or with this kind of goal.
    #[error("{what} needs {needs}")]
    Unsupported {
        /// The option.
        what: &'static str,
        /// What it works with.
        needs: &'static str,
    },
    /// A number that no unit of a crowd has.
    #[error("the crowd has no unit {0}")]
    NoSuchUnit(usize),
    /// A unit that does not fit at one end of its way.
    #[error("unit {unit} has no room at its {end}, {place}: a wall or the border is in the way")]
    NoRoom {
        /// The unit.
        unit: usize,
        /// Where it was to stand.
        place: Place,
        /// `start` or `goal`.
        end: &'static str,
    },
    /// Two units on one start, or on one goal of a whole plan.
    #[error("units {} and {} have the same {end}, {place}", units[0], units[1])]
    SharedEnd {
        /// The units.
        units: [usize; 2],
        /// The cell that they would share.
        place: Place,
        /// `start` or `goal`.
        end: &'static str,
    },
    /// A unit of a whole plan that could not reach its goal even alone.
    #[error("unit {unit} has no way from its start, {start}, to its goal, {goal}")]
    NoWay {
        /// The unit.
        unit: usize,
        /// Its start.
        start: Place,
        /// Its goal.
        goal: Place,
    },
    /// A whole plan whose units' distances could take more than four gigabytes.
    #[error("{count} units are too many to plan for: this map takes at most {most}")]
    TooManyUnits {
        /// The number of units.
        count: usize,
        /// The most that the map takes.
        most: usize,
    },
    /// A plan in which a unit has no cell at all.
    #[error("the path of unit {unit} is empty: it needs at least its start")]
    EmptyPath {
        /// The unit.
        unit: usize,
    },
    /// The budget ran out in a call whose answer has no way to say so.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// Text that names no method or diagonal rule.
    #[error("`{text}` is not {expected}")]
    Syntax {
        /// The text as given.
        text: String,
        /// What was wanted.
        expected: &'static str,
    },
}

/// Accepts a setting that is a cost, where zero makes sense.
pub(crate) fn not_negative(name: &'static str, value: f64) -> Result<f64, Error> {
    match (0.0..=MAX_COST).contains(&value) {
        // Minus zero must not reach an answer.
        true => Ok(value.abs()),
        false => Err(Error::OutOfRange { name, value, allowed: "from 0 to 1e100" }),
    }
}
