//! The choice of a method, and its limits.

use gridwise_grid::{Budget, Rng};

use crate::named::named;
use crate::tally::Tally;
use crate::{Belief, Diagnosis, Error, Odds, Position, Ship, density, exact, mend, sample, search};

/// How the odds are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Exact if that fits the budget, and sampled otherwise.
    #[default]
    Auto,
    /// Counts every layout.
    Exact,
    /// Draws layouts at random.
    Sample,
    /// Slides each ship over the board alone. This is a quick count and not a probability.
    Density,
}

named!(Method, "method", { Auto => "auto", Exact => "exact", Sample => "sample", Density => "density" });

/// How [`Method::Sample`] draws a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// Every layout that fits is equally likely.
    #[default]
    Uniform,
    /// Ships are placed one after another, in the order of the fleet. Each keeps the direction
    /// first drawn until it fits. This is biased, and stalls once there are a few hits.
    Sequential,
}

named!(Sampling, "way of sampling", { Uniform => "uniform", Sequential => "sequential" });

/// Works out odds, and explains impossible positions.
///
/// A unit of work in its [`Budget`] is a step of an inner loop, roughly a nanosecond. Without a
/// limit on work, [`Method::Auto`] allows the exact count [`Self::QUICK_WORK`], a diagnosis gets the
/// same, and the other methods get [`Self::PATIENT_WORK`].
///
/// ```
/// use gridwise_battleship::{Method, Position, Preset, Solver};
///
/// let position = Position::new(Preset::SplooshKaboom.rules());
/// assert_eq!(Solver::new().odds(&position)?.layouts(), Some(604_584));
///
/// let sampled = Solver::new().method(Method::Sample).trials(500).seed(7).odds(&position)?;
/// assert_eq!(sampled.layouts(), Some(500));
/// # Ok::<(), gridwise_battleship::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    method: Method,
    sampling: Sampling,
    belief: Belief,
    trials: u64,
    seed: u64,
    budget: Budget,
}

impl Solver {
    /// The number of layouts drawn unless [`trials`](Self::trials) says otherwise.
    pub const DEFAULT_TRIALS: u64 = 10_000;
    /// A few seconds of work.
    pub const QUICK_WORK: u64 = 2_000_000_000;
    /// About a minute of work.
    pub const PATIENT_WORK: u64 = 50_000_000_000;

    /// [`Method::Auto`], with uniform sampling from seed 0.
    pub fn new() -> Self {
        Self {
            method: Method::Auto,
            sampling: Sampling::Uniform,
            belief: Belief::default(),
            trials: Self::DEFAULT_TRIALS,
            seed: 0,
            budget: Budget::new(),
        }
    }

    /// How the odds are found.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// How layouts are drawn. With [`Sampling::Sequential`], [`Method::Auto`] always samples.
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// How likely each layout is. [`Method::Density`] and [`Sampling::Sequential`] ignore it.
    pub fn belief(self, belief: Belief) -> Self {
        Self { belief, ..self }
    }

    /// How many layouts are drawn.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials, ..self }
    }

    /// The seed for drawing layouts.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// When to give up. [`Method::Auto`] spends it on the exact count; the sampling after that has
    /// the same time again, and [`Self::PATIENT_WORK`].
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The odds of a ship on each square.
    pub fn odds(&self, position: &Position) -> Result<Odds, Error> {
        if self.trials == 0 {
            return Err(Error::NoneAskedFor("trials"));
        }
        let patient = self.budget.clone().default_work(Self::PATIENT_WORK);
        match self.method {
            Method::Exact => self.exact_odds(position, &patient),
            Method::Sample => self.sampled_odds(position, &patient),
            Method::Density => density_odds(position, &self.quick()),
            Method::Auto if self.sampling == Sampling::Sequential => {
                self.sampled_odds(position, &patient)
            }
            Method::Auto => match self.exact_odds(position, &self.quick()) {
                Err(error) if error.invites_another_try() => {
                    self.sampled_odds(position, &patient.work(Self::PATIENT_WORK))
                }
                result => result,
            },
        }
    }

    /// Whether some layout fits the position. This is far quicker than counting them.
    pub fn is_possible(&self, position: &Position) -> Result<bool, Error> {
        search::is_possible(position, &self.quick())
    }

    /// Some layout that fits the position. Once a game is won, there is seldom more than one.
    pub fn find_layout(&self, position: &Position) -> Result<Vec<Ship>, Error> {
        search::find_layout(position, &mut self.quick().meter())?.ok_or(Error::Impossible)
    }

    /// Why no layout fits the position, if none does.
    pub fn diagnose(&self, position: &Position) -> Result<Diagnosis, Error> {
        mend::diagnose(position, &self.quick())
    }

    fn quick(&self) -> Budget {
        self.budget.clone().default_work(Self::QUICK_WORK)
    }

    fn exact_odds(&self, position: &Position, budget: &Budget) -> Result<Odds, Error> {
        let (meter, is_weighted) = (&mut budget.meter(), !self.belief.is_uniform());
        let tally = match is_weighted {
            true => Tally::of_weights(position.rules(), &self.belief.exactly(position, meter)?),
            false => exact::count(position, meter)?,
        };
        Ok(Odds { is_weighted, ..Odds::new(position, Method::Exact, tally) })
    }

    fn sampled_odds(&self, position: &Position, budget: &Budget) -> Result<Odds, Error> {
        let budget = &budget.started();
        if !search::is_possible(position, budget)? {
            return Ok(Odds::new(position, Method::Sample, Tally::new(position.rules())));
        }
        let (rng, meter) = (&mut Rng::new(self.seed), &mut budget.meter());
        let is_weighted = !self.belief.is_uniform() && self.sampling == Sampling::Uniform;
        let belief = is_weighted.then_some(&self.belief);
        let (tally, errors) =
            sample::estimate(position, self.sampling, belief, self.trials, rng, meter)?;
        let odds = Odds::new(position, Method::Sample, tally).with_standard_errors(errors);
        Ok(Odds { is_weighted, ..odds })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

fn density_odds(position: &Position, budget: &Budget) -> Result<Odds, Error> {
    Ok(match search::is_possible(position, budget)? {
        true => Odds::new(position, Method::Density, density::windows(position)).without_layouts(),
        false => Odds::new(position, Method::Density, Tally::new(position.rules())),
    })
}
