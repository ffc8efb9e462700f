use gridwise_grid::Rng;

use crate::{Bot, Command, Direction, PlayerId, State};

/// Gives each ship one of the five moves at random, but keeps it from running into its own fleet,
/// and spawns when it can in the first half of the game. Its dice are the game's seed, the turn and
/// its seat, so a game can be played again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Bot for Random {
    fn name(&self) -> &str {
        "random"
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        let Some(player) = state.players().get(me) else { return };
        let seat = Rng::item_seed(state.seed().into(), me as u64);
        let mut rng = Rng::for_item(seat, state.turn().into());
        let mut targets = Vec::with_capacity(player.ships().len());
        for ship in player.ships() {
            let roll = Direction::ALL[rng.index(Direction::ALL.len())];
            let target = state.torus().step(ship.position, roll);
            let friend_there = state.ship_at(target).is_some_and(|other| other.owner == me);
            let goes = state.can_move(ship) && !friend_there && !targets.contains(&target);
            targets.push(if goes { target } else { ship.position });
            commands.push(Command::Move(ship.id, if goes { roll } else { Direction::Stay }));
        }
        let shipyard_taken = targets.contains(&player.shipyard());
        let early = state.turn() <= state.turns_left();
        if early && !shipyard_taken && player.bank() >= state.constants().ship_cost.into() {
            commands.push(Command::Spawn);
        }
    }
}
