//! A fleet that is hard to find, and how hard one is.

use gridwise_battleship::{Arena, Belief, Game, Prior, Rules, Scores, Spread, Strategy};
use gridwise_formats::battleship::Fleets;
use gridwise_grid::Rng;
use gridwise_render::battleship::{fleet, rules_name};
use gridwise_render::{Figure, Table};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::arena::check_games;
use super::games::placed;
use crate::{Context, Result, spelling};

/// Asks for a fleet that good shooters are slow to find, or for the rating of a given one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct HideRequest {
    /// Rate this fleet instead, each ship by its ends: A1-A5,C1-F1,...
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    #[serde(deserialize_with = "spelling::values")]
    pub ships: Vec<String>,

    /// Games for each shooter of the rating
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().games))]
    pub games: u64,

    /// The same seed gives the same fleet and rating [default: a fresh one, which is told]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

impl Default for HideRequest {
    fn default() -> Self {
        Self { ships: Vec::new(), games: 50, seed: None }
    }
}

/// A fleet, and how long it lasts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hiding {
    /// The fleet, before any shot.
    pub game: Game,
    /// The seed that gives this again.
    pub seed: u64,
    /// One for each shooter.
    pub ratings: Vec<Rating>,
}

/// The shots that one shooter needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rating {
    /// Its name, with what it believes unless that is uniform.
    pub shooter: String,
    /// Against the fleet.
    pub scores: Scores,
    /// Against uniform layouts.
    pub usual: Scores,
}

impl HideRequest {
    /// Places the fleet unless it was given, and rates it on games that had no part in choosing it.
    pub fn run(&self, rules: &Rules, context: &Context) -> Result<Hiding> {
        check_games(self.games)?;
        let given = placed(&self.ships, rules)?;
        let (seed, budget) = (context.seed(self.seed), context.budget.started());
        let hide =
            || Game::random_within(rules.clone(), Spread::Hard, &mut Rng::new(seed), &budget);
        let game = given.map_or_else(hide, Ok)?;

        let mut shooters = vec![("density", Strategy::Density, Belief::default())];
        if Strategy::Champion.is_fitted_to(rules) {
            shooters.push(("champion", Strategy::Champion, Belief::default()));
        }
        if Prior::against_a_person(rules) == Prior::People {
            shooters.push(("champion (people)", Strategy::Champion, Prior::People.belief(rules)?));
        }
        let uniform = Arena::new(rules.clone()).games(self.games).seed(seed).threads(1);
        let uniform = uniform.budget(budget.clone());
        let fixed = uniform.clone().layouts(vec![game.ships().to_vec()]);
        let count = context.counter(0, 2 * self.games * shooters.len() as u64, "games");
        let mut ratings = Vec::new();
        for (name, strategy, belief) in shooters {
            let play = |arena: &Arena| {
                arena.play_observed(|| strategy.believing(&belief, &budget), |_| count())
            };
            ratings.push(Rating {
                shooter: name.into(),
                scores: play(&fixed)?,
                usual: play(&uniform)?,
            });
        }
        Ok(Hiding { game, seed, ratings })
    }
}

impl Hiding {
    /// The ships, as a request takes them.
    pub fn ships(&self) -> String {
        Fleets::line(self.game.ships(), self.game.position().rules())
    }

    /// The fleet on its board.
    pub fn figure(&self) -> Figure {
        fleet(&self.game, true)
            .title("Your fleet")
            .caption(rules_name(self.game.position().rules()))
    }

    /// The ratings, for people.
    pub fn table(&self) -> Table {
        let shots = |scores: &Scores| match scores.standard_error() {
            Some(error) => format!("{:.1} ± {error:.1}", scores.mean()),
            None => format!("{:.1}", scores.mean()),
        };
        let row = |it: &Rating| vec![it.shooter.clone(), shots(&it.scores), shots(&it.usual)];
        Table::new(
            &["shooter", "shots for this fleet", "for a random one"],
            self.ratings.iter().map(row),
        )
    }

    /// The ships, the seed, and each shooter's shots.
    pub fn json(&self) -> Json {
        let rating = |Rating { shooter, scores, usual }: &Rating| {
            json!({
                "name": shooter,
                "mean": scores.mean(),
                "standard_error": scores.standard_error(),
                "usual": usual.mean(),
                "usual_error": usual.standard_error(),
            })
        };
        json!({
            "ships": Json::from_iter(self.ships().split(',')),
            "seed": self.seed,
            "shooters": Json::from_iter(self.ratings.iter().map(rating)),
        })
    }
}
