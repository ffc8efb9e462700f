//! Halite's files, and through them the engine's agreement with the official one.

mod dataset;
mod kept;
mod official;
mod reading;

use gridwise_halite::{Game, Replay, bots};

/// A short game between two random bots, on a board that is not square.
fn sample(seed: u32) -> Replay {
    let game = Game::builder().seed(seed).size("12x8".parse().unwrap()).turn_limit(30);
    Replay::record(game.build().unwrap(), &mut [bots::Random; 2]).unwrap()
}
