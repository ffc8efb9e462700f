//! Shooters measured on the same layouts.

use std::path::PathBuf;

use gridwise_battleship::{
    self as battleship, Arena, Game, Position, Prior, Rules, Scores, Shooter, Spread, Square,
    Strategy,
};
use gridwise_formats::battleship::Fleets;
use gridwise_grid::Rng;
use gridwise_render::battleship::{rules_name, scores_chart};
use gridwise_render::{Chart, Table, duration, grouped};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[cfg(feature = "clap")]
use crate::words::one_of;
use crate::{Context, Effort, Error, Result, Threads};

const MOST_GAMES: u64 = 1_000_000_000;

/// Asks how many shots some shooters need.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ArenaRequest {
    /// Who plays; repeat it, or use commas [default: all]
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name)))]
    pub shooter: Vec<Strategy>,

    /// Games for each shooter
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().games))]
    pub games: u64,

    /// How the hidden fleets are spread
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", default_value_t, value_parser = one_of(Spread::ALL, Spread::name)))]
    pub layouts: Spread,

    /// Play the fleets of this file instead, in turn: one a line, such as A1-A5,C1-C4,...
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub fleets: Option<PathBuf>,

    /// What the shooters believe of the fleets [default: people on people's layouts, and else uniform]
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", value_parser = one_of(Prior::ALL, Prior::name)))]
    pub belief: Option<Prior>,

    /// The same seed gives the same scores [default: a fresh one, which is told]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,

    /// Threads to work on; the scores do not depend on it [default: one for each core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub threads: Option<Threads>,

    /// The most shots in one game, and the most time for all.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub effort: Effort,
}

impl Default for ArenaRequest {
    fn default() -> Self {
        let (shooter, layouts, fleets, belief, seed, threads, effort) = Default::default();
        Self {
            shooter,
            games: Arena::DEFAULT_GAMES,
            layouts,
            fleets,
            belief,
            seed,
            threads,
            effort,
        }
    }
}

/// A shooter in the arena.
pub enum Entrant<'a> {
    /// One of ours.
    BuiltIn(Strategy),
    /// A user's function, which plays on one thread.
    Own(Box<dyn Fn(&Position) -> Aim + Sync + 'a>),
}

type Aim = Result<Square, battleship::Error>;

/// Each shooter's scores.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standings {
    /// What was played.
    pub title: String,
    /// The seed that gives the same layouts again.
    pub seed: u64,
    /// The shooters' names and scores.
    pub scores: Vec<(String, Scores)>,
    games: u64,
    layouts: String,
}

impl ArenaRequest {
    /// Plays the built-in shooters that it names.
    pub fn run(&self, rules: &Rules, context: &Context) -> Result<Standings> {
        let shooters = if self.shooter.is_empty() { Strategy::ALL } else { &self.shooter };
        let entrants = shooters.iter().map(|&it| (it.to_string(), Entrant::BuiltIn(it)));
        self.run_with(entrants.collect(), rules, context)
    }

    /// Plays these shooters instead, under their names.
    pub fn run_with(
        &self,
        entrants: Vec<(String, Entrant)>,
        rules: &Rules,
        context: &Context,
    ) -> Result<Standings> {
        let Self { games, layouts, .. } = *self;
        check_games(games)?;
        let fleets = match &self.fleets {
            None => Vec::new(),
            Some(path) if layouts == Spread::Uniform => {
                context.files.parse_text(path, |text| Fleets::parse(text, rules))?
            }
            Some(_) => {
                let error = Error::new("the fleets are either drawn or read from a file");
                return Err(error.hint("leave out", ["layouts", "fleets"]));
            }
        };
        let usual = if layouts == Spread::People { Prior::People } else { Prior::Uniform };
        let belief = self.belief.unwrap_or(usual).belief(rules)?;
        let (seed, budget) = (context.seed(self.seed), self.effort.within(context).started());
        let arena =
            Arena::new(rules.clone()).spread(layouts).layouts(fleets).games(games).seed(seed);
        let arena = arena.threads(Threads::count(self.threads)).budget(budget.clone());
        let count = context.counter(0, games.saturating_mul(entrants.len() as u64), "games");
        let count = |_: &Game| count();
        let mut scores = Vec::new();
        for (name, entrant) in entrants {
            let played = match entrant {
                Entrant::BuiltIn(it) => {
                    arena.play_observed(|| it.believing(&belief, &budget.without_work()), count)
                }
                Entrant::Own(aim) => arena.clone().threads(1).play_observed(|| Own(&aim), count),
            };
            match played {
                Err(battleship::Error::GaveUp(reason)) => return Err(reason.into()),
                played => scores.push((name, played?)),
            }
        }
        let layouts = if self.fleets.is_some() { "given" } else { layouts.name() }.to_owned();
        let title = format!("{} games on {layouts} layouts, {}", grouped(games), rules_name(rules));
        Ok(Standings { title, seed, scores, games, layouts })
    }
}

pub(super) fn check_games(games: u64) -> Result<()> {
    if (1..=MOST_GAMES).contains(&games) {
        return Ok(());
    }
    Err(Error::new(format!("games must be from 1 to {}, not {games}", grouped(MOST_GAMES))))
}

struct Own<F>(F);

impl<F: Fn(&Position) -> Aim> Shooter for Own<F> {
    fn aim(&mut self, position: &Position, _: &mut Rng) -> Aim {
        self.0(position)
    }
}

impl Standings {
    /// The distribution of each shooter's shots.
    pub fn chart(&self) -> Chart {
        scores_chart(&self.title, &self.scores)
    }

    /// Each shooter's statistics, for people. Only the time differs between runs.
    pub fn table(&self, with_time: bool) -> Table {
        let row = |(name, scores): &(String, Scores)| {
            vec![
                name.clone(),
                format!("{:.2}", scores.mean()),
                scores.standard_error().map_or("-".into(), |error| format!("{error:.3}")),
                scores.median().to_string(),
                scores.best().to_string(),
                scores.worst().to_string(),
                duration(scores.time().as_secs_f64() / scores.games() as f64),
            ]
        };
        let heading = ["shooter", "mean", "std error", "median", "best", "worst", "time a game"];
        Table::new(&heading[..heading.len() - usize::from(!with_time)], self.scores.iter().map(row))
    }

    /// What was played, and each shooter's statistics.
    pub fn json(&self) -> Json {
        let shooters = self.scores.iter().map(|(name, scores)| {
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
        });
        let Self { games, layouts, seed, .. } = self;
        json!({"games": games, "layouts": layouts, "seed": seed, "shooters": Json::from_iter(shooters)})
    }
}
