/// The most games that are stepped together.
const MAX_GAMES: usize = 1 << 16;
/// The most values in the observations of one step: 4 GiB of floats.
const MAX_VALUES: usize = 1 << 30;

/// The result of setting up or playing an environment.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an environment refused a call, or could not finish it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the rest are the errors of the crates that they name")]
pub enum Error {
    /// An option, an action or a buffer that cannot be used. Nothing has changed.
    #[error("{0}")]
    Invalid(String),
    /// The call needs an episode that is under way. Nothing has changed.
    #[error("{0}")]
    ResetNeeded(String),
    /// A bot, such as a network, could not choose its moves.
    #[error("the opponent `{bot}` failed on turn {turn}: {cause}")]
    Opponent { bot: String, turn: u32, cause: String },
    /// What an [`Opponent`](crate::Opponent) of the caller's failed with.
    #[error(transparent)]
    Caller(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Battleship(#[from] gridwise_battleship::Error),
    #[error(transparent)]
    Formats(#[from] gridwise_formats::Error),
    #[error(transparent)]
    GaveUp(#[from] gridwise_grid::GaveUp),
    #[error(transparent)]
    Grid(#[from] gridwise_grid::Error),
    #[error(transparent)]
    Halite(#[from] gridwise_halite::Error),
    #[error(transparent)]
    Wfc(#[from] gridwise_wfc::Error),
}

/// Checks that the option called `name` is from `least` to `most`.
pub(crate) fn check_range(name: &str, value: usize, least: usize, most: usize) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::Invalid(format!("{name} is {value}, but must be from {least} to {most}")))
}

pub(crate) fn check_length(what: &str, found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::Invalid(format!("{found} {what} were given, but {expected} are needed")))
}

/// Checks the number of games, whose `pictures` hold this many values `each`.
pub(crate) fn check_games(count: usize, each: usize, pictures: &str) -> Result<()> {
    check_range("the number of environments", count, 1, MAX_GAMES)?;
    match count.saturating_mul(each) {
        ..=MAX_VALUES => Ok(()),
        values => Err(Error::Invalid(format!(
            "the observations of one step would hold {values} values, and the limit is \
             {MAX_VALUES}: ask for fewer or smaller {pictures}"
        ))),
    }
}

/// Checks scores for moves. Minus infinity is one, as the score of a move that is masked.
pub(crate) fn check_scores(scores: &[f32]) -> Result<&[f32]> {
    match scores.iter().find(|score| score.is_nan() || **score == f32::INFINITY) {
        Some(score) => Err(Error::Invalid(format!("a move's score is {score}"))),
        None => Ok(scores),
    }
}

/// The one of `choices` that is called `name`.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(known, _)| *known == name);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(known, _)| known).collect();
        Error::Invalid(format!("there is no {what} `{name}`: choose from {}", names.join(", ")))
    })
}
