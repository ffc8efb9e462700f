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

/// Whether a ship of this `worth` pays, and the bank can spare its price.
pub(super) fn buys_ship(survey: &Survey, worth: f32, site: Option<&Site>) -> bool {
    let price = survey.state.constants().ship_cost;
    let spare = survey.player.bank().checked_sub(site.map_or(0, |site| site.reserve));
    worth > price as f32 && spare >= Some(price.into())
}

/// The dropoff that the captain means to build next.
pub(super) struct Site<'a> {
    pub(super) position: Point,
    /// The ship that goes there to become it.
    pub(super) builder: &'a Ship,
    /// Whether the bank is near enough to its cost for ships to bring their cargo here.
    pub(super) funded: bool,
    /// Whether it is built on this turn.
    pub(super) ready: bool,
    /// The part of the bank that must not be spent on ships.
    pub(super) reserve: u64,
}

/// Where a dropoff could stand.
pub(super) struct Prospects {
    pub(super) scores: Field,
    pub(super) best: usize,
    /// The score at which one starts to pay.
    pub(super) break_even: f32,
}

/// The sites for a dropoff, if the fleet needs one and any of them pays.
pub(super) fn prospect(survey: &Survey) -> Option<Prospects> {
    let Survey { tuning, board, player, state, .. } = *survey;
    let needed = tuning.first_dropoff_ships + tuning.dropoff_ships * player.dropoffs().len() as f32;
    if (player.ships().len() as f32) < needed || survey.turns_left < tuning.dropoff_turns {
        return None;
    }
    let scores = site_scores(survey);
    let best = (0..board.area()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
    let haste = 1.0 + tuning.dropoff_haste / survey.turns_left;
    let break_even = state.constants().dropoff_cost as f32 * tuning.dropoff_richness * haste;
    (scores[best] > break_even).then_some(Prospects { scores, best, break_even })
}

/// The plan for a dropoff on the best site.
pub(super) fn plan_dropoff<'a>(survey: &Survey<'a>) -> Option<Site<'a>> {
    let Survey { tuning, board, player, state, .. } = *survey;
    let Prospects { scores, best, .. } = prospect(survey)?;

    // The best cell shifts as the halite is mined, so one that is nearly as good will do.
    let ready = player.ships().iter().filter(|ship| {
        scores[survey.cell(ship)] >= scores[best] * (1.0 - tuning.site_slack)
            && state.build_cost(ship) <= player.bank()
    });
    match ready.min_by_key(|ship| state.build_cost(ship)) {
        Some(builder) => {
            let (position, reserve) = (builder.position, state.build_cost(builder));
            Some(Site { position, builder, funded: true, ready: true, reserve })
        }
        None => save_for(survey, board.point(best)),
    }
}

/// The plan for a dropoff that cannot be built yet.
fn save_for<'a>(survey: &Survey<'a>, position: Point) -> Option<Site<'a>> {
    let (builder, tuning) = (nearest_ship(survey, position)?, survey.tuning);
    let cost = survey.state.build_cost(&Ship { position, ..*builder });
    let journey = survey.board.torus.distance(builder.position, position) as f32;
    let in_time = income(survey, position, journey + tuning.funding_turns);
    let early = income(survey, position, journey - tuning.saving_turns);
    let funded = survey.player.bank() as f32 + in_time >= cost as f32;
    let reserve = if early < cost as f32 { cost } else { 0 };
    Some(Site { position, builder, funded, ready: false, reserve })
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

/// What is likely to be banked within `turns`: the cargo of full ships that are not nearer to
/// `site`, or the fleet's usual earnings if those are more.
fn income(survey: &Survey, site: Point, turns: f32) -> f32 {
    let arrives = |ship: &&Ship| {
        let way_home = survey.way_home[survey.cell(ship)];
        survey.room(ship) < survey.capacity / 4.0
            && way_home <= turns
            && way_home <= survey.board.torus.distance(ship.position, site) as f32
    };
    let ships = survey.player.ships();
    let mean_cell = survey.state.total_halite() as f32 / survey.board.area() as f32;
    let steady = survey.tuning.steady_income * mean_cell * ships.len() as f32 * turns;
    most(steady, ships.iter().filter(arrives).map(|ship| ship.cargo as f32).sum())
}
