//! An agent's actions as commands that never break a rule: as they are, or with scripted help.

use gridwise_halite::bots::Steward;
use gridwise_halite::{Action, Command, Direction, PlayerId, Ship, State};
use gridwise_network::log_softmax;

use super::Turn;
use crate::Actions;

pub(super) const MOVES: usize = Direction::ALL.len();
const STAY: Action = Action::Move(Direction::Stay);

/// Gives each of `ships` its action. The bank pays for a ship that is `bought` first, then for
/// dropoffs in order, and a ship that cannot do as it is told stays. If nothing is said about buying,
/// a ship is bought in the first half of the game, when the shipyard will be free.
pub(super) fn by_hand<'a>(
    Turn { state, seat, commands }: Turn,
    ships: impl Iterator<Item = (&'a Ship, Action)>,
    bought: Option<bool>,
    most_ships: Option<usize>,
) {
    let player = state.player(seat);
    let (mut bank, can_spawn) = (player.bank(), can_spawn(state, seat, most_ships));
    if bought == Some(true) && can_spawn {
        bank -= u64::from(state.constants().ship_cost);
        commands.push(Command::Spawn);
    }
    let mut shipyard_is_free = true;
    for (ship, action) in ships {
        let action = if is_possible(state, ship, action, bank) { action } else { STAY };
        match action {
            Action::Build => bank -= state.build_cost(ship),
            Action::Move(way) => {
                shipyard_is_free &= state.torus().step(ship.position, way) != player.shipyard();
            }
        }
        commands.push(action.command(ship.id));
    }
    let is_early = state.turn() <= state.turns_left();
    let can_pay = bank >= state.constants().ship_cost.into();
    if bought.is_none() && can_spawn && can_pay && is_early && shipyard_is_free {
        commands.push(Command::Spawn);
    }
}

/// Has the `steward` spend, and choose moves that do not collide. `entries` are the places in
/// `actions` of the seat's ships, by ascending id.
pub(super) fn scripted<T: Copy + Into<i64>>(
    Turn { state, seat, commands }: Turn,
    steward: &mut Steward,
    actions: Actions<T>,
    entries: impl Iterator<Item = usize>,
) {
    // Scores take the same way as a model's logits, so that even ties are broken alike.
    let scores_of = |entry: usize| match actions {
        Actions::Scores(scores) => log_softmax(scores.as_chunks().0[entry]),
        Actions::Choices(_) => {
            // A ship that must give way would rather stay than go somewhere else.
            let mut scores =
                Direction::ALL.map(|way| if way == Direction::Stay { -1.0 } else { -2.0 });
            scores[actions.choice(entry)] = 0.0;
            scores
        }
    };
    steward.command(state, seat, &entries.map(scores_of).collect::<Vec<_>>(), commands);
}

/// Whether each of the first `count` actions is possible on its own. No ship can only stay.
pub(super) fn mask(state: &State, ship: Option<&Ship>, count: usize, mask: &mut Vec<bool>) {
    let moves = ship.is_some_and(|ship| state.can_move(ship));
    mask.extend_from_slice(&[moves, moves, moves, moves, true]);
    if count > MOVES {
        let builds =
            |ship: &Ship| is_possible(state, ship, Action::Build, state.player(ship.owner).bank());
        mask.push(ship.is_some_and(builds));
    }
}

pub(super) fn can_spawn(state: &State, seat: PlayerId, most_ships: Option<usize>) -> bool {
    let player = state.player(seat);
    most_ships.is_none_or(|most| player.ships().len() < most)
        && player.bank() >= state.constants().ship_cost.into()
}

fn is_possible(state: &State, ship: &Ship, action: Action, bank: u64) -> bool {
    match action {
        Action::Move(way) => way == Direction::Stay || state.can_move(ship),
        Action::Build => {
            state.structure_at(ship.position).is_none() && state.build_cost(ship) <= bank
        }
    }
}
