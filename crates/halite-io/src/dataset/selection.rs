use gridwise_halite::{PlayerId, Replay};

/// Whose moves are taken from a game. The default takes everyone's; each setting narrows it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    players: Vec<String>,
    winners: bool,
    min_score: u64,
}

impl Selection {
    /// Everyone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only these players, each a seat's number or a bot's name. A name may be in any case, and
    /// may leave out a ladder version such as ` v12`.
    pub fn players(self, players: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { players: players.into_iter().map(Into::into).collect(), ..self }
    }

    /// Only each game's winner.
    pub fn winners(self, only: bool) -> Self {
        Self { winners: only, ..self }
    }

    /// Only players that scored at least this.
    pub fn min_score(self, score: u64) -> Self {
        Self { min_score: score, ..self }
    }

    pub(super) fn choose(&self, replay: &Replay) -> Vec<PlayerId> {
        let players = replay.seats.iter().zip(&replay.statistics).enumerate();
        let chosen = players.filter(|(id, (seat, result))| {
            let named = self.players.iter().any(|wanted| is_called(wanted, *id, &seat.name));
            (named || self.players.is_empty())
                && (result.rank == 1 || !self.winners)
                && result.score >= self.min_score
        });
        chosen.map(|(id, _)| id).collect()
    }
}

fn is_called(wanted: &str, id: PlayerId, name: &str) -> bool {
    let (wanted, name) = (wanted.to_lowercase(), name.to_lowercase());
    let is_version = |rest: &str| rest.strip_prefix(" v").is_some_and(|v| v.parse::<u32>().is_ok());
    wanted.parse() == Ok(id)
        || name.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || is_version(rest))
}
