//! The player that explores, and what it learns.

use std::array;

use gridwise_battleship::champion::{
    Assessment, Candidate, FEATURES, KINDS, OUTLOOK, SITUATIONS, Weights, situation_name,
};
use gridwise_battleship::{Error, Game, Preset, Rules, Spread};
use gridwise_grid::{Grid, Rng};

use crate::regression::{Regression, dot};

/// Luck with a new and a wounded ship of each length and a single, alone and times the misses expected.
const LUCK: usize = 2 * (2 * KINDS + 1);

/// The learner starts out close to firing at the likeliest square.
const FIRST_CHANCE_WEIGHT: f32 = 20.0;
/// A situation borrows this many observations from those like it, so rare ones follow the rest.
const BORROWED: f64 = 30_000.0;
/// Holds back the steps along features that hardly vary.
const STEP_RIDGE: f64 = 30.0;
/// How much of the past rounds the predictions of misses keep.
const MEMORY: f64 = 0.8;

pub(crate) struct Learner {
    rules: Rules,
    weights: Weights,
    lessons: Vec<Lesson>,
}

/// What is being learnt about one situation.
#[derive(Clone)]
struct Lesson {
    choice: Regression<FEATURES>,
    outlook: Regression<OUTLOOK>,
    luck: Regression<LUCK>,
    misses_by_outlook: [f64; OUTLOOK],
    misses_by_luck: [f64; LUCK],
}

/// A shot that was a choice.
struct Step {
    situation: usize,
    /// Its features, minus those of the average choice.
    choice: [f64; FEATURES],
    outlook: [f64; OUTLOOK],
    luck: [f64; LUCK],
    missed: bool,
}

impl Learner {
    pub(crate) fn new(preset: Preset) -> Self {
        let lesson = Lesson {
            choice: Regression::EMPTY,
            outlook: Regression::EMPTY,
            luck: Regression::EMPTY,
            misses_by_outlook: [0.0; OUTLOOK],
            misses_by_luck: [0.0; LUCK],
        };
        let (weights, lessons) = (Weights::greedy(FIRST_CHANCE_WEIGHT), vec![lesson; SITUATIONS]);
        Self { rules: preset.rules(), weights, lessons }
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays a game, and returns its shots and how many of them were down to luck.
    pub(crate) fn play(&mut self, rng: &mut Rng) -> Result<(f64, f64), Error> {
        let mut game = Game::random(self.rules.clone(), Spread::Uniform, rng)?;
        let (mut steps, mut fired) = (Vec::new(), Grid::filled(self.rules.size(), false));
        while !game.position().is_over() {
            let square = match Assessment::of(game.position()) {
                None => game.position().odds()?.best()[0],
                Some(assessment) if assessment.is_certain => assessment.candidates[0].square,
                Some(assessment) => {
                    let (chosen, choice) = self.explore(&assessment, rng);
                    steps.push(self.step(&assessment, chosen, choice, &game, &fired));
                    chosen.square
                }
            };
            fired[square.point()] = true;
            game.fire(square)?;
        }
        Ok((game.position().shots().len() as f64, self.review(&steps)))
    }

    /// Ends a round: refits the predictions, and moves the weights by `step`.
    pub(crate) fn learn(&mut self, step: f64) {
        for situation in 0..SITUATIONS {
            let mut alike = Regression::EMPTY;
            for other in (0..SITUATIONS).filter(|&other| family(other) == family(situation)) {
                alike.merge(&self.lessons[other].choice, 1.0);
            }
            let mut choice = self.lessons[situation].choice.clone();
            choice.merge(&alike, (BORROWED / alike.observations()).min(1.0));
            for (weight, misses) in
                self.weights.0[situation].iter_mut().zip(choice.solve(STEP_RIDGE))
            {
                *weight -= (step * misses) as f32;
            }
        }
        for lesson in &mut self.lessons {
            lesson.misses_by_outlook = lesson.outlook.solve(0.1);
            lesson.misses_by_luck = lesson.luck.solve(1.0);
            lesson.choice = Regression::EMPTY;
            lesson.outlook.fade(MEMORY);
            lesson.luck.fade(MEMORY);
        }
    }

    /// Draws a candidate, and says how its features differ from those of the average draw.
    fn explore<'a>(
        &self,
        assessment: &'a Assessment,
        rng: &mut Rng,
    ) -> (&'a Candidate, [f64; FEATURES]) {
        let scores = self.weights.scores(assessment);
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds =
            |score: &f32| if top - score < 12.0 { f64::from(libm::expf(score - top)) } else { 0.0 };
        let odds: Vec<f64> = scores.iter().map(odds).collect();
        let chosen = &assessment.candidates[rng.weighted(&odds).unwrap_or(0)];
        let (total, mut choice) = (odds.iter().sum::<f64>(), chosen.features.map(f64::from));
        for (candidate, odds) in
            assessment.candidates.iter().zip(odds).filter(|(_, odds)| *odds > 0.0)
        {
            for (difference, &feature) in choice.iter_mut().zip(&candidate.features) {
                *difference -= odds / total * f64::from(feature);
            }
        }
        (chosen, choice)
    }

    fn step(
        &self,
        assessment: &Assessment,
        chosen: &Candidate,
        choice: [f64; FEATURES],
        game: &Game,
        fired: &Grid<bool>,
    ) -> Step {
        let (situation, outlook) = (assessment.situation, assessment.outlook.map(f64::from));
        let expected = dot(&self.lessons[situation].misses_by_outlook, &outlook) / 10.0;
        let ship = game.ships().iter().find(|ship| ship.covers(chosen.square));
        let outcome = ship.map(|ship| {
            let is_wounded = ship.squares().any(|square| fired[square.point()]);
            ship.length()
                .checked_sub(2)
                .map_or(2 * KINDS, |it| it + KINDS * usize::from(is_wounded))
        });
        let chances = [&chosen.hidden[..], &chosen.wounded, &[chosen.single]].concat();
        let luck = array::from_fn(|index| {
            let surprise = f64::from(outcome == Some(index / 2)) - f64::from(chances[index / 2]);
            surprise * if index % 2 == 0 { 1.0 } else { expected }
        });
        Step { situation, choice, outlook, luck, missed: ship.is_none() }
    }

    /// Gives each step the misses from there on, less their luck, and returns the game's luck.
    fn review(&mut self, steps: &[Step]) -> f64 {
        let (mut misses, mut total_luck) = (0.0, 0.0);
        for step in steps.iter().rev() {
            let lesson = &mut self.lessons[step.situation];
            let expected = dot(&lesson.misses_by_outlook, &step.outlook);
            let luck = dot(&lesson.misses_by_luck, &step.luck);
            misses += f64::from(step.missed);
            lesson.luck.observe(&step.luck, misses - expected);
            misses -= luck;
            total_luck += luck;
            lesson.outlook.observe(&step.outlook, misses);
            lesson.choice.observe(&step.choice, misses - expected);
        }
        total_luck
    }
}

/// Situations are alike if they have the same mode and the same shortest ship.
fn family(situation: usize) -> (bool, Option<char>) {
    let name = situation_name(situation);
    (name.starts_with("hunt"), name.chars().last())
}
