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
    Path(#[from] gridwise_path::Error),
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

/// The one of `choices` that is called `name`.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(known, _)| *known == name);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(known, _)| known).collect();
        Error::Invalid(format!("there is no {what} `{name}`: choose from {}", names.join(", ")))
    })
}
