//! Tunes the captain's weights in self-play, by simultaneous perturbation.
//!
//! Each seat plays with every weight nudged up or down at random, and another seat with the
//! opposite nudges. After the game the weights move toward each seat's nudges by its lead over
//! the mean. A seat plays for itself: in teams, four players would learn to trade ships as in a duel.

use anyhow::{Result, ensure};
use gridwise_grid::Rng;
use gridwise_halite::bots::{Captain, Tuning};

use crate::{SIDES, game};

/// The benchmark's maps have lower seeds, so it is never measured on what it was tuned on.
const FIRST_SEED: u32 = 10_000;
const FIRST_RATE: f32 = 0.25;
/// The most that one game's lead counts, as a share of the halite that a player brought home.
const MAX_LEAD: f32 = 0.1;
/// The weights to which play is most sensitive, and which get smaller nudges.
const DELICATE: &[&str] = &[
    "contest_gain",
    "control_respect",
    "detour",
    "dropoff_richness",
    "dropoff_ships",
    "first_dropoff_ships",
    "harvest_rate",
    "homing",
    "inspired_now",
    "mining",
    "site_spacing",
    "staying",
    "unloading",
    "waiting",
];

/// Plays `games` games from today's weights, and prints the new ones.
pub(crate) fn run(players: usize, games: u32) -> Result<()> {
    ensure!(players == 2 || players == 4, "the captain has weights for 2 players and for 4");
    let mut tuning = Tuning::for_players(players).clone();
    let (count, mut rng) = (tuning.weights().len(), Rng::new(1));
    for round in 0..games {
        let mut nudges = Vec::new();
        while nudges.len() < players {
            let nudge: Vec<f32> =
                (0..count).map(|_| if rng.chance(0.5) { 1.0 } else { -1.0 }).collect();
            nudges.extend([nudge.iter().map(|sign| -sign).collect(), nudge]);
        }
        rng.shuffle(&mut nudges);
        let captain = |nudge: &Vec<f32>| Captain::tuned(moved(tuning.clone(), nudge, 1.0, players));
        let mut game =
            game(FIRST_SEED.wrapping_add(round), SIDES[round as usize % SIDES.len()], players)?;
        game.play(&mut nudges.iter().map(captain).collect::<Vec<_>>());

        let scores: Vec<_> = game.statistics().iter().map(|seat| seat.score as f32).collect();
        let (total, deposited) = (scores.iter().sum::<f32>(), game.deposited().sum::<u64>());
        let rate = FIRST_RATE * (1.0 - 0.7 * round as f32 / games as f32);
        for (score, nudge) in scores.iter().zip(&nudges) {
            let lead = (score * players as f32 - total) / deposited.max(1) as f32;
            tuning = moved(tuning, nudge, rate * lead.clamp(-MAX_LEAD, MAX_LEAD), players);
        }
    }
    tuning.weights().iter().for_each(|(name, weight)| println!("{name}: {weight:.3}"));
    Ok(())
}

/// The weights after `steps` times `nudge`, each on a scale that keeps it in its range.
fn moved(mut tuning: Tuning, nudge: &[f32], steps: f32, players: usize) -> Tuning {
    for ((name, weight), sign) in tuning.weights().into_iter().zip(nudge) {
        let step = sign * steps;
        match name {
            "rivalry" if players == 2 => {}
            "hostility" | "congestion" => *weight += 0.08 * step,
            "outnumbering" => *weight += 0.3 * step,
            _ if name.ends_with("decay") || name == "least_load" => {
                let odds = *weight / (1.0 - *weight) * (0.3 * step).exp();
                *weight = odds / (1.0 + odds);
            }
            _ if DELICATE.contains(&name) => *weight *= (0.17 * step).exp(),
            _ => *weight *= (0.38 * step).exp(),
        }
    }
    tuning
}
