//! Monte Carlo estimates.
//!
//! Uniform layouts come from [`rejection`], which draws them independently, wherever that is
//! quick. On crowded boards, and with many scattered hits, they come from a Markov [`chain`].

mod chain;
mod rejection;
mod sequential;
mod weighted;

use gridwise_grid::{Grid, Meter, Rng};

use self::chain::Chain;
use self::rejection::Rejection;
use self::weighted::Weighting;
use crate::partial::Partial;
use crate::tally::Tally;
use crate::{Belief, Error, Position, Sampling, Ship};

/// The chain's trials are split into this many batches, whose means give the standard error.
const BATCHES: u64 = 32;

/// Rejection is used for an estimate if a pilot of this many attempts...
const PILOT_ATTEMPTS: usize = 20_000;
/// ...gives this many layouts.
const PILOT_LAYOUTS: usize = 40;

/// A single layout is worth this many attempts at rejection.
const SINGLE_ATTEMPTS: usize = 10_000_000;

/// Counts `trials` layouts of a possible position, and gives the standard error of each square.
pub(crate) fn estimate(
    position: &Position,
    sampling: Sampling,
    belief: Option<&Belief>,
    trials: u64,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<(Tally, Grid<f64>), Error> {
    let mut sampler = match sampling {
        Sampling::Uniform => Sampler::uniform(position, rng, meter)?,
        Sampling::Sequential => Sampler::Sequential(Partial::new(position)),
    };
    let mut weighting = belief.map(|belief| Weighting::new(belief, position));
    let mut tally = Tally::new(position.rules());
    let mut ships = Vec::new();
    let mut running = vec![(0, tally.cells())];
    for batch in 1..=BATCHES.min(trials) {
        let end = u128::from(trials) * u128::from(batch) / u128::from(BATCHES.min(trials));
        while tally.layouts < end {
            sampler.draw(&mut ships, rng, meter)?;
            tally.add_layout(weighting.as_mut().map_or(&ships[..], |it| it.choose(&ships, rng)));
        }
        running.push((end, tally.cells()));
    }
    let is_chain = matches!(sampler, Sampler::Chain(_)) || belief.is_some();
    let errors = standard_errors(&running, is_chain);
    Ok((tally, errors))
}

/// One uniform layout of a possible position.
pub(crate) fn layout(
    position: &Position,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Vec<Ship>, Error> {
    let mut ships = Vec::new();
    if let Some(rejection) = Rejection::new(position) {
        for _ in 0..SINGLE_ATTEMPTS {
            if rejection.attempt(&mut ships, rng, meter)? {
                return Ok(ships);
            }
        }
    }
    Chain::new(position, rng, meter)?.draw(&mut ships, rng, meter)?;
    Ok(ships)
}

enum Sampler<'a> {
    Rejection(Rejection<'a>),
    Chain(Chain<'a>),
    Sequential(Partial<'a>),
}

impl<'a> Sampler<'a> {
    fn uniform(position: &'a Position, rng: &mut Rng, meter: &mut Meter) -> Result<Self, Error> {
        if let Some(rejection) = Rejection::new(position) {
            let (mut ships, mut layouts) = (Vec::new(), 0);
            for _ in 0..PILOT_ATTEMPTS {
                layouts += usize::from(rejection.attempt(&mut ships, rng, meter)?);
                if layouts == PILOT_LAYOUTS {
                    return Ok(Self::Rejection(rejection));
                }
            }
        }
        Ok(Self::Chain(Chain::new(position, rng, meter)?))
    }

    fn draw(
        &mut self,
        ships: &mut Vec<Ship>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        match self {
            Self::Rejection(rejection) => while !rejection.attempt(ships, rng, meter)? {},
            Self::Sequential(start) => while !sequential::attempt(start, ships, rng, meter)? {},
            Self::Chain(chain) => chain.draw(ships, rng, meter)?,
        }
        Ok(())
    }
}

/// From the trials and counts so far at the end of each batch.
///
/// Successive layouts of a chain are alike, which the binomial formula ignores and the spread of
/// the batches' means does not.
fn standard_errors(running: &[(u128, Grid<u128>)], is_chain: bool) -> Grid<f64> {
    let (trials, cells) = &running[running.len() - 1];
    let batches = (running.len() - 1) as f64;
    Grid::from_fn(cells.size(), |point| {
        let chance = cells[point] as f64 / *trials as f64;
        let binomial = chance * (1.0 - chance) / *trials as f64;
        let deviations = running.windows(2).map(|pair| {
            let count = (pair[1].1[point] - pair[0].1[point]) as f64;
            count / (pair[1].0 - pair[0].0) as f64 - chance
        });
        let spread = deviations.map(|deviation| deviation * deviation).sum::<f64>();
        let between = if is_chain { spread / (batches * (batches - 1.0).max(1.0)) } else { 0.0 };
        binomial.max(between).sqrt()
    })
}
