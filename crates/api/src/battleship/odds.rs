//! The chance of a ship on every square.

use gridwise_battleship::{
    self as battleship, Belief, Method, Odds, Position, Prior, Sampling, Solver,
};
use gridwise_grid::{GaveUp, Grid, Stopwatch};
use gridwise_render::Figure;
use gridwise_render::battleship::{heat_map, odds_caption, ship_heat_map};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{BeliefOptions, Explanation};
#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Effort, Error, Note, Result};

/// Asks for the odds of a position.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct OddsRequest {
    /// `auto` is exact within the budget, and else samples
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = one_of(Method::ALL, Method::name)))]
    pub method: Method,

    /// Layouts to draw when sampling
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().trials))]
    pub trials: u64,

    /// `sequential` places ships one after another, as tutorials do, and is biased
    #[cfg_attr(feature = "clap", arg(long, default_value_t, value_parser = one_of(Sampling::ALL, Sampling::name)))]
    pub sampling: Sampling,

    /// Draw the heat map of the ships of this length alone
    #[cfg_attr(feature = "clap", arg(long, value_name = "LENGTH"))]
    pub ship: Option<usize>,

    /// The same seed gives the same sample [default: a fresh one, which is told]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// When to give up.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,

    /// What is believed of the hidden fleet.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub belief: BeliefOptions,
}

impl Default for OddsRequest {
    fn default() -> Self {
        let (method, sampling, ship, seed, effort, belief) = Default::default();
        Self { method, trials: Solver::DEFAULT_TRIALS, sampling, ship, seed, effort, belief }
    }
}

/// The odds of a position, or why it has none.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OddsAnswer {
    /// What was known.
    pub position: Position,
    /// The counts, which are all 0 if no layout fits.
    pub odds: Odds,
    /// Why no layout fits, if none does.
    pub explanation: Option<Box<Explanation>>,
    /// How the layouts were drawn, if they were.
    pub sampling: Option<Sampling>,
    /// The seed that they were drawn by.
    pub seed: Option<u64>,
    /// The length of the ships that the heat map shows, unless it shows all.
    pub ship: Option<usize>,
    /// The time in the engine.
    pub seconds: f64,
}

impl OddsRequest {
    /// Counts or samples the layouts that fit.
    pub fn run(&self, position: Position, context: &Context) -> Result<OddsAnswer> {
        // Only a game makes the file, so here a missing one is a slip.
        self.belief.memory.iter().try_for_each(|path| context.files.parse(path, |_| Ok(())))?;
        let opponent = self.belief.opponent(position.rules(), Prior::Uniform, context)?;
        self.run_under(opponent.belief()?, position, context)
    }

    pub(super) fn run_under(
        &self,
        belief: Belief,
        position: Position,
        context: &Context,
    ) -> Result<OddsAnswer> {
        let is_blind = self.method == Method::Density || self.sampling == Sampling::Sequential;
        if is_blind && !belief.is_uniform() {
            return Err(Error::new("density and sequential sampling take no belief"));
        }
        if let Some(length) = self.ship.filter(|it| !position.rules().fleet().contains(it)) {
            return Err(battleship::Error::NoSuchShip(length).into());
        }
        let seed = self.seed.unwrap_or_else(|| context.host.fresh_seed().into());
        let solver = Solver::new().method(self.method).sampling(self.sampling).trials(self.trials);
        let solver = solver.belief(belief).seed(seed).budget(self.effort.within(context));
        let clock = Stopwatch::start();
        let odds = solver.odds(&position).map_err(|error| self.with_hints(error))?;
        let seconds = clock.seconds();
        let explanation = (!odds.is_possible()).then(|| Explanation::of(&position, &solver).into());
        let is_sampled = odds.is_possible() && odds.method() == Method::Sample;
        if is_sampled && self.seed.is_none() {
            context.host.note(Note::Seed(seed));
        }
        let (sampling, seed) = is_sampled.then_some((self.sampling, seed)).unzip();
        Ok(OddsAnswer { position, odds, explanation, sampling, seed, ship: self.ship, seconds })
    }

    fn with_hints(&self, cause: battleship::Error) -> Error {
        let is_limit = cause.is_limit();
        let error = match cause {
            // The sample that `auto` falls back on has a budget of its own.
            battleship::Error::GaveUp(GaveUp::Work) if self.method == Method::Auto => cause.into(),
            battleship::Error::GaveUp(reason) => Error::from(reason),
            _ => cause.into(),
        };
        if is_limit && self.method == Method::Exact {
            error.hint("estimate the odds with", [("method", Method::Sample)])
        } else if is_limit && self.sampling == Sampling::Sequential {
            error.hint("hits stall sequential sampling, but not", [("sampling", Sampling::Uniform)])
        } else {
            error
        }
    }
}

impl OddsAnswer {
    /// The names of the likeliest unknown squares.
    pub fn best(&self) -> Vec<String> {
        let axes = self.position.rules().axes();
        self.odds.best().iter().map(|&square| axes.label(square).to_string()).collect()
    }

    /// The heat map, or the marks in doubt.
    pub fn figure(&self) -> Figure {
        let Self { position, odds, .. } = self;
        if let Some(explanation) = &self.explanation {
            return explanation.figure();
        }
        let figure = self.ship.and_then(|length| ship_heat_map(position, odds, length));
        let caption = odds_caption(position, odds, self.sampling.unwrap_or_default());
        figure.unwrap_or_else(|| heat_map(position, odds)).caption(caption)
    }

    /// Not a JSON value, which cannot hold counts past 64 bits.
    pub fn json(&self) -> impl Serialize {
        let odds = &self.odds;
        let ships = odds.ships().map(|(length, cells)| ShipReport { length, cells: rows(cells) });
        Report {
            status: if odds.is_possible() { "possible" } else { "impossible" },
            method: odds.method(),
            layouts: odds.layouts(),
            cells: rows(odds.cells()),
            best: self.best(),
            seconds: self.seconds,
            weighted: odds.is_weighted(),
            ships: ships.collect(),
            standard_errors: odds.standard_errors().map(rows),
            sampling: self.sampling,
            seed: self.seed,
            diagnosis: self.explanation.as_deref().map(Explanation::json),
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    method: Method,
    layouts: Option<u128>,
    cells: Vec<&'a [u128]>,
    best: Vec<String>,
    seconds: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    weighted: bool,
    ships: Vec<ShipReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standard_errors: Option<Vec<&'a [f64]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sampling: Option<Sampling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<Json>,
}

#[derive(Serialize)]
struct ShipReport<'a> {
    length: usize,
    cells: Vec<&'a [u128]>,
}

fn rows<T>(grid: &Grid<T>) -> Vec<&[T]> {
    grid.rows().collect()
}
