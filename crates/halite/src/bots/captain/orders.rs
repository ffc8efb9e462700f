//! From what each move would cost to the turn's commands.

use super::economy::Site;
use super::survey::Survey;
use super::traffic::{self, Bid, Bids};
use crate::{Command, Direction, Ship};

/// Builds on a `site` that is ready, and moves every other ship by its `bids`. `spawn` is what it
/// costs to put off a new ship for a turn, if one is wanted.
pub(super) fn give(
    survey: &Survey,
    site: Option<&Site>,
    spawn: Option<f32>,
    bids: impl Fn(usize, &Ship) -> Bids,
    commands: &mut Vec<Command>,
) {
    let (mut sailors, mut market) = (Vec::new(), Vec::new());
    for (index, ship) in survey.player.ships().iter().enumerate() {
        if site.is_some_and(|site| site.ready && site.builder == ship) {
            commands.push(Command::Build(ship.id));
        } else {
            sailors.push(ship.id);
            market.push(bids(index, ship));
        }
    }
    market.extend(spawn.map(|cost_of_waiting| spawn_bids(survey, cost_of_waiting)));

    let mut picks = traffic::resolve(&market, survey.board.area()).into_iter();
    for (ship, pick) in sailors.into_iter().zip(&mut picks) {
        commands.push(Command::Move(ship, Direction::ALL[pick]));
    }
    if picks.next() == Some(0) {
        commands.push(Command::Spawn);
    }
}

/// On its `last_return` a ship may share one of our structures, and sink there.
pub(super) fn ship_bids(survey: &Survey, ship: &Ship, last_return: bool, costs: [f32; 5]) -> Bids {
    let cells = survey.board.moves(survey.cell(ship));
    // A player with no ship and less than the price of one is bankrupt, and scores nothing.
    let solvent = survey.player.bank() >= survey.state.constants().ship_cost.into();
    Direction::ALL.map(|way| {
        let cell = cells[way as usize];
        let shared = last_return && solvent && survey.way_home[cell] == 0.0;
        let possible = way == Direction::Stay || survey.state.can_move(ship);
        possible.then(|| bid((!shared).then_some(cell), costs[way as usize]))
    })
}

/// A new ship bids for the shipyard like any other; its second choice is to wait a turn.
fn spawn_bids(survey: &Survey, cost_of_waiting: f32) -> Bids {
    let shipyard = survey.board.cell(survey.player.shipyard());
    [Some(bid(Some(shipyard), 0.0)), Some(bid(None, cost_of_waiting)), None, None, None]
}

/// Costs become whole numbers, so that the sums in the assignment are exact.
fn bid(cell: Option<usize>, cost: f32) -> Bid {
    Bid { cell, cost: (cost * 64.0).clamp(-1e12, 1e12) as i64 }
}
