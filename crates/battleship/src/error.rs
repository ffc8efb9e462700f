//! What can go wrong.

use gridwise_grid::{GaveUp, Point, Size};

use crate::{Label, MAX_SIDE};

/// Bad input, or a computation that stopped without an answer.
///
/// A position that no layout fits is an answer and not an error, except where a shot or a layout
/// was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text does not name a square.
    #[error("`{text}` is not a square: give {wanted}")]
    BadSquare {
        /// What was given.
        text: String,
        /// What names a square on this board.
        wanted: String,
    },
    /// The two ends of a ship share no row or column.
    #[error("`{0}` does not lie along a row or a column")]
    BadShip(String),
    /// The text is not a board's [`Axes`](crate::Axes).
    #[error(
        "`{0}` is not a board's axes: give the first column and the first row, such as A,1 or 1,A"
    )]
    BadAxes(String),
    /// The axes do not name every square of a board of this size.
    #[error("the axes have too few labels for a board of {0}")]
    ShortAxes(Size),
    /// The text is not an answer to a shot.
    #[error("`{0}` is not an answer: give miss, hit or sunk, or a length too, as in `sunk 3`")]
    BadAnswer(String),
    /// The text is not one of the choices.
    #[error("`{text}` is not a {what}: the choices are {}", choices.join(", "))]
    UnknownName {
        /// What was to be chosen.
        what: &'static str,
        /// What was given.
        text: String,
        /// What may be given.
        choices: &'static [&'static str],
    },
    /// A side of the board is 0 or longer than [`MAX_SIDE`].
    #[error("a board cannot be {width}x{height}: each side is from 1 to {MAX_SIDE}")]
    BadSize {
        /// The number of columns given.
        width: usize,
        /// The number of rows given.
        height: usize,
    },
    /// A ship's length is 0 or more than [`MAX_SIDE`].
    #[error("a ship cannot have length {0}: lengths are from 1 to {MAX_SIDE}")]
    BadLength(usize),
    /// The fleet is empty, or has more ships than the largest board has squares.
    #[error("a fleet cannot have {0} ships: it has from 1 to {most}", most = MAX_SIDE * MAX_SIDE)]
    BadFleetSize(usize),
    /// The marks do not have the size of the board.
    #[error("the board is {found}, but the rules say {expected}")]
    WrongSize {
        /// The size in the rules.
        expected: Size,
        /// The size of the marks.
        found: Size,
    },
    /// The square is not on this board.
    #[error("{square} is off the {size} board")]
    OffBoard {
        /// The square.
        square: Label,
        /// The size of the board.
        size: Size,
    },
    /// The point is not on the largest board.
    #[error("the point {0} is off the board")]
    OffEveryBoard(Point),
    /// The square was fired at before.
    #[error("{0} was already fired at")]
    AlreadyShot(Label),
    /// No shot was fired at the square.
    #[error("{0} was not fired at")]
    NotShot(Label),
    /// An answer tells a length that the fleet does not have.
    #[error("the fleet has no ship of length {0}")]
    NoSuchShip(usize),
    /// A ship of a layout leaves the board, or overlaps or touches another against the rules.
    #[error("the ship {0} is off the board or too close to another")]
    BadPlacement(String),
    /// The ships of a layout are not the fleet of the rules.
    #[error("the ships have lengths {found:?}, but the fleet is {expected:?}")]
    WrongFleet {
        /// The lengths in the rules.
        expected: Vec<usize>,
        /// The lengths of the ships.
        found: Vec<usize>,
    },
    /// A factor for a ship is outside the range that a [`Belief`](crate::Belief) takes.
    #[error("a weight is from 0.000001 to 1000000")]
    BadWeight,
    /// The liking for space is outside the range that a [`Belief`](crate::Belief) takes.
    #[error("the spacing is from 1 to 1000000")]
    BadSpacing,
    /// People's layouts were asked for on another board, or with another fleet.
    #[error("people's layouts are known only for the classic board and fleet")]
    NotClassic,
    /// A turn has more or fewer shots than the rules give.
    #[error("this turn has {due} shot{}, not {found}", if *due == 1 { "" } else { "s" })]
    WrongSalvo {
        /// The shots that the rules give.
        due: usize,
        /// The shots given.
        found: usize,
    },
    /// A number of trials, games or shots is 0.
    #[error("the number of {0} must be at least 1")]
    NoneAskedFor(&'static str),
    /// The parts of something that was saved do not agree.
    #[error("the save is damaged: {0}")]
    Damaged(&'static str),
    /// No layout fits, so there is nothing to fire at or to hide.
    #[error("no layout of the fleet fits")]
    Impossible,
    /// Every ship is sunk.
    #[error("the game is over")]
    GameOver,
    /// The number of layouts needs more than 128 bits.
    #[error("there are too many layouts to count in 128 bits")]
    Overflow,
    /// Counting exactly needs, or is on course to need, more than [`MEMORY_LIMIT`](crate::MEMORY_LIMIT) bytes.
    #[error("counting exactly would need more than {} MB of memory", crate::MEMORY_LIMIT / 1_000_000)]
    TooLarge,
    /// The budget ran out.
    #[error("gave up: {0}")]
    GaveUp(#[from] GaveUp),
}

impl Error {
    /// Whether the input was sound, and the computation stopped at a limit.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::Overflow | Self::TooLarge | Self::GaveUp(_))
    }

    /// Whether it stopped at a limit that another method may stay within.
    pub(crate) fn invites_another_try(&self) -> bool {
        self.is_limit() && *self != Self::GaveUp(GaveUp::Cancelled)
    }
}
