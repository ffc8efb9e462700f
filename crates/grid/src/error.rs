use crate::Size;

/// Why a size, a coordinate or a topology was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that does not spell the wanted value.
    #[error("`{text}` is not {expected}")]
    Syntax {
        /// The text as given.
        text: String,
        /// What was wanted, with an example.
        expected: &'static str,
    },
    /// A size with a side of zero.
    #[error("a grid needs at least one cell on each side")]
    Empty,
    /// A size beyond [`Size::MAX_CELLS`].
    #[error("{cells} cells are too many: the limit is {}", Size::MAX_CELLS)]
    TooLarge {
        /// The number of cells asked for.
        cells: u128,
    },
    /// A list of values that does not fill its grid.
    #[error("{found} values were given for {expected} cells")]
    WrongLength {
        /// The number of cells.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A row that is longer or shorter than the first.
    #[error("row {row} has {found} cells, but row 0 has {expected}")]
    Ragged {
        /// The row, from 0.
        row: usize,
        /// The length of the first row.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// A wrapped staggered axis of odd length, whose two ends would not interlock.
    #[error("{count} staggered {lines} cannot wrap: their number must be even")]
    OddStagger {
        /// `rows` or `columns`.
        lines: &'static str,
        /// How many there are.
        count: u32,
    },
    /// An edge to a node that the graph does not have.
    #[error("there is no node {node}: the graph has {count}, numbered from 0")]
    NoSuchNode {
        /// The node named.
        node: usize,
        /// The number of nodes.
        count: usize,
    },
    /// An edge labelled with a direction that the graph does not have.
    #[error("there is no direction {0} in this graph: declare it first")]
    NoSuchDirection(usize),
    /// A direction name that is already paired otherwise.
    #[error("the direction `{0}` is already declared with another opposite")]
    DirectionTaken(String),
    /// More directions than a [`Dir`](crate::Dir) can number.
    #[error("a graph can have at most 256 directions")]
    TooManyDirections,
    /// An edge length that is negative, infinite or NaN.
    #[error("{0} is not a valid edge length: it must be finite and not negative")]
    BadLength(f64),
}

impl Error {
    pub(crate) fn syntax(text: &str, expected: &'static str) -> Self {
        Self::Syntax { text: text.to_owned(), expected }
    }
}
