//! The champion against opponents with habits, and against `hide`.

use gridwise_battleship::{Arena, Game, Memory, Prior, Rules, Spread, Strategy, Touching};
use gridwise_bench::{Table, at_least, at_most};
use gridwise_grid::{Budget, Rng};

use crate::Result;
use crate::shooters::{SEED, mean, mean_and_error};

/// How one opponent places fleet after fleet.
struct Opponent {
    name: &'static str,
    touching: Touching,
    spread: Spread,
    repeats: bool,
    /// The games before those that are measured.
    learnt: usize,
    measured: usize,
    /// The number of such opponents.
    count: u64,
    target: Option<f64>,
}

pub(crate) fn beliefs() -> Result<()> {
    let heading = ["layouts", "games", "believes uniform", "believes people"];
    let table = Table::new("The champion's shots, by what it believes", &heading);
    let mut means = Vec::new();
    for (spread, games) in [(Spread::People, 20_000), (Spread::Uniform, 2000), (Spread::Hard, 200)]
    {
        let arena = Arena::new(Rules::default()).spread(spread).games(games).seed(SEED).threads(1);
        let play = |prior: Prior| -> Result<_> {
            let belief = prior.belief(&Rules::default())?;
            Ok(arena.play(|| Strategy::Champion.believing(&belief, &Budget::new()))?)
        };
        let (uniform, people) = (play(Prior::Uniform)?, play(Prior::People)?);
        table.row(&[spread.to_string(), games.to_string(), mean(&uniform), mean(&people)]);
        means.push((uniform.mean(), people.mean()));
    }
    at_most("people's layouts", means[0].1, 44.3);
    at_least("against hide", means[2].0, 48.0);
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    let uniform = Opponent {
        name: "uniform, games 1 to 40",
        touching: Touching::Allowed,
        spread: Spread::Uniform,
        repeats: false,
        learnt: 0,
        measured: 40,
        count: 100,
        target: Some(44.0),
    };
    let later = Opponent { learnt: 20, measured: 5, count: 200, target: None, ..uniform };
    let opponents = [
        Opponent {
            name: "ships apart, after 20",
            touching: Touching::None,
            target: Some(41.0),
            ..later
        },
        Opponent { name: "edges, after 20", spread: Spread::Edges, ..later },
        Opponent {
            name: "one layout, game 10",
            repeats: true,
            learnt: 9,
            measured: 1,
            target: Some(22.0),
            ..later
        },
        uniform,
    ];
    let table = Table::new("The champion's shots", &["opponent", "games", "no memory", "memory"]);
    let mut targets = Vec::new();
    for opponent in &opponents {
        let series = (0..opponent.count).map(|number| opponent.series(number));
        let series: Vec<[f64; 2]> = series.collect::<Result<_>>()?;
        // Errors are over opponents, because the games against one are not independent.
        let [without, with] = [0, 1].map(|side| mean_and_error(series.iter().map(|it| it[side])));
        let text = |(mean, error): (f64, f64)| format!("{mean:.2} ± {error:.2}");
        let games = series.len() * opponent.measured;
        table.row(&[opponent.name.into(), games.to_string(), text(without), text(with)]);
        targets.extend(opponent.target.map(|target| (opponent.name, with.0, target)));
    }
    targets.into_iter().for_each(|(name, mean, target)| at_most(name, mean, target));
    Ok(())
}

impl Opponent {
    /// The mean shots of the measured games, without memory and with it.
    fn series(&self, number: u64) -> Result<[f64; 2]> {
        let (own, rng) =
            (Rules::builder().touching(self.touching).build()?, &mut Rng::for_item(SEED, number));
        let (mut memory, mut means) = (Memory::new(Rules::default()), [0.0; 2]);
        for game in 0..self.learnt + self.measured {
            let ships = match memory.layouts().first().filter(|_| self.repeats) {
                Some(first) => first.clone(),
                None => Game::random(own.clone(), self.spread, rng)?.ships().to_vec(),
            };
            if game >= self.learnt {
                let beliefs = [Default::default(), memory.belief(Prior::Uniform)?];
                for (mean, belief) in means.iter_mut().zip(beliefs) {
                    let mut game = Game::new(Rules::default(), ships.clone())?;
                    game.play_out(&mut Strategy::Champion.believing(&belief, &Budget::new()), rng)?;
                    *mean += game.position().shots().len() as f64 / self.measured as f64;
                }
            }
            memory.learn(&ships)?;
        }
        Ok(means)
    }
}
