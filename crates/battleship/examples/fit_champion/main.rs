//! Fits the champion's weights by self-play, and prints them.
//!
//! ```text
//! cargo run --release -p gridwise-battleship --example fit_champion > weights.txt
//! ```
//!
//! The result is `src/shooter/champion/weights.txt`, byte for byte. A number after `--` sets the
//! rounds, for a shorter run.
//!
//! The method is the natural policy gradient. The learner fires at random, with chances in
//! proportion to `exp(score)`. After a round of games, the misses that followed each shot are
//! regressed on how its features differed from those of the average choice, and the weights take a
//! step against the result. Two more regressions take out most of the noise: one predicts the
//! misses from the position, and one from the shot's luck, which is whether a ship was there minus
//! the chance of that.

mod learner;
mod regression;

use std::process::ExitCode;

use gridwise_battleship::Error;
use gridwise_grid::Rng;

use crate::learner::Learner;

/// Fitting has a seed of its own, so that no measurement repeats its games.
const SEED: u64 = 0xf177_ed00_0000_0001;
const ROUNDS: u64 = 55;
const GAMES_PER_ROUND: u64 = 15_000;
/// The change in a score for each miss saved.
const STEP: f64 = 14.0;

fn main() -> Result<ExitCode, Error> {
    let Ok(rounds) = std::env::args().nth(1).map_or(Ok(ROUNDS), |text| text.parse()) else {
        eprintln!("usage: fit_champion [ROUNDS]");
        return Ok(ExitCode::from(2));
    };
    let mut learner = Learner::new();
    for round in 0..rounds {
        let (mut shots, mut shots_without_luck) = (0.0, 0.0);
        for game in round * GAMES_PER_ROUND..(round + 1) * GAMES_PER_ROUND {
            let (taken, luck) = learner.play(&mut Rng::for_item(SEED, game))?;
            shots += taken / GAMES_PER_ROUND as f64;
            shots_without_luck += (taken - luck) / GAMES_PER_ROUND as f64;
        }
        // The first rounds only teach the regressions that take out the noise.
        learner.learn(if round < 2 { 0.0 } else { STEP });
        eprintln!("round {round:3}: {shots:.3} shots, {shots_without_luck:.3} without luck");
    }
    print!("# Made by the example fit_champion.\n{}", learner.weights());
    Ok(ExitCode::SUCCESS)
}
