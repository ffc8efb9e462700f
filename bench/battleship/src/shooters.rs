//! The shots that each shooter needs.

use std::sync::mpsc;

use gridwise_battleship::{Arena, Game, Preset, Rules, Scores, Spread, Strategy};
use gridwise_bench::{Table, at_least, at_most, figure};

use crate::Result;

/// Not the seed that the champion was fitted on.
pub(crate) const SEED: u64 = 1;

pub(crate) fn table() -> Result<()> {
    let heading =
        ["shooter", "games", "uniform", "median", "worst", "ms a game", "edges", "clustered"];
    let table = Table::new("Shots to sink the classic fleet", &heading);
    for &strategy in Strategy::ALL {
        // Counting exactly at every shot is some fifty times slower than the others.
        let games = if strategy == Strategy::Likeliest { 1000 } else { 10_000 };
        let uniform = play(strategy, Spread::Uniform, games)?;
        table.row(&[
            strategy.to_string(),
            games.to_string(),
            mean(&uniform),
            uniform.median().to_string(),
            uniform.worst().to_string(),
            figure(milliseconds(&uniform)),
            mean(&play(strategy, Spread::Edges, games)?),
            mean(&play(strategy, Spread::Clustered, games)?),
        ]);
    }
    Ok(())
}

pub(crate) fn champion() -> Result<()> {
    let scores = play(Strategy::Champion, Spread::Uniform, 200_000)?;
    println!("\n## The champion, over {} uniform games\n", scores.games());
    let (mean, error) = (scores.mean(), scores.standard_error().unwrap_or(0.0));
    println!("mean {mean:.3} ± {error:.3}, median {}, worst {}", scores.median(), scores.worst());
    at_most("shots", mean, 43.7);
    at_most("ms a game", milliseconds(&scores), 2.0);
    Ok(())
}

/// The champion beside the likeliest square, on the same layouts.
pub(crate) fn presets(presets: &[Preset]) -> Result<()> {
    let heading = ["preset", "games", "likeliest", "ms a game", "champion", "ms a game", "lead"];
    let table = Table::new("Shots under the other presets", &heading);
    let mut targets = Vec::new();
    for &preset in presets {
        // As many as take the likeliest square under a minute.
        let games = match preset {
            Preset::Russian => 200,
            Preset::SplooshKaboom => 10_000,
            Preset::Salvo => 500,
            _ => 1000,
        };
        let arena = Arena::new(preset.rules()).games(games).seed(SEED).threads(1);
        let play = |strategy: Strategy| -> Result<(Scores, Vec<f64>)> {
            let (sender, shots) = mpsc::channel();
            let note = |game: &Game| _ = sender.send(game.position().shots().len() as f64);
            Ok((arena.play_observed(|| strategy.shooter(), note)?, shots.try_iter().collect()))
        };
        let ((likeliest, more), (champion, fewer)) =
            (play(Strategy::Likeliest)?, play(Strategy::Champion)?);
        let (lead, error) = mean_and_error(more.iter().zip(&fewer).map(|(a, b)| a - b));
        table.row(&[
            preset.to_string(),
            games.to_string(),
            mean(&likeliest),
            figure(milliseconds(&likeliest)),
            mean(&champion),
            figure(milliseconds(&champion)),
            format!("{lead:.3} ± {error:.3}"),
        ]);
        targets.push((preset, lead / error, milliseconds(&champion)));
    }
    for (preset, lead, time) in targets {
        at_least(&format!("{preset}, lead in standard errors"), lead, 3.0);
        at_most(&format!("{preset}, ms a game"), time, 20.0);
    }
    Ok(())
}

fn play(strategy: Strategy, spread: Spread, games: u64) -> Result<Scores> {
    let arena = Arena::new(Rules::default()).spread(spread).games(games).seed(SEED).threads(1);
    Ok(arena.play(|| strategy.shooter())?)
}

pub(crate) fn mean(scores: &Scores) -> String {
    format!("{:.2} ± {:.2}", scores.mean(), scores.standard_error().unwrap_or(0.0))
}

fn milliseconds(scores: &Scores) -> f64 {
    1e3 * scores.time().as_secs_f64() / scores.games() as f64
}

pub(crate) fn mean_and_error(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    let squares: f64 = values.map(|value| (value - mean) * (value - mean)).sum();
    (mean, (squares / (count - 1.0) / count).sqrt())
}
