//! The engine through its public surface. Its agreement with the official engine's replays is
//! tested where those are read, in `gridwise-halite-io`.

mod observe;
mod replay;
mod rules;
#[cfg(feature = "serde")]
mod saving;
mod twin;

use gridwise_grid::{Rng, Size};
use gridwise_halite::{Bot, Command, Direction, Game, PlayerId, State};

fn size(width: u32, height: u32) -> Size {
    Size::new(width, height).unwrap()
}

/// Plays legally but wildly, so that small boards see every kind of wreck, dropoff and unpaid move.
struct Reckless(Rng);

impl Bot for Reckless {
    fn name(&self) -> &str {
        "reckless"
    }

    fn play(&mut self, state: &State, me: PlayerId, commands: &mut Vec<Command>) {
        let (player, rng) = (state.player(me), &mut self.0);
        let mut bank = player.bank();
        let mut pay = |cost| bank.checked_sub(cost).map(|left| bank = left).is_some();
        if rng.chance(0.6) && pay(state.constants().ship_cost.into()) {
            commands.push(Command::Spawn);
        }
        for ship in player.ships() {
            let site_is_free = state.structure_at(ship.position).is_none();
            if rng.chance(0.02) && site_is_free && pay(state.build_cost(ship)) {
                commands.push(Command::Build(ship.id));
            } else if rng.chance(0.7) {
                commands.push(Command::Move(ship.id, *rng.choose(&Direction::ALL).unwrap()));
            }
        }
        rng.shuffle(commands);
    }
}

/// A seeded game of any shape, with rich players and every other time odd constants, and its bots.
fn wild_game(seed: u32) -> (Game, Vec<Reckless>) {
    let mut rng = Rng::new(seed.into());
    let mut between = |least: u32, most: u32| least + rng.below((most - least + 1).into()) as u32;
    let players = between(1, 4) as usize;
    let mut constants = gridwise_halite::Constants::default();
    constants.initial_bank = between(1000, 60_000);
    if seed % 2 == 1 {
        constants.max_cargo = between(50, 2000);
        constants.ship_cost = between(0, 1500);
        constants.dropoff_cost = between(0, 5000);
        constants.extract_ratio = between(1, 6);
        constants.inspired_extract_ratio = between(1, 6);
        constants.move_cost_ratio = between(2, 20);
        constants.inspired_move_cost_ratio = between(2, 20);
        constants.inspiration_radius = between(0, 6);
        constants.inspiration_ship_count = between(0, 3);
        constants.inspired_bonus_multiplier = f64::from(between(0, 6)) / 2.0;
    }
    let board = size(2 * between(1, 9), 2 * between(1, 9));
    let game = Game::builder().seed(seed).size(board).players(players).turn_limit(80);
    let bots = (0..players).map(|_| Reckless(Rng::new(rng.next_u64()))).collect();
    (game.constants(constants).build().unwrap(), bots)
}
