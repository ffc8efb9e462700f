//! The champion: a linear score over a few features of each square, with fitted weights.
//!
//! Firing at the likeliest square is greedy: it leaves holes that make the last small ship slow to
//! find. The champion's [`features`] measure that too, and it has a row of weights for each
//! situation. The example `fit_champion` makes the `weights/` by self-play.
//!
//! Where ships may not touch the board is [`crowded`], and it gains by search instead.

mod book;
mod chances;
mod crowded;
mod features;
mod matching;
mod rollout;
mod salvo;
mod wounds;

use std::fmt;
use std::sync::LazyLock;

use gridwise_grid::{Budget, Rng};

use self::chances::Chances;
pub use self::chances::KINDS;
pub use self::crowded::search;
use self::features::FEATURE_NAMES;
pub use self::features::{Assessment, Candidate, FEATURES, OUTLOOK, SITUATIONS, situation_name};
use super::likeliest::Likeliest;
use super::{Shooter, choose};
use crate::{Belief, Error, Position, Preset, Prior, Rules, Square, plane};

/// Scores this close are a tie. Mirror images differ by rounding, and a champion that always took
/// the same one would be easy to hide from.
const TIE: f32 = 1e-3;

const FORMAT: &str = "gridwise-champion-weights 1";

/// Under a belief no two squares are alike, so the first shots would be the same in every game.
/// For this many of them...
const VARIED_SHOTS: usize = 3;
/// ...scores this close are a tie.
const OPENING_TIE: f32 = 7.0;

static CLASSIC: LazyLock<Weights> = LazyLock::new(|| fitted(include_str!("weights/classic.txt")));
static SPLOOSH_KABOOM: LazyLock<Weights> =
    LazyLock::new(|| fitted(include_str!("weights/sploosh-kaboom.txt")));
/// Where ships may not touch, fitted weights do no better than these.
static GREEDY: LazyLock<Weights> = LazyLock::new(|| Weights::greedy(1000.0));

fn fitted(text: &str) -> Weights {
    Weights::parse(text).expect("a test reads this file")
}

/// The champion, with the weights built in or with others.
pub struct Champion {
    /// In place of the preset's.
    weights: Option<Weights>,
    belief: Belief,
    /// The belief, if it is no more than a prior.
    prior: Option<Prior>,
    /// The last rules that it played under, and their preset.
    known: Option<(Rules, Option<Preset>)>,
    fallback: Likeliest,
}

impl Champion {
    /// A champion that plays by these weights.
    pub fn new(weights: Weights) -> Self {
        Self { weights: Some(weights), ..Self::default() }
    }

    pub(super) fn believing(belief: &Belief, budget: &Budget) -> Self {
        let (prior, fallback) = (belief.prior(), Likeliest::new(belief, budget));
        Self { weights: None, belief: belief.clone(), prior, known: None, fallback }
    }

    fn preset(&mut self, rules: &Rules) -> Option<Preset> {
        if self.known.as_ref().is_none_or(|(known, _)| known != rules) {
            self.known = Some((rules.clone(), rules.preset_without_salvo()));
        }
        self.known.as_ref()?.1
    }

    fn tie(&self, position: &Position) -> f32 {
        let is_opening = position.shots().len() < VARIED_SHOTS && position.struck().is_empty();
        if is_opening && self.prior != Some(Prior::Uniform) { OPENING_TIE } else { TIE }
    }

    /// The weights and the quick odds, if the rules are a preset and those reach the position.
    fn survey(&mut self, position: &Position) -> Option<(&Weights, Chances)> {
        let preset = self.preset(position.rules())?;
        let weights = self.weights.as_ref().unwrap_or_else(|| Weights::fitted(preset));
        Some((weights, Chances::of(position, preset, &self.belief, self.prior)?))
    }
}

impl Default for Champion {
    fn default() -> Self {
        Self::believing(&Belief::default(), &Budget::new())
    }
}

impl Shooter for Champion {
    fn aim(&mut self, position: &Position, rng: &mut Rng) -> Result<Square, Error> {
        let tie = self.tie(position);
        if self.prior == Some(Prior::Uniform)
            && self.weights.is_none()
            && let Some(preset) = self.preset(position.rules())
            && let Some(best) = crowded::best(position, preset)?
        {
            return choose(position, &best, rng);
        }
        if let Some((weights, chances)) = self.survey(position)
            && let unknown = plane::bits(&position.unknown())
            && let Some(assessment) = Assessment::from_chances(&chances, unknown, position.rules())
        {
            return choose(position, &weights.best(&assessment, tie), rng);
        }
        self.fallback.aim(position, rng)
    }

    fn aim_salvo(
        &mut self,
        position: &Position,
        shots: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Square>, Error> {
        if shots == 1 || position.is_over() {
            return Ok(vec![self.aim(position, rng)?]);
        }
        let tie = self.tie(position);
        match self.survey(position) {
            Some((weights, chances)) => Ok(salvo::aim(chances, weights, tie, position, shots, rng)),
            None => self.fallback.aim_salvo(position, shots, rng),
        }
    }
}

/// A weight for each situation and feature. It prints as the file that [`Self::parse`] reads.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<[f32; FEATURES]>);

impl Weights {
    /// Those that weigh only the chance of a hit.
    pub fn greedy(weight: f32) -> Self {
        Self(vec![
            std::array::from_fn(|feature| if feature == 0 { weight } else { 0.0 });
            SITUATIONS
        ])
    }

    /// Those that are built in.
    pub fn fitted(preset: Preset) -> &'static Self {
        match preset {
            Preset::Classic | Preset::Salvo => &CLASSIC,
            Preset::SplooshKaboom => &SPLOOSH_KABOOM,
            Preset::Russian | Preset::SeaBattle8 | Preset::SeaBattle9 => &GREEDY,
        }
    }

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

    /// The squares whose score is within `tie` of the highest.
    fn best(&self, assessment: &Assessment, tie: f32) -> Vec<Square> {
        let scores = self.scores(assessment);
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let scored = assessment.candidates.iter().zip(scores);
        scored.filter(|(_, score)| *score >= top - tie).map(|(it, _)| it.square).collect()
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
        for weights in Preset::ALL.iter().map(|&preset| Weights::fitted(preset)) {
            assert_eq!(Weights::parse(&weights.to_string()).as_ref(), Some(weights));
            assert_eq!(Weights::parse(&weights.to_string().replace("spoil-best", "other")), None);
        }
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
