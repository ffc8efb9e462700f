//! The shots that each shooter needs under the classic rules.

use gridwise_battleship::{Arena, Rules, Scores, Spread, Strategy};
use gridwise_bench::{Table, at_most, figure};

use crate::Result;

/// Not the seed that the champion was fitted on.
const SEED: u64 = 1;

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
    at_most("shots", mean, 43.8);
    at_most("ms a game", milliseconds(&scores), 2.0);
    Ok(())
}

fn play(strategy: Strategy, spread: Spread, games: u64) -> Result<Scores> {
    let arena = Arena::new(Rules::default()).spread(spread).games(games).seed(SEED).threads(1);
    Ok(arena.play(|| strategy.shooter())?)
}

fn mean(scores: &Scores) -> String {
    format!("{:.2} ± {:.2}", scores.mean(), scores.standard_error().unwrap_or(0.0))
}

fn milliseconds(scores: &Scores) -> f64 {
    1e3 * scores.time().as_secs_f64() / scores.games() as f64
}
