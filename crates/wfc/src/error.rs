use gridwise_grid::GaveUp;

/// Why rules could not be made, or a problem could not be posed.
///
/// A well-posed problem without a solution is no error but an [`Outcome`](crate::Outcome), except
/// from the shortcuts that return a grid. Values appear as their `Debug` text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    /// The rules have no tiles.
    #[error("there are no tiles: rules need at least one")]
    NoTiles,
    /// More tiles than [`MAX_TILES`](crate::MAX_TILES).
    #[error("there are {count} tiles, and the most that rules can hold is {}", crate::MAX_TILES)]
    TooManyTiles { count: usize },
    /// More patterns than [`MAX_TILES`](crate::MAX_TILES).
    #[error(
        "the sample's {values} different values make more than {} patterns of {pattern}x{pattern}: \
         use a sample with fewer values, a smaller pattern or less symmetry",
        crate::MAX_TILES
    )]
    TooManyPatterns { values: usize, pattern: usize },
    /// No whole pattern fits in the sample.
    #[error(
        "no {pattern}x{pattern} pattern fits in the sample clear of its edges and gaps: \
         use a smaller pattern, or wrap the sample"
    )]
    NoPatterns { pattern: usize },
    /// No whole pattern fits in the output.
    #[error(
        "the output is too small for a {pattern}x{pattern} pattern: \
         enlarge it, wrap it, or use a smaller pattern"
    )]
    OutputTooSmall { pattern: usize },
    /// A value that the rules do not have.
    #[error("the rules have no value {value}")]
    UnknownValue { value: String },
    /// A cell that the topology does not have.
    #[error("there is no cell {cell}: the map has {cell_count}")]
    NoSuchCell { cell: usize, cell_count: usize },
    /// A direction that the topology does not have.
    #[error("there is no direction {dir}: the rules have {dir_count}")]
    NoSuchDirection { dir: usize, dir_count: usize },
    /// The topology's directions are not those of the rules.
    #[error("the rules are for another kind of grid: their {rules} directions are not its {grid}")]
    WrongTopology { rules: usize, grid: usize },
    /// An option that is out of its range, or that does not suit the rules or the topology.
    #[error("{option} {problem}")]
    Invalid { option: &'static str, problem: String },
    /// The problem needs more memory than it is allowed.
    #[error(
        "{cells} cells of {tiles} tiles need about {} MiB of memory, and the limit is {} MiB: \
         use a smaller size, generate in chunks, or raise the limit",
        .needed >> 20, .limit >> 20
    )]
    TooLarge { cells: usize, tiles: usize, needed: u64, limit: u64 },
    /// There is no solution.
    #[error("there is no solution: {reason}")]
    Unsolvable { reason: String },
    /// No useful map was found, because of an [`Obstacle`](crate::Obstacle).
    #[error("gave up: {reason}")]
    Thwarted { reason: String },
    /// The budget ran out.
    #[error("gave up: {0}")]
    GaveUp(#[from] GaveUp),
}

impl Error {
    pub(crate) fn invalid(option: &'static str, problem: impl Into<String>) -> Self {
        Self::Invalid { option, problem: problem.into() }
    }

    /// The error for a word that names no variant of `T`.
    pub(crate) fn not_one_of<T: strum::VariantNames>(word: &str) -> Self {
        Self::invalid("the choice", format!("is one of {}, not `{word}`", T::VARIANTS.join(", ")))
    }

    pub(crate) fn check_weight(weight: f64) -> Result<f64, Self> {
        match weight.is_finite() && weight >= 0.0 {
            true => Ok(weight),
            false => Err(Self::invalid("a weight", format!("must be 0 or more, not {weight}"))),
        }
    }
}
