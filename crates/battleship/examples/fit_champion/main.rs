//! Fits the champion's weights by self-play, and prints them.
//!
//! ```text
//! cargo run --release -p gridwise-battleship --example fit_champion -- classic > classic.txt
//! ```
//!
//! The result is that preset's file, if it has one, in `src/shooter/champion/weights`. A number after the preset
//! sets the rounds, for a shorter run.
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

use gridwise_battleship::{Error, Preset};
use gridwise_grid::Rng;

use crate::learner::Learner;

/// Fitting has a seed of its own, so that no measurement repeats its games.
const SEED: u64 = 0xf177_ed00_0000_0001;
/// The change in a score for each miss saved.
const STEP: f64 = 14.0;

fn main() -> Result<ExitCode, Error> {
    let argument = |place| std::env::args().nth(place);
    let preset = argument(1).map_or(Ok(Preset::Classic), |name| name.parse())?;
    let (rounds, games) = if preset == Preset::SplooshKaboom { (30, 4000) } else { (55, 15_000) };
    let Ok(rounds) = argument(2).map_or(Ok(rounds), |text| text.parse()) else {
        eprintln!("usage: fit_champion [PRESET [ROUNDS]]");
        return Ok(ExitCode::from(2));
    };
    let mut learner = Learner::new(preset);
    for round in 0..rounds {
        let (mut shots, mut shots_without_luck) = (0.0, 0.0);
        for game in round * games..(round + 1) * games {
            let (taken, luck) = learner.play(&mut Rng::for_item(SEED, game))?;
            shots += taken / games as f64;
            shots_without_luck += (taken - luck) / games as f64;
        }
        // The first rounds only teach the regressions that take out the noise.
        learner.learn(if round < 2 { 0.0 } else { STEP });
        eprintln!("round {round:3}: {shots:.3} shots, {shots_without_luck:.3} without luck");
    }
    print!("# Made by the example fit_champion.\n{}", learner.weights());
    Ok(ExitCode::SUCCESS)
}
