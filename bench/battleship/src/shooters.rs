//! The shots that each shooter needs.

use gridwise_battleship::{Arena, Preset, Rules, Scores, Spread, Strategy};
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
    let heading = ["preset", "games", "likeliest", "champion", "lead"];
    let table = Table::new("Shots under the other presets", &heading);
    let mut targets = Vec::new();
    for &preset in presets {
        // As many as take the likeliest square a minute or two.
        let games = match preset {
            Preset::Russian => 400,
            Preset::SeaBattle8 => 4000,
            Preset::SeaBattle9 => 2000,
            Preset::Salvo => 500,
            _ => 10_000,
        };
        let arena = Arena::new(preset.rules()).games(games).seed(SEED);
        let likeliest = arena.play(|| Strategy::Likeliest.shooter())?;
        let champion = arena.play(|| Strategy::Champion.shooter())?;
        // Games that open differently have little in common, so pairing them would gain nothing.
        let errors = [&likeliest, &champion].map(|it| it.standard_error().unwrap_or(0.0));
        let lead = likeliest.mean() - champion.mean();
        let error = errors.iter().map(|error| error * error).sum::<f64>().sqrt();
        table.row(&[
            preset.to_string(),
            games.to_string(),
            mean(&likeliest),
            mean(&champion),
            format!("{lead:.3} ± {error:.3}"),
        ]);
        targets.push((preset, lead / error));
    }
    for (preset, lead) in targets {
        at_least(&format!("{preset}, lead in standard errors"), lead, 3.0);
    }
    Ok(())
}

pub(crate) fn speed() -> Result<()> {
    println!("\n## The champion's time, over 200 games\n");
    for &preset in Preset::ALL {
        let arena = Arena::new(preset.rules()).games(200).seed(SEED).threads(1);
        let scores = arena.play(|| Strategy::Champion.shooter())?;
        at_most(&format!("{preset}, ms a game"), milliseconds(&scores), 20.0);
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
