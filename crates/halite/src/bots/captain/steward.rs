//! The scripted part of a bot whose moves come from elsewhere, such as a network.

use super::board::Board;
use super::economy::{Prospects, Site};
use super::survey::Survey;
use super::{Tuning, economy, orders, targets};
use crate::{Command, PlayerId, Ship, State};

/// No ship is sent to build, so a site will do if it has this share of the best one's score...
const NEARLY_BEST: f32 = 0.6;

/// ...or this many times the score at which it starts to pay.
const PLENTY: f32 = 1.5;

/// What it costs to put off a spawn for a turn, in the units of the moves' scores.
const SPAWN_PRIORITY: f32 = 3.0;

/// Scores are scaled by this, so that two that are nearly equal keep their order as rounded bids.
const PRECISION: f32 = 1e4;

/// Spawns, builds dropoffs where a ship already is, and keeps the fleet from running into itself.
/// It never steers: it knows nothing of targets, routes or enemies' moves.
#[derive(Clone, Debug, Default)]
pub struct Steward {
    board: Option<Board>,
    fleet: Option<usize>,
}

impl Steward {
    /// With a `fleet`, it spawns whenever it has fewer ships than that, and builds nothing.
    /// Without, it spends as the captain does.
    pub fn new(fleet: Option<usize>) -> Self {
        Self { board: None, fleet }
    }

    /// Gives the moves that do not collide and have the highest total of `scores`. Those are by
    /// ascending ship id and in the order of [`Direction::ALL`](crate::Direction::ALL), on the scale
    /// of log probabilities. A ship that has none likes all moves alike.
    pub fn command(
        &mut self,
        state: &State,
        me: PlayerId,
        scores: &[[f32; 5]],
        commands: &mut Vec<Command>,
    ) {
        if state.check_player(me).is_err() {
            return;
        }
        self.board.take_if(|board| board.torus != state.torus());
        let board = self.board.get_or_insert_with(|| Board::new(state.size()));
        let survey = &Survey::new(state, me, board, Tuning::for_players(state.players().len()));

        let (worth, site) = match self.fleet {
            Some(fleet) if survey.player.ships().len() < fleet => (f32::INFINITY, None),
            Some(_) => (0.0, None),
            None => (economy::ship_worth(survey), site_at_hand(survey)),
        };
        let spawn = economy::buys_ship(survey, worth, site.as_ref()).then_some(SPAWN_PRIORITY);
        let bids = |index: usize, ship: &Ship| {
            let costs = scores.get(index).unwrap_or(&[0.0; 5]).map(|score| -score * PRECISION);
            orders::ship_bids(survey, ship, targets::is_late(survey, ship), costs)
        };
        orders::give(survey, site.as_ref(), spawn.map(|cost| cost * PRECISION), bids, commands);
    }
}

/// The ship on a good site that is cheapest to build with. The bank saves up for it.
fn site_at_hand<'a>(survey: &Survey<'a>) -> Option<Site<'a>> {
    let Prospects { scores, best, break_even } = economy::prospect(survey)?;
    let enough = (NEARLY_BEST * scores[best]).min(PLENTY * break_even);
    // A structure scores 0, which would be enough where dropoffs are free.
    let is_good = |score| score > 0.0 && score >= enough;
    let ships = survey.player.ships().iter().filter(|ship| is_good(scores[survey.cell(ship)]));
    let builder = ships.min_by_key(|ship| survey.state.build_cost(ship))?;
    let reserve = survey.state.build_cost(builder);
    let ready = reserve <= survey.player.bank();
    Some(Site { position: builder.position, builder, funded: ready, ready, reserve })
}
