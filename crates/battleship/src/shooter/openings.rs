//! The best squares of openings, which are the slowest positions and the only ones that games share.

use rustc_hash::FxHashMap;

use crate::{Position, Square};

const OPENING_SHOTS: usize = 12;
const MOST_OPENINGS: usize = 50_000;

#[derive(Default)]
pub(super) struct Openings(FxHashMap<Position, Vec<Square>>);

impl Openings {
    pub(super) fn get(&self, position: &Position) -> Option<&[Square]> {
        self.0.get(position).map(Vec::as_slice)
    }

    pub(super) fn keep(&mut self, position: &Position, best: &[Square]) {
        if position.shots().len() <= OPENING_SHOTS && self.0.len() < MOST_OPENINGS {
            self.0.insert(position.clone(), best.to_vec());
        }
    }
}
