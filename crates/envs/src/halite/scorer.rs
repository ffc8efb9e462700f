//! An opponent whose moves are scored by code of the caller's, as a model's are by its network.

use gridwise_halite::bots::Steward;
use gridwise_halite::{Channel, PlayerId, State};

use super::eyes::{Eyes, Group};
use super::orders::{self, MOVES};
use super::{Opponent, Turn};
use crate::error::{check_length, check_scores};
use crate::{Actions, Format, Result};

/// Shows a function all of its boards of one size at once, and takes five scores for each ship. It
/// gets the scripted help of a model.
pub struct Scorer<F> {
    function: F,
    eyes: Eyes,
    ships: Option<usize>,
}

impl<F: Fn(Group) -> Result<Vec<f32>>> Scorer<F> {
    /// One that sees these channels. With `ships` it keeps a fleet of that size, and builds nothing.
    pub fn new(
        function: F,
        channels: &[Channel],
        format: Format,
        ships: Option<usize>,
    ) -> Result<Self> {
        Ok(Self { function, eyes: Eyes::new(channels, 0, format)?, ships })
    }
}

impl<F: Fn(Group) -> Result<Vec<f32>> + Send + Sync> Opponent for Scorer<F> {
    fn play(&self, turns: &mut [Turn]) -> Result<()> {
        let seats: Vec<_> = turns.iter().map(|turn| (turn.state, turn.seat)).collect();
        let scores = self.scores(&seats)?.unwrap_or_default().into_flattened();
        let (mut steward, mut entries) = (Steward::new(self.ships), 0..);
        for turn in turns {
            let entries = entries.by_ref().take(turn.state.player(turn.seat).ships().len());
            orders::scripted(turn.borrow(), &mut steward, Actions::<i64>::Scores(&scores), entries);
        }
        Ok(())
    }

    fn scores(&self, seats: &[(&State, PlayerId)]) -> Result<Option<Vec<[f32; MOVES]>>> {
        let mut scores = Vec::new();
        for group in self.eyes.groups(seats)?.into_iter().filter(|it| !it.ships.is_empty()) {
            let (needed, given) = (group.ships.len() * MOVES, (self.function)(group)?);
            check_length("scores", given.len(), needed)?;
            scores.extend_from_slice(check_scores(&given)?.as_chunks().0);
        }
        Ok(Some(scores))
    }

    fn is_local(&self) -> bool {
        true
    }
}
