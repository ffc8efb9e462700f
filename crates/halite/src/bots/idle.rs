use crate::{Bot, Command, PlayerId, State};

/// Does nothing, and so keeps its starting bank. It is the opponent for measuring a bot alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl Bot for Idle {
    fn name(&self) -> &str {
        "idle"
    }

    fn play(&mut self, _: &State, _: PlayerId, _: &mut Vec<Command>) {}
}
