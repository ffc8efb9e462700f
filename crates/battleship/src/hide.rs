//! Fleets that good shooters are slow to find.
//!
//! The one hardest fleet would be easy for whoever had seen it once. So a few fleets are drawn
//! afresh, shooters with different beliefs play each, and the one that lasted longest is taken.

use gridwise_grid::{Budget, Rng};

use crate::{Error, Game, Prior, Rules, Shooter, Spread, Strategy};

const CANDIDATES: usize = 12;

pub(crate) fn hide(rules: &Rules, rng: &mut Rng, budget: &Budget) -> Result<Game, Error> {
    let mut judges = vec![Strategy::Density.shooter()];
    // Elsewhere the champion counts every position, which may take seconds.
    if Strategy::Champion.is_fitted_to(rules) {
        let belief = Prior::against_a_person(rules).belief(rules)?;
        judges.push(Strategy::Champion.shooter_within(budget));
        judges.push(Strategy::Champion.believing(&belief, budget));
    }
    let mut best: Option<(usize, Game)> = None;
    for spread in [Spread::Edges, Spread::Uniform].into_iter().cycle().take(CANDIDATES) {
        let candidate = Game::random_within(rules.clone(), spread, rng, budget)?;
        let shots = shots_to_sink(&candidate, &mut judges, rng, budget)?;
        if best.as_ref().is_none_or(|(most, _)| shots > *most) {
            best = Some((shots, candidate));
        }
    }
    best.map(|(_, game)| game).ok_or(Error::Impossible)
}

fn shots_to_sink(
    fleet: &Game,
    judges: &mut [impl Shooter],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<usize, Error> {
    let (mut shots, meter) = (0, &mut budget.without_work().meter());
    for judge in judges {
        let mut game = fleet.clone();
        while !game.position().is_over() {
            meter.check()?;
            game.play_turn(judge, game.position().shots_due(), rng)?;
        }
        shots += game.position().shots().len();
    }
    Ok(shots)
}
