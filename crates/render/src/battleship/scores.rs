//! How many shots games take, shooter by shooter.

use std::ops::RangeInclusive;

use gridwise_battleship::Scores;
use gridwise_formats::Rgba;

use crate::{Chart, Terminal};

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A line for each named shooter: the share of games that took each number of shots.
pub fn scores_chart(title: &str, shooters: &[(String, Scores)]) -> Chart {
    let chart = Chart::new(title, "shots to sink the fleet", "percent of games");
    shooters.iter().enumerate().fold(chart, |chart, (index, (name, scores))| {
        let share =
            |shots: usize| 100.0 * scores.games_by_shots()[shots] as f64 / scores.games() as f64;
        let points = span(shooters).map(|shots| (shots as f64, share(shots)));
        chart.series(format!("{name}, mean {:.2}", scores.mean()), Rgba::category(index), points)
    })
}

/// The same as lines of text, over one axis. Each shooter's bars have their own scale.
pub fn histograms(shooters: &[(String, Scores)], terminal: Terminal) -> String {
    let indent = shooters.iter().map(|(name, _)| name.len() + 2).max().unwrap_or(0);
    let (first, last) = span(shooters).into_inner();
    let per_bar =
        (last + 1 - first).div_ceil(terminal.width.min(100).saturating_sub(indent + 3).max(10));
    let mut text = String::new();
    for (name, scores) in shooters {
        let bars = scores.games_by_shots()[first..=last].chunks(per_bar);
        let games: Vec<u64> = bars.map(|games| games.iter().sum()).collect();
        let most = games.iter().copied().max().unwrap_or(1);
        let bars: String =
            games.iter().map(|games| BARS[(8 * games).div_ceil(most) as usize]).collect();
        text += format!("{name:indent$}{bars}").trim_end();
        text.push('\n');
    }
    let ticks = (first..=last).step_by(10 * per_bar).map(|shots| format!("{shots:<10}"));
    text + format!("{:indent$}{}", "shots", ticks.collect::<String>()).trim_end() + "\n"
}

/// The shots of all games, starting at a round number.
fn span(shooters: &[(String, Scores)]) -> RangeInclusive<usize> {
    let best = shooters.iter().map(|(_, scores)| scores.best()).min().unwrap_or(0);
    best / 10 * 10..=shooters.iter().map(|(_, scores)| scores.worst()).max().unwrap_or(0)
}
