//! The exact chance of a ship on each square.
//!
//! Positions without a hit are the dearest to count, and a policy plays the same ones game after
//! game, so all games of an environment share their counts.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use gridwise_battleship::{Answer, Error, Mark, Method, Position, Solver};
use gridwise_grid::Budget;

use crate::Result;

/// The most positions that are kept.
const CAPACITY: usize = 4096;

pub(super) type Chances = Arc<[f32]>;

/// The chances of positions in which every shot has missed, by which squares were fired at.
#[derive(Default)]
pub(super) struct Openings(Mutex<HashMap<Vec<bool>, Chances>>);

impl Openings {
    /// The chances in any position.
    pub(super) fn chances(&self, position: &Position, budget: &Budget) -> Result<Chances> {
        if position.shots().iter().any(|shot| shot.answer != Answer::Miss) {
            return count(position, budget);
        }
        let misses = position.marks().values().iter().map(|&mark| mark == Mark::Miss).collect();
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(chances) = known().get(&misses) {
            return Ok(chances.clone());
        }
        let (chances, mut known) = (count(position, budget)?, known());
        if known.len() == CAPACITY {
            known.retain(|misses, _| !misses.contains(&true));
        }
        known.insert(misses, chances.clone());
        Ok(chances)
    }
}

fn count(position: &Position, budget: &Budget) -> Result<Chances> {
    let odds = Solver::new().method(Method::Exact).budget(budget.clone()).odds(position)?;
    let chances = odds.chances().ok_or(Error::Impossible)?;
    Ok(chances.values().iter().map(|&chance| chance as f32).collect())
}
