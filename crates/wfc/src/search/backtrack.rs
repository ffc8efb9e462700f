//! The complete search: depth first, each choice tried and then banned.
//!
//! After a contradiction it returns to the cell that failed, for as long as that keeps failing
//! (last-conflict reasoning). So choices that have nothing to do with the failure are backed out
//! of one by one, instead of being tried in every combination.

use super::state::State;
use crate::wave::Conflict;

#[derive(Default)]
pub(super) struct Backtrack {
    choices: Vec<Choice>,
    culprit: Option<u32>,
}

struct Choice {
    /// The length of the trail before it.
    mark: usize,
    cell: u32,
    tile: usize,
}

impl Backtrack {
    /// A search that tries `cell` first.
    pub(super) fn starting_at(cell: u32) -> Self {
        Self { choices: Vec::new(), culprit: Some(cell) }
    }

    /// Makes one choice, and backs out as far as it must. Fails when no choice is left to undo.
    pub(super) fn step(&mut self, state: &mut State, suggested: u32) -> Result<(), Conflict> {
        let culprit = self.culprit.take().filter(|&cell| !state.wave.is_decided(cell));
        let cell = culprit.unwrap_or(suggested);
        let mut mark = state.mark();
        self.choices.push(Choice { mark, cell, tile: state.collapse(cell) });
        while let Err(conflict) = state.settle() {
            let choice = self.choices.pop().ok_or(conflict)?;
            mark = choice.mark;
            state.retract(mark, choice.cell, choice.tile);
            self.culprit = Some(cell);
        }
        state.requeue(mark);
        Ok(())
    }
}
