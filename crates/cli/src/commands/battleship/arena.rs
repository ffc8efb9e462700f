//! `gridwise battleship arena`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_battleship::{Arena, Scores, Spread, Strategy};
use gridwise_render::battleship::{arena_title, histograms, scores_chart};
use serde_json::{Value, json};

use super::flags::RuleFlags;
use crate::flags::{BudgetFlags, SeedFlag, ThreadsFlag, picture_name};
use crate::output::{Outcome, Output, duration, table};
use crate::words::one_of;

#[derive(Args)]
pub(crate) struct ArenaCommand {
    /// Who plays; repeat it, or use commas [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name))]
    shooter: Vec<Strategy>,

    /// Games for each shooter
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,

    /// How the hidden fleets are spread
    #[arg(long, value_name = "KIND", default_value = "uniform", value_parser = one_of(Spread::ALL, Spread::name))]
    layouts: Spread,

    /// Also plot the distributions to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl ArenaCommand {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let (rules, seed) = (self.rules.options().rules()?, self.seed.get(output)?);
        let title = arena_title(self.games, self.layouts, &rules);
        let arena = Arena::new(rules).spread(self.layouts).games(self.games).seed(seed);
        let arena = arena.threads(self.threads.get()).budget(self.budget.get());
        let strategies = if self.shooter.is_empty() { Strategy::ALL } else { &self.shooter };
        let play = |strategy: &Strategy| {
            let progress =
                output.progress(self.games, "games").with_message(format!("games of {strategy}"));
            arena.play_observed(|| strategy.shooter(), |_| progress.inc(1))
        };
        let scores: Vec<Scores> = strategies.iter().map(play).collect::<Result<_, _>>()?;
        let named: Vec<(&str, &Scores)> =
            strategies.iter().map(|strategy| strategy.name()).zip(&scores).collect();

        output.save_drawing(self.out.as_deref(), || scores_chart(&title, &named).drawing())?;
        let shooters: Vec<Value> =
            named.iter().map(|(name, scores)| scores_json(name, scores)).collect();
        let report = json!({ "games": self.games, "layouts": self.layouts.name(), "seed": seed, "shooters": shooters });
        output.answer(&report, |terminal| {
            let heading =
                ["shooter", "mean", "std error", "median", "best", "worst", "time a game"];
            let rows = named.iter().map(|(name, scores)| scores_row(name, scores));
            format!("{title}\n\n{}\n{}", table(&heading, rows), histograms(&named, terminal))
        })?;
        Ok(Outcome::Answered)
    }
}

fn scores_row(name: &str, scores: &Scores) -> Vec<String> {
    vec![
        name.to_owned(),
        format!("{:.2}", scores.mean()),
        scores.standard_error().map_or("-".into(), |error| format!("{error:.3}")),
        scores.median().to_string(),
        scores.best().to_string(),
        scores.worst().to_string(),
        duration(scores.time().as_secs_f64() / scores.games() as f64),
    ]
}

fn scores_json(name: &str, scores: &Scores) -> Value {
    json!({
        "name": name,
        "mean": scores.mean(),
        "standard_error": scores.standard_error(),
        "median": scores.median(),
        "best": scores.best(),
        "worst": scores.worst(),
        "games_by_shots": scores.games_by_shots(),
        "seconds": scores.time().as_secs_f64(),
    })
}
