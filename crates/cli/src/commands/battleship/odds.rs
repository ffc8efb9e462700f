//! `gridwise battleship odds`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridwise_battleship::{Axes, Change, Error, Method, Odds, Position, Sampling, Solver};
use gridwise_grid::Grid;
use gridwise_render::Figure;
use gridwise_render::battleship::{Explanation, heat_map, odds_caption, ship_heat_map};
use serde::Serialize;
use serde_json::{Value, json};

use super::flags::RuleFlags;
use crate::flags::{BudgetFlags, SeedFlag, picture_name};
use crate::output::{Outcome, Output, duration, timed};
use crate::words::one_of;

/// More tied squares than this are counted and not listed.
const MOST_LISTED: usize = 12;

#[derive(Args)]
pub(crate) struct OddsCommand {
    /// Rows of `.` unknown, `-` miss, `+` hit and `#` sunk [default: an empty board]
    board: Option<PathBuf>,

    /// Shots in order, one a line: `E5 miss`, `E6 hit`, `E7 sunk 2`. They follow the board
    #[arg(long, value_name = "LOG")]
    shots: Option<PathBuf>,

    /// `auto` is exact within the budget, and else samples
    #[arg(long, default_value = "auto", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,

    /// Layouts to draw when sampling
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_TRIALS)]
    trials: u64,

    /// `sequential` places ships one after another, as tutorials do, and is biased
    #[arg(long, default_value = "uniform", value_parser = one_of(Sampling::ALL, Sampling::name))]
    sampling: Sampling,

    /// Draw the heat map of the ships of this length alone
    #[arg(long, value_name = "LENGTH")]
    ship: Option<usize>,

    /// Also draw the heat map to a .svg or .png
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    out: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl OddsCommand {
    pub(super) fn run(self, output: &Output) -> Result<Outcome> {
        let position = self.rules.options().load(self.board.as_deref(), self.shots.as_deref())?;
        if let Some(length) = self.ship.filter(|length| !position.rules().fleet().contains(length))
        {
            return Err(Error::NoSuchShip(length).into());
        }
        let seed = self.seed.quietly()?;
        let solver = Solver::new().method(self.method).sampling(self.sampling).trials(self.trials);
        let solver = solver.seed(seed).budget(self.budget.get());
        let (odds, seconds) = timed(|| solver.odds(&position));
        let odds = odds.inspect_err(|error| self.suggest_another_way(error, output))?;
        let axes = position.rules().axes();
        let mut report = Report::new(&odds, axes, seconds);

        if !odds.is_possible() {
            let explanation = Explanation::of(&position, &solver);
            report.diagnosis = Some(diagnosis_json(&explanation, axes));
            output.answer(&report, |terminal| {
                explanation.figure().text(terminal) + &explanation.text()
            })?;
            return Ok(Outcome::No);
        }
        if odds.method() == Method::Sample {
            self.seed.announce(seed, output);
            (report.seed, report.sampling) = (Some(seed), Some(self.sampling.name()));
        }
        let figure = || self.figure(&position, &odds);
        output.save_drawing(self.out.as_deref(), || figure().drawing())?;
        output.answer(&report, |terminal| {
            format!("{}{} ({})", figure().text(terminal), best_line(&odds, axes), duration(seconds))
        })?;
        Ok(Outcome::Answered)
    }

    fn figure(&self, position: &Position, odds: &Odds) -> Figure {
        let figure = self.ship.and_then(|length| ship_heat_map(position, odds, length));
        let caption = odds_caption(position, odds, self.sampling);
        figure.unwrap_or_else(|| heat_map(position, odds)).caption(caption)
    }

    fn suggest_another_way(&self, error: &Error, output: &Output) {
        if error.is_limit() && self.method == Method::Exact {
            output.note("note: --method sample can estimate the odds");
        } else if error.is_limit() && self.sampling == Sampling::Sequential {
            output.note("note: sequential sampling stalls on hits, and uniform sampling does not");
        }
    }
}

fn best_line(odds: &Odds, axes: &Axes) -> String {
    let Some(first) = odds.best().first() else { return "Every ship has been found".into() };
    let mut names: Vec<String> =
        odds.best().iter().take(MOST_LISTED).map(|&it| axes.label(it).to_string()).collect();
    if odds.best().len() > MOST_LISTED {
        names.push(format!("and {} more", odds.best().len() - MOST_LISTED));
    }
    match odds.chances() {
        Some(chances) => {
            format!("Best: {} at {:.1}%", names.join(" "), 100.0 * chances[first.point()])
        }
        None => format!("Best: {}", names.join(" ")),
    }
}

/// A struct and not a `json!` value, which cannot hold counts past 64 bits.
#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    method: &'static str,
    layouts: Option<u128>,
    cells: Vec<&'a [u128]>,
    best: Vec<String>,
    seconds: f64,
    ships: Vec<ShipReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standard_errors: Option<Vec<&'a [f64]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sampling: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<Value>,
}

#[derive(Serialize)]
struct ShipReport<'a> {
    length: usize,
    cells: Vec<&'a [u128]>,
}

impl<'a> Report<'a> {
    fn new(odds: &'a Odds, axes: &Axes, seconds: f64) -> Self {
        Self {
            status: if odds.is_possible() { "possible" } else { "impossible" },
            method: odds.method().name(),
            layouts: odds.layouts(),
            cells: rows(odds.cells()),
            best: odds.best().iter().map(|&it| axes.label(it).to_string()).collect(),
            seconds,
            ships: odds
                .ships()
                .map(|(length, cells)| ShipReport { length, cells: rows(cells) })
                .collect(),
            standard_errors: odds.standard_errors().map(rows),
            sampling: None,
            seed: None,
            diagnosis: None,
        }
    }
}

fn rows<T>(grid: &Grid<T>) -> Vec<&[T]> {
    grid.rows().collect()
}

fn diagnosis_json(explanation: &Explanation, axes: &Axes) -> Value {
    let mends = explanation
        .mends()
        .iter()
        .map(|mend| Value::from_iter(mend.iter().map(|it| change_json(it, axes))));
    json!({
        "cause": explanation.cause(),
        "reason": explanation.reason(),
        "mends": Value::from_iter(mends),
        "complete": explanation.is_complete(),
    })
}

fn change_json(change: &Change, axes: &Axes) -> Value {
    let square = axes.label(change.square()).to_string();
    match change {
        Change::Mark { from, to, .. } => {
            json!({ "square": square, "from": from.to_string(), "to": to.to_string() })
        }
        Change::Answer { turn, from, to, .. } => {
            json!({ "square": square, "shot": turn, "from": from.to_string(), "to": to.to_string() })
        }
        _ => json!({ "square": square }),
    }
}
