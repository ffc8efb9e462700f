//! The champion: a linear score over a few features of each square, with fitted weights.
//!
//! Firing at the likeliest square is greedy: it leaves holes that make the last small ship slow to
//! find. The champion's [`features`] measure that too, and it has a row of weights for each
//! situation. The example `fit_champion` makes `weights.txt` by self-play.

mod belief;
mod features;
mod matching;
mod plane;
mod wounds;

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use gridwise_grid::{Budget, Rng};

pub use self::belief::KINDS;
use self::features::FEATURE_NAMES;
pub use self::features::{Assessment, Candidate, FEATURES, OUTLOOK, SITUATIONS, situation_name};
use super::likeliest::Likeliest;
use super::{Shooter, choose};
use crate::{Error, Position, Preset, Rules, Square};

/// Scores this close are a tie. Mirror images differ by rounding, and a champion that always took
/// the same one would be easy to hide from.
const TIE: f32 = 1e-3;

const FORMAT: &str = "gridwise-champion-weights 1";

static FITTED: LazyLock<Weights> =
    LazyLock::new(|| Weights::parse(include_str!("weights.txt")).expect("a test reads this file"));

/// The champion, with the weights built in or with others.
pub struct Champion {
    weights: Cow<'static, Weights>,
    /// The last rules that were found to be classic.
    classic: Rules,
    fallback: Likeliest,
}

impl Champion {
    /// A champion that plays by these weights.
    pub fn new(weights: Weights) -> Self {
        Self { weights: Cow::Owned(weights), ..Self::default() }
    }

    pub(super) fn within(budget: &Budget) -> Self {
        Self { fallback: Likeliest::within(budget), ..Self::default() }
    }

    fn assess(&mut self, position: &Position) -> Option<Assessment> {
        if *position.rules() != self.classic {
            position.rules().preset().filter(|&preset| preset == Preset::Classic)?;
            self.classic = position.rules().clone();
        }
        Assessment::of(position)
    }
}

impl Default for Champion {
    fn default() -> Self {
        let weights = Cow::Borrowed(&*FITTED);
        Self { weights, classic: Rules::default(), fallback: Likeliest::default() }
    }
}

impl Shooter for Champion {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        let Some(assessment) = self.assess(position) else {
            return self.fallback.aim(position, rng);
        };
        let scores = self.weights.scores(&assessment);
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let scored = assessment.candidates.iter().zip(scores);
        let best: Vec<_> =
            scored.filter(|(_, score)| *score >= top - TIE).map(|(c, _)| c.square).collect();
        choose(position, &best, rng)
    }
}

/// A weight for each situation and feature. It prints as the file that [`Self::parse`] reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<[f32; FEATURES]>);

impl Weights {
    /// Reads a format line, a line of feature names, and a named row for each situation.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines().filter(|line| !line.starts_with('#'));
        let (format, names) = (lines.next()?, lines.next()?);
        if format != FORMAT || !names.split_whitespace().skip(1).eq(FEATURE_NAMES) {
            return None;
        }
        let row = |(situation, line): (usize, &str)| {
            let mut words = line.split_whitespace();
            words.next().filter(|&name| name == situation_name(situation))?;
            words.map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?.try_into().ok()
        };
        let rows: Vec<_> = lines.enumerate().map(row).collect::<Option<_>>()?;
        (rows.len() == SITUATIONS).then_some(Self(rows))
    }

    /// The score of each candidate.
    pub fn scores(&self, assessment: &Assessment) -> Vec<f32> {
        let weights = &self.0[assessment.situation];
        let score = |candidate: &Candidate| {
            candidate.features.iter().zip(weights).map(|(a, b)| a * b).sum()
        };
        assessment.candidates.iter().map(score).collect()
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{FORMAT}\n{:11}", "situation")?;
        FEATURE_NAMES.iter().try_for_each(|name| write!(f, " {name:>7}"))?;
        for (situation, row) in self.0.iter().enumerate() {
            write!(f, "\n{:11}", situation_name(situation))?;
            for (weight, name) in row.iter().zip(FEATURE_NAMES) {
                write!(f, " {weight:width$.2}", width = name.len().max(7))?;
            }
        }
        writeln!(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Spread};

    #[test]
    fn the_weights_survive_printing() {
        assert_eq!(Weights::parse(&FITTED.to_string()).as_ref(), Some(&*FITTED));
        assert_eq!(Weights::parse(&FITTED.to_string().replace("spoil-best", "other")), None);
    }

    #[test]
    fn the_quick_odds_are_close_to_the_exact_ones() {
        let (mut champion, mut errors) = (Champion::default(), Vec::new());
        for seed in 0..12 {
            let rng = &mut Rng::new(seed);
            let mut game = Game::random(Rules::default(), Spread::Uniform, rng).unwrap();
            while !game.position().is_over() {
                let exact = game.position().odds().unwrap().chances().unwrap();
                for candidate in Assessment::of(game.position()).unwrap().candidates {
                    let quick: f32 = candidate.hidden.iter().chain(&candidate.wounded).sum();
                    errors.push((f64::from(quick) - exact[candidate.square.point()]).abs());
                }
                game.fire(champion.aim(game.position(), rng).unwrap()).unwrap();
            }
        }
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        assert!(mean < 0.001, "off by {mean} on average");
        // Long lines of hits are the worst case, because the ships on them are weighed one by one.
        assert!(errors.iter().all(|&error| error < 0.1));
    }
}
