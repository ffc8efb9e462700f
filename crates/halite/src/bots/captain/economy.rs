//! What to spend on: whether one more ship pays, and where the next dropoff should stand.

use gridwise_grid::Point;

use super::board::{Field, least, most};
use super::survey::Survey;
use crate::Ship;

/// What one more ship adds to our lead by the end of the game.
///
/// `n` ships on `a` cells collect `H (1 - exp(-n t e / a))` of the halite `H` in `t` turns, and
/// share it by their numbers. One more adds to the total, and takes some share from the others.
pub(super) fn ship_worth(survey: &Survey) -> f32 {
    let (tuning, area) = (survey.tuning, survey.board.area() as f32);
    let ours = survey.player.ships().len() as f32 + 0.5;
    let theirs = survey.enemies().count() as f32;
    let ships = ours + theirs;
    let halite = most(0.0, survey.state.total_halite() as f32 - tuning.dregs * area);
    let turns = most(0.0, survey.turns_left - tuning.idle_turns);
    let pace = turns * tuning.harvest_rate / area;
    let left = libm::expf(-ships * pace);
    let added = halite * pace * left * (ours - tuning.rivalry * theirs * tuning.spite) / ships;
    let taken = halite * (1.0 - left) * theirs / (ships * ships);
    most(0.0, added + taken * tuning.contest_gain)
}

/// The dropoff that the captain means to build next.
pub(super) struct Site<'a> {
    pub(super) position: Point,
    /// The ship that goes there to become it.
    pub(super) builder: &'a Ship,
    /// What the bank must hold when the builder arrives.
    pub(super) cost: f32,
    /// Whether the bank is near enough to that for ships to bring their cargo here.
    pub(super) funded: bool,
    /// Whether ships must wait until it is paid for.
    pub(super) saving: bool,
}

/// The best place for a dropoff, if the fleet needs one and any place is good enough.
pub(super) fn plan_dropoff<'a>(survey: &Survey<'a>) -> Option<Site<'a>> {
    let Survey { tuning, board, player, state, .. } = *survey;
    let needed = tuning.first_dropoff_ships + tuning.dropoff_ships * player.dropoffs().len() as f32;
    if (player.ships().len() as f32) < needed || survey.turns_left < tuning.dropoff_turns {
        return None;
    }
    let scores = site_scores(survey);
    let best = (0..board.area()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
    let price = state.constants().dropoff_cost as f32;
    if scores[best]
        < price * tuning.dropoff_richness * (1.0 + tuning.dropoff_haste / survey.turns_left)
    {
        return None;
    }

    // The best cell shifts as the halite is mined, so one that is nearly as good will do.
    let ready = player.ships().iter().filter(|ship| {
        scores[survey.cell(ship)] >= scores[best] * (1.0 - tuning.site_slack)
            && state.build_cost(ship) <= player.bank()
    });
    let (position, builder) = match ready.min_by_key(|ship| state.build_cost(ship)) {
        Some(ship) => (ship.position, ship),
        None => (board.point(best), nearest_ship(survey, board.point(best))?),
    };
    let cost = most(0.0, price - survey.halite[board.cell(position)] - builder.cargo as f32);
    let journey = board.torus.distance(builder.position, position) as f32;
    let funded =
        player.bank() as f32 + income(survey, position, journey + tuning.funding_turns) >= cost;
    let saving = income(survey, position, journey - tuning.saving_turns) < cost;
    Some(Site { position, builder, cost, funded, saving })
}

/// How much halite a dropoff on each cell would serve, or 0 where none should stand.
fn site_scores(survey: &Survey) -> Field {
    let Survey { tuning, board, state, .. } = *survey;
    let cells = survey.halite.iter().zip(&survey.worth_later).zip(&survey.way_home);
    let unserved = cells.map(|((halite, worth), way_home)| {
        (halite + tuning.site_inspiration * (worth - halite))
            * least(1.0, way_home / tuning.site_reach)
    });
    let mut scores = board.blur(&unserved.collect::<Field>(), tuning.site_decay);
    let others = state.players().iter().enumerate().filter(|&(id, _)| id != survey.me);
    let their_way = board.distances(others.flat_map(|(_, player)| player.structures()));
    for (cell, score) in scores.iter_mut().enumerate() {
        let (ours, theirs) = (survey.our_room[cell], survey.their_room[cell]);
        let beyond = survey.way_home[cell] - tuning.site_spacing;
        let company = 1.0 + tuning.site_company * ours / (ours + 0.5);
        let rivals = 1.0 + tuning.site_rivals * theirs / (ours + theirs + 0.5);
        let crowding = 1.0 + tuning.site_crowding / (their_way[cell] + 1.0);
        let remoteness = 1.0 + tuning.site_remoteness * beyond;
        let allowed = beyond >= 0.0 && survey.way_home[cell] > 0.0 && their_way[cell] > 0.0;
        let halite = *score + tuning.site_credit * survey.halite[cell];
        *score = if allowed { halite * company / (rivals * crowding * remoteness) } else { 0.0 };
    }
    scores
}

/// The ship nearest to `site`, where cargo makes up for some distance.
fn nearest_ship<'a>(survey: &Survey<'a>, site: Point) -> Option<&'a Ship> {
    let effort = |ship: &Ship| {
        survey.board.torus.distance(ship.position, site) as f32
            - survey.tuning.builder_cargo * ship.cargo as f32 / survey.capacity
    };
    survey.player.ships().iter().min_by(|a, b| effort(a).total_cmp(&effort(b)))
}

/// The cargo that is likely to be banked within `turns`, by ships that are not nearer to `site`.
fn income(survey: &Survey, site: Point, turns: f32) -> f32 {
    let arrives = |ship: &&Ship| {
        let way_home = survey.way_home[survey.cell(ship)];
        survey.room(ship) < survey.capacity / 4.0
            && way_home <= turns
            && way_home <= survey.board.torus.distance(ship.position, site) as f32
    };
    survey.player.ships().iter().filter(arrives).map(|ship| ship.cargo as f32).sum()
}
